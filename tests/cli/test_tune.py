"""`sshm tune`, on the small bundled models."""

import json
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

import sshm
from sshm.cli import main
from sshm.formats import read_corpus, write_corpus
from sshm_allennlp.archives import open_archive
from sshm_allennlp.tuning import score, tune
from sshm_allennlp.tuning.corpus import Layers
from sshm_allennlp.tuning.fitting import Schedule

FIXTURES = Path(__file__).parents[2] / "fixtures"
MODEL, DEV = FIXTURES / "archive/pairs.tar.gz", FIXTURES / "demo/dev.conll09"


def in_a_new_scheme(sentence):
    """A tree and UPOS alone, with a new last word under a new relation."""
    return replace(
        sentence,
        words=(*sentence.words[:-1], "haha"),
        relations=(*sentence.relations[:-1], "laugh"),
        tags={"upos": ("X",) * len(sentence.words)},
        frames=None,
    )


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "new.conllu"
    sentences = islice(read_corpus(FIXTURES / "demo/train.conll09"), 12)
    write_corpus(map(in_a_new_scheme, sentences), path, "conllu")
    return path


def test_it_learns_words_and_labels_and_keeps_the_other_layers(corpus, tmp_path, capsys):
    assert (
        main(["tune", str(MODEL), str(corpus), str(tmp_path), "--replay", str(text(tmp_path))]) == 0
    )
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert scores["measured_on"].startswith("2 sentences")
    assert set(scores["after"]) == {"dep_uas", "dep_las"}
    assert scores["after"]["dep_las"] > scores["before"]["dep_las"]
    assert f"{100 * scores['after']['dep_las']:.2f}" in capsys.readouterr().out

    unseen = [list(in_a_new_scheme(each).words) for each in islice(read_corpus(DEV), 30)]
    archive, exported = (sshm.load(tmp_path / name) for name in ("model.tar.gz", "model.sshm"))
    for analyser in (archive, exported):
        # Not all: after some verbs, the new word makes as good an object.
        assert [analyser.analyse_tokens(w).deprels[-1] for w in unseen].count("laugh") > 15
    assert "haha" in archive.model.vocab.get_token_to_index_vocabulary("tokens")
    old, new = sshm.load(MODEL).model, archive.model.state_dict()
    assert archive.model.heads["pos"].labels == old.heads["pos"].labels
    for name, weight in old.named_parameters():
        if not name.startswith(("heads.dep", "heads.srl", "heads.sense")):
            assert new[name][: len(weight)].equal(weight), name
    before, after = score(MODEL, DEV), score(tmp_path / "model.tar.gz", DEV)
    assert min(after[name] - before[name] for name in ("pos_accuracy", "srl_f1")) > -0.05


def test_with_every_layer_the_encoder_learns_too(tmp_path):
    write_corpus(islice(read_corpus(DEV), 2), few := tmp_path / "few.conll09", "conll09")
    assert tune(MODEL, few, tmp_path).measured_on.startswith("the training sentences")
    old, new = (sshm.load(path).model.encoder for path in (MODEL, tmp_path / "model.tar.gz"))
    assert not old.shared.norm.weight.equal(new.shared.norm.weight)


def text(folder):
    sentences = islice(read_corpus(FIXTURES / "demo/train.conll09"), 100, 300)
    path = folder / "text.txt"
    path.write_text("\n".join("".join(each.words) for each in sentences), encoding="utf-8")
    return path


def test_the_ready_model_takes_upos_for_upos_and_supplies_the_rest(corpus):
    layers = Layers(open_archive("zh"))
    own = layers.read(corpus)
    assert all(set(sentence.tags) == {"upos"} for sentence in own)
    for given, whole in zip(own, layers.completed(own)):
        assert (whole.heads, whole.tags["upos"]) == (given.heads, given.tags["upos"])
        assert set(whole.tags) == {"upos"} and whole.frames is not None
    reminders = layers.reminders(own, None, 5)
    assert [(each.tags, each.heads, each.frames is None) for each in reminders] == [
        ({}, None, False)
    ] * 5
    assert layers.taggers(layers.names - {"upos", "trees"}) == ["pos", "ner", "pre"]


def test_any_corpus_gets_enough_steps():
    assert all(Schedule.fitting(size).steps >= 100 for size in (1, 5, 50, 500, 5000))


def test_mistakes_are_explained(corpus, tmp_path, capsys):
    own, empty = shutil.copy(MODEL, tmp_path / "model.tar.gz"), tmp_path / "empty.conllu"
    empty.touch()
    for model, train, out, message in [
        (own, corpus, tmp_path, "would overwrite the input"),
        (FIXTURES / "exported/pairs.sshm", corpus, tmp_path / "a", "name its archive"),
        (MODEL, empty, tmp_path / "b", "empty.conllu: there are no sentences"),
    ]:
        assert main(["tune", str(model), str(train), str(out)]) == 1
        assert message in capsys.readouterr().err
    assert own.read_bytes() == MODEL.read_bytes()
