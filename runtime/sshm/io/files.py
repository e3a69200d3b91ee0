"""From a path, a URL or a pipe to lines of text."""

import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Union, cast

from sshm.errors import CorpusError, naming_a_full_disk
from sshm.io.download import fetch
from sshm.io.encoding import SAMPLE_BYTES, checked_encoding, encoding_of

PathLike = Union[str, "os.PathLike[str]"]

MAX_LINE_LENGTH = 1_000_000  # characters

UNDECODABLE = (
    "bytes that are not text in UTF-8, nor surely in another encoding; name it with --encoding "
    "(such as gb18030, or cp950 for Big5), or save the file as UTF-8 without NUL characters"
)
_URL = re.compile(r"(https?|s3|gs|hf)://", re.IGNORECASE)
# Decoding leaves a surrogate where the bytes were bad. NUL means that the file is not text.
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")
_GZIP = b"\x1f\x8b"
_RTF = b"{\\rtf"
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", _RTF)


def is_undecodable(text: str) -> bool:
    return _NOT_TEXT.search(text) is not None


class EncodedPath(str):
    """A path that carries its file's encoding through code that only hands paths on."""

    encoding: str | None = None


def with_encoding(path: PathLike, encoding: str | None) -> PathLike:
    """The same path, to be read in `encoding` by whatever opens it. `None` changes nothing."""
    if encoding is None:
        return path
    marked = EncodedPath(os.fspath(path))
    marked.encoding = checked_encoding(encoding)
    return marked


def named_encoding(path: PathLike) -> str | None:
    return path.encoding if isinstance(path, EncodedPath) else None


class Source:
    """A local file or folder, with the name that the user knows it by. Can be read many times."""

    def __init__(self, path: Path, name: str | None = None, encoding: str | None = None) -> None:
        self.path = path
        self.name = name or str(path)
        self.given_encoding = encoding
        self.split: str | None = None  # what followed a # in the name of a corpus
        self.treebank: str | None = None
        self.encodings_met: set[str] = set()  # in this file, or in the files of this folder

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name

    def member(self, path: Path) -> "Source":
        """A file that is read along with this source, and in the same way."""
        source = Source(path, encoding=self.given_encoding)
        source.encodings_met = self.encodings_met
        return source

    def error(self, line: int | None, cause: str) -> CorpusError:
        return CorpusError(self.name, line, cause)

    def lines(self, max_length: int = MAX_LINE_LENGTH) -> Iterator[str]:
        """Yield lines without their ends.

        Bad bytes are left for the caller to find with `is_undecodable`, so that it can give up
        one sentence rather than the whole file.
        """
        with self.reading():
            encoding = self._encoding
            with io.TextIOWrapper(self._open_bytes(), encoding, error_handler(encoding)) as file:
                chunks = iter(partial(file.read, min(1 << 14, max_length)), "")
                for lines in self.batches_of_lines(chunks, max_length):
                    yield from lines

    def batches_of_lines(self, chunks: Iterable[str], max_length: int) -> Iterator[list[str]]:
        """The lines that each chunk of text completes. Much faster than a line at a time."""
        count, length = 0, 0
        unfinished: list[str] = []
        for chunk in chunks:
            end = chunk.find("\n")
            if (length := length + (len(chunk) if end < 0 else end)) > max_length:
                raise self.error(count + 1, f"line has over {max_length:,} characters")
            unfinished.append(chunk)
            lines: list[str] = []
            if end >= 0:
                # Files joined with `cat` have byte order marks in the middle too.
                text = "".join(unfinished).removeprefix("\ufeff").replace("\n\ufeff", "\n")
                *lines, rest = text.split("\n")
                count, length, unfinished = count + len(lines), len(rest), [rest]
            yield lines
        if last := "".join(unfinished).removeprefix("\ufeff"):
            yield [last]

    def encoding_from(self, sample: bytes) -> str:
        """The encoding that the user named, or else the one that these bytes show."""
        encoding = self.given_encoding or encoding_of(sample)
        self.encodings_met.add(encoding)
        return encoding

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Give this file's name to whatever goes wrong in reading it."""
        try:
            yield
        except UnicodeError:
            raise self.error(None, UNDECODABLE) from None
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self.error(None, "the gzip data is damaged or cut short") from None
        except OSError as error:
            raise self.error(None, error.strerror or str(error)) from None

    @cached_property
    def _encoding(self) -> str:
        with self._open_bytes() as file:
            start = file.read(SAMPLE_BYTES)
            if start.startswith(_RTF):
                raise self.error(None, "this is an RTF document; save it as plain text")
            if start.startswith(_PACKED) or start[257:262] == b"ustar":
                raise self.error(
                    None,
                    "this is an archive or a workbook or a document; unpack it, "
                    "or save it as text or CSV",
                )
            return self.encoding_from(start)

    def _open_bytes(self) -> IO[bytes]:
        with open(self.path, "rb") as file:
            compressed = file.read(2) == _GZIP
        return cast(IO[bytes], gzip.open(self.path) if compressed else open(self.path, "rb"))


def error_handler(encoding: str) -> str:
    """How to decode so that bad bytes become surrogates."""
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def is_packed(start: bytes) -> bool:
    """Whether the first bytes of a file show that it is not plain text."""
    return start.startswith((_GZIP, *_PACKED))


@contextmanager
def open_source(path: PathLike) -> Iterator[Source]:
    """Make a local file or folder of a path, a URL, a pipe or "-" (standard input)."""
    encoding = named_encoding(path)
    if isinstance(path, Source):
        yield path
    elif _URL.match(name := os.fspath(path)):
        yield Source(fetch(name), name, encoding)
    elif is_pipe(name):
        with open_pipe(name, encoding) as (pipe, source):
            append_to(source, pipe)
            yield source
    elif os.path.exists(local := os.path.expanduser(name)):
        yield Source(Path(local), name, encoding)
    else:
        raise CorpusError(name, None, "no such file or folder")


def is_pipe(path: PathLike) -> bool:
    name = os.path.expanduser(path)
    return name == "-" or (
        os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))
    )


@contextmanager
def open_pipe(name: str, encoding: str | None) -> Iterator[tuple[IO[bytes], Source]]:
    """A pipe, and an empty file in which to keep what must be read more than once."""
    with ExitStack() as stack:
        is_standard = name == "-"
        local = os.path.expanduser(name)
        pipe = sys.stdin.buffer if is_standard else stack.enter_context(open(local, "rb"))
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "input")
        yield pipe, Source(copy, "standard input" if is_standard else name, encoding)


def append_to(source: Source, stream: IO[bytes]) -> None:
    with naming_a_full_disk(source.path), open(source.path, "ab") as file:
        shutil.copyfileobj(stream, file)


@contextmanager
def reusable(path: PathLike, encoding: str | None = None) -> Iterator[PathLike]:
    """A path that can be opened more than once: the same one, or a copy of a pipe's content."""
    path = with_encoding(path, encoding)
    if is_pipe(path):
        with open_source(path) as source:
            yield with_encoding(source.path, source.given_encoding)
    else:
        yield path


def read_lines(path: PathLike, *, max_length: int = MAX_LINE_LENGTH) -> Iterator[str]:
    """Yield the lines of a text file, without line ends, however it is encoded or compressed."""
    with open_source(path) as source:
        for number, line in enumerate(source.lines(max_length), 1):
            if is_undecodable(line):
                raise source.error(number, UNDECODABLE)
            yield line
