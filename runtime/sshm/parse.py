"""What a model says about one sentence. Words are numbered from 1 and the root is 0."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from sshm import sentence as corpus
from sshm.labels import entity_tags
from sshm.text.characters import Offsets, needs_space

Json = dict[str, Any]

# A tagger with one of these names appears in the JSON as, say, "words_tags".
_OWN_KEYS = frozenset(
    "words offsets heads deprels probs frames entities split id line file error sentences".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Argument:
    role: str
    head: int
    span: tuple[int, int]  # the first and last word of the phrase
    text: str
    prob: float

    def to_json(self) -> Json:
        return {**vars(self), "span": list(self.span)}


@dataclass(frozen=True)
class Frame:
    """A predicate and its arguments, in word order."""

    predicate: int
    sense: str | None  # None if the model predicts no senses
    prob: float
    arguments: list[Argument] | None  # None if the model finds predicates but no roles
    negated: bool | None = None  # None if the model's roles do not mark negation

    def to_json(self) -> Json:
        found = self.arguments
        arguments = None if found is None else [argument.to_json() for argument in found]
        return _without_none({**vars(self), "arguments": arguments})

    def _labels(self) -> corpus.Frame:
        arguments = (corpus.Argument(each.head, each.role) for each in self.arguments or ())
        return corpus.Frame(self.predicate, self.sense, tuple(arguments))


@dataclass(frozen=True)
class Entity:
    type: str
    span: tuple[int, int]  # the first and last word of the name
    text: str

    def to_json(self) -> Json:
        return {**vars(self), "span": list(self.span)}


@dataclass(frozen=True)
class Parse:
    """The layers of one sentence. A layer that the model lacks is `None`."""

    words: list[str]
    offsets: list[Offsets] | None = None  # for raw text: `given[start:end]` is the word
    tags: dict[str, list[str]] = field(default_factory=dict)  # by task: "pos", "upos", ...
    heads: list[int] | None = None
    deprels: list[str] | None = None
    probs: dict[str, list[float]] = field(default_factory=dict)  # for each tagger, and "heads"
    frames: list[Frame] | None = None
    split: bool = False  # this is one piece of a sentence that was too long
    entities: list[Entity] | None = None
    # Every role that the model knows, so that all its tables have the same columns.
    roles: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def pos(self) -> list[str] | None:
        return self.tags.get("pos")

    @property
    def upos(self) -> list[str] | None:
        return self.tags.get("upos")

    @property
    def spaces(self) -> list[bool]:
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

    def predicate_text(self, frame: Frame) -> str:
        """A frame's verb as people write it: 成为 and 位于, where the treebank has two words."""
        verb, after = self.words[frame.predicate - 1], frame.predicate
        if self.heads and self.deprels and after < len(self.words):
            is_marker = self.heads[after] == frame.predicate and self.deprels[after] == "mark"
            if is_marker and len(verb + self.words[after]) == 2:
                return verb + self.words[after]
        return verb

    def to_sentence(self) -> corpus.Sentence:
        """The labels alone, as scoring, writing and training take them. Names become `ner` tags."""
        tags = {name: tuple(layer) for name, layer in self.tags.items()}
        if self.entities is not None:
            spans = [(entity.type, entity.span) for entity in self.entities]
            tags["ner"] = tuple(entity_tags(spans, len(self.words)))
        return corpus.Sentence(
            tuple(self.words),
            tags,
            None if self.heads is None else tuple(self.heads),
            None if self.deprels is None else tuple(self.deprels),
            None if self.frames is None else tuple(frame._labels() for frame in self.frames),
        )

    def to_json(self) -> Json:
        return _without_none(
            {
                "words": self.words,
                "offsets": self.offsets and list(map(list, self.offsets)),
                **self.tags,
                "heads": self.heads,
                "deprels": self.deprels,
                "probs": self.probs,
                "entities": self.entities and [entity.to_json() for entity in self.entities],
                "frames": self.frames and [frame.to_json() for frame in self.frames],
                "split": self.split or None,
            }
        )


def tag_key(task: str) -> str:
    """The key of a tagger's layer, which must not hide another key of the result."""
    return f"{task}_tags" if task in _OWN_KEYS else task


def _without_none(values: Json) -> Json:
    return {key: value for key, value in values.items() if value is not None}
