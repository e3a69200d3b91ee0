"""CoNLL output, which other people's scorers and validators read."""

import json
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import conllu
import pytest

from sshm import Analysis, Entity
from sshm.bulk.reading import Item
from sshm.bulk.writing import make_writer
from sshm.cli import main
from sshm.formats import read_corpus, write_corpus
from sshm.formats.misc import misc_layer
from sshm.layers import Tags

GOLD = """# sent_id = 1
1-2	猫吃	_	_	_	gold=Yes	_	_	_	_
1	猫	lemma	gold	gold	gold=Yes	2	gold	2:gold	NER=gold|Translit=māo
2	吃	lemma	gold	gold	_	0	root	0:gold	CHUNK=gold|Roleset=gold.01
3	_	lemma	gold	gold	_	2	gold	2:gold	Entity=(gold)
3.1	了	gold	gold	_	_	_	_	2:gold	_
4	#	lemma	gold	gold	_	2	gold	2:gold	SpaceAfter=No

"""


@pytest.fixture
def corpus(tmp_path):
    demo = Path(__file__).parents[3] / "fixtures/demo/train.conll09"
    write_corpus(islice(read_corpus(demo), 40), tmp_path / "gold.conll09", "conll09")
    return tmp_path / "gold.conll09"


def test_conll09_output_goes_straight_into_the_scorer(annotate, corpus, tmp_path):
    annotate(corpus, "--to", "conll09", "--use-predicates", "--use-heads")
    for gold, system in zip(read_corpus(corpus), read_corpus(tmp_path / "out"), strict=True):
        assert (system.words, system.lemmas, system.heads) == (gold.words, gold.lemmas, gold.heads)
        assert [f.predicate for f in system.frames] == [f.predicate for f in gold.frames]
    assert main(["score", str(corpus), str(tmp_path / "out")]) == 0


def test_labels_in_the_input_reach_the_output_only_on_request(annotate, corpus):
    rows = [line.split("\t") for line in corpus.read_text("utf-8").splitlines()]
    blank = "".join("\t".join(row[:4] + ["_"] * 10) + "\n" if row[0] else "\n" for row in rows)
    assert annotate(corpus, "--to", "conll09") == annotate(blank, "--to", "conll09")


@pytest.mark.parametrize("is_ready", [True, False])
def test_conllu_keeps_every_row_and_no_gold(annotate, toy, is_ready):
    output = annotate(GOLD, "--to", "conllu", model="zh" if is_ready else toy)
    after = [line.split("\t")[:2] for line in output.splitlines() if not line.startswith("# p")]
    assert after == [line.split("\t")[:2] for line in GOLD.splitlines()]
    assert "\tlemma" not in output  # though a sense is looked up by it
    assert "gold" not in output and "Translit=māo" in output and "SpaceAfter=No" in output


@pytest.mark.parametrize(
    ("tags", "columns"),
    [
        ({"pos": ["NN"]}, ["_", "NN"]),
        ({"pos": ["NOUN"]}, ["NOUN", "_"]),
        ({"pos": ["NN"], "upos": ["NOUN"]}, ["NOUN", "NN"]),
    ],
)
def test_tags_go_in_the_column_of_their_own_kind(tmp_path, tags, columns):
    (tmp_path / "in").write_text("1\t猫\t_\tVERB\t_\t_\t0\troot\t_\t_\n", "utf-8")
    (without_xpos,) = read_corpus(tmp_path / "in")
    writer = make_writer("conllu", [Tags(name, tuple(tags[name])) for name in tags])
    for item in (Item({}, "", sentence=without_xpos), Item({}, "", line=1)):
        text = writer.text(item, Analysis(["猫"], tags=tags))
        assert text.strip().splitlines()[-1].split("\t")[3:5] == columns


@pytest.mark.parametrize("format", ["conll09", "conllu"])
def test_names_and_extra_layers_read_back(tmp_path, format):
    analysis = Analysis(
        words=["王", "小明", "来"],
        tags={"pos": ["NR", "NR", "VV"], "chunk": ["a|b", "I NP", "_"]},
        entities=[Entity("PER", (1, 2), "王小明")],
    )
    (tmp_path / "out").write_text(make_writer(format, []).text(Item({}, ""), analysis), "utf-8")
    (sentence,) = read_corpus(tmp_path / "out")
    assert misc_layer(sentence, "ner") == ["B-PER", "I-PER", "O"]
    assert misc_layer(sentence, "chunk") == ["a|b", "I NP", "_"]


def test_raw_text_can_be_rebuilt_from_conllu(annotate):
    (sentence,) = conllu.parse(annotate("猫吃了 3 条鱼。", "--to", "conllu"))
    pieces = [t["form"] + ("" if "SpaceAfter" in (t["misc"] or {}) else " ") for t in sentence]
    assert "".join(pieces).strip() == sentence.metadata["text"] == "猫吃了 3 条鱼。"


def test_raw_text_passes_level_2_of_the_ud_validator(annotate, tmp_path):
    records = [
        {"text": "小王把窗户打破了。他不想去北京。\n“快走吧！”他催促道。"},
        {"id": 1, "text": "他在Acme  Inc.\t工作了\u3000三年 #1 _ a|b=c"},
        {"id": "a b/c/d", "sentence": "cafe\u0301里有\uf900👍🏽\u200b。"},
        {"sentence": " "},
        {"tokens": ["猫", "吃", "鱼"]},
    ]
    annotate("\n".join(map(json.dumps, records)), out="out.conllu")
    validate = [sys.executable, "-m", "udtools.cli", "--lang", "zh", "--level", "2"]
    run = subprocess.run([*validate, tmp_path / "out.conllu"], capture_output=True, text=True)
    assert run.returncode == 0 and "PASSED" in run.stderr, run.stderr


def test_a_sentence_that_fails_keeps_its_rows(annotate, corpus, tmp_path):
    annotate(corpus, "--to", "conll09", "--max-words", "6", status=1)
    for gold, system in zip(read_corpus(corpus), read_corpus(tmp_path / "out"), strict=True):
        assert system.words == gold.words
        assert (system.heads is None) == (len(gold.words) > 6)


def test_a_malformed_sentence_gets_an_error_in_its_place(annotate):
    results = annotate(GOLD + GOLD.replace("\t0\troot", "\t9\troot") + GOLD, status=1).json()
    assert ["error" in result for result in results] == [False, True, False]


@pytest.mark.parametrize("format", ["conll09", "conllu"])
def test_markup_and_tabs_shift_no_column(annotate, tmp_path, format):
    words = ["<script>", "&", "\t", "a b"]
    annotate(json.dumps({"tokens": words, "predicates": [3]}), "--to", format)
    (sentence,) = read_corpus(tmp_path / "out")
    assert (list(sentence.words), sentence.frames[0].predicate) == (words, 3)


def test_records_whose_ids_differ_give_sentences_whose_ids_differ(annotate):
    ids = ["a", "a-1", "a#1", "a%231", "a b", "a_b", "a/b", "\u00e9", "e\u0301", "\ud800", 12, None]
    ids += ["#12", "record12"]
    records = [{"id": each, "text": "猫吃鱼。" * (2 if each == "a" else 1)} for each in ids]
    output = annotate("\n".join(map(json.dumps, records)), "--to", "conllu")
    found = re.findall(r"^# sent_id = ([^\s/]+)$", output, re.MULTILINE)
    assert found[:3] == ["a#1", "a#2", "a-1"] and len(set(found)) == len(ids) + 1
