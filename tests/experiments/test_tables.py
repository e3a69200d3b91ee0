"""The shipped tables, and the configs behind their rows."""

import json
import re

import pytest

from sshm.errors import InputError
from sshm_allennlp.experiments import load_table, table_names
from sshm_allennlp.resources import shipped_path

FOLDER = shipped_path("training_configs")
SHORTCUTS = {"word", "pos", "pre", "dep"}


@pytest.fixture(scope="module")
def rows(config):
    """`rows("table2")`: each row with its model's settings."""

    def settings(row):
        return config(row.config.relative_to(FOLDER).with_suffix(""))["model"].as_dict(quiet=True)

    return lambda name: [(row, settings(row)) for row in load_table(name).rows]


def shortcuts(model):
    last = model["encoder"]["stages"][-1]
    return {*last["label_shortcuts"], *(["word"] if last["word_shortcut"] else [])}


def test_every_ablation_is_a_row_of_some_table():
    in_tables = {row.config for name in table_names() for row in load_table(name).rows}
    assert in_tables == {*FOLDER.glob("ablations/*.jsonnet"), FOLDER / "ctb7.jsonnet"}


def test_table2_varies_the_dataflow_alone(rows):
    _, (_, non_shared), *others = rows("table2")
    for row, model in others:
        assert model["encoder"].pop("dataflow") == re.sub("-", "_", row.label.split()[0].lower())
        assert model["encoder"]["shared_heads"] == 2 and shortcuts(model) == SHORTCUTS
        model["encoder"].update(shared_heads=0, dataflow="full_combined")
        assert model == non_shared


def test_table3_has_the_shortcuts_that_its_labels_name(rows):
    for row, model in rows("table3")[1:]:
        name, _, setting = row.label.partition(", ")
        removed = SHORTCUTS if setting == "w/o all" else set(setting.split()) & SHORTCUTS
        assert shortcuts(model) == SHORTCUTS - removed
        assert model["encoder"]["shared_heads"] == (0 if name == "Non-shared" else 2)
        assert model["encoder"]["dataflow"] == ("crossed" if name == "Crossed" else "full_combined")


@pytest.mark.parametrize(
    "table, tasks, reads", [("table4", 4, {"word"}), ("table5", 2, {"word", "pos"})]
)
def test_the_ratio_tables_have_the_ratios_that_their_labels_name(rows, table, tasks, reads):
    for row, model in rows(table):
        if row.shared_heads is not None:
            assert row.label == f"{model['encoder']['shared_heads']}/8" == f"{row.shared_heads}/8"
            assert (len(model["tasks"]), shortcuts(model)) == (tasks, reads)


def test_the_narrow_rows_are_the_papers_model_and_differ_in_sharing_alone(rows):
    arms = [model for _, model in rows("narrow_sharing")]
    papers = {row.shared_heads: model["encoder"] for row, model in rows("table4")}
    sharing = [(m["encoder"]["shared_heads"], m["encoder"].pop("shared_copies")) for m in arms]
    assert sharing == [(0, False), (1, False), (1, True), (8, False)]
    narrowed = {"head_dim": 8, "feedforward_dims": [256, 256], "per_sentence_dropout": True}
    for model in arms:
        encoder = model.pop("encoder")
        assert encoder == papers[encoder["shared_heads"]] | narrowed
        assert model == arms[0] and model["tasks"][3]["head"]["type"] == "sshm_srl"


def test_the_papers_macro_is_the_mean_of_its_las_and_srl():
    """A figure copied wrongly, or into the wrong column, would break this."""
    for name in ("table2", "table3", "table4"):
        for row in load_table(name).rows:
            for scores in row.paper_scores.values():
                mean = (scores["dep_las"] + scores["srl_f1"]) / 2
                assert scores["macro"] == pytest.approx(mean, abs=0.011)


@pytest.mark.parametrize("name, sees_gold", [("lisa", True), ("non_shared", False)])
def test_only_lisa_gives_srl_the_gold_tree_and_only_in_training(
    config, build, tensors, name, sees_gold
):
    no_dropout = {"model.encoder.dropout": 0, "model.encoder.shortcut_dropout": 0}
    no_dropout |= {f"model.tasks.{index}.head.dropout": 0 for index in range(4)}
    model, _, instances = build(config(f"ablations/{name}", no_dropout, small=True))
    batch = tensors(model, instances[:4])
    flat = {**batch, "dep_heads": batch["dep_heads"].clamp(max=1)}
    states = []
    model.heads["srl"].register_forward_pre_hook(lambda _, inputs: states.append(inputs[0]))
    for training in (True, False):
        model.train(training)
        model(**batch), model(**flat)
        assert states[-1].equal(states[-2]) != (sees_gold and training)


@pytest.mark.parametrize(
    "content, message",
    [
        ("{", "is not JSON"),
        ("[]", "expected 'metrics'"),
        ({"metrics": ["macro"], "rows": []}, "expected 'rows'"),
        ({"metrics": ["macro"], "rows": [{}]}, "rows.0: expected 'config'"),
        ({"metrics": ["macro"], "rows": [{"config": "no"}]}, "rows.0: the config .* does not"),
        ({"metrics": ["macro"], "rows": [{"config": "own.json"}] * 2}, "rows.1: an earlier"),
        (
            {"metrics": ["macro"], "rows": [{"config": "own.json", "paper": {"dev": [1, 2]}}]},
            "rows.0.paper.dev: expected a number for each",
        ),
    ],
)
def test_a_users_wrong_table_is_explained(tmp_path, content, message):
    path = tmp_path / "own.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(InputError, match=f"own.json: {message}"):
        load_table(str(path))
