"""Tell whether a run is the same as an earlier one."""

import hashlib
import io
import os
import pickle
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from sshm.io.files import PathLike

_PACKAGE = Path(__file__).parents[1]


def fingerprint(value: Any) -> str:
    """The same in every process, for a value that holds no set."""
    pickled = io.BytesIO()
    pickler = pickle.Pickler(pickled, protocol=4)
    pickler.fast = True  # or it would record which of two equal strings are one object
    try:
        pickler.dump(value)
    except (RecursionError, ValueError):  # JSON can nest deeper than pickle; that is done again
        return os.urandom(32).hex()
    return hashlib.sha256(pickled.getbuffer()).hexdigest()


def recipe_of(files: Iterable[PathLike], settings: Any) -> str:
    """All that decides results besides the input: these files and folders, and our own code."""
    found = sorted(_PACKAGE.rglob("*.py"))
    for path in map(Path, files):
        found += sorted(path.rglob("*")) if path.is_dir() else [path]
    return fingerprint((settings, [_of_content(path) for path in found if path.is_file()]))


def _of_content(path: Path) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        for block in iter(partial(file.read, 1 << 20), b""):
            digest.update(block)
    return digest.hexdigest()
