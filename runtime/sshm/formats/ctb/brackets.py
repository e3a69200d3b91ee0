"""Find the trees among a file's markup, which differs by genre and is never well-formed XML."""

import logging
import re
from collections.abc import Iterator

from sshm.formats.columns.blocks import MAX_SENTENCE_LINES
from sshm.io.files import Source, is_undecodable

logger = logging.getLogger(__name__)

Passage = list[tuple[int, str]]  # numbered lines

LEAF = re.compile(r"\([-A-Z][-A-Z0-9]* +[^()\s]+ *\)")

_TAG = r"</?[A-Za-z][^<>()]*>"
_MARKUP_LINE = re.compile(rf"\s*{_TAG}[^()]*\Z")
_TAGS_BEFORE_TREE = re.compile(rf"\s*(?:{_TAG}\s*)+(?=\([-A-Z]*\s*\()")
_TAGS_AFTER_TREE = re.compile(rf"(?:\s*{_TAG})+\s*")
_OUTER_BRACKET = re.compile(r"\(\s*\(")
_HEADER_START = re.compile(
    r"\s*<(HEADER|PREAMBLE|DOCID|DOCNO|DOCTYPE|DATE|DATE/TIME|SRCID|CTBID)[\s>]", re.IGNORECASE
)


def read_passages(source: Source) -> Iterator[Passage]:
    """Yield the lines of each tree, or of several that share lines.

    Brackets need not balance here. A passage ends wherever the layout says that a tree does, so a
    missing or surplus bracket spoils one sentence and leaves the next intact.
    """
    passage: Passage = []
    depth = 0
    for number, line in _lines_outside_headers(source):
        if depth <= 0:
            wanted = _has_brackets(line)
            opens_tree = line[0] == "(" or bool(_OUTER_BRACKET.match(line.lstrip()))
        else:
            wanted = "<" not in line or not _MARKUP_LINE.match(line)
            opens_tree = line[0] == "(" and bool(_OUTER_BRACKET.match(line))
        if passage and (opens_tree or not wanted):
            yield passage
            passage, depth = [], 0
        if wanted:
            passage.append((number, line))
            depth += line.count("(") - line.count(")")
            if len(passage) > MAX_SENTENCE_LINES:
                raise source.error(passage[0][0], f"tree has over {MAX_SENTENCE_LINES:,} lines")
        elif is_undecodable(line):
            logger.warning("%s:%d: ignored undecodable bytes between trees", source.name, number)
    if passage:
        yield passage


def _has_brackets(line: str) -> bool:
    """Between trees: the start of a tree, or the remains of a broken one."""
    start = line.lstrip()[0]
    return start in "()" or (start != "<" and LEAF.search(line) is not None)


def _lines_outside_headers(source: Source) -> Iterator[tuple[int, str]]:
    """Non-blank lines, less the text of headers (which may be in parentheses) and inline tags."""
    header_end = ""
    for number, line in enumerate(source.lines(), 1):
        if "<" not in line and not header_end:
            if line.strip():
                yield number, line
            continue
        if tags := _TAGS_BEFORE_TREE.match(line):
            line = line[tags.end() :]
        elif header := _HEADER_START.match(line):
            header_end = header_end or f"</{header[1].upper()}>"
        if header_end:
            if not (_OUTER_BRACKET.match(line) or LEAF.search(line)):
                header_end = "" if header_end in line.upper() else header_end
                continue
            header_end = ""  # never closed; the trees after it must not be lost
        body, bracket, tail = line.rpartition(")")
        if bracket and _TAGS_AFTER_TREE.fullmatch(tail):
            line = body + bracket
        if line.strip():
            yield number, line
