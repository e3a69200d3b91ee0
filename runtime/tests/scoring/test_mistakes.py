import re
from dataclasses import replace
from pathlib import Path

import pytest

from sshm.cli import main
from sshm.document import Argument, Frame, Sentence
from sshm.scoring import score_files, score_raw, score_raw_files
from sshm.scoring.measures import LabelCounts
from sshm.scoring.mistakes import Mistakes
from sshm.views.glossary import Wording
from sshm.views.mistakes import render

CASES = Path(__file__).parents[3] / "fixtures" / "scorer"
GOLD = Sentence(
    ("黑", "猫", "吃", "鱼"),
    {"pos": ("JJ", "NN", "VV", "NN")},
    (2, 3, 0, 3),
    ("amod", "nsubj", "root", "obj"),
    (Frame(3, None, (Argument(2, "A0"), Argument(4, "A1"))),),
)
SYSTEM = Sentence(
    GOLD.words,
    {"pos": ("NN", "NN", "VV", "NN")},
    (3, 3, 0, 3),
    ("amod", "nsubj:pass", "root", "obj"),
    (Frame(3, None, (Argument(1, "A0"), Argument(2, "A1"), Argument(4, "A1"))),),
)


def added_up(bands):
    rows = [band.labeled for band in bands]
    return LabelCounts(*(sum(getattr(row, name) for row in rows) for name in vars(rows[0])))


def test_known_mistakes_are_found():
    mistakes = Mistakes.of_pairs([(GOLD, GOLD), (GOLD, SYSTEM)], "include")
    assert mistakes.confusions == {
        "pos": {("JJ", "NN"): 1},
        "relations": {("nsubj", "nsubj:pass"): 1},
        "roles": {("A0", "A1"): 1, (None, "A0"): 1},
    }
    distances = {band.name: band.labeled for band in mistakes.by_distance[:3]}
    assert distances == {
        "root": LabelCounts(2, 2, 2),
        "1": LabelCounts(6, 5, 4),
        "2": LabelCounts(0, 1, 0),
    }
    (worst,) = mistakes.worst(5)
    faults = {word.form: layers for word, layers in worst.wrong.items()}
    assert (faults, worst.wrong_roles) == ({"黑": ["pos", "heads"], "猫": ["relations"]}, 2)
    assert re.findall('wrong" x="\\d+">(.*?)<', render(mistakes, "", "", {})) == [
        "JJ",
        "nsubj",
        "NN",
        "nsubj:pass",
    ]


@pytest.mark.parametrize("is_raw", [False, True])
def test_wrong_roles_and_predicates_are_marked_on_their_own_side(is_raw):
    system = replace(SYSTEM, frames=[Frame(1), *SYSTEM.frames])
    mistakes = Mistakes.of_pairs([(GOLD, system)], "include")
    if is_raw:
        mistakes = Mistakes.of_raw(score_raw([GOLD], [system]))
    marked = [
        [re.sub("<.*?>", "", part) for part in re.findall('<span class="wrong">(.*?)</span>', side)]
        for side in render(mistakes, "", "", {}).split("<h4>")[1:]
    ]
    assert marked == [["A0 猫"], ["黑", "A0 黑", "A1 猫"]]


def test_a_layer_that_the_system_lacks_hides_no_other_mistake():
    tagger = Sentence(GOLD.words, SYSTEM.tags)
    mistakes = Mistakes.of_pairs([(GOLD, tagger)], "include")
    assert list(mistakes.confusions) == ["pos"] and mistakes.attempts[0].errors == 1


def test_a_band_ends_where_its_name_says():
    sentences = [Sentence(("字",) * n, heads=(0,) + (1,) * (n - 1)) for n in (10, 11, 51)]
    mistakes = Mistakes.of_pairs([(each, each) for each in sentences], "include")
    lengths = {band.name: band.labeled.gold for band in mistakes.by_length if band.labeled.gold}
    assert lengths == {"1–10": 10, "11–20": 11, "51+": 51}
    distances = {band.name: band.labeled.gold for band in mistakes.by_distance}
    assert distances == {"root": 3, "1": 3, "2": 3, "3": 3, "4–6": 9, "7–10": 11, "11+": 40}


def test_wrong_cuts_are_confusions_too():
    pieces = [Sentence(("黑猫",), heads=(0,)), Sentence(("吃", "鱼"), heads=(0, 1))]
    mistakes = Mistakes.of_raw(score_raw([GOLD], pieces))
    assert mistakes.confusions["words"] == {("黑 猫", "黑猫"): 1}
    assert [words[0].sentence for words in mistakes.attempts[0].system] == pieces


@pytest.mark.parametrize("case", ["13_mixed", "11_punctuation", "18_conllx_punctuation"])
def test_the_bands_add_up_to_the_score(case):
    pairs = []
    paths = CASES / f"{case}.gold", CASES / f"{case}.sys"
    scores, figures = score_files(*paths, on_pair=lambda *pair: pairs.append(pair))
    mistakes = Mistakes.of_pairs(pairs, scores.punctuation)
    for bands in (mistakes.by_length, mistakes.by_distance):
        las = figures["labeled_attachment_score"]
        assert list(added_up(bands).measures().values()) == pytest.approx([las] * 3)


def test_the_bands_add_up_to_the_raw_score(random_treebanks):
    for seed in range(30):
        scores = score_raw_files(*random_treebanks(seed, multiword=0.2))
        mistakes, totals = Mistakes.of_raw(scores), scores.totals()
        las = LabelCounts(totals["las_gold"], totals["las_system"], totals["las_correct"])
        assert added_up(mistakes.by_length) == added_up(mistakes.by_distance) == las
        assert render(mistakes, "", "", {}).count("<section") == len(mistakes.worst(20))


def test_markup_stays_text_everywhere_on_the_page():
    x = '<x a="\x1b'
    gold = replace(GOLD, words=(x,) * 4, tags={"pos": (x,) * 4}, relations=(x,) * 4, place=x)
    system = replace(SYSTEM, words=(x * 2,) * 2, tags={}, heads=None, relations=None)
    system = replace(system, frames=(Frame(1, x, (Argument(2, x),)),))
    for mistakes in (
        Mistakes.of_pairs([(gold, SYSTEM)], "include"),
        Mistakes.of_raw(score_raw([gold], [system])),
    ):
        page = render(mistakes, x, x, {Wording(x, x * 2): 1})
        assert "&lt;x a=&quot;" in page and "<x" not in page and "\x1b" not in page


@pytest.mark.parametrize("options", [[], ["--raw"]])
def test_the_command_writes_the_page_and_still_prints_the_scores(tmp_path, capsys, options):
    command = ["score", str(CASES / "13_mixed.gold"), str(CASES / "13_mixed.sys"), *options]
    main(command)
    scores = capsys.readouterr().out
    assert main([*command, "--errors", str(tmp_path / "errors.html")]) == 0
    assert capsys.readouterr().out == scores
    page = (tmp_path / "errors.html").read_text("utf-8")
    assert all(
        part in page for part in ("confusions", "By sentence length", "Worst sentences", "<svg")
    )
    assert not re.search(r'src=|url\(|href="(?!data:)', page)
