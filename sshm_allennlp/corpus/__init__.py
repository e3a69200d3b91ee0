"""Annotated sentences on disk: reading, writing and scoring. Nothing here needs torch."""

from sshm_allennlp.corpus.errors import CorpusError
from sshm_allennlp.corpus.files import read_lines
from sshm_allennlp.corpus.output import atomic_output
from sshm_allennlp.corpus.punctuation import is_punctuation
from sshm_allennlp.corpus.reading import read_corpus
from sshm_allennlp.corpus.sentence import Argument, Frame, Sentence

__all__ = [
    "Argument",
    "CorpusError",
    "Frame",
    "Sentence",
    "atomic_output",
    "is_punctuation",
    "read_corpus",
    "read_lines",
]
