"""Whole runs of `allennlp train`."""

import json
import signal
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.models.archival import load_archive

from sshm.formats import read_corpus

ROOT = Path(__file__).parents[2]

# Runs `allennlp train`, and kills it without warning at the fifth batch of its second epoch.
TRAIN_UNTIL_KILLED = """
import itertools, os, signal
from allennlp.commands import main
from sshm_allennlp import SemiSharedHierarchicalModel as Model

forward, batches = Model.forward, itertools.count(1)

def doomed(self, **batch):
    if self.training and next(batches) == 15:
        os.kill(os.getpid(), signal.SIGKILL)
    return forward(self, **batch)

Model.forward = doomed
main()
"""


def test_transitions_start_from_the_training_corpus(config, small_corpus, tmp_path):
    still = {"trainer.num_epochs": 1, "trainer.learning_rate_scheduler.factor": 0}
    head = train_model(config("conll2009", still, small=True), tmp_path).heads["srl"]
    bigrams = Counter()
    for sentence in read_corpus(small_corpus):
        for frame in sentence.frames:
            roles = [dict(frame.roles).get(n + 1, "_") for n in range(len(sentence.words))]
            bigrams.update(pairwise(roles))
    counts = torch.tensor([[bigrams[a, b] for b in head.labels] for a in head.labels])
    torch.testing.assert_close(head.crf.transitions.data, counts / counts.sum(1, True).clamp(min=1))
    assert head.crf.transitions.requires_grad


@pytest.mark.parametrize("name", ["conll2009", "demo"])
def test_training_killed_mid_epoch_continues(name, config, small_corpus, tmp_path):
    overrides = {
        "train_data_path": str(small_corpus),
        "validation_data_path": str(small_corpus),
        "data_loader": {"batch_size": 4},  # ten batches an epoch
        "trainer.num_epochs": 3,
        "trainer.checkpointer.save_every_num_batches": 2,
    }
    params = config(name, overrides, small=name == "conll2009")
    file, run = tmp_path / "config.json", tmp_path / "run"
    params.to_file(str(file))
    command = ["train", str(file), "-s", str(run), "--include-package", "sshm_allennlp"]
    killed = subprocess.run(
        [sys.executable, "-c", TRAIN_UNTIL_KILLED, *command],
        capture_output=True,
        timeout=600,
    )
    assert killed.returncode == -signal.SIGKILL, killed.stderr.decode()[-2000:]
    (state,) = run.glob("training_state_*")
    assert state.name.startswith("training_state_e1_b") and state.stem[-2:] != "b0"
    first_epoch = (run / "metrics_epoch_0.json").read_text()

    train_model(params, run, recover=True)
    assert (run / "metrics_epoch_0.json").read_text() == first_epoch
    assert json.loads((run / "metrics.json").read_text())["epoch"] == 2
    (state,) = run.glob("training_state_*")
    assert torch.load(state)["optimizer"]["state"][0]["step"] == 30  # none lost, none repeated
    role_head = load_archive(run / "model.tar.gz").model.heads["srl"]
    assert name == "demo" or role_head.transitions_counted  # the demo has no CRF


def test_ctb7_trains_on_bracketed_trees(config, tmp_path):
    folder = f"{ROOT / 'fixtures/ctb'}#all"
    overrides = {"train_data_path": folder, "validation_data_path": folder, "trainer.num_epochs": 1}
    assert train_model(config("ctb7", overrides, small=True), tmp_path).task_names == ["pos", "dep"]
    assert "best_validation_dep_las" in json.loads((tmp_path / "metrics.json").read_text())


def test_corpora_with_different_layers_train_together(config, small_corpus, tmp_path):
    treebank = ROOT / "fixtures/formats/sample.conllx"
    overrides = {"train_data_path": [str(treebank), str(small_corpus)], "trainer.num_epochs": 1}
    model = train_model(config("demo", overrides), tmp_path)
    assert model.task_names == ["pos", "dep", "pre", "srl", "sense"]
    words = model.vocab.get_token_to_index_vocabulary("corpus_words")
    assert {
        w for path in (treebank, small_corpus) for s in read_corpus(path) for w in s.words
    } < set(words)
