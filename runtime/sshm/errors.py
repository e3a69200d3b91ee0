"""The errors raised for anything wrong with what a user gave us."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message names the place and the cause, so it needs no traceback."""


class CorpusError(InputError):
    """A corpus that cannot be read. Prints as `file:line: cause`."""

    def __init__(self, path: str, line: int | None, cause: str) -> None:
        # Passing on every argument lets pickle rebuild the error outside a loader's worker.
        super().__init__(path, line, cause)
        self.path = path
        self.line = line  # None when the cause concerns the whole file
        self.cause = cause

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.cause}"


@contextmanager
def naming_a_full_disk(path: str | os.PathLike[str]) -> Iterator[None]:
    """A write that fails does not say to which file, so add the name."""
    try:
        yield
    except OSError as error:
        if error.filename is None and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            error.filename = os.fspath(path)
        raise


def quote(text: str) -> str:
    """Show a piece of a file in a message: on one line, and short."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
