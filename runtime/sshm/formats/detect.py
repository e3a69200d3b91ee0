"""Which format a file is in, judged by its first lines."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import islice

from sshm.errors import quote
from sshm.formats import propositions
from sshm.formats.columns.cells import BLANK, split_row
from sshm.formats.ctb.brackets import LEAF
from sshm.io.files import UNDECODABLE, Source, is_undecodable

FORMATS = ("conll09", "conllu", "conllup", "conllx", "malt", "ctb", "jsonl")

_SAMPLE_LINES = 200
_JSON_OBJECT = re.compile(r'\s*\{\s*"[^"\t]*"\s*:')
_ROW_ID = re.compile(r"[0-9]+([-.][0-9]+)?\Z")
_TAG = re.compile(r"[A-Z][A-Z0-9$-]*\Z")
_UNIVERSAL_TAG = re.compile(
    r"(_|ADJ|ADP|ADV|AUX|C?CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)\Z"
)


def format_of(source: Source, ignore_columns: Collection[int] = ()) -> str | None:
    """One of `FORMATS`, or None for a file with nothing but blank lines."""
    numbered = ((number, line) for number, line in enumerate(source.lines(), 1) if line.strip())
    sample = list(islice(numbered, _SAMPLE_LINES))
    if not sample:
        return None
    lines = [line for _, line in sample]
    if propositions.HEADER.match(lines[0]):
        return "conllup"
    if _JSON_OBJECT.match(lines[0]):
        return "jsonl"

    rows = [split_row(line) for line in lines]
    rows = [
        [cell for number, cell in enumerate(row, 1) if number <= 10 or number not in ignore_columns]
        for row in rows
        if not row[0].startswith("#")
    ]
    # Majorities, so that a damaged row is reported as such and not as an unknown format.
    word_rows = [row for row in rows if len(row) >= 8 and _is_word_row(row)]
    if 2 * len(word_rows) >= max(1, len(rows)):
        return _numbered_format(word_rows, source.name, has_comments=len(rows) < len(lines))
    if lines[0].lstrip().startswith(("(", "<")) and any(LEAF.search(line) for line in lines):
        return "ctb"
    if _is_malt(rows):
        return "malt"

    number, line = next((item for item in sample if is_undecodable(item[1])), sample[0])
    if is_undecodable(line):
        raise source.error(number, UNDECODABLE)
    raise source.error(
        number,
        "not a corpus in a known format (CoNLL-2009, CoNLL-U, CoNLL-X, Malt-TAB, bracketed "
        f"trees, JSON lines); it starts with {quote(line)}",
    )


def _is_word_row(row: list[str]) -> bool:
    """Tell a row from a numbered line of segmented text, by a head or a blank in its place."""
    heads = row[6:9:2]
    return bool(_ROW_ID.match(row[0])) and any(
        cell in (BLANK, "") or cell.isdigit() for cell in heads
    )


def _numbered_format(rows: list[list[str]], name: str, has_comments: bool) -> str:
    # Column 7 is HEAD in every format but CoNLL-2009.
    if 2 * sum(len(row) >= 12 and not row[6].isdigit() for row in rows) > len(rows):
        return "conll09"
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if width < 10:
        return "conllx"
    name = name.lower().removesuffix(".gz")
    if width == 10 and name.endswith(".conllx"):
        return "conllx"
    only_conllu_has_that = (
        name.endswith(".conllu")
        or has_comments
        or width > 10
        or any(not row[0].isdigit() or "=" in "".join(row[9:10]) for row in rows)
        or all(_UNIVERSAL_TAG.match(row[3]) for row in rows)
    )
    return "conllu" if only_conllu_has_that else "conllx"


def _is_malt(rows: list[list[str]]) -> bool:
    if [row[0] for row in rows[:2]] == ["1", "2"]:  # numbered rows with too few columns
        return False
    parsed = sum(len(row) in (3, 4) and row[2].isdigit() for row in rows)
    tagged = sum(len(row) == 2 and bool(_TAG.match(row[1])) for row in rows)
    return 3 * max(parsed, tagged) >= 2 * max(1, len(rows))
