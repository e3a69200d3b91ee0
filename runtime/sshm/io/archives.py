"""Unpack a tar or zip file that may be damaged, or may come from a stranger."""

import gzip
import lzma
import os
import shutil
import tarfile
import zipfile
import zlib
from pathlib import Path, PureWindowsPath
from typing import IO

DAMAGE = (
    *(EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error),
    *(tarfile.TarError, zipfile.BadZipFile),
)

# Weights hardly compress and corpora about tenfold, so what grows more is made to fill the disk.
_MOST_GROWTH, _SPARE_BYTES = 100, 2**28
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}  # of Office's files, and of OpenDocument's


def is_archive(path: Path) -> bool:
    """A workbook is a zip file too, but is read as it is."""
    if tarfile.is_tarfile(path):
        return True
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return _DOCUMENT_PARTS.isdisjoint(archive.namelist())


def unpack(path: Path, folder: Path) -> None:
    """Write plain files into `folder` alone, or raise `ValueError` or one of `DAMAGE`."""
    target = _Folder(folder, _MOST_GROWTH * path.stat().st_size + _SPARE_BYTES)
    if tarfile.is_tarfile(path):
        _unpack_tar(path, target)
        return
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise ValueError("it has a password")
            if not member.is_dir():
                target.add(member.filename, member.file_size, archive.open(member))


class _Folder:
    def __init__(self, path: Path, room: int) -> None:
        self._path, self._room = path, room
        path.mkdir(exist_ok=True)

    def add(self, name: str, size: int, content: IO[bytes]) -> None:
        place = PureWindowsPath(name)  # which takes both kinds of slash
        if place.anchor or ".." in place.parts:
            raise ValueError(f"{name!r} would be written outside the archive's folder")
        self._room -= size
        if self._room < 0:
            raise ValueError(f"it unpacks to over {_MOST_GROWTH} times its size")
        (self._path / name).parent.mkdir(parents=True, exist_ok=True)
        with content, open(self._path / name, "wb") as file:
            shutil.copyfileobj(content, file)


def _unpack_tar(path: Path, target: _Folder) -> None:
    # tarfile's own filters are missing from the early releases of Python 3.10 and 3.11.
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isdir():
                continue
            try:
                content = archive.extractfile(member)  # a link to one of its files gives a copy
            except (KeyError, RecursionError):
                content = None
            if content is None:
                raise ValueError(f"{member.name!r} is a link or a device, not a file of its own")
            target.add(member.name, member.size if member.isfile() else _size(content), content)
        while archive.fileobj.read(2**20):  # gzip's checksum comes last, where tarfile never looks
            pass


def _size(content: IO[bytes]) -> int:
    size = content.seek(0, os.SEEK_END)
    content.seek(0)
    return size
