"""A frame's status, from a back end with known answers to every place that shows it."""

import csv
import json
from xml.etree import ElementTree

import pytest

from sshm import Analyser, InputError, Sentence
from sshm.cli import annotate as command
from sshm.cli import main
from sshm.formats import read_corpus
from sshm.layers import FrameTags, Predicates, Roles

WORDS = ["客服", "答应", "退款"]
STATUSES = ("happened", "not_happened", "planned", "requested", "uncertain")
AGENT = [{"role": "A0", "head": 1, "prob": 0.9}]


class Promising:
    """A back end for which the second word happened, and the third is planned."""

    layers = (Predicates("pre"), Roles("srl", ("A0",)), FrameTags("status", STATUSES))
    segmenter_settings = property(lambda self: {})

    def corpus_words(self):
        return WORDS

    def predict(self, queries):
        decoded = {
            "pre": {"labels": ["_", "Y", "Y"], "confidences": [1.0, 0.9, 0.8]},
            "srl": {"frames": [{"predicate": word, "arguments": AGENT} for word in (2, 3)]},
            "status": {"labels": [None, "happened", "planned"], "confidences": [None, 0.97, 0.5]},
        }
        return [decoded] * len(queries)


@pytest.fixture
def annotate(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "load", lambda *_, **__: Analyser(Promising()))
    (tmp_path / "in.txt").write_text("".join(WORDS), "utf-8")

    def annotate(name, *options, status=0):
        paths = str(tmp_path / "in.txt"), str(tmp_path / name)
        assert main(["annotate", "zh", *paths, *options]) == status
        return tmp_path / name

    return annotate


def rows(path):
    table = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return [(row["predicate"], row["status"]) for row in table]


def test_json_has_it_with_its_probability(annotate):
    frames = json.loads(annotate("out.jsonl").read_bytes())["frames"]
    assert [(f["status"], f["status_prob"]) for f in frames] == [
        ("happened", 0.97),
        ("planned", 0.5),
    ]


@pytest.mark.parametrize("name", ["out.jsonl", "out.conllu"])
def test_it_reads_back_as_a_corpus(annotate, name):
    (sentence,) = read_corpus(annotate(name))
    assert [frame.status for frame in sentence.frames] == ["happened", "planned"]


def test_a_table_has_its_column_and_the_option_chooses_rows(annotate):
    both = [("答应", "happened"), ("退款", "planned")]
    assert rows(annotate("out.csv")) == both
    assert rows(annotate("out.csv", "--status", "planned, happened")) == both
    assert rows(annotate("out.csv", "--status", "planned")) == both[1:]
    assert rows(annotate("out.csv", "--status", "uncertain")) == [("", "")]  # the line still shows


def test_a_misspelt_status_is_refused(annotate, capsys):
    assert not annotate("out.csv", "--status", "happend", status=1).exists()
    assert "'happend' is not one of happened, not_happened" in capsys.readouterr().err


def test_a_model_without_status_cannot_choose_by_it(annotate, monkeypatch, capsys):
    monkeypatch.setattr(Promising, "layers", Promising.layers[:2])
    assert not annotate("out.csv", "--status", "happened", status=1).exists()
    assert "does not say whether an event happened" in capsys.readouterr().err


def test_a_page_draws_what_has_not_happened_differently(annotate):
    page = annotate("out.html").read_text("utf-8")
    section = ElementTree.fromstring(page[page.index("<section") : page.index("</section>") + 10])
    phrases = section.iterfind("p/span[@class='phrase']")
    verbs = [
        (mark.get("class"), mark.text, "".join(labels[-1].itertext()))
        for mark, labels in phrases
        if "predicate" in mark.get("class")
    ]
    assert verbs == [
        ("predicate", "答应", "happened已发生"),
        ("predicate unreal", "退款", "planned计划中 0.50"),
    ]


def test_a_page_says_that_events_were_left_out_and_not_that_none_was_found(annotate):
    page = annotate("out.html", "--status", "planned", "--min-prob", "1").read_text("utf-8")
    assert "left out 2 events" in page and "No event was found" not in page


def test_python_shows_it():
    result = Analyser(Promising()).analyse_tokens(WORDS)
    assert [row["status"] for row in result.rows()] == ["happened", "planned"]
    lines = str(result).splitlines()
    assert ["退款", "0.80", "predicate", "planned"] in [line.split() for line in lines]


def test_a_result_that_is_sent_back_or_stored_keeps_it():
    analyser = Analyser(Promising())
    result = analyser.analyse_tokens(WORDS)
    assert Sentence.from_json(json.loads(json.dumps(result.to_json()))) == result
    assert [frame.status for frame in analyser(result.to_json()).frames] == ["happened", "planned"]
    with pytest.raises(InputError, match="not the JSON of a result"):
        analyser({"words": WORDS, "frames": [{"status": "planned"}]})


def test_spacy_has_it_and_keeps_it():
    spacy = pytest.importorskip("spacy")
    from sshm.spacy_component import SshmComponent

    vocab = spacy.blank("zh").vocab
    doc = SshmComponent(Analyser(Promising()))(spacy.tokens.Doc(vocab, WORDS, [False] * 3))
    doc._.frames = doc._.frames_json
    saved = spacy.tokens.Doc(vocab).from_bytes(doc.to_bytes())
    assert [(f.status, f.status_prob) for f in saved._.frames] == [
        ("happened", 0.97),
        ("planned", 0.5),
    ]
