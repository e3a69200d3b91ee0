"""What the shipped English model says of sentences written for these tests."""

import csv
from pathlib import Path

import pytest

import sshm
from sshm.cli import main

ROOT = Path(__file__).parents[2]

# A sentence, a roleset in it, and that frame's phrases, by PropBank's frame files.
MEANINGS = [
    ("My sister bought a piano.", "buy.01", {"A0": "My sister", "A1": "a piano"}),
    (
        "The fence was built by our neighbour.",
        "build.01",
        {"A1": "The fence", "A0": "our neighbour"},
    ),
    (
        "The staff were polite, professional and quick.",
        "be.01",
        {"A1": "The staff", "A2": "polite, professional and quick"},
    ),
    (
        "We can't find the invoice.",
        "find.01",
        {"A0": "We", "AM-MOD": "can't", "AM-NEG": "can't", "A1": "the invoice"},
    ),
    (
        "She gave the driver a map yesterday.",
        "give.01",
        {"A0": "She", "A2": "the driver", "A1": "a map", "AM-TMP": "yesterday"},
    ),
    (
        "The tenant wants to paint the kitchen.",
        "paint.02",
        {"A0": "The tenant", "A1": "the kitchen"},
    ),
]

STATUSES = [
    ("The company sold its factory.", "sell", "happened"),
    ("The company did not sell its factory.", "sell", "not_happened"),
    ("The company will sell its factory.", "sell", "planned"),
    ("The company might sell its factory.", "sell", "uncertain"),
    ("Please sell the factory.", "sell", "requested"),
    ("If the company sells its factory, workers lose their jobs.", "sell", "uncertain"),
    ("She was accused of stealing a car.", "steal", "uncertain"),
]


@pytest.fixture(scope="module")
def analyser():
    return sshm.load("en")


@pytest.mark.parametrize("text, roleset, phrases", MEANINGS)
def test_who_did_what_to_whom(analyser, text, roleset, phrases):
    (sentence,) = analyser(text)
    frames = {frame.sense: frame for frame in sentence.frames}
    assert {each.role: each.text for each in frames[roleset].arguments} == phrases


@pytest.mark.parametrize("text, lemma, status", STATUSES)
def test_whether_it_happened(analyser, text, lemma, status):
    (sentence,) = analyser(text)
    found = {sentence.lemmas[frame.predicate - 1]: frame.status for frame in sentence.frames}
    assert found[lemma] == status


def test_sentences_tags_lemmas_trees_and_names(analyser):
    first, second = analyser("Dr. Susan Miller flew to Denver. Her children joined Microsoft.")
    assert [(each.type, each.text) for each in (*first.entities, *second.entities)] == [
        ("PER", "Susan Miller"),
        ("LOC", "Denver"),
        ("ORG", "Microsoft"),
    ]
    assert second.lemmas[1:4] == ["child", "join", "Microsoft"]
    assert second.upos == ["PRON", "NOUN", "VERB", "PROPN", "PUNCT"]
    assert second.heads == [2, 3, 0, 3, 3]


@pytest.mark.parametrize(
    "text, word, lemma",
    [
        ("They are upgrading the rail line.", "upgrading", "upgrade"),
        ("Losses totalled $4 million.", "totalled", "total"),
        ("The team unearthed a skull.", "unearthed", "unearth"),
        ("We met on Aug 29.", "Aug", "August"),
    ],
)
def test_a_lemma_and_its_roleset_are_spelt_right(analyser, text, word, lemma):
    (sentence,) = analyser(text)
    at = sentence.words.index(word)
    assert sentence.lemmas[at] == lemma
    senses = [frame.sense[:-3] for frame in sentence.frames if frame.predicate == at + 1]
    assert senses == ([] if word == "Aug" else [lemma])


def test_one_call_gives_allennlps_output(analyser):
    (verb,) = analyser.label_roles("The dog chased a cat.")["verbs"]
    assert verb["description"] == "[ARG0: The dog] [V: chased] [ARG1: a cat] ."


@pytest.mark.parametrize("target", ["Norwood", "a smaller rival"])
def test_a_text_becomes_a_table_of_typed_events(tmp_path, target):
    (tmp_path / "in.txt").write_text(f"The bank acquired {target} for $40 million.")
    files = [str(tmp_path / name) for name in ("in.txt", "out.csv")]
    assert main(["annotate", "en", *files, "--events", "business"]) == 0
    with open(files[1], encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    cells = [row[key] for key in ("event", "party", "target", "amount_value")]
    assert cells == ["acquire", "The bank", target, "40000000"]


@pytest.mark.parametrize(
    "types, text, rows",
    [
        ("law", "He was arrested on suspicion of murder.", ["arrest happened", "kill uncertain"]),
        ("law", "She was accused of stealing a car.", ["accuse happened", "steal uncertain"]),
        ("law", "He denied allegations that he had stolen it.", ["steal uncertain"]),
        ("law", "He was charged with theft and murder.", ["steal uncertain", "kill uncertain"]),
        ("law", "She reported the alleged assault.", ["assault uncertain"]),
        ("law", "He was convicted of attempted murder.", ["kill not_happened"]),
        ("law", "He was convicted of murdering a clerk.", ["kill happened"]),
        ("law", "A man was charged after a guard was stabbed.", ["assault happened"]),
        ("law", "She appealed against the ruling.", ["appeal happened"]),
        ("law", "Police appealed for witnesses.", []),
        ("law", "The roads were fine.", []),
        ("law", "The driver died of a heart attack.", []),
        ("law", "She suffered a panic attack.", []),
        ("law", "The driver died in a knife attack.", ["assault happened"]),
        ("business", "The mill dismissed forty workers.", ["lay_off happened"]),
        ("business", "The mill dismissed the rumours.", []),
        ("business", "The men fired at an officer.", []),
    ],
)
def test_an_allegation_is_no_fact_and_a_verbs_other_sense_no_event(analyser, types, text, rows):
    events = sshm.EventTypes.load(types).find(analyser(text)[0])
    assert [f"{each.type} {each.status}" for each in events] == rows


def test_both_shipped_files_fit_in_30_megabytes():
    files = ["runtime/sshm/models/en.sshm", "sshm_allennlp/models/en.tar.gz"]
    assert sum((ROOT / file).stat().st_size for file in files) <= 30e6
