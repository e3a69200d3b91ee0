"""`sshm experiments` from end to end, on models of a few thousand weights."""

import json
import shutil
import statistics
from itertools import islice

import pytest
import torch
from allennlp.common.params import parse_overrides
from allennlp.training import GradientDescentTrainer

from sshm.cli import main
from sshm.formats import read_corpus, write_corpus
from sshm_allennlp import load
from sshm_allennlp.experiments import Corpora
from sshm_allennlp.resources import shipped_path

TINY = {
    "model.encoder.head_dim": 2,
    "model.encoder.feedforward_dims": [8],
    "model.encoder.shared_layers": 1,
    "model.tasks.1.head.arc_dim": 8,
    "model.tasks.1.head.relation_dim": 4,
    "model.precision": "float32",
    "data_loader.batch_sampler.batch_size": 10,
    "trainer.learning_rate_scheduler.warmup_steps": 10,
    "trainer.num_epochs": 3,
}


@pytest.fixture(scope="module")
def test_corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("test") / "test.conll09"
    write_corpus(
        islice(read_corpus(shipped_path("fixtures/demo/dev.conll09")), 20), path, "conll09"
    )
    return path


@pytest.fixture(scope="module")
def experiment(small_corpus, test_corpus):
    def experiment(folder, *options, table="table5", overrides=TINY):
        data = ["--train", small_corpus, "--dev", small_corpus, "--test", test_corpus]
        defaults = ["--rows", "pos_dep_shared_8", "--seeds", "1", "-o", json.dumps(overrides)]
        return main(["experiments", *map(str, [table, folder, *data, *defaults, *options])])

    return experiment


@pytest.fixture(scope="module")
def finished(experiment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    rows = ["--rows", "pos_dep_shared_2", "pos_dep_shared_8"]
    assert experiment(folder, *rows, "--seeds", "1", "2") == 0
    return folder


@pytest.fixture
def epochs_trained(monkeypatch):
    """The epochs that get validated from now on. Setting `stop_at` interrupts that one."""

    class Epochs(list):
        stop_at = None

    epochs, validate = Epochs(), GradientDescentTrainer._validation_loss

    def watched(trainer, epoch):
        if epoch == epochs.stop_at:
            epochs.stop_at = None
            raise KeyboardInterrupt
        epochs.append(epoch)
        return validate(trainer, epoch)

    monkeypatch.setattr(GradientDescentTrainer, "_validation_loss", watched)
    return epochs


def pos_accuracy(model, sentences):
    tags = [zip(model.analyse_tokens(list(s.words)).pos, s.tags["pos"]) for s in sentences]
    return statistics.mean(ours == gold for pairs in tags for ours, gold in pairs)


def test_the_report_holds_what_the_archives_score(finished, test_corpus):
    report = json.loads((finished / "table5.results.json").read_text())
    sentences = list(read_corpus(test_corpus))
    for row in report["rows"]:
        best_dev, test_pos = [], []
        for seed in (1, 2):
            run = finished / "runs" / row["name"] / f"seed{seed}"
            epochs = [json.loads(file.read_text()) for file in run.glob("metrics_epoch_*.json")]
            best_dev.append(100 * max(epoch["validation_dep_las"] for epoch in epochs))
            test_pos.append(100 * pos_accuracy(load(run / "model.tar.gz"), sentences))
        assert row["dev"]["dep_las"]["values"] == pytest.approx(best_dev)
        assert row["test"]["pos_accuracy"]["values"] == pytest.approx(test_pos)
        assert best_dev[0] != best_dev[1]
        cell = f"{statistics.mean(test_pos):.2f} ± {statistics.stdev(test_pos):.2f}"
        assert cell in (finished / "table5.md").read_text("utf-8")
        weights = torch.load(run / "best.th")
        sizes = [w.numel() for name, w in weights.items() if name.startswith(("encoder", "heads"))]
        assert row["parameters"] == sum(sizes)
        shared = [w.numel() for name, w in weights.items() if name.startswith("encoder.shared.")]
        assert row["reused"] == sum(shared) > 0
    pytest.importorskip("matplotlib")
    assert (finished / "figure6.svg").exists()


def test_another_table_or_test_corpus_trains_nothing_again(
    experiment, finished, small_corpus, tmp_path, epochs_trained, capsys
):
    folder = shutil.copytree(finished, tmp_path / "copy")
    (folder / "runs/pos_dep_shared_8/seed1/model.tar.gz").write_bytes(b"cut short")
    assert experiment(folder, "--test", small_corpus, table="table7") == 0
    assert epochs_trained == []
    assert capsys.readouterr().out == (folder / "table7.md").read_text("utf-8")
    (row,) = json.loads((folder / "table7.results.json").read_text())["rows"]
    assert row["test"]["dep_las"]["values"] == row["dev"]["dep_las"]["values"]


@pytest.fixture
def elsewhere(finished, small_corpus, tmp_path):
    """What a new machine has: the figures but no runs, and the corpus under another name."""
    shutil.copytree(finished / "results", tmp_path / "results")
    corpus = shutil.copy(small_corpus, tmp_path / "moved.conll09")
    return tmp_path, "--train", corpus, "--dev", corpus


def test_the_figures_alone_spare_a_run(experiment, finished, elsewhere, epochs_trained, tmp_path):
    rows = ["--rows", "pos_dep_shared_2", "pos_dep_shared_8"]
    assert experiment(*elsewhere, *rows, "--seeds", "1", "2", "3", "--report-only") == 0
    assert (tmp_path / "table5.md").read_bytes() == (finished / "table5.md").read_bytes()
    assert epochs_trained == []
    assert experiment(*elsewhere, "--seeds", "1", "2", "3") == 0
    assert [run.name for run in tmp_path.glob("runs/*/*")] == ["seed3"]


def test_figures_from_other_settings_or_data_are_refused(
    experiment, elsewhere, test_corpus, capsys
):
    assert experiment(*elsewhere, overrides={**TINY, "trainer.num_epochs": 4}) == 1
    assert (
        "pos_dep_shared_8.seed1.json is from a run with other settings" in capsys.readouterr().err
    )
    shutil.copy(test_corpus, elsewhere[-1])
    assert experiment(*elsewhere) == 1
    assert "with other training data" in capsys.readouterr().err


@pytest.mark.parametrize("stop_at", [0, 2])
def test_an_interrupted_run_continues(experiment, tmp_path, epochs_trained, stop_at):
    epochs_trained.stop_at = stop_at
    assert experiment(tmp_path) == 130
    assert not list(tmp_path.glob("table5*"))
    (tmp_path / "runs/pos_dep_shared_8/seed1/model_state_e3_b0.th").write_bytes(b"PK cut short")
    assert experiment(tmp_path) == 0
    assert epochs_trained == [0, 1, 2]


def test_a_seed_gives_the_same_scores_in_any_company(experiment, finished, tmp_path):
    assert experiment(tmp_path, "--seeds", "2") == 0
    files = [folder / "results/pos_dep_shared_8.seed2.json" for folder in (tmp_path, finished)]
    assert files[0].read_text() == files[1].read_text()


def test_one_ctb_folder_serves_as_all_three_corpora(experiment, tmp_path):
    folder = shipped_path("fixtures/ctb")
    data = ["--train", folder, "--dev", folder, "--test", folder, "--rows", "ctb7"]
    one_epoch = {**TINY, "trainer.num_epochs": 1}
    assert experiment(tmp_path, *data, table="table8", overrides=one_epoch) == 0
    run = tmp_path / "runs/ctb7/seed1"
    model = load(run / "model.tar.gz")
    scores = json.loads((tmp_path / "results/ctb7.seed1.json").read_text())
    for split in ("dev", "test"):
        expected = pos_accuracy(model, read_corpus(folder, split=split))
        assert scores["scores"][split]["pos_accuracy"] == pytest.approx(expected)


def test_the_small_overrides_fit_every_four_task_row(config, build):
    overrides = shipped_path("training_configs/ablations/small.overrides").read_text()
    for name in ("lisa", "crossed", "all_shared"):
        model, _, _ = build(config(f"ablations/{name}", parse_overrides(overrides)))
        assert model.encoder.get_output_dim() == 64


@pytest.mark.parametrize(
    "options, message",
    [
        (["-o", json.dumps({**TINY, "trainer.num_epochs": 4})], "trainer.num_epochs = 3, not 4"),
        (["-o", '{"model.tasks.3.weight": 2}'], "unused keys: ['model.tasks.3.weight']"),
        (["-o", "{"], "pos_dep_shared_8.jsonnet: "),
        (["--rows", "lisa"], "table5 has no row 'lisa'; it has pos_dep_shared_1, "),
        (["--seeds", "1", "1"], "seeds: expected different numbers"),
        (["--test", "absent.conll09"], "absent.conll09: no such file"),
        (["--include-package", "absent_package"], "No module named 'absent_package'"),
    ],
)
def test_a_mistake_is_explained_before_any_training(
    experiment, finished, epochs_trained, capsys, options, message
):
    assert experiment(finished, *options) == 1
    assert message in capsys.readouterr().err
    assert epochs_trained == []


def test_a_url_is_left_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr("sshm_allennlp.experiments.runs.read_corpus", lambda path: [])
    monkeypatch.chdir(tmp_path)
    url = "http://127.0.0.1/dev.conllu"
    assert Corpora("a.conllu", url, url).checked() == (str(tmp_path / "a.conllu"), url, url)


def test_an_unknown_table_lists_the_known_ones(experiment, tmp_path, capsys):
    assert experiment(tmp_path, table="table6") == 1
    assert "sharing, table2, table3, table4, table5, table7, table8" in capsys.readouterr().err
