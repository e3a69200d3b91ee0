import json

import pytest

from recipes.zh.measures import role_scores
from recipes.zh.sheets import CORE, SheetError, frames_of
from recipes.zh.standoff import LABELS, Labelled, attach, offsets_of


def records(pattern):
    lines = (line for path in LABELS.glob(pattern) for line in path.read_text("utf-8").splitlines())
    return [json.loads(line) for line in lines]


def test_the_labels_hold_no_one_elses_sentence_and_no_core_role_twice():
    for record in records("*.jsonl"):
        assert set(record) - {"source", "key", "frames"} == (
            {"words"} if record["source"] == "own" else set()
        )
        for *_, arguments in record["frames"]:
            core = [role for role, *_ in arguments if role in CORE]
            assert len(core) == len(set(core))


def test_held_out_labels_are_not_training_labels():
    training = {each["key"] for each in records("public*") + records("own*")}
    assert len(training) > 4000
    assert training.isdisjoint(each["key"] for each in records("dev*") + records("negation*"))


def test_a_sheet_becomes_offsets():
    words = ["他", "说", "他", "不是", "三", "名", "学生"]
    answers = ["说 A0=他#1 A1=不是", "不是 A0=他 NEG=不 A1=三名[学生]"]
    assert frames_of("".join(words), words, answers) == [
        [1, 2, [["A0", 0, 1], ["A1", 3, 5]]],
        [3, 5, [["A0", 2, 3], ["AM-NEG", 3, 4], ["A1", 7, 9, 5, 9]]],
    ]
    with pytest.raises(SheetError, match="occurs 2 times"):
        frames_of("".join(words), words, ["他"])


def test_a_label_over_several_words_goes_to_their_head():
    words = ["嫌疑", "人", "尚", "未", "成", "为", "被告"]
    frames = [[5, 7, [["A1", 0, 3], ["AM-NEG", 3, 5], ["A2", 7, 9]]]]
    labelled = Labelled("own", "".join(words), frames, None)
    (frame,) = attach(labelled, offsets_of(words, labelled.text))
    assert (frame.predicate, frame.arguments) == (5, ((2, "A1"), (4, "AM-NEG"), (7, "A2")))


def test_scores_on_a_known_case():
    gold = [[2, 4, [["A0", 0, 1, 0, 1], ["AM-NEG", 1, 2], ["A1", 5, 6, 4, 6]]], [7, 8, []]]
    system = [[2, 3, [["A0", 0, 1, 0, 1], ["A1", 5, 6, 5, 6], ["A2", 6, 7, 6, 7]]]]
    assert role_scores([gold], [system]) == pytest.approx(
        {
            "Predicate F1": 200 / 3,
            "Core-role F1": 80,
            "Role F1": 200 / 3,
            "Exact phrases": 50,
            "Negations kept": 0,
        }
    )
