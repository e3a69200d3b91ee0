r"""Lines as cells, and text inside a cell.

A character that would break a row is written as `\u0009`. Only those characters are ever read
back that way, so the backslashes of other people's corpora (`1\/2`) stay as they are.
"""

import re
from collections.abc import Sequence

BLANK = "_"

_SEPARATOR = re.compile(r" *\t *| {2,}")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"\Z')
_ESCAPE = re.compile(r"\\u([0-9A-F]{4})")
_BREAKS_A_ROW = r"\s\x00-\x1f\ufeff\ud800-\udfff"
_ESCAPABLE = re.compile(rf'[{_BREAKS_A_ROW}\\|,="]')
_UNSAFE = re.compile(rf'[{_BREAKS_A_ROW}]|\\(?=u[0-9A-F]{{4}})|\A"(?=.+"\Z)', re.DOTALL)


def split_row(line: str) -> list[str]:
    """Split on tabs, or on spaces where someone typed those instead. Padding is dropped."""
    line = line.rstrip("\t ")
    if " " not in line:
        cells = line.split("\t")
    elif "\t" in line:  # a single space is part of a word here
        cells = _SEPARATOR.split(line.lstrip(" "))
    else:
        cells = [cell for cell in line.split(" ") if cell]
    return _unquote_row(cells) if '"' in line else cells


def escape(text: str, also: str = "") -> str:
    """Make text safe as one cell. `also` names separators used inside the cell."""
    text = _UNSAFE.sub(lambda match: _code(match[0]), text)
    for char in also:
        text = text.replace(char, _code(char))
    return text or BLANK


def escape_keeping_spaces(text: str) -> str:
    """Like `escape`, for CoNLL-U, which allows a single space between the parts of a word."""
    parts = text.split(" ")
    if len(parts) == 1 or not all(parts) or '"' in text:
        return escape(text)
    return " ".join(map(escape, parts))


def unescape(cell: str) -> str:
    return _ESCAPE.sub(_character, cell) if "\\" in cell else cell


def escape_column(values: Sequence[object] | None, length: int) -> Sequence[str]:
    """The cells of one column; a layer that is not annotated is all blanks."""
    if values is None:
        return (BLANK,) * length
    if len(values) != length:
        raise ValueError(f"a layer has {len(values)} values for {length} words")
    cells = [BLANK if value is None else str(value) for value in values]
    joined = "".join(cells)
    plain = all(cells) and '"' not in joined and not _UNSAFE.search(joined)
    return cells if plain else [escape(cell) for cell in cells]


def unescape_column(cells: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(unescape, cells)) if "\\" in "".join(cells) else cells


def _code(char: str) -> str:
    return f"\\u{ord(char):04X}"


def _character(match: "re.Match[str]") -> str:
    char = chr(int(match[1], 16))
    return char if _ESCAPABLE.match(char) else match[0]


def _unquote_row(cells: list[str]) -> list[str]:
    """A spreadsheet quotes every cell, or else those that hold a comma or a quotation mark."""
    matches = [_QUOTED.match(cell) for cell in cells]
    every_cell = all(matches)
    return [
        match[1].replace('""', '"') if match and (every_cell or set(match[1]) & set(',"')) else cell
        for cell, match in zip(cells, matches)
    ]
