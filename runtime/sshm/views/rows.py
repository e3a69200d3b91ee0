"""Frames as the rows of a table, and rows as CSV that a spreadsheet opens correctly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from sshm.document import Frame, Sentence, tag_key
from sshm.labels import NO_LABEL
from sshm.layers import FRAME_TAGS, FRAMES, LEMMAS, TAGS, Layer
from sshm.text.characters import encodable

Row = dict[str, Any]

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads the file in the system's legacy encoding

_FIRST = ("sentence", "predicate", "negated")
_AFTER_ROLES = (
    "sense",
    "sentence_start",
    "sentence_end",
    "predicate_start",
    "predicate_end",
    "argument_offsets",
)
_PARTIES = ("A0", "A1", "A2")  # these have a column for their name too
_GRAMMAR = ("pos", "upos")  # nearly every predicate is a verb, so these get no column
_SEPARATOR = "; "  # between several values in one cell
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9][0-9,.]*%?")
# A terminal obeys these, and a spreadsheet drops them. One character for one, so offsets hold.
_CONTROLS = dict.fromkeys([*range(0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0)], "\ufffd")
_CONTROLS |= dict.fromkeys([0x0B, 0x0C, 0x85], "\n")


def columns(layers: Sequence[Layer], sentences: Sequence[Sentence] = ()) -> list[str]:
    """The keys of a row: for all that a model can give, and whatever else the sentences have."""
    frames = [frame for sentence in sentences for frame in sentence.frames or ()]
    roles = {label for layer in layers if layer.kind == FRAMES for label in layer.labels}
    roles.update(each.role for frame in frames for each in frame.arguments or ())
    frame_tags = [layer.name for layer in layers if layer.kind == FRAME_TAGS]
    frame_tags += [name for frame in frames for name in frame.tags]
    word_tags = [tag_key(layer.name) for layer in layers if layer.kind == TAGS]
    word_tags += [name for sentence in sentences for name in sentence.tags]
    roles.update(role for frame in frames for role in frame.implied or ())
    roles.update(f"{role}_name" for role in _PARTIES if role in roles)
    has_lemmas = any(each.kind == LEMMAS for each in layers) or any(s.lemmas for s in sentences)
    names = [
        *_FIRST,
        *["lemma"] * has_lemmas,
        *frame_tags,
        "prob",
        *sorted(roles - {NO_LABEL}),
        *_AFTER_ROLES,
    ]
    return list(dict.fromkeys([*names, *(name for name in word_tags if name not in _GRAMMAR)]))


def frame_rows(sentences: Sequence[Sentence], layers: Sequence[Layer] = ()) -> list[Row]:
    """A row for each frame, all with the same keys. A role that is not filled is "".

    A word tagger's column has the predicate's tag. Offsets count characters in the text that was
    given, and are `None` if words were given.
    """
    blank = dict.fromkeys(columns(layers, sentences), "")
    return [blank | _cells(each, frame) for each in sentences for frame in each.frames or ()]


def csv_lines(rows: Iterable[Iterable[Any]], delimiter: str = ",") -> str:
    """Part of a CSV file. A cell that starts like a formula gets an apostrophe, and stays text."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _cells(sentence: Sentence, frame: Frame) -> Row:
    arguments = frame.arguments or ()
    phrases: dict[str, list[str]] = {}
    for argument in arguments:
        phrases.setdefault(argument.role, []).append(sentence.argument_text(argument))
        if argument.name and argument.role in _PARTIES:
            phrases.setdefault(f"{argument.role}_name", []).append(argument.name)
    phrases.update((f"{role}_name", [name]) for role, name in (frame.implied or {}).items())
    row: Row = {
        k: tags[frame.predicate - 1] for k, tags in sentence.tags.items() if k not in _GRAMMAR
    }
    row.update(frame.tags)
    row.update((role, _SEPARATOR.join(texts)) for role, texts in phrases.items())
    row.update(dict.fromkeys(_AFTER_ROLES))
    row.update(
        sentence=sentence.text,
        predicate=sentence.predicate_text(frame),
        negated=frame.negated,
        prob=frame.prob,
        sense=frame.sense or "",
    )
    if sentence.lemmas:
        row["lemma"] = sentence.lemmas[frame.predicate - 1]
    if offsets := sentence.offsets:
        first, last = sentence.predicate_span(frame)
        row.update(
            sentence_start=offsets[0][0],
            sentence_end=offsets[-1][1],
            predicate_start=offsets[first - 1][0],
            predicate_end=offsets[last - 1][1],
            argument_offsets=_SEPARATOR.join(
                f"{each.role}={offsets[each.extent[0] - 1][0]}:{offsets[each.extent[1] - 1][1]}"
                for each in arguments
            ),
        )
    return row


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not value or not isinstance(value, str):
        return value
    value = value if value.isprintable() else value.translate(_CONTROLS)
    is_formula = _FORMULA.match(value) and not _NEGATIVE_NUMBER.fullmatch(value)
    return encodable("'" + value if is_formula else value)
