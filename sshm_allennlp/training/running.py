"""One run of a config in a folder: started, continued or found finished."""

import copy
import json
import os
import re
import shutil
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, Dict, Iterator, Mapping, Optional, Sequence

import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import check_for_gpu
from allennlp.common.meta import META_NAME
from allennlp.common.util import import_module_and_submodules
from allennlp.models.archival import CONFIG_NAME, archive_model
from allennlp.training.util import make_vocab_from_params

from sshm.errors import InputError
from sshm.io import atomic_output
from sshm.io.files import PathLike
from sshm_allennlp.training.console import quiet, say
from sshm_allennlp.unpacking import is_whole_archive, is_whole_state

ARCHIVE = "model.tar.gz"

Config = Dict[str, Any]

_CONSOLE = {"type": "sshm_console"}
# Settings of the trainer that may change between one sitting and the next.
_INCIDENTAL = ("checkpointer", "cuda_device", "run_confidence_checks")


def read_config(
    file: PathLike, overrides: str = "", variables: Optional[Mapping[str, str]] = None
) -> Config:
    try:
        params = Params.from_file(file, overrides, ext_vars=dict(variables or {}))
    except (RuntimeError, ValueError) as error:  # from jsonnet, and from the overrides
        unset = re.search(r"undefined external variable: (\w+)", str(error))
        cause = f"set the environment variable {unset[1]}, which it reads" if unset else error
        raise InputError(f"{file}: {cause}") from None
    except KeyError as error:
        raise InputError(f"{file}: the overrides name {error}, which it lacks") from None
    if not (isinstance(params.params, dict) and isinstance(params.params.get("trainer"), dict)):
        raise InputError(f"{file}: this is no training config: it has no trainer")
    return params.as_dict(quiet=True)


def import_packages(packages: Sequence[str]) -> None:
    for package in packages:
        try:
            import_module_and_submodules(package)
        except ImportError as error:
            raise InputError(f"cannot import {package}: {error}") from None


def train(
    config: Config,
    folder: Path,
    cuda_device: Optional[int] = None,
    packages: Sequence[str] = (),
    force: bool = False,
) -> bool:
    """Leave a finished run and its archive in `folder`. Was there any training left to do?"""
    config = _for_this_sitting(config, cuda_device)
    devices = (config.get("distributed") or {}).get("cuda_devices")
    devices = devices or [config["trainer"]["cuda_device"]]
    check_for_gpu(devices)
    if force and _holds_run(folder):
        shutil.rmtree(folder)
    check_folder(config, folder)
    if _json_or_none(folder / "metrics.json") is not None and _has_archive(config, folder):
        return False

    on_cpu = max(devices) < 0
    with quiet(on_cpu), _silent_workers() if config.get("distributed") else nullcontext():
        where = f"the CPU (threads: {torch.get_num_threads()})" if on_cpu else f"GPU {devices}"
        say(f"Training on {where}. The full log is in {folder / 'out.log'}")
        if recover := _holds_run(folder):
            _prepare_recovery(config, folder)
        train_model(
            Params(config).duplicate(),  # AllenNLP consumes what it reads
            folder,
            recover=recover,
            include_package=["sshm_allennlp", *packages],  # for distributed workers
        )
    return True


def check_folder(config: Config, folder: Path) -> None:
    """Make sure that training there would lose neither the user's files nor another run."""
    if not _holds_run(folder):
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise InputError(f"{folder} is neither a training run nor an empty folder")
        return
    earlier = _json_or_none(folder / CONFIG_NAME)
    if earlier is None or not (any(folder.glob("*.th")) or (folder / ARCHIVE).exists()):
        return  # without weights, nothing can be lost
    new, old = essentials(config), essentials(earlier)
    for key in sorted(new.keys() | old.keys()):
        if key not in new or key not in old or new[key] != old[key]:
            raise InputError(
                f"{folder} was trained with {key} = {old.get(key, 'unset')}, not "
                f"{new.get(key, 'unset')}. Use the same settings, or another output folder."
            )


def _holds_run(folder: Path) -> bool:
    return (folder / CONFIG_NAME).exists() and (folder / META_NAME).exists()


def _for_this_sitting(config: Config, cuda_device: Optional[int]) -> Config:
    config = copy.deepcopy(config)
    trainer = config["trainer"]
    if cuda_device is not None and config.get("distributed"):
        raise InputError("--cuda-device: this config names its devices in distributed.cuda_devices")
    if cuda_device is not None or trainer.get("cuda_device") is None:
        trainer["cuda_device"] = -1 if cuda_device is None else cuda_device
    trainer["callbacks"] = [*_other_callbacks(trainer), _CONSOLE]
    checkpointer = trainer.setdefault("checkpointer", {})
    if isinstance(checkpointer, dict):
        checkpointer.setdefault("type", "sshm_whole")
    return config


def essentials(config: Config) -> Config:
    """The settings that make one run differ from another."""
    trainer = {k: v for k, v in config.get("trainer", {}).items() if k not in _INCIDENTAL}
    trainer["callbacks"] = _other_callbacks(trainer)
    return _flattened({**config, "trainer": trainer})


def _flattened(value: Any, key: str = "") -> Config:
    """With dotted keys, as in overrides."""
    if not isinstance(value, (dict, list)):
        return {key[1:]: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for name, item in items for k, v in _flattened(item, f"{key}.{name}").items()}


def _other_callbacks(trainer: Config) -> list:
    return [callback for callback in trainer.get("callbacks") or () if callback != _CONSOLE]


def _has_archive(config: Config, folder: Path) -> bool:
    """Training has ended. AllenNLP packs the archive after saying so, and may have been killed."""
    if is_whole_archive(folder / ARCHIVE):
        return True
    if is_whole_state(folder / "best.th"):
        archive_model(folder, include_in_archive=config.get("include_in_archive"))
        return True
    return False


def _prepare_recovery(config: Config, folder: Path) -> None:
    (folder / "metrics.json").unlink(missing_ok=True)
    with atomic_output(folder / CONFIG_NAME) as file:  # AllenNLP allows no difference at all
        json.dump(config, file, indent=4)
    if not any(folder.glob("*.th")):  # the vocabulary may be unfinished, or another config's
        shutil.rmtree(folder / "vocabulary", ignore_errors=True)
        if config.get("distributed"):  # where AllenNLP expects to find one
            make_vocab_from_params(Params(config).duplicate(), folder)


def _json_or_none(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


@contextmanager
def _silent_workers() -> Iterator[None]:
    """Workers are new processes, which log to the standard output that they inherit."""
    if sys.__stdout__ is not None:
        sys.__stdout__.flush()
    saved = os.dup(1)
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
