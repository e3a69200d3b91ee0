"""Keep a command from writing over what it reads."""

import os
import stat
import sys
from collections.abc import Iterator
from typing import TextIO

from sshm.errors import InputError
from sshm.io.files import PathLike


def refuse_overwrite(output: PathLike, *inputs: PathLike | None) -> None:
    """Raise `InputError` if `output` is one of `inputs`, by any path, link or redirection.

    An input may be a folder, which stands for every file in it, or have parts joined by `#`.
    """
    if (written := _identity(os.fspath(output), sys.stdout)) is None:
        return
    for name in (name for path in inputs if path for name in _files_of(os.fspath(path))):
        if _identity(name, sys.stdin) == written:
            shown = "standard output" if output == "-" else os.fspath(output)
            read = "standard input" if name == "-" else name
            raise InputError(f"{shown}: writing here would overwrite the input {read}")


def _identity(name: str, standard: TextIO) -> tuple[int, int] | None:
    """What every name of one regular file has in common."""
    try:
        status = os.stat(standard.fileno() if name == "-" else os.path.realpath(name))
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _files_of(name: str) -> Iterator[str]:
    names = [os.path.expanduser(name)]
    if not os.path.exists(names[0]):
        marks = [at for at, char in enumerate(name) if char == "#"]
        names += [os.path.expanduser(half) for at in marks for half in (name[:at], name[at + 1 :])]
    for each in names:
        yield each
        seen = set()
        for parent, folders, files in os.walk(each, followlinks=True):
            if (real := os.path.realpath(parent)) in seen:  # a link back to somewhere listed
                folders.clear()
            seen.add(real)
            yield from (os.path.join(parent, file) for file in files)
