"""Cut a column file into one block of rows for each sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sshm.errors import CorpusError
from sshm.formats.columns.cells import split_row
from sshm.io.files import UNDECODABLE, Source, is_undecodable

MAX_SENTENCE_LINES = 10_000
ROW_IDS = tuple(str(number) for number in range(1, MAX_SENTENCE_LINES + 1))

_NEEDS_CARE = re.compile('[ "\x00\ud800-\udfff]')
_RANGE_OR_EMPTY_NODE = re.compile(r"[0-9]+[-.][0-9]+\Z")
_OPENS_A_SENTENCE = re.compile(r"(1|1-[0-9]+|0\.1)\Z")


@dataclass
class Block:
    """One sentence's lines, split into cells but not yet checked."""

    source: Source
    start: int
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # the line number of each row
    comments: list[str] = field(default_factory=list)
    other_rows: list[tuple[int, tuple[str, ...]]] = field(default_factory=list)
    damage: CorpusError | None = None


def read_blocks(source: Source, *, numbered: bool = True) -> Iterator[Block]:
    """Yield each sentence's block.

    Where rows are `numbered`, the numbers say where a sentence starts, so missing and surplus
    blank lines do no harm. Otherwise (Malt-TAB) only blank lines do, and `#` is a word.
    """
    block = Block(source, 1)
    size = 0
    after_blank = False
    for number, line in enumerate(source.lines(), 1):
        # Nearly every line is a clean row that carries on its sentence, and needs no more thought.
        if size < MAX_SENTENCE_LINES and numbered and not _NEEDS_CARE.search(line):
            cells = line.split("\t")
            if cells[-1] and cells[0] == ROW_IDS[len(block.rows)]:
                block.rows.append(cells)
                block.lines.append(number)
                size += 1
                after_blank = False
                continue

        if not line or line.isspace():
            after_blank = True
            continue
        cells = split_row(line)
        is_comment = numbered and cells[0].startswith("#")
        if numbered:
            ended = is_comment or _starts_sentence(cells[0], block, after_blank)
        else:
            ended = after_blank
        if ended and block.rows:
            yield block
            block, size = Block(source, number), 0
        after_blank = False

        size += 1
        if size > MAX_SENTENCE_LINES:
            raise source.error(block.start, f"sentence has more than {MAX_SENTENCE_LINES:,} lines")
        if is_undecodable(line) and block.damage is None:
            block.damage = source.error(number, UNDECODABLE)
        if is_comment:
            block.comments.append(_comment(line, cells))
        elif numbered and not cells[0].isdigit() and _RANGE_OR_EMPTY_NODE.match(cells[0]):
            block.other_rows.append((len(block.rows), tuple(cells)))
        else:
            block.rows.append(cells)
            block.lines.append(number)
    if block.rows or block.other_rows:
        yield block


def _starts_sentence(row_id: str, block: Block, after_blank: bool) -> bool:
    if not after_blank:
        return row_id == "1" or (not row_id.isdigit() and bool(_OPENS_A_SENTENCE.match(row_id)))
    words = len(block.rows)
    return row_id != str(words + 1) and not row_id.startswith((f"{words + 1}-", f"{words}."))


def _comment(line: str, cells: list[str]) -> str:
    line = line.strip("\t ")
    return line if line.startswith("#") else cells[0]  # a spreadsheet quoted it
