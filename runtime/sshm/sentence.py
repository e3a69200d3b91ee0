"""The record that every corpus format converts to and from.

Words are numbered from 1 and the root is 0. A layer that is `None` was not annotated.
"""

from dataclasses import dataclass, field
from typing import Mapping, NamedTuple, Optional, Tuple


class Argument(NamedTuple):
    head: int
    role: str


@dataclass(frozen=True)
class Frame:
    """A predicate and its arguments. One word may fill several roles."""

    predicate: int
    sense: Optional[str] = None  # the whole roleset, such as "吃.01"
    arguments: Optional[Tuple[Argument, ...]] = ()  # None: a blind file marks the predicate only


@dataclass(frozen=True)
class Sentence:
    words: Tuple[str, ...]
    tags: Mapping[str, Tuple[str, ...]] = field(default_factory=dict)  # by task: "pos", "ner", ...
    heads: Optional[Tuple[int, ...]] = None
    relations: Optional[Tuple[str, ...]] = None
    frames: Optional[Tuple[Frame, ...]] = None  # in word order; () means "no predicates"
    lemmas: Optional[Tuple[str, ...]] = None

    # The model ignores the rest. It is kept so that writing a file back loses nothing.
    comments: Tuple[str, ...] = ()  # whole lines, each starting with "#"
    other_columns: Mapping[str, Tuple[str, ...]] = field(default_factory=dict)  # "upos", "misc"...
    # CoNLL-U's multiword ranges and empty nodes, each as (words before it, its cells).
    other_rows: Tuple[Tuple[int, Tuple[str, ...]], ...] = ()
    place: str = field(default="", compare=False, repr=False)  # "file:line", for messages
