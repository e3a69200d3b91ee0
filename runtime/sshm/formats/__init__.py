"""Annotated sentences on disk, with one module for each format."""

from sshm.formats.detect import FORMATS
from sshm.formats.reading import detect_format, read_corpus
from sshm.formats.writing import format_sentence, write_corpus

__all__ = ["FORMATS", "detect_format", "format_sentence", "read_corpus", "write_corpus"]
