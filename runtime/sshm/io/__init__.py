"""Opening and decoding files, and writing them whole or not at all."""

from sshm.io.errors import CorpusError
from sshm.io.files import read_lines, reusable
from sshm.io.output import atomic_output

__all__ = ["CorpusError", "atomic_output", "read_lines", "reusable"]
