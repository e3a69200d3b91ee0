"""A user's dictionary as a file: a plain list, jieba's format, or a spreadsheet's first column."""

import csv
import os
import re
from pathlib import PurePath

from sshm.errors import InputError
from sshm.io import read_lines
from sshm.text.characters import visible_part
from sshm.words.user_dictionary import is_entry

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
    r"[单單]?[词詞][语語条條汇彙]?|[术術][语語]|名[称稱]|words?|terms?|entry|name", re.I
)
_COUNT = re.compile(r"\d+(?:\.\d+)?")
_TAG = re.compile("[A-Za-z_]+")
_SHORT_TAG = re.compile("[a-z]{1,4}")


def read_dictionary(path: str | os.PathLike[str]) -> list[str]:
    is_table = not {".csv", ".tsv"}.isdisjoint(PurePath(os.fspath(path).lower()).suffixes)
    entries: list[str] = []
    for number, line in enumerate(read_lines(path), start=1):
        try:
            if is_table or _ROW.match(line):
                word, *others = _cells(line)
                is_heading = number == 1 and _is_heading(word, others, is_table)
                found = [] if is_heading else [word] if others or '"' in line else _words(word)
            else:
                found = _words(line)
        except csv.Error as error:
            raise InputError(f"{path}, line {number}: cannot read the row: {error}") from None
        for entry in filter(None, map(_trimmed, found)):
            if not is_entry(entry):
                raise InputError(f"{path}, line {number}: {entry!r} holds an invisible character")
            entries.append(entry)
    return entries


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
