"""What rules add to a document once the model has read its sentences."""

from collections.abc import Sequence

from sshm.errors import InputError
from sshm.events import EventTypes
from sshm.io.files import PathLike
from sshm.labels import NO_LABEL
from sshm.layers import FRAMES, Layer
from sshm.results import Analysis


class Passes:
    def __init__(self, layers: Sequence[Layer], events: EventTypes | PathLike | None) -> None:
        roles = [role for each in layers if each.kind == FRAMES for role in each.labels]
        if events is not None and not any(each.kind == FRAMES for each in layers):
            raise InputError("event types need roles, and this model labels none")
        if events is not None and not isinstance(events, EventTypes):
            events = EventTypes.load(events, [role for role in roles if role != NO_LABEL])
        self.event_types = events

    def __call__(self, document: Sequence[Analysis]) -> None:
        if self.event_types:
            for sentence in document:
                sentence.event_types = self.event_types
                sentence.events = self.event_types.find(sentence)
