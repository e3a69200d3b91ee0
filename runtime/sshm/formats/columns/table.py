"""One sentence as checked columns: what all the column formats have in common."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from sshm.document import Argument, Frame
from sshm.errors import CorpusError, quote
from sshm.formats.columns.blocks import ROW_IDS, Block
from sshm.formats.columns.cells import BLANK, unescape, unescape_column

Column = tuple[str, ...]

NO_VALUE = (BLANK, "-")  # in predicate and role columns only: elsewhere "-" is a word
_POSITIONS = {text: number for number, text in enumerate(("0", *ROW_IDS))}


class Table:
    """A block with rows of equal width, numbered in order. Columns count from 1, as in specs."""

    def __init__(self, block: Block, *, numbered: bool = True) -> None:
        self.block = block
        self.length = len(block.rows)
        if block.damage:
            raise block.damage
        if not block.rows:
            raise block.source.error(block.start, "sentence has no words")
        self._check_widths()
        self.columns: list[Column] = list(zip(*block.rows))
        self.width = len(self.columns)
        self._blanks = (BLANK,) * self.length
        if numbered:
            self._check_ids()

    @property
    def place(self) -> str:
        return f"{self.block.source.name}:{self.block.lines[0]}"

    def error(self, word: int, cause: str) -> CorpusError:
        """An error on the line of the given word."""
        return self.block.source.error(self.block.lines[word - 1], cause)

    def cells(self, number: int) -> Column:
        """A column as written. An empty cell, or a column beyond the last, is blank."""
        if number > self.width:
            return self._blanks
        column = self.columns[number - 1]
        return column if all(column) else tuple(cell or BLANK for cell in column)

    def words(self, number: int) -> Column:
        column = self.columns[number - 1]
        if not all(column):
            raise self.error(column.index("") + 1, f"the word (column {number}) is empty")
        return unescape_column(column)

    def layer(self, number: int) -> Column | None:
        """A column's values, or None if it is all blanks: not annotated."""
        column = self.cells(number)
        return None if column == self._blanks else unescape_column(column)

    def layers(self, numbers: Mapping[str, int]) -> dict[str, Any]:
        """Those of the named columns that are annotated."""
        return {name: layer for name, number in numbers.items() if (layer := self.layer(number))}

    def heads(self, number: int) -> tuple[int, ...] | None:
        column = self.layer(number)
        if column is None:
            return None
        heads = tuple([_POSITIONS.get(cell, -1) for cell in column])
        if min(heads) >= 0 and max(heads) <= self.length:
            return heads
        return tuple(self.position(cell, word, "head") for word, cell in enumerate(column, 1))

    def position(self, text: str, word: int, what: str, lowest: int = 0) -> int:
        """Read a reference to a word, found on the line of `word`."""
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise self.error(word, f"{what} {quote(text)} is not a word number")
        if not lowest <= (position := int(text)) <= self.length:
            raise self.error(
                word, f"{what} {position} is out of range: the sentence has {self.length} words"
            )
        return position

    def senses(self, number: int) -> dict[int, str | None]:
        """The rolesets in a column, by word."""
        cells = enumerate(self.cells(number), 1)
        return {word: unescape(cell) for word, cell in cells if cell not in NO_VALUE}

    def marked(self, number: int) -> dict[int, str | None]:
        """The words with a Y in a column: predicates whose sense is not given."""
        return {word: None for word, cell in enumerate(self.cells(number), 1) if cell == "Y"}

    def frames(
        self, senses: Mapping[int, str | None], after: int, ignore: Container[str] = ()
    ) -> tuple[Frame, ...]:
        """Pair predicates with the role columns that follow column `after`."""
        role_columns = self.columns[after:]
        if len(role_columns) != len(senses):
            raise self.error(
                1,
                f"the sentence has {len(senses)} predicate(s) "
                f"but {len(role_columns)} role column(s) after column {after}",
            )
        return tuple(
            Frame(predicate, sense, _arguments(column, ignore))
            for (predicate, sense), column in zip(senses.items(), role_columns)
        )

    def _check_widths(self) -> None:
        widths = list(map(len, self.block.rows))
        if widths.count(widths[0]) == self.length:
            return
        usual = max(dict.fromkeys(widths), key=widths.count)
        word = next(word for word, width in enumerate(widths, 1) if width != usual)
        raise self.error(
            word, f"row has {widths[word - 1]} column(s), but others in its sentence have {usual}"
        )

    def _check_ids(self) -> None:
        if self.columns[0] == ROW_IDS[: self.length]:
            return
        for word, cell in enumerate(self.columns[0], 1):
            if cell != str(word):
                raise self.error(word, f"expected word number {word}, found {quote(cell)}")


def _arguments(column: Column, ignore: Container[str]) -> tuple[Argument, ...]:
    return tuple(
        Argument(word, unescape(role))
        for word, cell in enumerate(column, 1)
        if cell not in NO_VALUE
        for role in dict.fromkeys(cell.split("|"))
        if role and role not in ignore
    )


def word_in_cycle(heads: Sequence[int]) -> int | None:
    """A word that is its own ancestor, if there is one. Takes linear time."""
    visited_from = [-1] + [0] * len(heads)
    for start in range(1, len(heads) + 1):
        word = start
        while not visited_from[word]:
            visited_from[word] = start
            word = heads[word - 1]
        if visited_from[word] == start:
            return word
    return None
