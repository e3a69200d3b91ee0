"""Opening and decoding files, and writing them whole or not at all."""

from sshm.errors import CorpusError
from sshm.io.files import read_lines, reusable, with_encoding
from sshm.io.output import atomic_output
from sshm.io.overwriting import refuse_overwrite

__all__ = [
    "CorpusError",
    "atomic_output",
    "read_lines",
    "refuse_overwrite",
    "reusable",
    "with_encoding",
]
