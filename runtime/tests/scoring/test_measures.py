"""What the official scripts do not cover. Their own answers are checked in cli/test_score.py."""

from dataclasses import replace

import pytest

import sshm
from sshm.document import Argument, Frame, Sentence
from sshm.formats import read_corpus
from sshm.scoring import score
from sshm.scoring.mistakes import Mistakes
from sshm.text.punctuation import is_punctuation

GOLD = Sentence(
    words=("猫", "吃", "鱼", "～"),
    tags={"pos": ("NN", "VV", "NN", "PU")},
    heads=(2, 0, 2, 2),
    relations=("SBJ", "ROOT", "COMP", "UNK"),
    frames=(Frame(2, "吃.01", (Argument(1, "A0"), Argument(3, "A1"))),),
)
SYSTEM = replace(
    GOLD,
    tags={"pos": ("NR", "VV", "NN", "PU")},
    heads=(2, 0, 2, 3),
    frames=(Frame(2, "吃.02", (Argument(1, "A0"),)),),
)


def test_punctuation_is_decided_by_unicode_category():
    assert all(map(is_punctuation, [*"，。、“（《…—－·％＆_-%", "……"]))
    assert not any(map(is_punctuation, [*"～~＋＜─＄°×●`", "-LRB-", "3.5", ""]))


def test_the_figures_that_the_scripts_lack():
    figures = score([GOLD], [SYSTEM]).figures()
    assert figures["pos_accuracy"] == 75
    assert figures["labeled_f1"] == pytest.approx(40)  # 1 right of 2 found and 3 wanted
    assert figures["sense_free_f1"] == pytest.approx(80)  # the predicate now counts too
    assert figures["argument_f1"] == pytest.approx(200 / 3)
    assert (figures["predicate_f1"], figures["sense_accuracy"]) == (100, 0)
    assert figures["paper_macro"] == pytest.approx((75 + 80) / 2)


@pytest.mark.parametrize("rule, las", [("include", 75), ("exclude", 75), ("exclude-by-tag", 100)])
def test_punctuation_rules(rule, las):
    assert score([GOLD], [SYSTEM], punctuation=rule).figures()["labeled_attachment_score"] == las


def test_other_words_are_scored_only_when_that_is_asked_for():
    other = replace(GOLD, words=("貓", "吃", "魚", "～"))
    with pytest.raises(sshm.InputError, match="word 1 is '貓', but '猫' in gold"):
        score([GOLD], [other])
    assert score([GOLD], [other], allow_mismatch=True).figures()["labeled_f1"] == 100


def test_a_layer_that_gold_lacks_is_not_scored():
    bare = Sentence(GOLD.words)
    assert score([GOLD, bare], [SYSTEM] * 2).figures() == score([GOLD], [SYSTEM]).figures()


def test_gold_with_no_roles_anywhere_is_scored_as_no_predicates():
    unannotated, empty = replace(GOLD, frames=None), replace(GOLD, frames=())
    assert score([unannotated], [SYSTEM]).figures() == score([empty], [SYSTEM]).figures()


def test_a_layer_that_the_system_lacks_is_all_wrong():
    assert set(score([GOLD], [Sentence(GOLD.words)]).figures().values()) == {0}


def test_the_order_of_operations_is_the_scripts():
    right, wrong = Sentence(("a",), heads=(0,)), Sentence(("a",), heads=(1,))
    figures = score([right] * 4000, [wrong] * 2561 + [right] * 1439).figures()
    assert f"{figures['unlabeled_attachment_score']:.2f}" == "35.97" != f"{1439 * 100 / 4000:.2f}"


def test_gold_with_only_upos_is_scored_against_upos(tmp_path):
    rows = "1\t猫\t_\tNOUN\t{}\t_\t2\tnsubj\t_\t_\n2\t跑\t_\t{}\t{}\t_\t0\troot\t_\t_\n"
    (tmp_path / "gold").write_text(rows.format("_", "VERB", "_"), "utf-8")
    (tmp_path / "system").write_text(rows.format("NN", "ADJ", "VV"), "utf-8")
    gold, system = (list(read_corpus(tmp_path / name)) for name in ("gold", "system"))
    assert score(gold, system).figures()["pos_accuracy"] == 50
    mistakes = Mistakes.of_pairs(list(zip(gold, system)), "include")
    assert mistakes.confusions["pos"] == {("VERB", "ADJ"): 1}


def test_a_prediction_is_scored_as_a_sentence():
    eater = sshm.Argument(1, "A0", (1, 1), "猫", 0.9)
    analysis = sshm.Analysis(
        list(GOLD.words),
        tags={"pos": ["NR", "VV", "NN", "PU"]},
        heads=[2, 0, 2, 3],
        relations=GOLD.relations,
        frames=[sshm.Frame(2, "吃.02", [eater], prob=0.9)],
    )
    assert analysis.to_sentence() == SYSTEM
    assert score([GOLD], [analysis]).figures() == score([GOLD], [SYSTEM]).figures()
