import json
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.models import load_archive
from allennlp.predictors import Predictor

import sshm
from sshm.document import Sentence
from sshm.formats import read_corpus, write_corpus
from sshm.labels import MISSING
from sshm.models import model_file
from sshm_allennlp.data.distil import DistillingLoader, DistillingReader, Teacher
from sshm_allennlp.data.reader import CorpusReader

ROOT = Path(__file__).parents[2]
TEACHER = ROOT / "fixtures/exported/pairs.sshm"
GOLD = list(islice(read_corpus(ROOT / "fixtures/demo/train.conll09"), 20))


def test_text_gets_the_teachers_own_analysis():
    (taught,) = Teacher("zh").label(["", "张伟在北京买了房子。"])
    (expected,) = sshm.load()("张伟在北京买了房子。")
    assert list(taught.words) == expected.words
    assert (list(taught.heads), list(taught.tags["upos"])) == (expected.heads, expected.upos)
    assert sum(tag.startswith("B-") for tag in taught.tags["ner"]) == len(expected.entities) > 0
    assert [frame.arguments for frame in taught.frames] == [f.arguments for f in expected.frames]


def test_only_absent_layers_are_filled():
    words = ("猫", "吃", "了", "鱼")
    own = Sentence(words, heads=(0, 1, 1, 1), relations=("a", "b", "c", "d"), frames=())
    (filled,) = Teacher(str(TEACHER)).complete([own])
    assert filled == replace(own, tags={"pos": ("NN", "VV", "AS", "NN")})


def test_the_cache_spares_the_same_teacher_alone(tmp_path, monkeypatch):
    first = list(Teacher(str(TEACHER), str(tmp_path)).label(["猫吃了鱼。"]))
    monkeypatch.setattr(sshm.Analyser, "stream", lambda self, records: 1 / 0)
    assert list(Teacher(str(TEACHER), str(tmp_path)).label(["猫吃了鱼。"])) == first
    with pytest.raises(ZeroDivisionError):
        list(Teacher("zh", str(tmp_path)).label(["猫吃了鱼。"]))


def test_the_cache_knows_the_ready_model_by_its_weights(tmp_path, monkeypatch):
    first = list(Teacher(str(model_file("zh")), str(tmp_path)).label(["猫吃了鱼。"]))
    monkeypatch.setattr(sshm.Analyser, "stream", lambda self, records: 1 / 0)
    assert list(Teacher("zh", str(tmp_path)).label(["猫吃了鱼。"])) == first


def test_a_student_learns_layers_that_only_its_teacher_has(tmp_path):
    write_corpus([Sentence(s.words, s.tags) for s in GOLD], tmp_path / "tags.conllu", "conllu")
    (tmp_path / "text.txt").write_text("猫吃了鱼。老师写了报告。\n", encoding="utf-8")
    (teacher := tmp_path / "teacher.sshm").write_bytes(TEACHER.read_bytes())
    paths = {"TRAIN": "tags.conllu", "DEV": "tags.conllu", "TEXT": "text.txt", "TEACHER": teacher}
    overrides = {"trainer.num_epochs": 1, "model.encoder.head_dim": 4, "model.precision": "float32"}
    overrides["dataset_reader.segmenter"] = {"language": "en"}
    params = Params.from_file(
        ROOT / "training_configs/distil.jsonnet",
        json.dumps(overrides),
        ext_vars={f"SSHM_{name}": str(tmp_path / path) for name, path in paths.items()},
    )
    train_model(params, tmp_path / "run")
    metrics = json.loads((tmp_path / "run/metrics.json").read_text())
    assert "training_dep_las" in metrics
    assert "validation_dep_las" not in metrics  # the teacher leaves the dev set alone
    teacher.unlink()
    student = sshm.load(tmp_path / "run/model.tar.gz")
    assert student.analyse_tokens(["猫", "吃"], None, [2]).frames
    assert student.language.code == "en"
    predictor = Predictor.from_archive(load_archive(tmp_path / "run/model.tar.gz"))
    assert predictor.predict_json({"sentence": "I can't"})["words"] == ["I", "ca", "n't"]
    assert len(list(predictor._dataset_reader.read(tmp_path / "tags.conllu"))) == len(GOLD)


def test_the_reader_with_a_teacher_gives_what_the_loader_does(tmp_path):
    write_corpus([Sentence(s.words, s.tags) for s in GOLD], tmp_path / "tags.conllu", "conllu")
    (tmp_path / "text.txt").write_text("猫吃了鱼。老师写了报告。\n", encoding="utf-8")
    lessons = str(TEACHER), [str(tmp_path / "text.txt")]
    loader = DistillingLoader(CorpusReader(), tmp_path / "tags.conllu", *lessons, batch_size=4)
    read = DistillingReader(*lessons).read(tmp_path / "tags.conllu")
    trees = [[each["dep_heads"].numbers for each in way] for way in (read, loader.iter_instances())]
    assert trees[0] == trees[1] and len(trees[0]) == len(GOLD) + 2
    assert MISSING not in trees[0][0]
