"""A released import path, for what is now in `sshm` and `sshm_allennlp.archives`."""

from sshm.bulk.annotate import annotate_file
from sshm.results import Analysis, Argument, Document, Failure, Frame
from sshm_allennlp.archives import load
from sshm_allennlp.backend import Analyser
from sshm_allennlp.predictor import SshmPredictor

__all__ = [
    "Analyser",
    "Analysis",
    "Argument",
    "Document",
    "Failure",
    "Frame",
    "SshmPredictor",
    "annotate_file",
    "load",
]
