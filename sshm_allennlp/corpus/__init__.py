"""Annotated sentences on disk: reading, writing and scoring. Nothing here needs torch."""

from sshm_allennlp.corpus.detect import FORMATS
from sshm_allennlp.corpus.errors import CorpusError
from sshm_allennlp.corpus.files import read_lines, reusable
from sshm_allennlp.corpus.output import atomic_output
from sshm_allennlp.corpus.punctuation import is_punctuation
from sshm_allennlp.corpus.reading import detect_format, read_corpus
from sshm_allennlp.corpus.report import score_files
from sshm_allennlp.corpus.scoring import Scores, score
from sshm_allennlp.corpus.sentence import Argument, Frame, Sentence
from sshm_allennlp.corpus.writing import format_sentence, write_corpus

__all__ = [
    "FORMATS",
    "Argument",
    "CorpusError",
    "Frame",
    "Scores",
    "Sentence",
    "atomic_output",
    "detect_format",
    "format_sentence",
    "is_punctuation",
    "read_corpus",
    "read_lines",
    "reusable",
    "score",
    "score_files",
    "write_corpus",
]
