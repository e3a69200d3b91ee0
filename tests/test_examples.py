"""Every config in examples/ trains, learns, and leaves an archive that works."""

import csv
import json
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from sshm.cli import main
from sshm.formats import read_corpus, write_corpus
from sshm_allennlp import SemiSharedHierarchicalEncoder, load
from sshm_allennlp.resources import shipped_path

EXAMPLES = Path(__file__).parent.parent / "examples"
ENTITIES = list(read_corpus(EXAMPLES / "data/entities.conllu", tag_columns={"ner": 11}))
# What calling every word "O" would score.
NO_ENTITIES = sum(s.tags["ner"].count("O") for s in ENTITIES) / sum(len(s.words) for s in ENTITIES)
SHORT_WARM_UP = {"trainer.learning_rate_scheduler.warmup_steps": 2}


@pytest.fixture
def train(tmp_path, monkeypatch):
    """`train(name)`: the example's best validation metrics, and the path of its archive."""
    monkeypatch.setattr("allennlp.common.file_utils.CACHE_DIRECTORY", str(tmp_path / "cache"))

    def train(name, overrides=None, **variables):
        variables = {key: str(value) for key, value in variables.items()}
        params = Params.from_file(EXAMPLES / f"{name}.jsonnet", overrides or "", variables)
        train_model(params, tmp_path / name)
        metrics = json.loads((tmp_path / name / "metrics.json").read_text())
        best = {k.removeprefix("best_validation_"): v for k, v in metrics.items() if "best_" in k}
        return best, tmp_path / name / "model.tar.gz"

    return train


@pytest.mark.parametrize(
    "name, metric, floor",
    [
        ("simple_tagger", "accuracy", NO_ENTITIES),
        ("crf_tagger", "f1-measure-overall", 0.8),
        ("biaffine_parser", "LAS", 0.5),
    ],
)
def test_the_encoder_learns_inside_stock_models(train, name, metric, floor):
    if name != "simple_tagger":
        pytest.importorskip("allennlp_models.tagging")
        pytest.importorskip("allennlp_models.structured_prediction")
    metrics, archive = train(name)
    assert metrics[metric] > floor
    assert isinstance(load_archive(archive).model.encoder, SemiSharedHierarchicalEncoder)


@pytest.mark.parametrize("name", ["lstm", "multitask"])
def test_the_heads_learn_without_the_hierarchy(train, name):
    metrics, archive = train(name)
    assert metrics["pos_accuracy"] > 0.8
    assert min(metrics["dep_uas"], metrics["pre_f1"], metrics["srl_f1"]) > 0.4
    weights = load_archive(archive).model.state_dict()
    assert [int(value) for key, value in weights.items() if "transitions_counted" in key] == [1]


def test_the_stock_multitask_predictor_answers_for_each_head(train):
    _, archive = train("multitask", {"trainer.num_epochs": 1})
    predictor, words = Predictor.from_path(archive), ["猫", "吃", "鱼"]
    for task, key in (("pos", "pos_labels"), ("dep", "dep_heads"), ("pre", "pre_labels")):
        assert len(predictor.predict_json({"task": task, "tokens": words})[key]) == 3
    found = predictor.predict_json({"task": "srl", "tokens": words, "predicates": [2]})
    assert [frame["predicate"] for frame in found["srl_frames"]] == [2]
    with pytest.raises(ValueError, match='needs "tokens"'):
        predictor.predict_json({"task": "pos", "text": "猫吃鱼"})


def test_layers_are_added_to_the_ready_model_and_change_nothing_else(train):
    with tarfile.open(shipped_path("zh")) as archive:
        config = archive.extractfile("config.json").read().decode()
    variables = {"SSHM_ARCHIVE": shipped_path("zh"), "SSHM_CONFIG": config}
    metrics, added = train("add_layer", {"trainer.num_epochs": 3}, **variables)
    assert metrics["bio_accuracy"] > NO_ENTITIES and metrics["aspect_accuracy"] > 0.8
    text = "李华昨天在北京的一家书店买了两本词典。"
    old, new = (load(path)(text)[0] for path in (shipped_path("zh"), added))
    assert len(new.tags.pop("bio")) == len(new.probs.pop("bio")) == len(new.words)
    assert new.frames and all(f.tags.pop("aspect") and f.probs.pop("aspect") for f in new.frames)
    assert new == old


def test_a_fifth_task_needs_only_config(train):
    metrics, archive = train("fifth_task", {"trainer.num_epochs": 14, **SHORT_WARM_UP})
    assert metrics["ner_accuracy"] > NO_ENTITIES
    assert {"pos_accuracy", "dep_las", "pre_f1", "srl_f1"} <= set(metrics)
    assert len(predict(archive, ENTITIES[0].words)["ner"]) == len(ENTITIES[0].words)


def test_a_word_tagger_and_a_frame_tagger_reach_every_output_by_config_alone(train, tmp_path):
    metrics, archive = train("own_layers", {"trainer.num_epochs": 25, **SHORT_WARM_UP})
    assert metrics["bio_accuracy"] > NO_ENTITIES and metrics["aspect_accuracy"] > 0.9
    exported, source = tmp_path / "model.sshm", tmp_path / "in.txt"
    assert main(["export", str(archive), str(exported), "--precision", "float32"]) == 0
    source.write_text(text := "李华喝了水和牛奶。小红想买书。", "utf-8")

    def written(model, name):
        assert main(["annotate", str(model), str(source), str(tmp_path / name)]) == 0
        return tmp_path / name

    aspects = ["perfective", "plain", "plain"]
    for model in (archive, exported):
        for name in ("out.jsonl", "out.conllu"):
            sentences = list(read_corpus(written(model, name)))
            assert [each.tags["bio"][:2] for each in sentences] == [["B-PER", "O"]] * 2
            assert [f.tags["aspect"] for each in sentences for f in each.frames] == aspects
        rows = csv.DictReader(written(model, "out.csv").read_text("utf-8-sig").splitlines())
        assert [(row["aspect"], row["bio"]) for row in rows] == [(each, "O") for each in aspects]
        page = written(model, "out.html").read_text("utf-8")
        assert (page.count(">B-PER<"), page.count(">perfective"), page.count(">plain")) == (2, 1, 2)
        nlp = spacy.blank("zh")
        nlp.add_pipe("sshm", config={"archive": str(model)})
        doc = nlp(text)
        assert doc[0]._.tags == {"bio": "B-PER"}
        assert [frame.tags["aspect"] for frame in doc._.frames] == aspects


def test_a_head_from_another_package_is_trained_measured_and_predicted(train, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    import_module_and_submodules("entity_head")
    metrics, archive = train("own_head", {"trainer.num_epochs": 8, **SHORT_WARM_UP})
    assert metrics["macro"] == pytest.approx(
        (metrics["dep_las"] + metrics["srl_f1"] + metrics["ner_f1"]) / 3
    )

    # Every entity here is one word long, so its F1 can be counted from the predicted tags.
    model = load(archive)
    pairs = [pair for s in ENTITIES for pair in zip(predict(model, s.words)["ner"], s.tags["ner"])]
    correct = sum(ours == gold != "O" for ours, gold in pairs)
    entities = sum(tag != "O" for pair in pairs for tag in pair)
    assert correct and metrics["ner_f1"] == pytest.approx(2 * correct / entities)


def test_fine_tuning_keeps_what_was_learnt_and_adds_words_and_labels(train, tiny_archive, tmp_path):
    corpus, start = tmp_path / "new.conll09", shutil.copy(tiny_archive, tmp_path / "start.tar.gz")
    write_corpus(map(with_a_new_word_and_tag, ENTITIES), corpus, "conll09")
    paths = {"SSHM_ARCHIVE": start, "SSHM_TRAIN": corpus, "SSHM_DEV": corpus}
    overrides = {"trainer.num_epochs": 6, "trainer.optimizer.lr": 0.005, **SHORT_WARM_UP}
    _, archive = train("fine_tune", overrides, **paths)

    start.unlink()
    words = with_a_new_word_and_tag(ENTITIES[0]).words
    assert predict(archive, words)["pos"][-1] == "EMO"
    old, new = (load_archive(path).model for path in (tiny_archive, archive))
    assert new.vocab.get_token_index("haha", "tokens") >= old.vocab.get_vocab_size("tokens")
    assert similarity(old.encoder.state_dict(), new.encoder.state_dict()) > 0.9


def test_a_trained_encoder_goes_into_a_stock_tagger(train, tiny_archive):
    frozen = {"trainer.no_grad": ["^encoder"], "trainer.num_epochs": 3}
    metrics, archive = train("reuse_encoder", frozen, SSHM_ARCHIVE=tiny_archive)
    assert metrics["accuracy"] > NO_ENTITIES
    old, new = (load_archive(path).model.encoder.state_dict() for path in (tiny_archive, archive))
    assert new and all(torch.equal(weight, old[name]) for name, weight in new.items())


def predict(model, words):
    model = load(model) if isinstance(model, Path) else model
    return model.analyse_tokens(list(words)).to_json()


def with_a_new_word_and_tag(sentence):
    return replace(
        sentence,
        words=(*sentence.words[:-1], "haha"),
        tags={"pos": (*sentence.tags["pos"][:-1], "EMO")},
    )


def similarity(old, new):
    """The cosine between two models' matrices of the same shape. Fresh ones would give about 0."""
    names = [name for name in old if old[name].dim() == 2 and old[name].shape == new[name].shape]
    vectors = [torch.cat([weights[name].flatten() for name in names]) for weights in (old, new)]
    return float(torch.cosine_similarity(*vectors, dim=0))
