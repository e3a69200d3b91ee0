"""From a model and a corpus to an archive, an exported model, and scores before and after."""

import json
import logging
import os
import random
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Collection, Dict, Iterator, List, NamedTuple, Optional

import torch
from allennlp.common import Params
from allennlp.common.checks import check_for_gpu
from allennlp.common.logging import prepare_global_logging
from allennlp.common.meta import META_NAME, Meta
from allennlp.common.params import remove_keys_from_params
from allennlp.models import Model
from allennlp.models.archival import CONFIG_NAME, Archive, archive_model

from sshm.errors import InputError
from sshm.io import atomic_output, refuse_overwrite
from sshm.io.files import PathLike
from sshm.loading import is_exported
from sshm_allennlp.archives import archive_path, open_archive
from sshm_allennlp.export import export_archive
from sshm_allennlp.training.console import headlines, quiet, say
from sshm_allennlp.training.running import ARCHIVE
from sshm_allennlp.tuning.corpus import Layers, reader_settings
from sshm_allennlp.tuning.fitting import fit
from sshm_allennlp.tuning.general import general_text, with_names_repeated
from sshm_allennlp.tuning.growing import freeze_shared_parts, grown
from sshm_allennlp.tuning.measuring import drift, instances, metrics
from sshm_allennlp.tuning.plan import Plan, make_plan
from sshm_allennlp.unpacking import unpacked

logger = logging.getLogger(__name__)

EXPORTED = "model.sshm"

_FEWEST_TO_SPLIT, _MOST_HELD_OUT = 10, 300
_LEARNED = 90  # percent


class Scores(NamedTuple):
    measured_on: str
    before: Dict[str, float]
    after: Dict[str, float]
    drift: Dict[str, float]  # each metric's fall on general text, with the old answers as gold
    drift_on: int  # sentences
    added: Dict[str, Dict[str, int]]  # by task: each new label, and how often the corpus uses it


def tune(
    model: PathLike,
    train: PathLike,
    folder: PathLike,
    dev: Optional[PathLike] = None,
    replay: Optional[PathLike] = None,
    cuda_device: int = -1,
    trust: bool = False,
    whole: bool = False,
    follow: Optional[Collection[str]] = None,
    new_labels: Collection[str] = (),
) -> Scores:
    """Write `model.tar.gz`, `model.sshm`, `scores.json` and `out.log` to `folder`.

    Without `dev`, the scores come from a trial run that holds a fifth of `train` out.
    `replay` is general text, on which the model rehearses its old answers. Where there is none,
    the encoder stays as it is, unless `whole` is set. The tasks in `follow` take the corpus's
    conventions, and rehearse nothing. `new_labels` are meant, though they look like slips.
    """
    name, folder = os.fspath(model), Path(folder)
    _check(name, folder)
    check_for_gpu(cuda_device)
    archive = open_archive(name, trust=trust)
    layers = Layers(archive)
    sentences, held_out = layers.read(train), [] if dev is None else layers.read(dev)
    with (
        quiet(cuda_device < 0),
        unpacked(archive_path(name), trust) as source,
        _no_label_warnings(),
    ):
        plan = make_plan(archive, layers.label_use(sentences), sentences, follow, new_labels)
        rehearsed, watched = general_text(layers.analyser, sentences, replay)
        is_frozen = not (rehearsed or whole) and bool(plan.absent)
        folder.mkdir(parents=True, exist_ok=True)
        prepare_global_logging(folder)
        say(plan.describe(len(rehearsed), is_frozen))

        def trained(numbers: List[int]) -> Any:
            torch.manual_seed(0)
            new = instances(archive, [sentences[number] for number in numbers])
            tuned = grown(archive, source, new)
            if is_frozen:
                freeze_shared_parts(tuned, archive.model, plan.idle)
            general = instances(archive, with_names_repeated(rehearsed), labelled=False)
            return tuned, fit(tuned, new, general, plan.kept, plan.supplied, cuda_device)

        everything = random.Random(0).sample(range(len(sentences)), len(sentences))
        trial, measured_on = None, f"the {len(held_out):,} sentences of {dev}"
        if dev is None and len(sentences) >= _FEWEST_TO_SPLIT:
            size = min(_MOST_HELD_OUT, len(sentences) // 5)
            held_out = [sentences[number] for number in everything[:size]]
            measured_on = f"{size} sentences that a trial run did not see"
            say(f"A trial run, with {size} sentences held out (--dev makes it unnecessary)")
            trial, _ = trained(everything[size:])
            say("The final run, on every sentence")
        elif dev is None:
            held_out, measured_on = sentences, "the training sentences, too few to hold any out"
        tuned, trainer = trained(everything)
        before, after = (metrics(archive, m, held_out) for m in (archive.model, trial or tuned))
        _note_what_did_not_hold(plan, metrics(archive, tuned, sentences[:_MOST_HELD_OUT]))
        moved = drift(archive, tuned, watched)
        scores = Scores(measured_on, before, after, moved, len(watched), plan.added)
        (folder / EXPORTED).unlink(missing_ok=True)  # it would be an earlier model's
        _save(tuned, _config(archive, train, dev, trainer), source, folder / ARCHIVE)
        with atomic_output(folder / "scores.json") as file:
            json.dump(scores._asdict(), file, indent=2, ensure_ascii=False)
        try:
            export_archive(folder / ARCHIVE, folder / EXPORTED, trust=trust)
        except InputError as error:
            logger.warning("There is an archive, but no exported model: %s", error)
    return scores


def score(model: PathLike, corpus: PathLike, trust: bool = False) -> Dict[str, float]:
    """An archive's metrics on a corpus, read as `tune` reads it."""
    archive = open_archive(os.fspath(model), trust=trust)
    sentences = Layers(archive).read(corpus)
    with quiet(), _no_label_warnings():
        return metrics(archive, archive.model, sentences)


def _note_what_did_not_hold(plan: Plan, on_training: Dict[str, float]) -> None:
    """Rehearsal outweighs a label that goes against what the model says everywhere else."""
    for name, percent in headlines(on_training).items():
        task = name.rpartition("_")[0]
        if percent < _LEARNED and task in plan.kept:
            say(
                f"On the training sentences, {name} is only {percent:.0f}. If their conventions "
                f"differ from the model's, give --follow {task}"
            )


def _check(name: str, folder: Path) -> None:
    if is_exported(name):
        raise InputError(f"{name}: an exported model cannot be trained; name its archive")
    refuse_overwrite(folder / ARCHIVE, archive_path(name))
    if (folder / META_NAME).exists():
        raise InputError(f"{folder} holds a training run; name another folder")


def _config(
    archive: Archive, train: PathLike, dev: Optional[PathLike], trainer: Dict[str, Any]
) -> Params:
    config = archive.config.duplicate()
    remove_keys_from_params(config["model"])
    for key in ("validation_dataset_reader", "test_data_path", "distributed"):
        config.pop(key, None)
    config.params.update(
        dataset_reader=reader_settings(archive),
        train_data_path=os.fspath(train),
        validation_data_path=dev and os.fspath(dev),
        trainer=trainer,
    )
    return config


def _save(model: Model, config: Params, source: Path, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:  # so that it can be renamed
        run, extras = Path(scratch), config.get("include_in_archive", None)
        for path in (path for pattern in extras or () for path in source.glob(pattern)):
            (copy := run / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copytree(path, copy) if path.is_dir() else shutil.copy(path, copy)
        config.to_file(str(run / CONFIG_NAME))
        Meta.new().to_file(run / META_NAME)
        model.vocab.save_to_files(str(run / "vocabulary"))
        torch.save(model.cpu().state_dict(), run / "best.th")
        os.replace(archive_model(run, include_in_archive=extras), target)


@contextmanager
def _no_label_warnings() -> Iterator[None]:
    """That the old model lacks some of the new labels is no news here."""
    fields = logging.getLogger("sshm_allennlp.data.fields")
    before, fields.disabled = fields.disabled, True
    try:
        yield
    finally:
        fields.disabled = before
