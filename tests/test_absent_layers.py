"""Every shipped config, on a corpus that lacks one layer: trained, saved, loaded and run."""

import json
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params
from transformers import BertConfig, BertModel, BertTokenizerFast

import sshm
from sshm.formats import read_corpus, write_corpus

ROOT = Path(__file__).parent.parent
SENTENCES = list(
    islice(read_corpus(ROOT / "examples/data/entities.conllu", tag_columns={"ner": 11}), 4)
)
for frame in (frame for sentence in SENTENCES for frame in sentence.frames):
    frame.tags.update(status="happened", factual="yes")
# What a corpus may lack, and the tasks that go with it.
LAYERS = {
    "tags": {"pos", "upos"},
    "xpos": {"pos"},
    "tree": {"dep"},
    "names": {"ner"},
    "frames": {"pre", "srl", "sense", "status", "factual"},
}
KEYS = {"pos": "pos", "upos": "upos", "dep": "heads", "ner": "entities", "pre": "frames"}


def shrunk(file):
    """The config's wiring at a tiny size. Many configs differ in nothing else."""
    names = ("TRAIN", "DEV", "WORK", "WORKERS", "TEACHER", "TEXT")
    variables = {f"SSHM_{name}": "1" for name in names}
    config = Params.from_file(file, ext_vars=variables).as_dict(quiet=True)
    config["trainer"]["num_epochs"] = 1
    config["data_loader"] = {"batch_size": 4}
    config.pop("validation_data_loader", None)
    model, encoder = config["model"], config["model"]["encoder"]
    model.pop("initializer", None)
    if "directory" in config.get("vocabulary", {}):  # the run that it continues is not here
        del config["vocabulary"]
    model["precision"] = "float32"
    encoder.update(head_dim=2, feedforward_dims=[4], shared_layers=1)
    if 0 < encoder["shared_heads"] < 8:
        encoder["shared_heads"] = 2
    for stage in encoder["stages"]:
        stage.update({key: min(stage[key], 1) for key in stage if key.endswith("_layers")})
    for task in model["tasks"]:
        task["head"].update({key: 4 for key in task["head"] if key.endswith("_dim")})
        if task["head"]["type"] in ("sshm_dep", "sshm_srl"):
            sizes = ["arc_dim", "relation_dim"] if task["name"] == "dep" else ["role_dim"]
            task["head"].update(dict.fromkeys(sizes, 4))
    return config


def cases():
    distinct = {}
    for file in sorted((ROOT / "training_configs").rglob("*.jsonnet")):
        config = shrunk(file)
        distinct.setdefault(json.dumps([config["model"], config["dataset_reader"]]), (file, config))
    for file, config in distinct.values():
        tasks = {task["name"] for task in config["model"]["tasks"]}
        for layer, absent in LAYERS.items():
            # Where UPOS has no task of its own, it stands in for XPOS.
            if tasks & absent and tasks - absent and (layer != "xpos" or "upos" in tasks):
                yield pytest.param(config, layer, tasks - absent, id=f"{file.stem}-{layer}")


def lacking(layer, sentence):
    tags = {**sentence.tags, "upos": ["VERB" if tag[0] == "V" else "X" for tag in sentence.pos]}
    absent = {"tree": {"heads": None, "relations": None}, "frames": {"frames": None}}
    kept = {task: labels for task, labels in tags.items() if task not in LAYERS[layer]}
    return replace(sentence, tags=kept, other_columns={}, **absent.get(layer, {}))


@pytest.fixture(scope="module")
def pretrained(tmp_path_factory):
    """What each kind of embedder starts from."""
    folder = tmp_path_factory.mktemp("pretrained")
    characters = sorted({each for s in SENTENCES for word in s.words for each in word})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    sizes = {"hidden_size": 4, "num_attention_heads": 1, "intermediate_size": 4}
    BertModel(BertConfig(len(pieces), num_hidden_layers=1, **sizes)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    (folder / "dictionary.txt").write_text("老师 n\n", encoding="utf-8")
    return {
        "sshm_transformer": {"pretrained_file": str(folder), "num_layers": 1},
        "sshm_dictionary": {"pretrained_file": str(folder / "dictionary.txt")},
        "sshm_words": {"pretrained_file": None},
    }


@pytest.mark.parametrize("config, layer, remaining", list(cases()))
def test_the_other_tasks_train_and_predict(config, layer, remaining, pretrained, tmp_path):
    corpus, params = tmp_path / "corpus.conllu", Params(config).duplicate()
    write_corpus([lacking(layer, sentence) for sentence in SENTENCES], corpus, "conllu")
    params.params.update(train_data_path=str(corpus), validation_data_path=str(corpus))
    for embedder in params.params["model"]["text_field_embedder"]["token_embedders"].values():
        embedder.update(pretrained.get(embedder["type"], {}))
    train_model(params, tmp_path / "run")

    analyser = sshm.load(tmp_path / "run/model.tar.gz")
    assert set(analyser.model.task_names) == remaining
    result = analyser.analyse_tokens(list(SENTENCES[0].words)).to_json()
    assert {task for task, key in KEYS.items() if key in result} == remaining & KEYS.keys()
