"""A system is judged only where gold was checked, as in a file of corrections."""

import json

import pytest

from sshm.cli import main
from sshm.document import Argument, Frame, Sentence
from sshm.formats import write_corpus
from sshm.scoring import score, score_raw
from sshm.scoring.mistakes import Mistakes

WORDS = ["他", "昨天", "说", "黑", "猫", "吃", "鱼"]
OPEN = "word,predicate"
# 吃 has the A0 黑猫, and no role for 他. 说 is a predicate, and 鱼 is none. Nothing else is known.
GOLD = Sentence(
    WORDS,
    {"unchecked": [OPEN, OPEN, "word", "predicate", "predicate", "roles", "word"]},
    frames=[
        Frame(3, arguments=None),
        Frame(6, None, [Argument(1, "_"), Argument(5, "A0", (4, 5))]),
    ],
)
RIGHT = {3: {}, 6: {5: "A0"}}


def system(frames, words=WORDS):
    made = [Frame(at, None, [Argument(*each) for each in frames[at].items()]) for at in frames]
    return Sentence(words, frames=sorted(made, key=lambda frame: frame.predicate))


@pytest.mark.parametrize(
    ("more", "predicates", "arguments"),
    [
        ({}, 100, 100),
        ({2: {1: "A0"}}, 100, 100),  # a word that may be a predicate
        ({3: {1: "A0", 6: "A1"}}, 100, 100),  # a frame whose roles are unknown
        ({6: {2: "AM-TMP", 5: "A0", 7: "A1"}}, 100, 100),  # words that its frame leaves open
        ({6: {1: "A1", 5: "A0"}}, 100, 200 / 3),  # a word that has no role
        ({6: {4: "A1", 5: "A0"}}, 100, 200 / 3),  # a word inside another argument
        ({7: {5: "A0"}}, 80, 200 / 3),  # a word that is no predicate
        ({6: {}}, 100, 0),
    ],
)
def test_frames_count_only_where_gold_was_checked(more, predicates, arguments):
    found = system(RIGHT | more)
    figures, raw = score([GOLD], [found]).figures(), score_raw([GOLD], [found])
    expected = pytest.approx((predicates, arguments))
    assert (figures["predicate_f1"], figures["argument_f1"]) == expected
    assert (raw.figures()["predicates"], raw.figures()["arguments"]) == expected
    for mistakes in (Mistakes.of_raw(raw), Mistakes.of_pairs([(GOLD, found)], "include")):
        assert bool(mistakes.worst(1)) == (arguments < 100)


@pytest.mark.parametrize(
    ("words", "f1", "confused"),
    [
        ("他昨 天说 黑 猫 吃 鱼", 100, []),
        ("他 昨天 说 黑猫 吃 鱼", 40, [("黑 猫", "黑猫")]),
        ("他 昨天 说黑 猫 吃 鱼", 200 / 3, [("说 黑", "说黑")]),
    ],
)
def test_so_do_words(words, f1, confused):
    scores = score_raw([GOLD], [Sentence(words.split())])
    assert scores.figures()["words"] == scores.figures()["tokens"] == pytest.approx(f1)
    assert list(Mistakes.of_raw(scores).confusions["words"]) == confused


def test_a_predicate_over_other_words_is_judged_by_their_text():
    words = ["他昨天", "说", "黑", "猫", "吃鱼"]
    totals = score_raw([GOLD], [system({1: {}, 2: {}, 5: {}}, words)]).totals()
    assert [totals[f"predicates_{part}"] for part in ("gold", "system", "correct")] == [2, 2, 1]


def test_the_command_reads_the_marks_and_gold_matches_itself(tmp_path, capsys):
    gold, found = tmp_path / "gold.conllu", tmp_path / "system.jsonl"
    write_corpus([GOLD], gold, "conllu")
    found.write_text(json.dumps(system({2: {1: "A0"}, 3: {1: "A0"}, 6: {5: "A0"}}).to_json()))
    for other in (found, gold):
        assert main(["score", str(gold), str(other), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["sense_free_f1"] == 100
