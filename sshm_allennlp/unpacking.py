"""Unpacking a `model.tar.gz` that may be damaged, or may come from a stranger."""

import gzip
import os
import pickletools
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO, Iterator, cast

from allennlp.models.archival import get_weights_path

from sshm.errors import InputError
from sshm.io.files import PathLike

_DAMAGE = (EOFError, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile, zlib.error)
# Weights hardly compress, so an archive that grows more than this is made to fill the disk.
_MOST_GROWTH, _SPARE_BYTES = 100, 2**28
# All that torch names when it pickles a dict of tensors.
_TENSOR_PARTS = re.compile(
    r"collections OrderedDict|torch \w+Storage|torch\._utils _rebuild_(tensor_v2|parameter)"
)
_OTHER_IMPORTS = {"STACK_GLOBAL", "INST", "EXT1", "EXT2", "EXT4"}


@contextmanager
def unpacked(name: PathLike, trust: bool = False) -> Iterator[Path]:
    """The folder of an archive, its URL or a training run, with weights known to be sound."""
    name = os.fspath(name)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            folder = path = _local(name)
            if not path.is_dir():
                _extract(path, folder := Path(scratch))
            _check_weights(Path(get_weights_path(folder)), trust)
        except _DAMAGE as error:
            raise cannot_load(name, f"it is damaged, cut short or no archive ({error})") from None
        except (OSError, ValueError) as error:
            raise cannot_load(name, error) from None
        yield folder


def cannot_load(name: PathLike, cause: object) -> InputError:
    return InputError(f"{name}: cannot load the model: {cause}")


def is_whole_archive(path: Path) -> bool:
    try:
        with unpacked(path, trust=True):
            return True
    except InputError:
        return False


def is_whole_state(path: PathLike) -> bool:
    """Whether `torch.save` finished this file, and nothing has changed it since."""
    try:
        with zipfile.ZipFile(path) as file:
            return file.testzip() is None
    except (*_DAMAGE, OSError, ValueError, RuntimeError):
        return False


def _local(name: str) -> Path:
    if "://" not in name:
        return Path(name).expanduser()
    from cached_path import cached_path

    try:
        return Path(cached_path(name, quiet=True))
    except Exception as error:  # each scheme's client has its own family of errors
        raise ValueError(f"cannot download: {error}") from None


def _extract(path: Path, folder: Path) -> None:
    # tarfile's own filters are missing from the early releases of Python 3.10 and 3.11.
    room = _MOST_GROWTH * path.stat().st_size + _SPARE_BYTES
    with gzip.open(path) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            place = PureWindowsPath(member.name)  # which takes both kinds of slash
            if place.anchor or ".." in place.parts:
                raise ValueError(f"{member.name!r} would be written outside the model's folder")
            if member.isdir():
                continue
            if not member.isfile():
                raise ValueError(f"{member.name!r} is a link or a device, not a file")
            if (room := room - member.size) < 0:
                raise ValueError(f"it unpacks to over {_MOST_GROWTH} times its size")
            target = folder / member.name
            target.parent.mkdir(parents=True, exist_ok=True)
            with open(target, "wb") as file:
                shutil.copyfileobj(cast(IO[bytes], archive.extractfile(member)), file)
        while stream.read(2**20):  # gzip's checksum comes last, where tarfile never looks
            pass


def _check_weights(path: Path, trust: bool) -> None:
    if not path.is_file():
        raise ValueError("there are no weights in it")
    with open(path, "rb") as file:
        is_zip = file.read(4) == b"PK\x03\x04"  # as torch decides
    if trust and not is_zip and path.stat().st_size:
        return  # torch's old format, which has no checksums
    if not (is_zip and is_whole_state(path)):
        raise ValueError(f"{path.name} is damaged or cut short")
    if not trust:
        _check_only_tensors(path)


def _check_only_tensors(path: Path) -> None:
    """Before 2.6, torch runs whatever a pickle names."""
    with zipfile.ZipFile(path) as file:
        for member in file.infolist():
            name = member.filename.lower()
            if name.endswith(".pkl") and not (
                name.endswith("/data.pkl") and _names_only_tensors(file.read(member))
            ):
                raise ValueError(f"{path.name} holds more than tensors, and could run code")


def _names_only_tensors(pickle: bytes) -> bool:
    return not any(
        code.name in _OTHER_IMPORTS
        or (code.name == "GLOBAL" and not _TENSOR_PARTS.fullmatch(str(argument)))
        for code, argument, _ in pickletools.genops(pickle)
    )
