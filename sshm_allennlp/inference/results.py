"""What prediction returns. Words are numbered from 1 and the root is 0, as in CoNLL."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Dict, Iterator, List, Optional, Tuple, Union

from sshm_allennlp.inference import html, table
from sshm_allennlp.text.characters import Offsets, needs_space

Json = Dict[str, Any]


@dataclass(frozen=True)
class Argument:
    role: str
    head: int
    span: Tuple[int, int]  # the first and last word of the phrase
    text: str
    prob: float

    def to_json(self) -> Json:
        return {**vars(self), "span": list(self.span)}


@dataclass(frozen=True)
class Frame:
    """A predicate and its arguments, in word order."""

    predicate: int
    sense: Optional[str]  # None if the model predicts no senses
    prob: float
    arguments: Optional[List[Argument]]  # None if the model finds predicates but no roles

    def to_json(self) -> Json:
        found = self.arguments
        arguments = None if found is None else [argument.to_json() for argument in found]
        return _without_none({**vars(self), "arguments": arguments})


@dataclass(frozen=True)
class Analysis:
    """One sentence. A layer that the model lacks is `None`."""

    words: List[str]
    offsets: Optional[List[Offsets]] = None  # for raw text: `given[start:end]` is the word
    tags: Dict[str, List[str]] = field(default_factory=dict)  # by task: "pos", "ner", ...
    heads: Optional[List[int]] = None
    deprels: Optional[List[str]] = None
    probs: Dict[str, List[float]] = field(default_factory=dict)  # for each tagger, and "heads"
    frames: Optional[List[Frame]] = None
    split: bool = False  # this is one piece of a sentence that was too long

    @property
    def pos(self) -> Optional[List[str]]:
        return self.tags.get("pos")

    @property
    def spaces(self) -> List[bool]:
        """Whether a space follows each word within the sentence."""
        if self.offsets is None:
            between = [needs_space(*pair) for pair in pairwise(self.words)]
        else:
            between = [a[1] < b[0] for a, b in pairwise(self.offsets)]
        return [*between, False] if self.words else []

    @property
    def text(self) -> str:
        """The sentence on one line."""
        return "".join(word + " " * space for word, space in zip(self.words, self.spaces))

    def to_json(self) -> Json:
        return _without_none(
            {
                "words": self.words,
                "offsets": self.offsets and [list(pair) for pair in self.offsets],
                **self.tags,
                "heads": self.heads,
                "deprels": self.deprels,
                "probs": self.probs,
                "frames": self.frames and [frame.to_json() for frame in self.frames],
                "split": self.split or None,
            }
        )

    def __str__(self) -> str:
        return table.render(self)

    def _repr_html_(self) -> str:
        return html.STYLE + html.render(self)


@dataclass(frozen=True)
class Document:
    """The sentences of a text. Index it or iterate over it like a list."""

    sentences: List[Analysis]

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[Analysis]:
        return iter(self.sentences)

    def __getitem__(self, index: int) -> Analysis:
        return self.sentences[index]

    def to_json(self) -> Json:
        return {"sentences": [sentence.to_json() for sentence in self]}

    def __str__(self) -> str:
        return "\n".join(map(table.render, self))

    def _repr_html_(self) -> str:
        return html.STYLE + "".join(map(html.render, self))


@dataclass(frozen=True)
class Failure:
    """Stands in a stream of results for a record that could not be analysed."""

    error: str

    def to_json(self) -> Json:
        return {"error": self.error}


Result = Union[Analysis, Document, Failure]


def _without_none(values: Json) -> Json:
    return {key: value for key, value in values.items() if value is not None}
