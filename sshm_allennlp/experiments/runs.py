"""One config under one seed: trained, resumed or found finished, then scored."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Dict, NamedTuple, Optional, Sequence

from allennlp.data import DataLoader
from allennlp.models.archival import Archive
from allennlp.training.util import evaluate

from sshm.formats import read_corpus
from sshm.io import atomic_output
from sshm_allennlp.archives import open_archive
from sshm_allennlp.training.console import quiet
from sshm_allennlp.training.running import ARCHIVE, check_folder, read_config, train

_RESULT = "result.json"


class Corpora(NamedTuple):
    train: str
    dev: str
    test: Optional[str] = None

    def checked(self) -> "Corpora":
        """The same corpora, known to be readable, under names that hold in any folder."""
        for path in filter(None, self):
            next(iter(read_corpus(path)), None)
        test = self.test and _absolute(self.test)
        return Corpora(_absolute(self.train), _absolute(self.dev), test)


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
        config = read_config(file, overrides, variables)
        config.update(random_seed=seed, numpy_seed=seed, pytorch_seed=seed)
        check_folder(config, folder)
        paths = {"dev": config["validation_data_path"]}
        if corpora.test is not None:  # one CTB folder may serve as all three corpora
            paths["test"] = corpora.test + ("#?test" if corpora.test == corpora.train else "")
        return cls(folder, seed, config, paths)

    def result(self) -> Optional[Result]:
        """What `finish` returned earlier, if it scored the same corpora."""
        file = self.folder / _RESULT
        result = Result(**json.loads(file.read_bytes())) if file.exists() else None
        return result if result and self.paths.items() <= result.paths.items() else None

    def finish(self, packages: Sequence[str] = (), cuda_device: Optional[int] = None) -> Result:
        """Do whatever is left to do. The scores are those of the best epoch on the dev corpus."""
        train(self.config, self.folder, cuda_device, packages)
        device = self._device() if cuda_device is None else cuda_device
        with quiet(on_cpu=device < 0):
            # The config is the user's own, and has just been run.
            archive = open_archive(str(self.folder / ARCHIVE), device, trust=True)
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

    def _device(self) -> int:
        devices = (self.config.get("distributed") or {}).get("cuda_devices")
        device = devices[0] if devices else self.config["trainer"].get("cuda_device")
        return -1 if device is None else device


def _score(archive: Archive, path: str, device: int) -> Dict[str, float]:
    config = archive.config.duplicate()
    settings = config.get("validation_data_loader", None) or config["data_loader"]
    settings.pop("batches_per_epoch", None)
    reader = archive.validation_dataset_reader
    loader = DataLoader.from_params(settings, reader=reader, data_path=path)
    loader.index_with(archive.model.vocab)
    return evaluate(archive.model, loader, device)


def _absolute(path: str) -> str:
    return path if "://" in path else os.path.abspath(os.path.expanduser(path))
