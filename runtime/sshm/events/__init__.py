"""Event types: from frames to rows under the user's own column names."""

from sshm.events.event import Event, Filler
from sshm.events.reading import SHIPPED, file_of
from sshm.events.types import EventTypes

__all__ = ["SHIPPED", "Event", "EventTypes", "Filler", "file_of"]
