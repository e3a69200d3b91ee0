"""The forms in which a layer hands data to its head. The plugin has a field for each.

Words count from 0 here, except in a tree's heads. What is unknown is `None` among strings and
`MISSING` among numbers.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Numbers(NamedTuple):
    """One for each word or character. `None`: unknown for every word."""

    values: Sequence[int] | None


class Labels(NamedTuple):
    """One for each word, which the head gets as indexes into the task's labels."""

    values: Sequence[str | None] | None
    is_open: bool = False  # any new corpus has some that training never saw, which is no news


class Strings(NamedTuple):
    """One for each word, which the head gets as it is."""

    values: Sequence[str | None]


class LabelledPairs(NamedTuple):
    """Two words and one of the task's labels, for as many pairs as there are."""

    values: Sequence[tuple[int, int, str]] | None


class Rows(NamedTuple):
    """Any number of rows, each of `width` numbers."""

    values: Sequence[Sequence[int]]
    width: int


class Entries(NamedTuple):
    """Strings by namespace, for the vocabulary to carry into the archive. No head gets them."""

    values: dict[str, Sequence[str]]


Target = Numbers | Labels | Strings | LabelledPairs | Rows | Entries
Targets = dict[str, Target]
