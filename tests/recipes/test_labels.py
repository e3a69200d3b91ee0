import json

import pytest

from recipes.zh.attaching import attach
from recipes.zh.measures import label_scores
from recipes.zh.mending import WordMender
from recipes.zh.quotes import QuoteError
from recipes.zh.sheets import CORE, STATUS, record_of
from recipes.zh.standoff import HELD_OUT, LABELS, TRAINING, Labelled, offsets_of
from sshm.document import Argument, Frame, Sentence


def records(*patterns):
    paths = [path for pattern in patterns for path in LABELS.glob(f"{pattern}.jsonl")]
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


def labelled(line):
    return Labelled(**record_of(line, {}))


def test_the_labels_hold_no_one_elses_sentence():
    assert all(("text" in each) == (each["source"] == "own") for each in records("*"))


def test_every_training_frame_has_a_status_and_no_core_role_twice():
    for record in records(*TRAINING):
        for _, _, status, arguments in record["frames"]:
            core = [role for role, *_ in arguments if role in CORE]
            assert status in STATUS.values()
            assert len(core) == len(set(core))


def test_held_out_labels_are_not_training_labels():
    training, held_out = (
        {each.get("key") or each["text"] for each in records(*names)}
        for names in (TRAINING, HELD_OUT)
    )
    assert len(training) > 18_000
    assert training.isdisjoint(held_out)


def test_a_sheet_becomes_offsets():
    found = labelled(
        "小王说他不是 三名学生。 | PER=小王 | 说 A0=小王 A1=他~$ | 不是/n NEG=不 A1=三名学生"
    )
    assert found.names == [["PER", 0, 2]]
    assert found.frames == [
        [2, 3, "happened", [["A0", 0, 2], ["A1", 3, 11]]],
        [4, 6, "not_happened", [["AM-NEG", 4, 5], ["A1", 7, 11]]],
    ]
    with pytest.raises(QuoteError, match="老师 is not in the sentence"):
        labelled("他来了 | - | 来 A0=老师")


def test_a_phrase_has_one_head_which_for_a_name_is_its_last_word():
    found = labelled("三名警察尚未找到李四 | PER=李四 | 找到/n A0=三名警察 NEG=未 A1=李四")
    words = ["三", "名", "警察", "尚未", "找到", "李", "四"]
    upos = ["NUM", "NOUN", "NOUN", "ADV", "VERB", "PROPN", "PROPN"]
    parsed = Sentence(words, {"upos": upos}, [2, 3, 5, 5, 0, 5, 6], ["dep"] * 7)
    (frame,) = attach(found, parsed, offsets_of(words, found.text)).frames
    assert (frame.predicate, frame.status) == (5, "not_happened")
    assert [(each.role, each.head, each.span) for each in frame.arguments] == [
        ("A0", 3, (1, 3)),
        ("AM-NEG", 4, (4, 4)),
        ("A1", 7, (6, 7)),
    ]


def test_words_are_mended_to_fit_names_and_predicates():
    found = labelled("华为由于海波负责 | ORG=华为 PER=于海波 | 负责 A0=于海波 A1=华为")
    words = offsets_of(["华", "为", "由于", "海波", "负", "责"], found.text)
    mended = [found.text[start:end] for start, end in WordMender([])(found, words)]
    assert mended == ["华为", "由", "于", "海波", "负责"]


def test_scores_on_a_known_case():
    gold = labelled("他没买新书就走 | - | 买/n A0=他 NEG=没 A1=新书 | 走")
    words = list(gold.text)
    arguments = [Argument(1, "A0", (1, 1)), Argument(5, "A1", (5, 5)), Argument(6, "A2", (6, 6))]
    frames = [Frame(3, arguments=arguments, tags={"status": "not_happened"})]
    system = Sentence(words, frames=frames, offsets=offsets_of(words, gold.text))
    assert label_scores([gold], [system]) == pytest.approx(
        {
            "Predicates": 200 / 3,
            "Roles": 200 / 3,
            "Core roles": 80,
            "Core phrases": 40,
            "Status": 100,
            "Negations kept": 0,
        }
    )
