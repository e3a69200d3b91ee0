"""`doc._.frames` and `span._.frames`: what they hold, and how a document keeps them.

A frame is kept as plain values under a key like that of a token's extension, so spaCy serialises
it and moves it along when it cuts or joins documents. Its places are in characters from the
predicate, so no change of tokens affects them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc, Span, Token

from sshm.document import STATUS, Json, frame_tags_from_json, frame_tags_to_json

_NAME = "sshm_frame_"
_BY_TOKEN_NUMBER = "sshm_frames"  # the key in documents that version 0.1 saved


@dataclass(frozen=True)
class SpanArgument:
    role: str
    head: Token
    span: Span
    prob: float | None

    def to_json(self) -> Json:
        return {**vars(self), "head": self.head.i, "span": [self.span.start, self.span.end]}

    toDict = to_json  # the name that spaCy's JSON library looks for


@dataclass(frozen=True)
class SpanFrame:
    """One item of `doc._.frames`."""

    predicate: Token
    sense: str | None
    prob: float | None
    arguments: list[SpanArgument]
    negated: bool | None = None  # None if the model's roles do not mark negation
    tags: dict[str, str] = field(default_factory=dict)  # by task: {"status": "planned"}
    probs: dict[str, float] = field(default_factory=dict)  # of each tag

    @property
    def status(self) -> str | None:
        return self.tags.get(STATUS)

    @property
    def status_prob(self) -> float | None:
        return self.probs.get(STATUS)

    def to_json(self) -> Json:
        """The frame with numbers for its tokens, as `Doc.to_json` numbers them."""
        arguments = [argument.to_json() for argument in self.arguments]
        own = {**vars(self), "predicate": self.predicate.i, "arguments": arguments}
        tags = frame_tags_to_json(own.pop("tags"), own.pop("probs"))
        return own | tags

    toDict = to_json


def register_extensions() -> None:
    """The component calls this. Call it yourself to read saved documents without a model."""
    Doc.set_extension("frames", getter=_frames_of_doc, setter=set_frames, force=True)
    Doc.set_extension("frames_json", getter=_json_of_doc, setter=set_frames, force=True)
    Span.set_extension("frames", getter=_frames_of_span, force=True)
    if not Token.has_extension("tags"):
        Token.set_extension("tags", default=None)


def set_frames(doc: Doc, frames: Iterable[SpanFrame | Json]) -> None:
    """Replace a document's frames by `SpanFrame`s, or by their JSON."""
    kept: dict[Any, Any] = {}
    for given in frames:
        frame = given.to_json() if isinstance(given, SpanFrame) else given
        predicate = doc[frame["predicate"]]
        arguments = []
        for each in frame["arguments"]:
            head, span = doc[each["head"]], doc[each["span"][0] : each["span"][1]]
            places = (head.idx, span.start_char, span.end_char)
            shifts = [place - predicate.idx for place in places]
            arguments.append((each["role"], each["prob"], head.text, *shifts))
        values = (predicate.text, frame["sense"], frame["prob"], frame["negated"], arguments)
        kept[_key(predicate.idx, predicate.text[0])] = (*values, *frame_tags_from_json(frame))

    doc.user_data.pop(_BY_TOKEN_NUMBER, None)
    for key in list(doc.user_data):
        if isinstance(key, tuple) and key[:1] == ("._.",) and key[1].startswith(_NAME):
            del doc.user_data[key]
    doc.user_data.update(kept)


def _key(offset: int, character: str) -> Any:
    # `as_doc` copies the keys of other sentences too, and `from_docs` then lays them over other
    # text. With the predicate's first character in its name, a stray key does no harm.
    return ("._.", _NAME + character, offset, None)


def _frames_of_doc(doc: Doc) -> list[SpanFrame]:
    return _frames_of_span(doc[:])


def _json_of_doc(doc: Doc) -> list[Json]:
    return [frame.to_json() for frame in _frames_of_doc(doc)]


def _frames_of_span(span: Span) -> list[SpanFrame]:
    """The frames whose predicate is in `span`."""
    doc = span.doc
    if _BY_TOKEN_NUMBER in doc.user_data:
        set_frames(doc, _numbered_frames(doc))
    frames = []
    for token in span:
        for offset, character in enumerate(token.text, start=token.idx):
            if (kept := doc.user_data.get(_key(offset, character))) is not None:
                word, sense, prob, negated, arguments, *tags = kept  # version 0.2 kept no tags
                if _word_at(token, offset, word) is not None:
                    found = list(_arguments(token, offset, arguments))
                    frames.append(SpanFrame(token, sense, prob, found, negated, *map(dict, tags)))
    return frames


def _arguments(predicate: Token, offset: int, kept: Iterable[Any]) -> Iterator[SpanArgument]:
    """Those whose head is still in the document, with as much of their phrase as is."""
    for role, prob, word, head_shift, start_shift, end_shift in kept:
        if (head := _word_at(predicate, offset + head_shift, word)) is not None:
            first = _token_at(head, offset + start_shift)
            last = _token_at(head, offset + end_shift - 1)
            yield SpanArgument(role, head, Span(head.doc, first.i, last.i + 1, label=role), prob)


def _word_at(near: Token, offset: int, word: str) -> Token | None:
    """The token for `word`, if that is the text at `offset`. A split word gives its top part."""
    first, last = _token_at(near, offset), _token_at(near, offset + len(word) - 1)
    covering = near.doc[first.i : last.i + 1]
    if offset < first.idx or not covering.text.startswith(word, offset - first.idx):
        return None
    return first if first.i == last.i else covering.root


def _token_at(near: Token, offset: int) -> Token:
    """The last token that starts by `offset`, or else the first of all."""
    doc, index = near.doc, near.i
    while index > 0 and doc[index].idx > offset:
        index -= 1
    while index + 1 < len(doc) and doc[index + 1].idx <= offset:
        index += 1
    return doc[index]


def _numbered_frames(doc: Doc) -> Iterator[SpanFrame]:
    for predicate, sense, prob, kept in doc.user_data[_BY_TOKEN_NUMBER]:
        arguments = [
            SpanArgument(role, doc[head], doc[first : last + 1], role_prob)
            for role, head, first, last, role_prob in kept
        ]
        yield SpanFrame(doc[predicate], sense, prob, arguments)
