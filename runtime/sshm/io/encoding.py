"""Name the encoding of a file."""

import codecs
from collections.abc import Iterable

from sshm.errors import InputError

SAMPLE_BYTES = 200_000

_READ_UNASKED = ("utf-16", "utf-32", "gb18030", "big5")  # how their names start
_LEAST_CONFIDENCE = 0.05  # a short sentence gets about 0.1, and a wrong reading about 0.01


def encoding_of(sample: bytes) -> str:
    """UTF-8, unless chardet is sure of another. If it is not UTF-8, each line fails by number."""
    import chardet  # slow to import, and needed only for files

    guess = chardet.detect(sample, compat_names=False)
    name = guess["encoding"] or ""
    is_sure = guess["confidence"] >= _LEAST_CONFIDENCE and name.startswith(_READ_UNASKED)
    return name if is_sure else "utf-8"


def encodings_note(encodings: Iterable[str]) -> str:
    """The end of a summary, which names whatever was not read as UTF-8."""
    names = sorted(name.upper().replace("HKSCS", "-HKSCS") for name in encodings if name != "utf-8")
    return f"; read as {' and '.join(names)}" if names else ""


def checked_encoding(name: str) -> str:
    """Python's own name for an encoding of text."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InputError(
            f"no encoding is called {name!r}; try utf-8, gb18030, big5 or shift_jis"
        ) from None
    return codecs.lookup(name).name.removesuffix("-sig")
