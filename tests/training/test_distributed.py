"""One launch of two CPU workers, on a corpus that gives them as little in common as it can."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
import torch
from allennlp.models.archival import load_archive

from sshm.formats import read_corpus, write_corpus
from sshm_allennlp.resources import shipped_path

TIMEOUT = 600  # seconds; reached only if the workers wait for each other for ever
MOST_EPOCHS = 200


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Files, and their sentences. Workers take turns, so the second gets only the odd ones."""
    sentences = list(read_corpus(shipped_path("fixtures/demo/train.conll09")))
    long = [s for s in sentences if len(s.words) > 8 and s.frames][:7]
    short = [s for s in sentences if 2 < len(s.words) < 7 and s.frames == []][:6]
    # The second worker has fewer and shorter sentences and never a predicate. Its last two have
    # tags alone, and the first worker's last has no roles.
    whole = [sentence for pair in zip(long[:4], short[:4]) for sentence in pair] + [long[4]]
    tags_only = [replace(s, heads=None, relations=None, frames=None) for s in short[4:]]
    parts = [whole, tags_only[:1], long[5:6], tags_only[1:], [replace(long[6], frames=None)]]

    folder = tmp_path_factory.mktemp("shards")
    files = [str(folder / f"{number}.conllu") for number in range(len(parts))]
    for part, file in zip(parts, files):
        write_corpus(part, file, "conllu")
    return files, [sentence for part in parts for sentence in part]


@pytest.fixture(scope="module")
def run(corpus, config, tmp_path_factory):
    folder = tmp_path_factory.mktemp("distributed")
    overrides = {
        "distributed": {"cuda_devices": [-1, -1]},
        "train_data_path": corpus[0],
        "validation_data_path": corpus[0],
        "dataset_reader.given_predicates": True,  # so that even an untrained model finds roles
        "model.encoder.shared_heads": 4,
        "model.encoder.stages.3.attend_to": "dep",
        "model.encoder.stages.3.shared_layers": 1,
        "model.tasks.3.head": {"type": "sshm_srl", "role_dim": 48, "arc_features": True},
        "data_loader.batch_sampler.max_tokens": 12,
        "trainer.learning_rate_scheduler.warmup_steps": 2,
        "trainer.num_epochs": MOST_EPOCHS,
        "trainer.patience": 1,
    }
    params = config("demo", overrides)
    params["trainer"].params["callbacks"].append({"type": "worker_spy"})
    params.to_file(folder / "config.json")

    command = [sys.executable, "-m", "allennlp", "train", "config.json", "-s", "run"]
    command += ["--include-package", "sshm_allennlp", "--include-package", "worker_spy"]
    paths = os.pathsep.join([str(Path(__file__).parent), *filter(None, [os.getenv("PYTHONPATH")])])
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, "PYTHONPATH": paths, "OMP_NUM_THREADS": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,  # so that a timeout can end the workers too
    ) as process:
        try:
            _, errors = process.communicate(timeout=TIMEOUT)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 0, errors.decode(errors="replace")[-3000:]
    return folder / "run"


@pytest.fixture(scope="module")
def workers(run):
    return [torch.load(run / f"spy{rank}.pt") for rank in (0, 1)]


@pytest.fixture(scope="module")
def roles(run):
    return load_archive(run / "model.tar.gz").model.heads["srl"].labels


def test_each_sentence_is_read_once(workers, corpus):
    first, second = (worker["read"] for worker in workers)
    assert sorted(first + second) == sorted(sentence.words for sentence in corpus[1])
    assert (len(first), len(second)) == (7, 6)


def test_the_shards_are_as_awkward_as_intended(workers):
    first, second = workers
    assert first["batches_in_shard"] > second["batches_in_shard"]
    assert not any((batch["srl_predicates"] == 1).any() for batch in second["training"])
    assert any((batch["srl_predicates"] == 1).any() for batch in first["training"])
    assert any((batch["dep_heads"][:, 0] < 0).any() for batch in second["training"])
    losses = torch.tensor([batch["loss"] for worker in workers for batch in worker["training"]])
    assert losses.isfinite().all()


def test_both_workers_stop_early_at_the_same_epoch(workers, run):
    metrics = json.loads((run / "metrics.json").read_text())
    assert metrics["best_epoch"] + 1 == metrics["epoch"] < MOST_EPOCHS - 1
    assert [worker["metrics"]["epoch"] for worker in workers] == [metrics["epoch"]] * 2


def test_the_workers_keep_the_same_rate_and_weights(workers):
    first, second = workers
    assert [step["rate"] for step in first["training"]] == [s["rate"] for s in second["training"]]
    for name, weight in first["last_weights"].items():
        assert torch.equal(weight, second["last_weights"][name]), name
    before, after = first["first_weights"], first["last_weights"]
    assert not any(
        torch.equal(before[name], after[name]) for name in before if "stages.srl" in name
    )


@pytest.mark.parametrize("phase", ["training", "validation"])
@pytest.mark.parametrize(
    "metric, predicted, gold",
    [("pos_accuracy", "pos_label_ids", "pos_labels"), ("dep_uas", "dep_head_ids", "dep_heads")],
)
def test_metrics_are_summed_over_workers(workers, phase, metric, predicted, gold):
    last = workers[0]["metrics"]["epoch"]
    batches = [batch for worker in workers for batch in worker[phase] if batch["epoch"] == last]
    correct = sum(int((batch[predicted] == batch[gold]).sum()) for batch in batches)
    words = sum(int((batch[gold] >= 0).sum()) for batch in batches)
    assert [worker["metrics"][f"{phase}_{metric}"] for worker in workers] == [correct / words] * 2


def test_a_worker_without_predicates_reports_the_others_roles(workers, roles):
    last = workers[0]["metrics"]["epoch"]
    predicates, found, gold = 0, set(), set()
    for number, batch in enumerate(b for b in workers[0]["validation"] if b["epoch"] == last):
        for row, (frames, labels) in enumerate(zip(batch["frames"], batch["srl_labels"].tolist())):
            if batch["srl_predicates"][row, 0] >= 0:  # the sentence is annotated
                predicates += len(frames)
                arguments = [(f["predicate"], a) for f in frames for a in f["arguments"]]
                found |= {(number, row, p, a["head"], a["role"]) for p, a in arguments}
                gold |= {(number, row, p + 1, w + 1, roles[r]) for p, w, r in labels if p >= 0}
    f1 = 2 * (predicates + len(found & gold)) / (2 * predicates + len(found) + len(gold))
    assert [worker["metrics"]["validation_srl_f1"] for worker in workers] == [f1] * 2 and f1 > 0


def test_both_crfs_start_from_the_whole_corpus(workers, corpus, roles):
    counts = torch.zeros(len(roles), len(roles))
    for sentence in corpus[1]:
        for frame in sentence.frames or ():
            row = [dict(frame.roles).get(n, "_") for n in range(1, len(sentence.words) + 1)]
            for before, after in pairwise(row):
                counts[roles.index(before), roles.index(after)] += 1
    expected = counts / counts.sum(1, keepdim=True).clamp(min=1)
    for worker in workers:
        assert torch.allclose(worker["first_weights"]["heads.srl.crf.transitions"], expected)
