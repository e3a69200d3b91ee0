"""A released import path, for what is now in `sshm`."""

from sshm.formats.detect import FORMATS
from sshm.formats.reading import detect_format, read_corpus
from sshm.formats.writing import format_sentence, write_corpus
from sshm.io.errors import CorpusError
from sshm.io.files import read_lines, reusable
from sshm.io.output import atomic_output
from sshm.scoring.measures import Scores, score
from sshm.scoring.report import score_files
from sshm.sentence import Argument, Frame, Sentence
from sshm.text.punctuation import is_punctuation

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
