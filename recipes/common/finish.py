"""Make a trained network ready to ship: calibrated, small, and free of this run's paths.

python -m recipes.common.finish RUN DEV.jsonl OUT.tar.gz
"""

import json
import os
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from allennlp.data import Vocabulary

from recipes.common.files import read_sentences
from sshm import load
from sshm.analysis.calibration import calibration_error, outcomes
from sshm.document import Sentence
from sshm_allennlp.data.pieces import stored_transformer

_TEMPERATURES = (0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5)
_TASKS = {"pos": "Tags", "dep": "Arcs", "pre": "Predicates", "srl": "Roles", "status": "Status"}


def best_temperatures(run: Path, config: Any, dev: Sequence[Sentence]) -> dict[str, float]:
    numbers = [n for n, task in enumerate(config["model"]["tasks"]) if task["name"] in _TASKS]
    errors: dict[str, dict[float, float]] = {}
    for temperature in _TEMPERATURES:
        overrides = {f"model.tasks.{number}.head.temperature": temperature for number in numbers}
        found = outcomes(load(run, 0 if torch.cuda.is_available() else -1, overrides), dev)
        for name, kind in _TASKS.items():
            if found.get(kind):  # a trial's model may find no predicate
                errors.setdefault(name, {})[temperature] = calibration_error(found[kind])
        best = {name: min(tried, key=tried.__getitem__) for name, tried in errors.items()}
        if temperature not in best.values():  # every layer is past its best
            break
    return best


def shipped_config(config: Any, temperatures: dict[str, float]) -> Any:
    """It also serves to train on a corpus of one's own."""
    for task in config["model"]["tasks"]:
        if task["name"] in temperatures:
            task["head"]["temperature"] = temperatures[task["name"]]
    for embedder in config["model"]["text_field_embedder"]["token_embedders"].values():
        if embedder["type"] != "sshm_transformer" and "pretrained_file" in embedder:
            embedder["pretrained_file"] = Path(embedder["pretrained_file"]).name
    config["model"].pop("initializer", None)
    del config["vocabulary"], config["validation_data_loader"], config["trainer"]["cuda_device"]
    sampler = {**config["data_loader"]["batch_sampler"], "max_tokens": 2000}
    paths = {"train_data_path": "train.conllu", "validation_data_path": "dev.conllu"}
    return {**config, **paths, "data_loader": {"batch_sampler": sampler}}


def shipped_weights(run: Path) -> dict[str, torch.Tensor]:
    weights = torch.load(run / "best.th", map_location="cpu")
    for name in weights:
        if name.endswith(".transformer.embeddings.word_embeddings.weight"):
            weights[name][_longer_pieces(run)] = 0
    # Rounded to half precision but kept as float32, the weights compress to about half.
    return {k: v.half().float() if v.is_floating_point() else v for k, v in weights.items()}


def _longer_pieces(run: Path) -> list[int]:
    """BERT gets one character at a time, so most of its table is never read."""
    stored = stored_transformer(Vocabulary.from_files(run / "vocabulary"))
    pieces = json.loads(stored["tokenizer"])["model"]["vocab"]
    special = {stored["first"], stored["last"], stored["unknown"]}
    return [row for piece, row in pieces.items() if len(piece) > 1 and row not in special]


def write_archive(run: Path, config: Any, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        folder = Path(name)
        (folder / "config.json").write_text(json.dumps(config, indent=1))
        torch.save(shipped_weights(run), folder / "weights.th")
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


def main(run: Path, dev: Path, target: Path) -> None:
    config = json.loads((run / "config.json").read_bytes())
    temperatures = best_temperatures(run, config, read_sentences(dev))
    write_archive(run, shipped_config(config, temperatures), target)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
