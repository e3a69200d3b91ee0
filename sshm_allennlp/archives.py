"""Opening AllenNLP archives."""

import os
import tarfile
import zlib
from pathlib import Path
from typing import Any, Dict, Union

from allennlp.common.checks import check_for_gpu
from allennlp.models.archival import Archive, load_archive

import sshm
from sshm.errors import InputError
from sshm.loading import READY
from sshm_allennlp.backend import Analyser

READY_ARCHIVE = Path(__file__).parent / "models" / "zh.tar.gz"


def load(
    archive: Union[str, "os.PathLike[str]"] = READY,
    cuda_device: int = -1,
    overrides: Union[str, Dict[str, Any]] = "",
    **settings: Any,
) -> sshm.Analyser:
    """The same as `sshm.load`."""
    return sshm.load(archive, cuda_device, overrides, **settings)


def load_analyser(
    name: str,
    cuda_device: int = -1,
    overrides: Union[str, Dict[str, Any]] = "",
    trust: bool = False,
    **settings: Any,
) -> Analyser:
    archive = open_archive(name, cuda_device, overrides, trust)
    return Analyser(archive.model.eval(), archive.validation_dataset_reader, **settings)


def open_archive(
    name: str,
    cuda_device: int = -1,
    overrides: Union[str, Dict[str, Any]] = "",
    trust: bool = False,
) -> Archive:
    """`name` is `zh`, a `model.tar.gz`, its URL or a training folder."""
    check_for_gpu(cuda_device)
    path = str(READY_ARCHIVE) if name == READY else name
    try:
        return load_archive(path, cuda_device=cuda_device, overrides=overrides)
    except (OSError, EOFError, ValueError, tarfile.TarError, zlib.error) as error:
        raise InputError(f"{name}: cannot load the model: {error}") from error
