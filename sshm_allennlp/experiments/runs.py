"""One config under one seed: trained, resumed or found finished, then scored."""

import json
import logging
import os
import sys
import zipfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Dict, Iterator, NamedTuple, Optional, Sequence

import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.data import DataLoader
from allennlp.models.archival import CONFIG_NAME, Archive, archive_model, load_archive
from allennlp.training.util import evaluate

from sshm.errors import InputError
from sshm.formats import read_corpus
from sshm.io import atomic_output

_RESULT = "result.json"


class Corpora(NamedTuple):
    train: str
    dev: str
    test: Optional[str] = None

    def checked(self) -> "Corpora":
        """The same corpora, known to be readable, under names that hold in any folder."""
        for path in filter(None, self):
            next(iter(read_corpus(path)), None)
        test = self.test and os.path.abspath(self.test)
        return Corpora(os.path.abspath(self.train), os.path.abspath(self.dev), test)


class Result(NamedTuple):
    seed: int
    parameters: int  # without the word vectors, whose number depends on the corpus
    scores: Dict[str, Dict[str, float]]  # by split and metric
    paths: Dict[str, str]  # the corpus behind each split's scores


@dataclass(frozen=True)
class Run:
    folder: Path
    seed: int
    config: Dict[str, Any]
    paths: Dict[str, str]

    @classmethod
    def plan(cls, file: Path, overrides: str, corpora: Corpora, seed: int, folder: Path) -> "Run":
        """Settle the config, and make sure that `folder` holds no run of another one."""
        variables = {"SSHM_TRAIN": corpora.train, "SSHM_DEV": corpora.dev}
        try:
            config = Params.from_file(file, overrides, ext_vars=variables).as_dict(quiet=True)
        except (RuntimeError, ValueError) as error:  # from jsonnet, and from the overrides
            raise InputError(f"{file}: {error}") from None
        config.update(random_seed=seed, numpy_seed=seed, pytorch_seed=seed)
        _check_same_config(config, folder)
        paths = {"dev": config["validation_data_path"]}
        if corpora.test is not None:  # one CTB folder may serve as all three corpora
            paths["test"] = corpora.test + ("#?test" if corpora.test == corpora.train else "")
        return cls(folder, seed, config, paths)

    def result(self) -> Optional[Result]:
        """What `finish` returned earlier, if it scored the same corpora."""
        file = self.folder / _RESULT
        result = Result(**json.loads(file.read_bytes())) if file.exists() else None
        return result if result and self.paths.items() <= result.paths.items() else None

    def finish(self, packages: Sequence[str] = ()) -> Result:
        """Do whatever is left to do. The scores are those of the best epoch on the dev corpus."""
        with _output_in_log_only():
            if _json_or_none(self.folder / "metrics.json") is None:
                self._train(packages)
            else:
                archive_model(self.folder)  # training ended, but its archive may be cut short
            device = self._device()
            archive = load_archive(self.folder / "model.tar.gz", cuda_device=device)
            scores = {split: _score(archive, path, device) for split, path in self.paths.items()}
        parameters = sum(
            weight.numel()
            for name, weight in archive.model.named_parameters()
            if not name.startswith("text_field_embedder.")
        )
        result = Result(self.seed, parameters, scores, self.paths)
        with atomic_output(self.folder / _RESULT) as file:
            json.dump(result._asdict(), file, indent=2)
        return result

    def _train(self, packages: Sequence[str]) -> None:
        resume = _keep_whole_checkpoints(self.folder)
        train_model(
            Params(self.config).duplicate(),  # AllenNLP consumes what it reads
            self.folder,
            recover=resume,
            force=not resume,
            include_package=["sshm_allennlp", *packages],  # for distributed workers
        )

    def _device(self) -> int:
        devices = (self.config.get("distributed") or {}).get("cuda_devices")
        device = devices[0] if devices else self.config["trainer"].get("cuda_device")
        if device is None:  # as AllenNLP's trainer chooses
            return 0 if torch.cuda.is_available() else -1
        return device


def _check_same_config(config: Dict[str, Any], folder: Path) -> None:
    earlier = _json_or_none(folder / CONFIG_NAME)
    if earlier is None or not any(folder.glob("*.th")):  # without weights, nothing can be lost
        return
    new, old = (Params(entries).duplicate().as_flat_dict() for entries in (config, earlier))
    for key in sorted(new.keys() | old.keys()):
        if key not in new or key not in old or new[key] != old[key]:
            raise InputError(
                f"{folder} was trained with {key} = {old.get(key, 'unset')}, not "
                f"{new.get(key, 'unset')}. Use the same settings, or another output folder."
            )


def _keep_whole_checkpoints(folder: Path) -> bool:
    """Delete any checkpoint that was being written when the run died. Is there one left?"""
    for weights in folder.glob("model_state_*.th"):
        state = weights.with_name(weights.name.replace("model_state", "training_state"))
        if not (zipfile.is_zipfile(weights) and zipfile.is_zipfile(state)):
            weights.unlink()
            state.unlink(missing_ok=True)
    return any(folder.glob("model_state_*.th")) and (folder / "best.th").exists()


def _score(archive: Archive, path: str, device: int) -> Dict[str, float]:
    config = archive.config.duplicate()
    settings = config.get("validation_data_loader", None) or config["data_loader"]
    settings.pop("batches_per_epoch", None)
    reader = archive.validation_dataset_reader
    loader = DataLoader.from_params(settings, reader=reader, data_path=path)
    loader.index_with(archive.model.vocab)
    return evaluate(archive.model, loader, device)


def _json_or_none(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


@contextmanager
def _output_in_log_only() -> Iterator[None]:
    """Keep AllenNLP's output to the run's out.log, and undo what it does to the loggers."""
    loggers = [logging.getLogger(), logging.getLogger("tqdm")]
    before = [(logger.level, logger.handlers[:]) for logger in loggers]
    excepthook = sys.excepthook
    try:
        with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
            yield
    finally:
        sys.excepthook = excepthook
        for logger, (level, handlers) in zip(loggers, before):
            for added in set(logger.handlers) - set(handlers):
                added.close()
            logger.setLevel(level)
            logger.handlers[:] = handlers
