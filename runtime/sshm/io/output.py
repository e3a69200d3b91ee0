"""Output files that appear whole or not at all."""

import io
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from gzip import GzipFile
from pathlib import Path
from typing import TextIO

from sshm.errors import InputError, naming_a_full_disk
from sshm.io.files import PathLike


@contextmanager
def atomic_output(path: PathLike) -> Iterator[TextIO]:
    """Open a UTF-8 text file that replaces `path` only if the block ends without an error.

    "-" is standard output. A name ending in `.gz` is compressed. Missing folders are made.
    """
    name = os.fspath(path)
    if name in ("-", "/dev/stdout"):
        with naming_a_full_disk("standard output"), _standard_output() as file:
            yield file
    elif os.path.isdir(name):
        raise InputError(f"{name}: is a folder; name a file to write")
    elif os.path.exists(name) and not os.path.isfile(name):
        # A pipe or a device such as /dev/null must be written to, never replaced.
        with naming_a_full_disk(name), open(name, "w", encoding="utf-8", newline="\n") as file:
            yield file
    else:
        with naming_a_full_disk(name), _replacement(name) as file:
            yield file


@contextmanager
def _replacement(name: str) -> Iterator[TextIO]:
    target = Path(name).resolve()  # write through a symbolic link
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"{name}: cannot write here: {error.strerror}") from None
    try:
        with ExitStack() as stack:
            raw = stack.enter_context(open(partial, "wb"))
            packed = (
                GzipFile("", "wb", fileobj=raw, mtime=0) if name.lower().endswith(".gz") else None
            )
            yield stack.enter_context(io.TextIOWrapper(packed or raw, "utf-8", newline="\n"))
        if target.exists():
            shutil.copymode(target, partial)
        os.replace(partial, target)
    finally:
        partial.unlink(missing_ok=True)


class _Borrowed(io.TextIOWrapper):
    def close(self) -> None:
        """Leave the stream underneath open."""


@contextmanager
def _standard_output() -> Iterator[TextIO]:
    """UTF-8 whatever the locale says."""
    if not hasattr(sys.stdout, "buffer"):  # a notebook, or `redirect_stdout`
        yield sys.stdout
        return
    sys.stdout.flush()
    file = _Borrowed(sys.stdout.buffer, "utf-8", newline="\n")
    try:
        yield file
    finally:
        file.flush()
