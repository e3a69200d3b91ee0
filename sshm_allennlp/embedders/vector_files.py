"""Read word vectors: text with or without a header, or binary word2vec, plain or gzipped.

gensim reads the binary files. Its reader of text takes no tabs, blanks in a word or UTF-16, names
no line in an error, and keeps the whole file in memory, so text comes through our own lines.
"""

import gzip
import logging
import re
import tempfile
import zlib
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Iterator, List, NamedTuple, Optional, Union

import numpy

from sshm.errors import quote
from sshm.io.files import PathLike, Source, is_undecodable, open_source

logger = logging.getLogger(__name__)

_HEADER = re.compile(r"([0-9]+)[ \t]+([0-9]+)\s*")  # the number of words, and their width
# How bzip2, xz, zip, a gensim model and a fastText model begin.
_OTHER_FORMAT = re.compile(rb"BZh.1AY&SY|\xfd7zXZ|PK\x03\x04|\x80[\x02-\x05]|\xba\x16O/")
_FORMATS = "vector files are text or binary word2vec, plain or gzipped"


class Entry(NamedTuple):
    """A word and its vector, which is parsed on demand because most are never used."""

    word: str
    numbers: Union[bytes, List[str]]
    source: Source
    line: Optional[int]

    def vector(self) -> numpy.ndarray:
        with suppress(ValueError), numpy.errstate(over="ignore"):
            if isinstance(self.numbers, bytes):
                vector = numpy.frombuffer(self.numbers, numpy.float32)
            else:
                vector = numpy.array(self.numbers, numpy.float32)
            if numpy.isfinite(vector).all():
                return vector
        cause = f"the vector of {quote(self.word)} holds something other than finite numbers"
        raise self.source.error(self.line, cause)


def read_vectors(path: PathLike, width: int) -> Iterator[Entry]:
    """Yield a file's entries in order. Any width but `width` is an error."""
    with open_source(path) as source:
        try:
            with _open_bytes(source) as file:
                header = _HEADER.fullmatch(file.readline(100).decode("latin-1"))
                if header and not _is_text_entry(file, int(header[2])):
                    _check_width(source, int(header[2]), width)
                    entries = _binary_entries(source, isinstance(file, gzip.GzipFile))
                else:
                    entries = _text_entries(source, width)
                yield from _legible(entries, source)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise source.error(None, "the gzip data is damaged or cut short") from None


def _legible(entries: Iterator[Entry], source: Source) -> Iterator[Entry]:
    """word2vec cuts long words in the middle of a character. No text holds those."""
    skipped = total = beyond_ascii = 0
    for entry in entries:
        total += 1
        if is_undecodable(entry.word):
            skipped += 1
        else:
            beyond_ascii += not entry.word.isascii()
            yield entry
    if skipped >= beyond_ascii and 100 * skipped > total:  # not cut, but in another encoding
        raise source.error(None, "its words are not text in UTF-8; save the file as UTF-8")
    if skipped:
        logger.warning("%s: skipped %d word(s) that are not text in UTF-8", source.name, skipped)


def _open_bytes(source: Source) -> BufferedIOBase:
    if source.path.is_dir():
        raise source.error(None, "is a folder; name the vector file")
    with open(source.path, "rb") as file:
        start = file.read(10)
    if _OTHER_FORMAT.match(start):
        raise source.error(None, f"unpack or export it first: {_FORMATS}")
    return gzip.open(source.path) if start.startswith(b"\x1f\x8b") else open(source.path, "rb")


def _is_text_entry(file: BufferedIOBase, width: int) -> bool:
    """Whether printable characters follow the next word, as they seldom do in binary floats."""
    start = file.tell()
    line = file.readline(1 << 20)
    file.seek(start)
    shortest = min(max(2 * width - 1, 1), 8)
    return not line.strip() or bool(re.fullmatch(rb"[^ \t]*[ \t][ -~\t]{%d,}\s*" % shortest, line))


def _binary_entries(source: Source, is_gzip: bool) -> Iterator[Entry]:
    from gensim.models import KeyedVectors  # slow to import

    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "vectors.gz" if is_gzip else "vectors")  # gensim goes by the name
        link.symlink_to(source.path.resolve())
        try:
            vectors = KeyedVectors.load_word2vec_format(
                str(link), binary=True, unicode_errors="surrogateescape"
            )
        except (EOFError, ValueError, MemoryError):
            raise source.error(None, f"it is damaged or cut short; {_FORMATS}") from None
    for word, row in vectors.key_to_index.items():
        yield Entry(word, vectors.vectors[row].tobytes(), source, None)


def _text_entries(source: Source, width: int) -> Iterator[Entry]:
    promised, found = None, 0
    for number, line in enumerate(source.lines(), 1):
        # Only ASCII blanks separate: U+3000 and the no-break space are words in real files.
        line = line.replace("\t", " ").rstrip(" ")
        if not line:
            continue
        if not (found or promised) and (header := _HEADER.fullmatch(line)):
            _check_width(source, int(header[2]), width)
            promised = int(header[1])
            continue
        fields = line.split(" ")
        word, numbers = " ".join(fields[:-width]), fields[-width:]
        if not found or len(fields) != width + 1:
            # A word may hold spaces, so its vector is the run of numbers that ends the line.
            own_width = _numbers_at_end(fields[1:])
            if not own_width:
                cause = f"expected a word and its numbers, not {quote(line)}; {_FORMATS}"
                raise source.error(number, cause)
            _check_width(source, own_width, width, number)
        found += 1
        yield Entry(word, numbers, source, number)
    if not found:
        raise source.error(None, "there are no vectors in it")
    if promised is not None and found < promised:
        logger.warning("%s has %d of the %d vectors in its header", source.name, found, promised)


def _numbers_at_end(fields: List[str]) -> int:
    for count, field in enumerate(reversed(fields)):
        try:
            float(field)
        except ValueError:
            return count
    return len(fields)


def _check_width(source: Source, found: int, expected: int, line: int = 1) -> None:
    if found != expected:
        raise source.error(
            line, f"a vector here has {found} numbers, but embedding_dim is {expected}"
        )
