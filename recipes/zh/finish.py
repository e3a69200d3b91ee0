"""Make the trained student ready to ship: calibrated, small, and free of this run's paths.

python -m recipes.zh.finish RUN DEV.conllu OUT.tar.gz
"""

import json
import os
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any

import torch

from sshm import load
from sshm.analysis.calibration import calibration_error, outcomes
from sshm.formats import read_corpus

_TEMPERATURES = (0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.75, 2.0)
_TASKS = {"pos": "Tags", "dep": "Arcs", "pre": "Predicates", "srl": "Roles"}


def best_temperatures(run: Path, config: Any, dev: Path) -> dict[str, float]:
    sentences = list(read_corpus(dev))
    numbers = [n for n, task in enumerate(config["model"]["tasks"]) if task["name"] in _TASKS]
    errors: dict[str, dict[float, float]] = {name: {} for name in _TASKS}
    for temperature in _TEMPERATURES:
        overrides = {f"model.tasks.{number}.head.temperature": temperature for number in numbers}
        found = outcomes(load(run, overrides=overrides), sentences)
        for name, kind in _TASKS.items():
            errors[name][temperature] = calibration_error(found[kind])
    return {name: min(tried, key=tried.__getitem__) for name, tried in errors.items()}


def shipped_config(config: Any, temperatures: dict[str, float]) -> Any:
    for task in config["model"]["tasks"]:
        if task["name"] in temperatures:
            task["head"]["temperature"] = temperatures[task["name"]]
    del config["model"]["initializer"], config["vocabulary"], config["validation_dataset_reader"]
    config["data_loader"] = config.pop("validation_data_loader")  # whole epochs
    return {**config, "train_data_path": "train.conllu", "validation_data_path": "dev.conllu"}


def main(run: Path, dev: Path, target: Path) -> None:
    config = json.loads((run / "config.json").read_bytes())
    config = shipped_config(config, best_temperatures(run, config, dev))
    # Rounded to half precision but kept as float32, the weights compress to about half.
    weights = torch.load(run / "best.th")
    weights = {k: v.half().float() if v.is_floating_point() else v for k, v in weights.items()}

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        folder = Path(name)
        (folder / "config.json").write_text(json.dumps(config, indent=1))
        torch.save(weights, folder / "weights.th")
        shutil.copy(run / "meta.json", folder)
        shutil.copytree(
            run / "vocabulary", folder / "vocabulary", ignore=shutil.ignore_patterns(".*")
        )
        # Only models that do not segment use it.
        (folder / "vocabulary/corpus_words.txt").unlink(missing_ok=True)
        members = sorted(folder.iterdir())
        with tarfile.open(folder / "model.tar.gz", "w:gz") as archive:
            for member in members:
                archive.add(member, member.name, filter=_anonymous)
        os.replace(folder / "model.tar.gz", target)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
