"""Tell how a file is encoded: UTF-8, UTF-16, UTF-32 or GB18030."""

import codecs
import re
from typing import IO, Optional

_SAMPLE_BYTES = 1 << 16
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_HIGH_BYTE_RUN = re.compile(rb"[\x80-\xff]+")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


def guess_encoding(file: IO[bytes]) -> str:
    """Name the encoding of an open file, which is left at an arbitrary position.

    Anything unrecognised is called UTF-8, so that it fails on a named line rather than being
    read as nonsense.
    """
    sample = file.read(_SAMPLE_BYTES)
    for mark, encoding in _BYTE_ORDER_MARKS:
        if sample.startswith(mark):
            return encoding
    if unmarked := _unmarked_utf16(sample):
        return unmarked

    # ASCII reads the same either way, so the evidence starts at the first other byte.
    while sample and sample.isascii():
        sample = file.read(_SAMPLE_BYTES)
    sample += file.read(_SAMPLE_BYTES)
    return "gb18030" if not _is_mostly_utf8(sample) and _is_gb18030(sample) else "utf-8"


def _unmarked_utf16(sample: bytes) -> Optional[str]:
    """In UTF-16 every tab, digit and line end has a zero byte, always on the same side."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= max(1, len(sample) // 200) or min(even, odd) * 2 > max(even, odd):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _is_mostly_utf8(sample: bytes) -> bool:
    """A few bad bytes mean damaged UTF-8, which GB18030 would often decode without complaint."""
    text = sample.decode("utf-8", "ignore")
    good_bytes = len(text.encode("utf-8"))
    bad_bytes = len(sample) - good_bytes
    # GB18030 often looks like two-byte UTF-8 by chance, but seldom like the longer sequences.
    return bad_bytes == 0 or sum(char >= "\u0800" for char in text) >= bad_bytes / 2


def _is_gb18030(sample: bytes) -> bool:
    # Accented Latin letters stand alone among ASCII; most Chinese characters are two high bytes.
    runs = _HIGH_BYTE_RUN.findall(sample)
    if sum(len(run) > 1 for run in runs) * 3 < len(runs):
        return False
    if _is_damaged_two_byte_utf8(runs):
        return False
    # Big5 decodes too, but its commonest characters land in the private use area.
    text = sample.decode("gb18030", "replace")
    odd = len(_PRIVATE_USE.findall(text)) + text.count("\ufffd")
    return odd <= sum(not char.isascii() for char in text) / 10


def _is_damaged_two_byte_utf8(runs: list[bytes]) -> bool:
    """French or Russian with a stray byte: nearly every run is still valid on its own."""
    invalid = sum("\ufffd" in run.decode("utf-8", "replace") for run in runs)
    return invalid * 4 < len(runs)
