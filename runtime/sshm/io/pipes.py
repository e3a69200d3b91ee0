"""Read a pipe's lines as they arrive."""

import codecs
import io
import select
from collections.abc import Iterator
from itertools import chain
from typing import IO

from sshm.io.files import Source, error_handler

_CHUNK_BYTES = 1 << 16
_PATIENCE = 1.0  # seconds


def arrivals(pipe: IO[bytes]) -> Iterator[bytes]:
    """Whatever the writer has sent so far, again and again until it closes the pipe."""
    read = getattr(pipe, "read1", pipe.read)
    return iter(lambda: read(_CHUNK_BYTES), b"")


def arriving_lines(
    pipe: IO[bytes], start: bytes, source: Source, max_length: int
) -> Iterator[str | None]:
    """The lines of `start` and then of the pipe, with `None` wherever we would have to wait.

    A second `None` follows if the wait is long, since the writer may be waiting for our answer.
    """
    with source.reading():
        chunks = _decoded(chain([start], arrivals(pipe)), source.encoding_from(start))
        for lines in source.batches_of_lines(chunks, max_length):
            yield from lines
            if not has_more(pipe):
                yield None
                if _stays_silent(pipe):
                    yield None


def has_more(pipe: IO[bytes]) -> bool:
    try:
        return bool(select.select([pipe], [], [], 0)[0])
    except (OSError, ValueError):  # Windows cannot tell
        return False


def _stays_silent(pipe: IO[bytes]) -> bool:
    try:
        return not select.select([pipe], [], [], _PATIENCE)[0]
    except (OSError, ValueError):
        return False


def _decoded(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for text in codecs.iterdecode(chunks, encoding, error_handler(encoding)):
        yield line_ends.decode(text)
    yield line_ends.decode("", final=True)
