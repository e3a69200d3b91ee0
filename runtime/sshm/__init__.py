"""Who did what to whom in Chinese text, without torch.

`sshm.load()` gives the ready model.
"""

from sshm.analysis.analyser import Analyser
from sshm.errors import InputError
from sshm.loading import load
from sshm.results import Analysis, Argument, Document, Entity, Failure, Frame

__all__ = [
    "Analyser",
    "Analysis",
    "Argument",
    "Document",
    "Entity",
    "Failure",
    "Frame",
    "InputError",
    "load",
]
