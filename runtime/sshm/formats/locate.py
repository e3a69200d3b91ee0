"""From what the user named to the files to read."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sshm.errors import CorpusError
from sshm.formats.ctb.split import SPLITS, bracketed_files, select
from sshm.io.files import PathLike, Source, named_encoding, open_source, with_encoding

# What lies beside the data in a treebank's folder.
_NOT_DATA = re.compile(
    r"(readme|licen[cs]e|contributing|changelog|makefile)\b"
    r"|.*(\.(md|html?|pdf|xml|dtd|jsonl?|log|lock|ini|db|py|pl|sh|bak)|~)\Z",
    re.IGNORECASE,
)


class Location(NamedTuple):
    path: PathLike
    split: str | None = None
    treebank: str | None = None


def parse_location(path: PathLike) -> Location:
    """Understand `FOLDER#test` and `roles.conllup#treebank.conllu`. A real name always wins."""
    if isinstance(path, Source):
        return Location(path, path.split, path.treebank)
    location = _parse(os.path.expanduser(path))
    return location._replace(path=with_encoding(location.path, named_encoding(path)))


def _parse(name: str) -> Location:
    if "#" not in name or os.path.exists(name):
        return Location(name)
    base, _, suffix = name.rpartition("#")
    if suffix in SPLITS or os.path.isdir(base):
        return Location(base, split=suffix)
    # Either half may have a "#" of its own.
    for mark in re.finditer("#", name):
        if os.path.exists(name[: mark.start()]):
            return Location(name[: mark.start()], treebank=name[mark.end() :])
    return Location(base, treebank=suffix) if "://" in base else Location(name)


@contextmanager
def open_location(path: PathLike) -> Iterator[Source]:
    """Open a corpus once, for everything that takes a path to read any number of times."""
    location = parse_location(path)
    with open_source(location.path) as source:
        source.split, source.treebank = location.split, location.treebank
        yield source


def files_in(source: Source, split: str | None) -> tuple[list[Source], bool]:
    """The files to read, in order, and whether they come from a Chinese Treebank folder."""
    if not source.path.is_dir():
        return [source], False
    files = walk(source.path)
    if bracketed := bracketed_files(source.path, files):
        if split not in (None, *SPLITS):
            raise source.error(None, f"no split is called {split!r}; use {', '.join(SPLITS)}")
        if not (files := select(bracketed, split)):
            raise source.error(None, f"none of the chtb_NNNN files is in the {split} split")
    else:
        files = [file for file in files if not _NOT_DATA.match(file.name)]
        files = [file for file in files if not _is_raw_text_of_another(file)]
        if not files:
            raise source.error(None, "the folder holds no corpus files")
    return [source.member(file) for file in files], bool(bracketed)


def walk(folder: Path) -> list[Path]:
    """Every file below a folder that is not hidden, by name."""
    files = []
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=_refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:  # a link back to somewhere already read
            folders.clear()
            continue
        seen.add(real)
        visible = (name for name in folders if not name.startswith((".", "__MACOSX")))
        folders[:] = sorted(name for name in visible if not name.endswith(".partial"))  # our output
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(files)


def _refuse(error: OSError) -> None:
    """`os.walk` would pass over an unreadable folder, and with it part of the corpus."""
    raise CorpusError(error.filename, None, error.strerror or "cannot be read")


def _is_raw_text_of_another(file: Path) -> bool:
    """Universal Dependencies releases put each file's plain text beside it."""
    return file.suffix == ".txt" and file.with_suffix(".conllu").exists()
