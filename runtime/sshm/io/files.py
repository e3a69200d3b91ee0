"""From a path, a URL or a pipe to lines of text."""

import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Iterator, List, Optional, Union, cast

from sshm.io.encoding import guess_encoding
from sshm.io.errors import CorpusError

PathLike = Union[str, "os.PathLike[str]"]

MAX_LINE_LENGTH = 1_000_000  # characters

UNDECODABLE = "bytes that are not text in UTF-8, UTF-16 or GB18030; save the file as UTF-8"
_URL = re.compile(r"(https?|s3|gs|hf)://", re.IGNORECASE)
# Decoding leaves a surrogate where the bytes were bad. NUL means that the file is not text.
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


def is_undecodable(text: str) -> bool:
    return _NOT_TEXT.search(text) is not None


class Source:
    """A local file or folder, with the name that the user knows it by. Can be read many times."""

    def __init__(self, path: Path, name: Optional[str] = None) -> None:
        self.path = path
        self.name = name or str(path)
        self._encoding: Optional[str] = None

    def error(self, line: Optional[int], cause: str) -> CorpusError:
        return CorpusError(self.name, line, cause)

    def lines(self, max_length: int = MAX_LINE_LENGTH) -> Iterator[str]:
        """Yield lines without their ends.

        Bad bytes are left for the caller to find with `is_undecodable`, so that it can give up
        one sentence rather than the whole file.
        """
        count = 0
        try:
            with self._open_text() as file:
                for lines in _batches_of_lines(file, max_length):
                    if lines and len(lines[0]) > max_length:
                        raise self.error(count + 1, f"line has over {max_length:,} characters")
                    yield from lines
                    count += len(lines)
        except UnicodeError:
            raise self.error(None, UNDECODABLE) from None
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self.error(None, "the gzip data is damaged or cut short") from None
        except OSError as error:
            raise self.error(None, error.strerror or str(error)) from None

    def _open_bytes(self) -> IO[bytes]:
        with open(self.path, "rb") as file:
            compressed = file.read(2) == b"\x1f\x8b"
        return cast(IO[bytes], gzip.open(self.path) if compressed else open(self.path, "rb"))

    def _open_text(self) -> IO[str]:
        if self._encoding is None:
            with self._open_bytes() as file:
                start = file.read(262)
                if start.startswith(b"PK\x03\x04") or start[257:] == b"ustar":
                    raise self.error(None, "this is an archive or a workbook; unpack or export it")
                file.seek(0)
                self._encoding = guess_encoding(file)
        wide = self._encoding.startswith(("utf-16", "utf-32"))
        errors = "surrogatepass" if wide else "surrogateescape"
        return io.TextIOWrapper(self._open_bytes(), self._encoding, errors)


@contextmanager
def open_source(path: PathLike) -> Iterator[Source]:
    """Make a local file or folder of a path, a URL, a pipe or "-" (standard input)."""
    name = os.fspath(path)
    if _URL.match(name):
        yield Source(_fetch(name), name)
    elif name == "-":
        with _copy(sys.stdin.buffer) as copy:
            yield Source(copy, "standard input")
    elif not os.path.exists(local := os.path.expanduser(name)):
        raise CorpusError(name, None, "no such file or folder")
    elif os.path.isfile(local) or os.path.isdir(local):
        yield Source(Path(local), name)
    else:
        with open(local, "rb") as pipe, _copy(pipe) as copy:
            yield Source(copy, name)


@contextmanager
def reusable(path: PathLike) -> Iterator[PathLike]:
    """A path that can be opened more than once: the same one, or a copy of a pipe's content."""
    name = os.fspath(path)
    if name == "-" or (os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))):
        with open_source(name) as source:
            yield source.path
    else:
        yield path


def read_lines(path: PathLike, *, max_length: int = MAX_LINE_LENGTH) -> Iterator[str]:
    """Yield the lines of a text file, without line ends, however it is encoded or compressed."""
    with open_source(path) as source:
        for number, line in enumerate(source.lines(max_length), 1):
            if is_undecodable(line):
                raise source.error(number, UNDECODABLE)
            yield line


def _batches_of_lines(file: IO[str], max_length: int) -> Iterator[List[str]]:
    """Much faster than a line at a time. An overlong line comes first in its batch, cut short."""
    unfinished = ""
    while len(unfinished) <= max_length and (chunk := file.read(min(1 << 14, max_length))):
        # Files joined with `cat` have byte order marks in the middle too.
        text = (unfinished + chunk).removeprefix("\ufeff").replace("\n\ufeff", "\n")
        *lines, unfinished = text.split("\n")
        yield lines
    if unfinished:
        yield [unfinished]


@contextmanager
def _copy(stream: IO[bytes]) -> Iterator[Path]:
    """Detecting the encoding and the format takes several passes, and a pipe allows only one."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        with open(path, "wb") as file:
            shutil.copyfileobj(stream, file)
        yield path


def _fetch(url: str) -> Path:
    from cached_path import cached_path  # slow to import, and most runs never need it

    try:
        return Path(cached_path(url, extract_archive=True, quiet=True))
    except Exception as error:  # each scheme's client has its own family of errors
        raise CorpusError(url, None, f"cannot download: {error}") from None
