"""What a file of event types says, and what a match gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sshm.document import Json, Span


@dataclass(frozen=True)
class Pattern:
    """One way of telling an event. A type may have several."""

    type: str
    verbs: tuple[str, ...]
    fields: Mapping[
        str, tuple[str, ...]
    ]  # roles or types of value, of which the first found counts
    needs: tuple[str, ...] = ()  # `with`: an argument, or the rest of the clause, has one


@dataclass(frozen=True)
class Filler:
    """What stands in a field. A subject that the sentence leaves out has only a name."""

    text: str | None = None
    span: Span | None = None
    name: str | None = None
    value: int | float | str | None = None
    unit: str | None = None

    def to_json(self) -> Json:
        return _known({**vars(self), "span": self.span and list(self.span)})


@dataclass(frozen=True)
class Event:
    type: str
    span: Span  # of the verb
    text: str
    fields: Mapping[str, Filler]  # those that are filled
    status: str | None = None
    negated: bool | None = None
    prob: float | None = None
    predicates: tuple[int, ...] = ()  # of the frames that it was read from

    def to_json(self) -> Json:
        fields = {name: filler.to_json() for name, filler in self.fields.items()}
        lists = {"span": list(self.span), "predicates": list(self.predicates)}
        return _known({**vars(self), **lists, "fields": fields})


def _known(values: Mapping[str, Any]) -> Json:
    return {key: value for key, value in values.items() if value is not None}
