"""`sshm tune`, on the small bundled models."""

import json
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

import sshm
from sshm import Argument, Frame, Sentence
from sshm.cli import main
from sshm.errors import InputError
from sshm.formats import read_corpus, write_corpus
from sshm_allennlp.archives import open_archive
from sshm_allennlp.tuning import score, tune
from sshm_allennlp.tuning.corpus import Layers
from sshm_allennlp.tuning.fitting import Schedule
from sshm_allennlp.tuning.plan import make_plan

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
    assert scores["added"] == {"dep": {"laugh": 12}} and scores["drift_on"] == 40
    out, err = capsys.readouterr()
    row = next(line.split() for line in out.splitlines() if line.startswith("dep_las"))
    assert row[2::2] == [f"{100 * scores[key]['dep_las']:.2f}" for key in ("after", "drift")]
    assert "New labels in dep: laugh (12)" in err

    unseen = [list(in_a_new_scheme(each).words) for each in islice(read_corpus(DEV), 30)]
    archive, exported = (sshm.load(tmp_path / name) for name in ("model.tar.gz", "model.sshm"))
    for analyser in (archive, exported):
        # Not all: after some verbs, the new word makes as good an object.
        assert [analyser.analyse_tokens(w).deprels[-1] for w in unseen].count("laugh") > 15
    assert "haha" in archive.model.vocab.get_token_to_index_vocabulary("tokens")
    assert archive.model.heads["pos"].labels == sshm.load(MODEL).model.heads["pos"].labels
    before, after = score(MODEL, DEV), score(tmp_path / "model.tar.gz", DEV)
    assert min(after[name] - before[name] for name in ("pos_accuracy", "srl_f1")) > -0.05


@pytest.mark.parametrize("tag, is_kept", [("NN", True), ("JOKE", False)])
def test_a_supplied_layer_is_kept_but_for_a_label_that_a_new_one_replaces(tag, is_kept, tmp_path):
    """The corpus is one sentence, whose verbs have another tag."""
    tags = [each.pos for each in read_corpus(DEV)]
    verbs = sum(row.count("VV") for row in tags) / sum(map(len, tags))
    sentence = next(each for each in read_corpus(DEV) if each.pos.count("VV") > 1)
    retagged = Sentence(sentence.words, {"pos": [each.replace("VV", tag) for each in sentence.pos]})
    write_corpus([retagged], corpus := tmp_path / "one.conllu", "conllu")
    scores = tune(MODEL, corpus, tmp_path, replay=text(tmp_path))
    assert scores.measured_on.startswith("the training sentences")
    lost = score(MODEL, DEV)["pos_accuracy"] - score(tmp_path / "model.tar.gz", DEV)["pos_accuracy"]
    assert scores.drift["pos_accuracy"] == pytest.approx(lost, abs=0.05)
    assert scores.after["pos_accuracy"] > scores.before["pos_accuracy"]
    assert (lost < 0.2 * verbs) if is_kept else (lost > 0.3 * verbs)


def test_without_general_text_the_encoder_stays(tmp_path, capsys):
    english = Sentence(["cats", "sleep"], heads=[2, 0], relations=["SBJ", "ROOT"])
    write_corpus([english], corpus := tmp_path / "cats.conllu", "conllu")
    assert tune(MODEL, corpus, tmp_path).drift == {}
    assert "drift goes unmeasured" in capsys.readouterr().err
    old, new = (sshm.load(path).model for path in (MODEL, tmp_path / "model.tar.gz"))
    for name, weight in old.named_parameters():
        if not name.startswith(("heads.dep", "heads.srl", "heads.sense")):
            assert new.state_dict()[name][: len(weight)].equal(weight), name


def text(folder):
    sentences = islice(read_corpus(FIXTURES / "demo/train.conll09"), 100, 300)
    path = folder / "text.txt"
    path.write_text("\n".join("".join(each.words) for each in sentences), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def ready():
    return open_archive("zh")


def planned(archive, sentences, new_labels=()):
    use = Layers(archive).label_use(sentences)
    return make_plan(archive, use, sentences, None, new_labels)


def test_the_ready_model_takes_upos_for_upos(ready, corpus):
    assert all(set(sentence.tags) == {"upos"} for sentence in Layers(ready).read(corpus))


def test_another_treebank_is_followed_but_names_never_are(ready):
    treebank = list(islice(read_corpus(DEV), 20))
    named = [replace(each, tags={"ner": ["B-THING"] * len(each.words)}) for each in treebank]
    plan = planned(ready, named)
    assert {"seg", "dep", "srl"} <= set(plan.followed) and {"ner", "pos"} <= set(plan.kept)
    assert planned(ready, [Sentence(each.words, each.tags) for each in named]).followed == []


def labelled(name="O", role="A1"):
    frames = [Frame(2, None, [Argument(1, "A0"), Argument(3, role)])]
    tags = {"ner": ["O", "O", name]}
    return Sentence(["他", "吃", "青霉素"], tags, frames=frames, place="mine.conllu:7")


@pytest.mark.parametrize(
    "slip, advice",
    [
        ({"role": "Al"}, "is it 'A1'"),
        ({"role": "AO"}, "is it 'A0'"),
        ({"role": "ARG1"}, "is it 'A1'"),
        ({"role": "AM-TPM"}, "is it 'AM-TMP'"),
        ({"name": "DRUG"}, "write B-DRUG"),
        ({"name": "b-DRUG"}, "write B-DRUG"),
        ({"name": "0"}, "write O"),
        ({"name": "I-FOOD"}, "no name starts with B-FOOD"),
        ({"name": "B-per"}, "is it 'B-PER'"),
        ({"name": "B-DURG"}, "is it 'B-DRUG'"),
    ],
)
def test_a_slip_stops_it(ready, slip, advice):
    sentences = [labelled("B-DRUG"), labelled("B-DRUG"), labelled(**slip)]
    with pytest.raises(InputError, match=f"mine.conllu:7: .*looks like a slip: {advice}"):
        planned(ready, sentences)


def test_labels_that_are_meant_pass(ready):
    sentences = [labelled("B-DRUG", "A4"), labelled("B-药品", "AM-DIR"), labelled(role="Al")]
    assert planned(ready, sentences, ["Al"]).added == {
        "ner": {"B-DRUG": 1, "B-药品": 1},
        "srl": {"A4": 1, "AM-DIR": 1, "Al": 1},
    }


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
