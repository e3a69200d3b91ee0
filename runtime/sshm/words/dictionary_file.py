"""A user's dictionary as a file: a plain list, jieba's format, or a column of a spreadsheet."""

import csv
import logging
import os
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath

from sshm.errors import InputError
from sshm.io import read_lines
from sshm.text.characters import visible_part
from sshm.words.user_dictionary import is_entry

logger = logging.getLogger(__name__)

# In a file of any name: a tab, a quoted first cell, or further cells with only a count and a tag.
_ROW = re.compile(
    r""" .*\t
       | "(?:[^"]|"")*" (?:[,;，]|$)
       | (?!\d+(?:,\d{3})+$) [^,;，]+ (?:[,;，]\d*) (?:[,;，][A-Za-z]*)* $
    """,
    re.VERBOSE,
)
_FIRST_SEPARATOR = re.compile(r'(?:"(?:[^"]|"")*")?[^,;]*([,;])')
_HEADING = re.compile(
    r"([单單]|[关關][键鍵])?[词詞][语語条條汇彙]?|[术術][语語]|名[称稱]|words?|terms?|entry|name",
    re.I,
)
_OTHER_HEADING = re.compile(r"[序编編行][号號]|[类類][别別型]|id|no\.?|index|#|type|category", re.I)
_TYPED = re.compile(r"[,;，\s](\d+|PER|LOC|ORG|n[rstz])\b")
_COUNT = re.compile(r"\d+(?:\.\d+)?")
_TAG = re.compile("[A-Za-z_]+")
_SHORT_TAG = re.compile("[a-z]{1,4}")
_NUMBERED = re.compile(r'\s*"?(\d{1,9})"?(?:[.．](?!\d)|[、)）,;，\s])\s*(\S.*)')
_LIST_SEPARATOR = re.compile(r"[、,;，；\t]|(?<=[^\x00-\x7f])\s+(?=[^\x00-\x7f])")
_MOST_TITLES = 5  # lines above a header

Line = tuple[int, str]  # with its number


def read_dictionary(path: str | os.PathLike[str]) -> list[str]:
    is_table = _is_table(path)
    entries: list[str] = []
    for at, (number, line) in enumerate(dictionary_lines(path)):
        try:
            if is_table or _ROW.match(line):
                word, *others = _cells(line)
                is_heading = at == 0 and _is_heading(word, others, is_table)
                found = [] if is_heading else [word] if others or '"' in line else _words(word)
            else:
                found = _words(line)
        except csv.Error as error:
            raise InputError(f"{path}, line {number}: cannot read the row: {error}") from None
        for entry in filter(None, map(_trimmed, found)):
            if not is_entry(entry):
                raise InputError(f"{path}, line {number}: {entry!r} holds an invisible character")
            entries.append(entry)
    if not entries:
        logger.warning("%s: the dictionary has no words", path)
    return entries


def dictionary_lines(path: str | os.PathLike[str]) -> list[Line]:
    """The file's lines, rearranged so that each starts with one entry."""
    lines = [each for each in enumerate(read_lines(path), start=1) if each[1].strip(" \t,;")]
    if not lines:
        return []
    lines = _below_any_title(lines) if _is_table(path) else lines
    try:
        if column := _column_of_words(lines[0][1]):
            return [(number, _starting_at(column, line)) for number, line in lines[1:]]
    except csv.Error as error:
        raise InputError(f"{path}: cannot read the table: {error}") from None
    return _without_numbers(lines) or list(_out_of_lists(lines, _is_table(path)))


def _is_table(path: str | os.PathLike[str]) -> bool:
    return not {".csv", ".tsv"}.isdisjoint(PurePath(os.fspath(path).lower()).suffixes)


def _below_any_title(lines: list[Line]) -> list[Line]:
    """From the first row of several cells, if that is a header."""
    for at, (_, line) in enumerate(lines):
        if len(cells := [cell for cell in _header_cells(line) if cell]) > 1:
            is_header = _HEADING.fullmatch(cells[0]) or _OTHER_HEADING.fullmatch(cells[0])
            return (
                lines[at:]
                if is_header and at <= _MOST_TITLES and not _TYPED.search(line)
                else lines
            )
    return lines


def _header_cells(line: str) -> list[str]:
    return [cell.strip(' "') for cell in re.split("[,;\t]", line)]


def _column_of_words(header: str) -> int:
    """The first, unless its heading shows that it has row numbers or types."""
    first, *others = _header_cells(header)
    if not others or (first and not _OTHER_HEADING.fullmatch(first)):
        return 0
    if any(_COUNT.fullmatch(cell) for cell in others):  # no header after all
        return 0
    return next((at for at, cell in enumerate(others, 1) if _HEADING.fullmatch(cell)), 1)


def _starting_at(column: int, line: str) -> str:
    cells = _cells(line)
    word = "".join(cells[column : column + 1]).replace('"', '""')
    return "\t".join([f'"{word}"', *cells[:column], *cells[column + 1 :]])


def _without_numbers(lines: list[Line]) -> list[Line]:
    """The rest of each line, if they are numbered from 0 or 1 upwards."""
    found = [(number, _NUMBERED.fullmatch(line)) for number, line in lines]
    rests = [(number, match[2]) for number, match in found if match]
    counts = [int(match[1]) for _, match in found if match]
    is_rising = all(one < other for one, other in pairwise(counts))
    is_told = len(counts) > 1 and counts[0] <= 1 and is_rising
    return rests if is_told and len(rests) == len(found) else []


def _out_of_lists(lines: list[Line], is_table: bool) -> Iterator[Line]:
    """甲、乙、丙 is three entries, unless such lines are rare: a long title may have that mark."""
    are_lists = 2 * sum("、" in line for _, line in lines) > len(lines)
    for number, line in lines:
        if '"' in line:
            pieces = [line]
        elif not lines[1:] and _is_a_list(line, is_table):
            pieces = _LIST_SEPARATOR.split(line)
        else:
            pieces = line.split("、") if are_lists and "\t" not in line else [line]
        yield from ((number, piece) for piece in pieces if piece.strip())


def _is_a_list(line: str, is_table: bool) -> bool:
    """Rather than one entry with its count, type or note, or a name such as Acme, Inc."""
    words = [piece for piece in _LIST_SEPARATOR.split(line) if not piece.isascii()]
    is_a_row = is_table or "\t" in line
    return len(words) > (2 if is_a_row else 1) and not _TYPED.search(line)


def _cells(line: str) -> list[str]:
    if "\t" in line:
        separator = "\t"
    elif first := _FIRST_SEPARATOR.match(line):
        separator = first[1]
    else:
        separator = "，" if _ROW.match(line) else ","
    return next(csv.reader([line.strip(" ")], delimiter=separator, strict=True)) or [""]


def _is_heading(word: str, others: list[str], is_table: bool) -> bool:
    has_count = any(_COUNT.fullmatch(cell.strip()) for cell in others)
    return (is_table or bool(others)) and not has_count and bool(_HEADING.fullmatch(word.strip()))


def _words(line: str) -> list[str]:
    """The entry of a line, without the count and the tag that jieba's files put after it."""
    fields = line.split()
    if len(fields) > 2 and _COUNT.fullmatch(fields[-2]) and _TAG.fullmatch(fields[-1]):
        return [" ".join(fields[:-2])]
    if len(fields) > 2 and _SHORT_TAG.fullmatch(fields[-2]) and _COUNT.fullmatch(fields[-1]):
        return [" ".join(fields[:-2])]
    whole, short = " ".join(fields), " ".join(fields[:-1])
    if not short:
        return [whole]
    is_latin, is_count = short[-1].isascii(), _COUNT.fullmatch(fields[-1])
    if is_count and not is_latin:
        return [short]
    if is_count or (_SHORT_TAG if is_latin else _TAG).fullmatch(fields[-1]):
        # iPhone 15 may be a name, or a name and a count. Both can stand, since the longer wins.
        return [whole, short]
    return [whole]


def _trimmed(entry: str) -> str:
    visible = visible_part(entry, 0, len(entry))
    return entry[visible[0] : visible[1]] if visible else ""
