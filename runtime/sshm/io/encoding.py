"""Name the encoding of a file."""

import codecs
import re
from collections.abc import Iterable
from typing import IO

from sshm.errors import InputError

_SAMPLE_BYTES = 1 << 16
_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_ACCEPTED = (*_UNICODE, "gb18030", "big5hkscs")
# Offered so that they are not taken for Chinese, but too easily confused to be read unasked.
_OTHERS = ("cp932", "cp949", "cp1251", "cp1252")
_WORD_OF_TWO_BYTES = re.compile(r"(?<![^\W\d])[\x80-\u07ff]+(?![^\W\d])")


def telling_sample(file: IO[bytes]) -> bytes:
    """The bytes from where a file stops being ASCII, which reads the same in most encodings."""
    while (sample := file.read(_SAMPLE_BYTES)) and is_plain(sample):
        pass
    return sample + file.read(_SAMPLE_BYTES)


def is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def encoding_of(sample: bytes) -> str:
    """Unicode, GB18030 or Big5. Anything else is called UTF-8, and so fails on a named line."""
    import chardet  # slow to import, and needed only for files

    if b"\0" not in sample:  # a few Chinese words would be lost among many lines of ASCII
        sample = b"\n".join(line for line in sample.splitlines() if not line.isascii())
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_ACCEPTED + _OTHERS, compat_names=False
    )
    # A word or two fits several encodings. If it is everyday mainland Chinese, it is likely that.
    weights: dict[str | None, int] = {"gb18030": 8} if _as_gb2312(sample) else {}
    best = max(guesses, key=lambda each: each["confidence"] * weights.get(each["encoding"], 1))
    return best["encoding"] if best["encoding"] in _ACCEPTED else "utf-8"


def other_reading(sample: bytes) -> str | None:
    """The Chinese that a sample may be, if as UTF-8 it is another script: 谢谢 or лл."""
    text, chinese = sample.decode("utf-8", "replace"), _as_gb2312(sample)
    # Accented Latin words and signs such as × have ASCII letters beside them, or lie below U+0100.
    if chinese and _WORD_OF_TWO_BYTES.sub("", text).isascii() and max(text, default="") >= "\u0100":
        return "".join(char for char in chinese if not char.isascii())
    return None


def _as_gb2312(sample: bytes) -> str | None:
    try:
        return sample.decode("gb2312")
    except UnicodeError:
        return None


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
