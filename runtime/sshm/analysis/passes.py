"""What rules add to a document once the model has read its sentences."""

import logging
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from sshm.analysis.request import Request
from sshm.errors import InputError, quote
from sshm.events import EventTypes
from sshm.io.files import PathLike
from sshm.labels import NO_LABEL
from sshm.languages import Language
from sshm.layers import FRAMES, Layer
from sshm.parties import Memory, add_names
from sshm.results import Analysis
from sshm.values import add_values, written_on

logger = logging.getLogger(__name__)


class Paragraph(dict[str, Any]):
    """A record that is part of a longer document, whose parts share a memory and come in order."""

    def __init__(self, record: Mapping[str, Any], memory: Memory) -> None:
        super().__init__(record)
        self.memory = memory


class Passes:
    def __init__(
        self, layers: Sequence[Layer], language: Language, events: EventTypes | PathLike | None
    ) -> None:
        roles = [role for each in layers if each.kind == FRAMES for role in each.labels]
        if events is not None and not any(each.kind == FRAMES for each in layers):
            raise InputError("event types need roles, and this model labels none")
        if events is not None and not isinstance(events, EventTypes):
            events = EventTypes.load(events, [role for role in roles if role != NO_LABEL])
        self.event_types = events
        self._language = language.code
        self._has_warned = False

    def date_of(self, record: Any) -> date | None:
        """When its text was written. No record fails for it: the key may mean something else."""
        given = record.get("date") if isinstance(record, Mapping) else None
        if given is None or given == "":
            return None
        if (written := written_on(given)) is None and not self._has_warned:
            self._has_warned = True
            logger.warning(
                "%s is no date such as 2024-03-15, so 昨天 and the like get no value beside it",
                quote(str(given)),
            )
        return written

    def __call__(self, documents: Sequence[tuple[Request, Sequence[Analysis]]]) -> None:
        for request, document in documents:
            add_values(document, self._language, request.written)
        for request, document in documents:
            add_names(document, self._language, request.memory)
        if self.event_types:
            for sentence in (sentence for _, document in documents for sentence in document):
                sentence.event_types = self.event_types
                sentence.events = self.event_types.find(sentence)
