"""`sshm train`, and recovery under it and under `allennlp train`."""

import json
import logging
import shutil
import struct

import pytest
import torch
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.training import GradientDescentTrainer
from tensorboardX.proto.event_pb2 import Event

import sshm
from sshm.cli import main
from sshm.formats import read_corpus

TINY = {
    "model.encoder.head_dim": 2,
    "model.encoder.feedforward_dims": [8],
    "trainer.num_epochs": 3,
    "trainer.learning_rate_scheduler.warmup_steps": 2,
    "trainer.checkpointer.keep_most_recent_by_count": 2,
    "trainer.validation_metric": "-loss",  # so that every epoch is the best so far
}


@pytest.fixture(scope="module")
def file(config, small_corpus, tmp_path_factory):
    paths = dict.fromkeys(["train_data_path", "validation_data_path"], str(small_corpus))
    path = tmp_path_factory.mktemp("config") / "tiny.json"
    config("demo", {**TINY, **paths}).to_file(str(path))
    return path


@pytest.fixture(scope="module")
def original(file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    train_model(Params.from_file(file), folder)
    return folder


@pytest.fixture
def run(original, tmp_path):
    """A finished run of `allennlp train`."""
    return shutil.copytree(original, tmp_path / "run")


def train(file, folder, *options):
    return main(["train", str(file), str(folder), *options])


def cut(path, share=0.5):
    content = path.read_bytes()
    path.write_bytes(content[: int(len(content) * share)])


def same_weights(first, second):
    first, second = torch.load(first), torch.load(second)
    return first.keys() == second.keys() and all(torch.equal(first[k], second[k]) for k in first)


def test_the_console_has_a_line_an_epoch_and_the_log_has_the_rest(file, tmp_path, capfd):
    handlers = logging.getLogger().handlers[:]
    assert train(file, tmp_path, "-o", '{"model.encoder.stages.0.num_layers": 1}') == 0
    out, err = capfd.readouterr()
    start, warning, heading, *lines, end = err.splitlines()
    layers, epochs = lines[:-3], lines[-3:]
    assert heading == "What each layer learns from:"
    assert layers and all(line.startswith("  ") and " sentences, " in line for line in layers)
    assert out == "" and "on the CPU" in start and end == f"Wrote {tmp_path / 'model.tar.gz'}"
    for number, line in enumerate(epochs):
        metrics = json.loads((tmp_path / f"metrics_epoch_{number}.json").read_text())
        assert line.startswith(f"epoch {number + 1}/3")
        assert f"dep_las {100 * metrics['validation_dep_las']:.1f}" in line
    log = (tmp_path / "out.log").read_text()
    assert "model.encoder.head_dim = 2" in log
    assert "num_layers does nothing" in warning and "num_layers does nothing" in log
    assert logging.getLogger().handlers == handlers


@pytest.mark.parametrize("variable, expected", [(None, 1), ("2", 2)])
def test_it_takes_one_thread_and_no_gpu_unless_asked(
    file, tmp_path, monkeypatch, request, variable, expected
):
    seen = set()

    def watched(trainer, number):
        seen.add((torch.get_num_threads(), trainer.cuda_device.type))
        raise KeyboardInterrupt

    monkeypatch.setattr(GradientDescentTrainer, "_train_epoch", watched)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)  # and fails at any use
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setenv("OMP_NUM_THREADS", variable or "")
    threads = torch.get_num_threads()
    request.addfinalizer(lambda: torch.set_num_threads(threads))
    torch.set_num_threads(2)
    assert train(file, tmp_path) == 130
    assert seen == {(expected, "cpu")} and torch.get_num_threads() == 2


def test_a_finished_run_is_left_alone(file, run, capsys):
    before = {path: path.stat().st_mtime_ns for path in run.rglob("*")}
    assert train(file, run) == 0
    assert train(file, run, "-o", '{"model.tasks.1.weight": 3}') == 1
    assert "model.tasks.1.weight = unset, not 3" in capsys.readouterr().err
    assert {path: path.stat().st_mtime_ns for path in run.rglob("*")} == before
    assert train(file, run, "--force", "-o", '{"trainer.num_epochs": 1}') == 0
    assert json.loads((run / "metrics.json").read_text())["epoch"] == 0


def test_another_folder_is_never_emptied(file, tmp_path, capsys):
    (tmp_path / "config.json").write_text("mine")
    assert train(file, tmp_path, "--force") == 1
    assert "neither a training run nor an empty folder" in capsys.readouterr().err
    assert (tmp_path / "config.json").read_text() == "mine"


@pytest.mark.parametrize("share", [0, 0.5])
def test_an_archive_cut_short_is_not_finished(file, run, share):
    cut(run / "model.tar.gz", share)
    assert train(file, run) == 0
    assert sshm.load(run / "model.tar.gz").analyse_tokens(["猫"]).heads


@pytest.mark.parametrize("damage", ["model_state", "training_state", "no training_state", "all"])
def test_recovery_uses_the_last_whole_checkpoint(file, run, damage):
    for epoch in range(3):
        (run / f"metrics_epoch_{epoch}.json").unlink()
    if damage == "no training_state":
        (run / "training_state_e3_b0.th").unlink()
    for path in run.glob("*.th" if damage == "all" else f"{damage}_e3_b0.th"):
        cut(path)
    cut(run / "model.tar.gz", 0)
    train_model(Params.from_file(file), run, recover=True)
    repeated = sorted(path.stem[-1] for path in run.glob("metrics_epoch_*"))
    assert repeated == (["0", "1", "2"] if damage == "all" else ["2"])
    assert torch.load(run / "training_state_e3_b0.th")["epochs_completed"] == 3
    assert sshm.load(run / "model.tar.gz").analyse_tokens(["猫"]).heads


@pytest.mark.parametrize("damage", ["cut", "missing", "stale"])
def test_the_best_weights_are_made_again_from_the_checkpoint(file, run, original, damage):
    (run / "metrics.json").unlink()
    best = run / "best.th"
    cut(best) if damage == "cut" else best.unlink()
    if damage == "stale":
        shutil.copy(run / "model_state_e2_b0.th", best)
    assert train(file, run) == 0
    assert same_weights(best, original / "best.th")
    assert not same_weights(best, run / "model_state_e3_b0.th")  # it is the moving average


def test_a_resumed_run_stops_recording_for_the_confidence_check(file, run):
    (run / "training_state_e3_b0.th").unlink()
    model = train_model(Params.from_file(file), run, recover=True)
    assert not any(module._forward_hooks for module in model.modules())


def test_tensorboard_gets_every_epochs_metrics(file, tmp_path):
    assert train(file, tmp_path, "-o", '{"trainer.callbacks.1": {"type": "tensorboard"}}') == 0
    (events,) = (tmp_path / "log/validation").iterdir()
    content, logged = events.read_bytes(), []
    while content:  # each record is a length, a checksum, an event and a checksum
        (size,) = struct.unpack_from("<Q", content)
        values = Event.FromString(content[12 : 12 + size]).summary.value
        logged += [value.simple_value for value in values if value.tag.endswith("dep_las")]
        content = content[16 + size :]
    epochs = [json.loads((tmp_path / f"metrics_epoch_{n}.json").read_text()) for n in range(3)]
    assert logged == pytest.approx([epoch["validation_dep_las"] for epoch in epochs])


def test_evaluate_takes_a_batch_size_and_writes_predictions(original, small_corpus, tmp_path):
    archive, path = original / "model.tar.gz", tmp_path / "predictions.jsonl"
    metrics = evaluate_from_archive(
        archive, str(small_corpus), predictions_output_file=str(path), batch_size=7
    )
    batches = [json.loads(line) for line in path.read_text().splitlines()]
    sentences = list(read_corpus(small_corpus))
    assert [len(batch["words"]) for batch in batches] == [7] * 5 + [5]
    assert [w for b in batches for w in b["words"]] == [s.words for s in sentences]
    ours = [tag for batch in batches for tags in batch["pos_labels"] for tag in tags]
    gold = [tag for sentence in sentences for tag in sentence.tags["pos"]]
    assert metrics["pos_accuracy"] == sum(map(str.__eq__, ours, gold)) / len(gold)


@pytest.mark.parametrize(
    "overrides, message",
    [
        ({"model.macro": ["dep_lass"]}, "macro: 'dep_lass' is not one of dep_uas, dep_las"),
        ({"model.nothing.at_all": 1}, "unused keys"),
        ({"train_data_path": "absent.conllu"}, "absent.conllu: no such file"),
    ],
)
def test_a_mistake_is_named_and_can_be_corrected(file, tmp_path, capsys, overrides, message):
    assert train(file, tmp_path, "-o", json.dumps(overrides)) == 1
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert train(file, tmp_path, "-o", '{"trainer.num_epochs": 1}') == 0


def test_a_trained_model_loads_in_silence_despite_idle_settings(original, caplog):
    idle = {"model.macro": ["dep_lass"], "model.encoder.stages.0.num_layers": 1}
    assert sshm.load(original / "model.tar.gz", overrides=idle).analyse_tokens(["猫"]).heads
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_an_unset_variable_is_named(tmp_path, capsys):
    (tmp_path / "mine.jsonnet").write_text("{ trainer: std.extVar('SSHM_NEVER_SET') }")
    assert train(tmp_path / "mine.jsonnet", tmp_path / "run") == 1
    assert "set the environment variable SSHM_NEVER_SET" in capsys.readouterr().err
