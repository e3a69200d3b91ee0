"""One set of types for gold, input, corrections and predictions.

Words are numbered from 1, the root is 0, and a span holds both its ends. `None` means unknown: a
layer that nobody annotated or that the model lacks, or one missing label within a layer.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import pairwise
from operator import add
from typing import Any, Generic, TypeVar

from sshm.labels import entity_tags
from sshm.languages import ENGLISH
from sshm.text.characters import Offsets, join_words, needs_space

Json = dict[str, Any]
Span = tuple[int, int]
Tags = Sequence[Any]  # a label for each word, or None where it is unknown

NAMES = "ner"  # the tag layer in which corpora keep names
STATUS = "status"  # the frame tag that says whether an event happened

# The keys of a result. A tagger with one of these names appears as, say, "words_tags".
_OWN_KEYS = {"words", "lemmas", "offsets", "heads", "deprels", "probs", "frames", "entities"}
_OWN_KEYS |= {"split", "comments", "id", "line", "file", "error", "sentences", "values", "events"}
FRAME_KEYS = ("predicate", "sense", "prob", "arguments", "negated", "implied")  # not for a tag

VALUE_TYPES = MONEY, PERCENT, QUANTITY, DURATION, DATE = (
    "MONEY", "PERCENT", "QUANTITY", "DURATION", "DATE",
)  # fmt: skip

S = TypeVar("S", bound="Sentence")
D = TypeVar("D", bound="Document[Any]")


@dataclass(frozen=True)
class Argument:
    """A role and the word that heads it. A prediction has all the rest; gold may have a span."""

    head: int
    role: str
    span: Span | None = None
    text: str | None = None
    prob: float | None = None
    name: str | None = None  # the person, body or place that it is or stands for

    @property
    def extent(self) -> Span:
        """Its phrase, or its head alone where the phrase is unknown."""
        return self.span or (self.head, self.head)

    def to_json(self) -> Json:
        value: Json = {"role": self.role, "head": self.head}
        if self.span is not None:
            value["span"] = list(self.span)
        return _with_known(value, self, ("text", "prob", "name"))

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Argument":
        span = value.get("span") and tuple(value["span"])
        return cls(value["head"], value["role"], span, *map(value.get, ("text", "prob", "name")))


@dataclass(frozen=True)
class Entity:
    type: str
    span: Span
    text: str

    def to_json(self) -> Json:
        return {"type": self.type, "span": list(self.span), "text": self.text}

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Entity":
        return cls(value["type"], tuple(value["span"]), value["text"])


@dataclass(frozen=True)
class Value:
    """An amount or a date. It has no `value` where the text does not settle one."""

    type: str  # one of VALUE_TYPES
    span: Span
    text: str
    value: int | float | str | None = None  # a date is "2024", "2024-03" or "2024-03-14"
    unit: str | None = None
    approximate: bool | None = None  # true for 约, 余, "at least" and their like

    def to_json(self) -> Json:
        value = {"type": self.type, "span": list(self.span)}
        return _with_known(value, self, ("text", "value", "unit", "approximate"))

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Value":
        more = map(value.get, ("value", "unit", "approximate"))
        return cls(value["type"], tuple(value["span"]), value["text"], *more)


@dataclass
class Frame:
    """A predicate and its arguments, in word order. One word may fill several roles."""

    predicate: int
    sense: str | None = None  # the whole roleset, such as "吃.01"
    arguments: Sequence[Argument] | None = ()  # None: only the predicate is known
    tags: dict[str, str] = field(default_factory=dict)  # by task: {"status": "planned"}
    prob: float | None = None  # that the word is a predicate
    probs: dict[str, float] = field(default_factory=dict)  # of each tag
    negated: bool | None = None  # None unless a model's roles mark negation
    implied: dict[str, str] | None = None  # a party that the sentence leaves out: {"A0": "赵某"}

    def __post_init__(self) -> None:
        self.arguments = _as_list(self.arguments)

    @property
    def status(self) -> str | None:
        return self.tags.get(STATUS)

    @property
    def status_prob(self) -> float | None:
        return self.probs.get(STATUS)

    @property
    def roles(self) -> list[tuple[int, str]]:
        """The head and role of each argument, which is all that the measures compare."""
        return list(dict.fromkeys((each.head, each.role) for each in self.arguments or ()))

    def to_json(self) -> Json:
        value = _with_known({}, self, FRAME_KEYS)
        if self.arguments is not None:
            value["arguments"] = [each.to_json() for each in self.arguments]
        return value | frame_tags_to_json(self.tags, self.probs)

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Frame":
        own = {key: value.get(key) for key in FRAME_KEYS}
        own["arguments"] = _each_from_json(Argument, own["arguments"])
        tags, probs = frame_tags_from_json(value)
        return cls(**own, tags=tags, probs=probs)  # type: ignore[arg-type]


@dataclass(eq=False)
class Sentence:
    """The layers of one sentence. Each is kept as a list, whatever sequence it was made from."""

    words: Sequence[str]
    tags: dict[str, Tags] = field(default_factory=dict)  # by task: "pos", "upos", "ner", ...
    heads: Sequence[int] | None = None
    relations: Sequence[str] | None = None
    frames: Sequence[Frame] | None = None  # in word order; empty means "no predicates"
    lemmas: Sequence[str] | None = None
    entities: Sequence[Entity] | None = None
    probs: dict[str, list[float]] = field(default_factory=dict)  # for each tagger, and "heads"

    # For raw text, `source[start:end]` is each word, with any layout that falls inside it.
    offsets: Sequence[Offsets] | None = None
    source: str = field(default="", compare=False, repr=False)
    # Where `source` has layout or markup: the blanks that a reader sees after each word.
    gaps: Sequence[str] | None = field(default=None, compare=False, repr=False)
    split: bool = False  # this is one piece of a sentence that was too long
    # The model's language, by name, if the text is plainly in another.
    foreign_to: str | None = field(default=None, compare=False, repr=False)

    # What else a corpus file said, so that writing it back loses nothing.
    comments: tuple[str, ...] = ()  # whole lines, each starting with "#"
    other_columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # "feats", "misc"
    # CoNLL-U's multiword ranges and empty nodes, each as (words before it, its cells).
    other_rows: tuple[tuple[int, tuple[str, ...]], ...] = ()
    place: str = field(default="", compare=False, repr=False)  # "file:line", for messages

    values: Sequence[Value] | None = None

    def __post_init__(self) -> None:
        self.tags = {name: list(layer) for name, layer in self.tags.items()}
        for name in ("words", "heads", "relations", "frames", "lemmas", "entities", "offsets"):
            setattr(self, name, _as_list(getattr(self, name)))

    def __eq__(self, other: object) -> bool:
        """Unlike a dataclass's own, this lets an `Analysis` equal a `Sentence`."""
        names = [each.name for each in fields(Sentence) if each.compare]
        return isinstance(other, Sentence) and all(
            getattr(self, name) == getattr(other, name) for name in names
        )

    @property
    def pos(self) -> Tags | None:
        return self.tags.get("pos")

    @property
    def upos(self) -> Tags | None:
        return self.tags.get("upos")

    @property
    def deprels(self) -> Sequence[str] | None:
        """`relations`, by its name in the JSON."""
        return self.relations

    @property
    def word_tags(self) -> dict[str, Tags]:
        """`tags`, with `entities` among them as BIO tags, as files and training want them."""
        if self.entities is None:
            return self.tags
        spans = [(entity.type, entity.span) for entity in self.entities]
        return {**self.tags, NAMES: entity_tags(spans, len(self.words))}

    @property
    def spaces(self) -> list[bool]:
        """Whether a space follows each word within the sentence."""
        if self.gaps is not None:
            between = list(map(bool, self.gaps[:-1]))
        elif self.offsets is None:
            between = [needs_space(*pair) for pair in pairwise(self.words)]
        else:
            between = [a[1] < b[0] for a, b in pairwise(self.offsets)]
        return [*between, False] if self.words else []

    @property
    def text(self) -> str:
        """The sentence on one line."""
        return "".join(word + " " * space for word, space in zip(self.words, self.spaces))

    def phrase(self, span: Span) -> str:
        """The text of some words, as it was given but for layout and markup."""
        first, last = span
        words = self.words[first - 1 : last]
        if self.gaps is not None:
            return "".join(map(add, words, [*self.gaps[first - 1 : last - 1], ""]))
        if self.offsets is None:
            return join_words(words)
        if self.source:
            return self.source[self.offsets[first - 1][0] : self.offsets[last - 1][1]]
        return Sentence(words, offsets=self.offsets[first - 1 : last]).text

    def predicate_span(self, frame: Frame) -> Span:
        """A frame's verb as people write it: 成为 and gonna, where the treebank has two words."""
        verb = frame.predicate
        if self.heads and self.relations and verb < len(self.words):
            is_marker = self.heads[verb] == verb and self.relations[verb] == "mark"
            if is_marker and len(self.words[verb - 1] + self.words[verb]) == 2:
                return verb, verb + 1
        return ENGLISH.whole_word(self.words, verb)

    def predicate_text(self, frame: Frame) -> str:
        first, last = self.predicate_span(frame)
        return "".join(self.words[first - 1 : last])

    def argument_text(self, argument: Argument) -> str:
        return argument.text or self.phrase(argument.extent)

    def to_json(self) -> Json:
        value: Json = {
            "words": self.words,
            "lemmas": self.lemmas,
            "offsets": self.offsets and [[start, end] for start, end in self.offsets],
            **{tag_key(name): layer for name, layer in self.tags.items()},
            "heads": self.heads,
            "deprels": self.relations,
            "probs": self.probs,
            "entities": _each_to_json(self.entities),
            "frames": _each_to_json(self.frames),
            "values": _each_to_json(self.values),
            "split": self.split or None,
            "comments": list(self.comments) or None,
        }
        return {key: layer for key, layer in value.items() if layer is not None}

    @classmethod
    def from_json(cls: type[S], value: Mapping[str, Any], source: str = "") -> S:
        """The reverse of `to_json`. Keys that hold no layer, such as `id`, are left aside."""
        words, offsets = value["words"], value.get("offsets")
        return cls(
            words,
            {key: layer for key, layer in value.items() if _is_tag_layer(key, layer, len(words))},
            value.get("heads"),
            value.get("deprels"),
            _each_from_json(Frame, value.get("frames")),
            value.get("lemmas"),
            _each_from_json(Entity, value.get("entities")),
            dict(value.get("probs") or {}),
            offsets and list(map(tuple, offsets)),
            source,
            split=bool(value.get("split")),
            comments=tuple(value.get("comments") or ()),
            values=_each_from_json(Value, value.get("values")),
        )


@dataclass(eq=False)
class Document(Generic[S]):
    """A text and its sentences. Index it or iterate over it like a list."""

    sentences: list[S]
    text: str = field(default="", repr=False)  # what the sentences' offsets point into

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.sentences == other.sentences

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[S]:
        return iter(self.sentences)

    def __getitem__(self, index: int) -> S:
        return self.sentences[index]

    def to_json(self) -> Json:
        """Without the text, which whoever asked has already."""
        return {"sentences": _each_to_json(self.sentences)}

    @classmethod
    def from_json(cls: type[D], value: Mapping[str, Any], text: str = "") -> D:
        return cls([cls._sentence(each, text) for each in value["sentences"]], text)

    _sentence = Sentence.from_json


def tag_key(task: str) -> str:
    """The key of a tagger's layer, which must not hide another key of the result."""
    return f"{task}_tags" if task in _OWN_KEYS else task


def frame_tags_to_json(tags: Mapping[str, str], probs: Mapping[str, float]) -> Json:
    """`{"status": "happened", "status_prob": 0.97}`"""
    value: Json = {}
    for name, label in tags.items():
        value[name] = label
        if name in probs:
            value[f"{name}_prob"] = probs[name]
    return value


def frame_tags_from_json(frame: Mapping[str, Any]) -> tuple[dict[str, str], dict[str, float]]:
    tags = {k: v for k, v in frame.items() if k not in FRAME_KEYS and isinstance(v, str)}
    return tags, {name: frame[key] for name in tags if (key := f"{name}_prob") in frame}


def _is_tag_layer(key: str, value: Any, length: int) -> bool:
    fits = key not in _OWN_KEYS and isinstance(value, list) and len(value) == length
    return fits and set(map(type, value)) <= {str, type(None)}


def _with_known(value: Json, owner: Any, names: Sequence[str]) -> Json:
    """`value`, after adding those of the owner's attributes that are not `None`."""
    for name in names:
        if (known := getattr(owner, name)) is not None:
            value[name] = known
    return value


def _as_list(items: Sequence[Any] | None) -> list[Any] | None:
    return items if items is None or isinstance(items, list) else list(items)


def _each_to_json(items: Sequence[Any] | None) -> list[Json] | None:
    return None if items is None else [item.to_json() for item in items]


def _each_from_json(kind: Any, values: Sequence[Any] | None) -> list[Any] | None:
    return None if values is None else [kind.from_json(value) for value in values]
