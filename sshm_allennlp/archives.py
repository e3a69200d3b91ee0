"""Opening AllenNLP archives."""

import logging
import threading
from contextlib import contextmanager, nullcontext
from typing import Any, Dict, Iterator, Mapping, Union

from allennlp.common.checks import check_for_gpu
from allennlp.models.archival import CONFIG_NAME, Archive, load_archive

from sshm.models import READY_MODELS
from sshm_allennlp.backend import Analyser
from sshm_allennlp.data.reader import CorpusReader
from sshm_allennlp.resources import shipped_path
from sshm_allennlp.trust import check_config, no_imports
from sshm_allennlp.unpacking import cannot_load, unpacked

_LOADING = threading.RLock()  # loading changes AllenNLP's look-up and logger for a moment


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
    """`name` is `zh`, a `model.tar.gz`, its URL or a training folder.

    A damaged archive is refused. So is one that could run code of its own, without `trust`.
    """
    check_for_gpu(cuda_device)
    with _LOADING, _only_warnings(), unpacked(archive_path(name), trust) as folder:
        try:
            if not trust:
                check_config(folder / CONFIG_NAME)
            with nullcontext() if trust else no_imports():
                archive = load_archive(folder, cuda_device=cuda_device, overrides=overrides)
        except (OSError, ValueError, RuntimeError) as error:
            raise cannot_load(name, error) from error
    if isinstance(reader := archive.validation_dataset_reader, CorpusReader):
        reader.segmenter = {**getattr(archive.dataset_reader, "segmenter", {}), **reader.segmenter}
    return archive


def prediction_reader(config: Mapping[str, Any]) -> Dict[str, Any]:
    """The config of the reader that prediction uses. A `segmenter` holds under either reader."""
    training = config["dataset_reader"]
    reader = dict(config.get("validation_dataset_reader") or training)
    if training.get("segmenter") and str(reader.get("type")).startswith("sshm"):
        reader["segmenter"] = {**training["segmenter"], **(reader.get("segmenter") or {})}
    return reader


def archive_path(name: str) -> str:
    return str(shipped_path(name) if name in READY_MODELS else name)


@contextmanager
def _only_warnings() -> Iterator[None]:
    """AllenNLP logs every setting that it reads. A program that set its level still gets that."""
    loggers = map(logging.getLogger, ("allennlp", "cached_path", "filelock"))
    unset = [logger for logger in loggers if logger.level == logging.NOTSET]
    for logger in unset:
        logger.setLevel(max(logging.WARNING, logger.getEffectiveLevel()))
    try:
        yield
    finally:
        for logger in unset:
            logger.setLevel(logging.NOTSET)
