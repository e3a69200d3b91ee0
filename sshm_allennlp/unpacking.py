"""Unpacking a `model.tar.gz` that may be damaged, or may come from a stranger."""

import os
import pickletools
import re
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from allennlp.models.archival import get_weights_path

from sshm.errors import InputError
from sshm.io.archives import DAMAGE, unpack
from sshm.io.files import PathLike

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
                unpack(path, folder := Path(scratch))
            _check_weights(Path(get_weights_path(folder)), trust)
        except DAMAGE as error:
            if name.lower().startswith(("http://", "https://")):
                path.unlink(missing_ok=True)  # or the cache would keep a download that was cut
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
    except (*DAMAGE, OSError, ValueError, RuntimeError):
        return False


def _local(name: str) -> Path:
    if "://" not in name:
        return Path(name).expanduser()
    from cached_path import cached_path

    try:
        return Path(cached_path(name, quiet=True))
    except Exception as error:  # each scheme's client has its own family of errors
        raise ValueError(f"cannot download: {error}") from None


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
