"""One config under one seed: trained, resumed or found finished, then scored."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Optional, Sequence

from allennlp.data import DataLoader
from allennlp.models.archival import Archive
from allennlp.training.util import evaluate

from sshm.errors import InputError
from sshm.formats import read_corpus
from sshm.io import atomic_output
from sshm_allennlp.archives import open_archive
from sshm_allennlp.encoders.staged import StagedEncoder
from sshm_allennlp.training.console import quiet
from sshm_allennlp.training.running import ARCHIVE, check_folder, essentials, read_config, train

_OTHER = {"settings": "other settings", "train": "other training data", "dev": "other dev data"}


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

    def checksums(self) -> Dict[str, str]:
        return {part: _corpus_checksum(path) for part, path in self._asdict().items() if path}


class Result(NamedTuple):
    """A run's figures. They name no path, so they hold on any machine."""

    seed: int
    parameters: int  # without the word vectors, whose number depends on the corpus
    scores: Dict[str, Dict[str, float]]  # by split and metric
    checksums: Dict[str, str]  # of the settings and of each corpus
    reused: int = 0  # the parameters that run in more than one stage
    dev_macro_by_epoch: Sequence[float] = ()


@dataclass(frozen=True)
class Run:
    folder: Path
    figures: Path  # apart from the folder, which is large and need not be kept
    seed: int
    config: Dict[str, Any]
    paths: Dict[str, str]
    checksums: Dict[str, str]

    @classmethod
    def plan(
        cls,
        file: Path,
        overrides: str,
        corpora: Corpora,
        checksums: Dict[str, str],
        seed: int,
        root: Path,
    ) -> "Run":
        """Settle the config, and make sure that `root` holds no run of another one."""
        variables = {"SSHM_TRAIN": corpora.train, "SSHM_DEV": corpora.dev}
        config = read_config(file, overrides, variables)
        config.update(random_seed=seed, numpy_seed=seed, pytorch_seed=seed)
        folder = root / "runs" / file.stem / f"seed{seed}"
        check_folder(config, folder)
        paths = {"dev": config["validation_data_path"]}
        if corpora.test is not None:  # one CTB folder may serve as all three corpora
            paths["test"] = corpora.test + ("#?test" if corpora.test == corpora.train else "")
        checksums = {"settings": _settings_checksum(config, corpora), **checksums}
        figures = root / "results" / f"{file.stem}.seed{seed}.json"
        return cls(folder, figures, seed, config, paths, checksums)

    def result(self) -> Optional[Result]:
        """What `finish` returned earlier, here or on another machine, unless for another test."""
        if not self.figures.exists():
            return None
        try:
            result = Result(**json.loads(self.figures.read_bytes()))
        except (TypeError, ValueError):
            raise InputError(f"{self.figures}: these are not the figures of a run") from None
        for key, other in _OTHER.items():
            if result.checksums.get(key) != self.checksums[key]:
                raise InputError(
                    f"{self.figures} is from a run with {other}. "
                    "Use the same, or another output folder."
                )
        return result if self.checksums.items() <= result.checksums.items() else None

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
        encoder = getattr(archive.model, "encoder", None)
        reused = encoder.reused_parameters() if isinstance(encoder, StagedEncoder) else 0
        result = Result(self.seed, parameters, scores, self.checksums, reused, self._dev_macros())
        with atomic_output(self.figures) as file:
            print(json.dumps(result._asdict(), indent=2), file=file)
        return result

    def _dev_macros(self) -> List[float]:
        epochs = [json.loads(f.read_bytes()) for f in self.folder.glob("metrics_epoch_*.json")]
        epochs.sort(key=lambda metrics: metrics["epoch"])
        return [round(m["validation_macro"], 4) for m in epochs if "validation_macro" in m]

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


def _settings_checksum(config: Dict[str, Any], corpora: Corpora) -> str:
    text = json.dumps(essentials(config), sort_keys=True)
    for path in sorted((corpora.train, corpora.dev), key=len, reverse=True):
        text = text.replace(json.dumps(path)[1:-1], "CORPUS")
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _corpus_checksum(path: str) -> str:
    """Of the words and their labels, whatever the file's name, encoding and comments."""
    digest = hashlib.sha256()
    for each in read_corpus(path, skip_bad=True, on_skip=lambda error: None):
        frames = [(frame.predicate, frame.sense, frame.roles) for frame in each.frames or ()]
        roles = None if each.frames is None else frames
        layers = [each.words, each.word_tags, each.heads, each.relations, roles]
        digest.update(json.dumps(layers, sort_keys=True).encode())
    return digest.hexdigest()[:16]
