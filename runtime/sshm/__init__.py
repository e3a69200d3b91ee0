"""Who did what to whom in Chinese and English text, without torch.

`sshm.load()` gives the ready Chinese model, and `sshm.load("en")` the English one.
"""

from sshm.analysis.analyser import Analyser
from sshm.document import Argument, Document, Entity, Frame, Sentence, Value
from sshm.errors import InputError
from sshm.events import Event, EventTypes
from sshm.loading import load
from sshm.results import Analyses, Analysis, Failure

__all__ = [
    "Analyser",
    "Analyses",
    "Analysis",
    "Argument",
    "Document",
    "Entity",
    "Event",
    "EventTypes",
    "Failure",
    "Frame",
    "InputError",
    "Sentence",
    "Value",
    "load",
]
