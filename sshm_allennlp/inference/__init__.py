"""Prediction: from Python, through `allennlp predict`, in spaCy and over whole files."""

from sshm_allennlp.inference.analyser import Analyser, load
from sshm_allennlp.inference.bulk import annotate_file
from sshm_allennlp.inference.predictor import SshmPredictor
from sshm_allennlp.inference.results import Analysis, Argument, Document, Failure, Frame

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
