"""Tell what a file holds. It is prose unless its name or its first lines prove otherwise."""

import re
from contextlib import suppress
from itertools import islice

from sshm.bulk.tables.headers import is_number_or_date, is_usual_label
from sshm.bulk.tables.workbooks import is_workbook
from sshm.formats.columns.cells import BLANK, split_row
from sshm.formats.detect import format_of
from sshm.formats.json_lines import CORRECTIONS, LONGEST_LINE
from sshm.formats.locate import files_in, parse_location
from sshm.io import CorpusError
from sshm.io.files import PathLike, Source, open_source

KINDS = ("text", "sentences", "tokens", "jsonl", "corpus", "table")

_SAMPLE_LINES = 50
_JSON_NAME = re.compile(r"\.(jsonl?|ndjson)(\.gz)?$", re.IGNORECASE)
_CORPUS_NAME = re.compile(r"\.conll\w*(\.gz)?$", re.IGNORECASE)
_MALT_NAME = re.compile(r"\.(tab|malt)(\.gz)?$", re.IGNORECASE)
_TABLE_NAME = re.compile(r"\.([ct]sv|xls[xm]?|ods)(\.gz)?$", re.IGNORECASE)

_JSON = re.compile(r"""\s*(\[\s*)?\{\s*("[^"\n]*"|'[^'\n]*')\s*:|\s*\[\s*".*"\s*\]\s*$""")
_CORRECTIONS = re.compile(rf'\s*{{\s*"format"\s*:\s*"{CORRECTIONS}"')
_NESTED_PHRASES = re.compile(r"\(([A-Z][-=\w]*)?\s*\([-A-Z]")
_COMMON_TAG = re.compile(r"(N[NRT][PS]*|V[VAB][A-Z]?|P[NU]|DT|NOUN|VERB|PRON|PUNCT)\Z")
_MALT_ROW = re.compile(r"[!-~]+\t\d+\t[!-~]+")  # after the word: a tag, a head and a relation
_SENTENCE_MARK = re.compile(r"[。！？，!?]|\.$")
_LONGEST_HEADING = 30


def detect_kind(path: PathLike) -> str:
    location = parse_location(path)
    if location.split or location.treebank:
        return "corpus"
    with open_source(location.path) as source:
        if source.path.is_dir():
            return "corpus" if _holds_a_corpus(source) else "text"
        return _kind_of(source)


def _kind_of(source: Source) -> str:
    if _JSON_NAME.search(source.name):
        return _kind_of_json(source)
    if _CORPUS_NAME.search(source.name):
        return "corpus"  # if it is not, reading it will say what is wrong
    if is_workbook(source):
        return "table"
    lines = list(islice(filter(str.strip, source.lines(LONGEST_LINE)), _SAMPLE_LINES))
    is_table = bool(_TABLE_NAME.search(source.name)) or _has_a_header(lines) or _has_tabs(lines)
    if _is_corpus(source, lines, is_table):
        return "corpus"
    if _JSON.match("\n".join(lines[:3])) or (
        any(map(_JSON.match, lines[1:2])) and lines[0][0] == "{"
    ):
        return _kind_of_json(source)
    return "table" if is_table else "text"


def _kind_of_json(source: Source) -> str:
    """Corrections are gold. As records, they would tell the model its predicates."""
    with suppress(CorpusError):  # a line too long for a correction
        if _CORRECTIONS.match(next(filter(str.strip, source.lines()), "")):
            return "corpus"
    return "jsonl"


def _holds_a_corpus(folder: Source) -> bool:
    try:
        files, is_ctb = files_in(folder, None)
        first = next((file for file in files if file.path.stat().st_size), files[0])
        return is_ctb or _kind_of(first) == "corpus"
    except CorpusError:
        return False


def _is_corpus(source: Source, lines: list[str], may_be_a_table: bool) -> bool:
    """`format_of` names the likeliest format. Here the file must also be unlike prose."""
    try:
        format = format_of(source)
    except CorpusError:
        return False
    rows = [split_row(line) for line in lines if not line.startswith("#")]
    if format in (None, "jsonl", "conllup"):
        return format == "conllup"
    if format == "ctb":
        return _NESTED_PHRASES.search("".join(lines)) is not None
    if format == "malt":
        tagged = [bool(_COMMON_TAG.match("".join(row[1:2]))) for row in rows]
        has_a_root = all(_MALT_ROW.fullmatch("\t".join(row[1:])) for row in rows) and any(
            row[2] == "0" for row in rows
        )
        is_tabbed = all("\t" in line for line in lines)
        is_named = _MALT_NAME.search(source.name) is not None
        return (
            is_named or (any(tagged) and (is_tabbed or len(rows) > 1)) or (is_tabbed and has_a_root)
        )
    if may_be_a_table and not rows[0][0][:1].isdigit():
        return False
    return any(BLANK in row for row in rows) or all("\t" in line for line in lines)


def _has_a_header(lines: list[str]) -> bool:
    """Short labels on the first line, and as many cells on the others."""
    for delimiter in "\t,;":
        labels = lines[0].rstrip(delimiter).split(delimiter) if lines[1:] else []
        is_prose = any(
            not 0 < len(label.strip()) <= _LONGEST_HEADING
            or _SENTENCE_MARK.search(label)
            or (delimiter != "\t" and label[0] == " ")
            for label in labels
        )
        rows = [line.split(delimiter) for line in lines[1:]]
        is_even = sum(len(row) >= len(labels) for row in rows) > 0.7 * len(rows)
        # Clauses between commas are short too, as in 他来了,我走了.
        is_told = delimiter == "\t" or _are_labels(labels, rows)
        if labels[1:] and not is_prose and is_even and is_told:
            return True
    return False


def _are_labels(cells: list[str], rows: list[list[str]]) -> bool:
    """Whether one is a usual name for a column, or stands above numbers or dates."""
    return any(map(is_usual_label, cells)) or any(
        not is_number_or_date(label) and all(is_number_or_date(cell.strip('"')) for cell in below)
        for label, *below in zip(cells, *rows, strict=False)
    )


def _has_tabs(lines: list[str]) -> bool:
    """As many on every line, and not as an indent: a table without a header."""
    counts = {line.strip().count("\t") for line in lines}
    return len(lines) > 1 and len(counts) == 1 and counts != {0}
