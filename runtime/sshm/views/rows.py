"""Frames as the rows of a table, and rows as CSV that a spreadsheet opens correctly."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sshm.labels import NO_LABEL
from sshm.layers import FRAMES, Layer
from sshm.parse import Frame, Parse
from sshm.text.characters import encodable

Row = dict[str, Any]

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads the file in the system's legacy encoding

_BEFORE_ROLES = ("sentence", "predicate", "negated", "prob")
_AFTER_ROLES = (
    "sense",
    "sentence_start",
    "sentence_end",
    "predicate_start",
    "predicate_end",
    "argument_offsets",
)
_SEPARATOR = "; "  # between several values in one cell
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9][0-9,.]*%?")


def role_names(layers: Iterable[Layer]) -> tuple[str, ...]:
    """The roles that a model can give, in the order of their columns."""
    labels = {label for layer in layers if layer.kind == FRAMES for label in layer.labels}
    return tuple(sorted(labels - {NO_LABEL}))


def columns(roles: Iterable[str]) -> list[str]:
    """The keys of a row."""
    return [*_BEFORE_ROLES, *roles, *_AFTER_ROLES]


def frame_rows(parses: Sequence[Parse]) -> list[Row]:
    """A row for each frame, all with the same keys. A role that is not filled is "".

    Offsets count characters in the text that was given, and are `None` if words were given.
    """
    roles = {role for parse in parses for role in parse.roles}
    frames = [(parse, frame) for parse in parses for frame in parse.frames or ()]
    roles.update(argument.role for _, frame in frames for argument in frame.arguments or ())
    blank = dict.fromkeys(columns(sorted(roles)), "")
    return [blank | _cells(parse, frame) for parse, frame in frames]


def to_csv(rows: Sequence[Mapping[str, Any]], names: Sequence[str] | None = None) -> str:
    """A whole CSV file, to be saved as UTF-8. The columns are `names`, or the rows' own keys."""
    if names is None:
        names = list(dict.fromkeys(name for row in rows for name in row)) or columns(())
    cells = ([row.get(name) for name in names] for row in rows)
    return BYTE_ORDER_MARK + csv_lines([names, *cells])


def csv_lines(rows: Iterable[Iterable[Any]], delimiter: str = ",") -> str:
    """Part of a CSV file. A cell that starts like a formula gets an apostrophe, and stays text."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _cells(parse: Parse, frame: Frame) -> Row:
    arguments = frame.arguments or ()
    phrases: dict[str, list[str]] = {}
    for argument in arguments:
        phrases.setdefault(argument.role, []).append(argument.text)
    row: Row = {role: _SEPARATOR.join(texts) for role, texts in phrases.items()}
    row.update(dict.fromkeys(_AFTER_ROLES))
    row.update(
        sentence=parse.text,
        predicate=parse.predicate_text(frame),
        negated=frame.negated,
        prob=frame.prob,
        sense=frame.sense or "",
    )
    if offsets := parse.offsets:
        verb = frame.predicate
        has_two_words = row["predicate"] != parse.words[verb - 1]
        row.update(
            sentence_start=offsets[0][0],
            sentence_end=offsets[-1][1],
            predicate_start=offsets[verb - 1][0],
            predicate_end=offsets[verb if has_two_words else verb - 1][1],
            argument_offsets=_SEPARATOR.join(
                f"{each.role}={offsets[each.span[0] - 1][0]}:{offsets[each.span[1] - 1][1]}"
                for each in arguments
            ),
        )
    return row


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not value or not isinstance(value, str):
        return value
    is_formula = _FORMULA.match(value) and not _NEGATIVE_NUMBER.fullmatch(value)
    return encodable("'" + value if is_formula else value)
