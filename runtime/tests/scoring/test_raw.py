import json
from dataclasses import replace

import pytest
from udtools import udeval

from sshm.cli import main
from sshm.document import Argument, Frame, Sentence
from sshm.errors import InputError
from sshm.scoring import score_raw, score_raw_files

OFFICIAL = ("Tokens", "Sentences", "Words", "UPOS", "XPOS", "UAS", "LAS")


def official(*paths):
    corpora = []
    for path in paths:
        with open(path, encoding="utf-8") as file:
            corpora.append(udeval.load_conllu(file, path, {}))
    return udeval.evaluate(*corpora)


@pytest.mark.parametrize("multiword", [0, 0.1, 0.5])
def test_every_figure_is_that_of_uds_evaluator(random_treebanks, multiword):
    for seed in range(100):
        paths = random_treebanks(seed, multiword=multiword)
        wanted = official(*paths)
        expected = {name.lower(): 100 * wanted[name].f1 for name in OFFICIAL}
        assert score_raw_files(*paths).figures() == expected, seed


def test_the_command_prints_the_evaluators_digits(random_treebanks, capsys):
    paths = random_treebanks(1, multiword=0.1, length=400)
    table = udeval.build_evaluation_table(official(*paths)).replace("|", " ")
    rows = [line.split()[:4] for line in table.splitlines() if line.split()[0] in OFFICIAL]
    assert main(["score", *paths, "--raw"]) == 0
    assert [line.split() for line in capsys.readouterr().out.splitlines()[3:]] == rows
    assert main(["score", *paths, "--raw", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {row[0].lower(): float(row[3]) for row in rows}


def test_blank_xpos_is_not_taken_for_upos(tmp_path, capsys):
    paths = [str(tmp_path / name) for name in ("gold", "system")]
    for path, xpos in zip(paths, ("_", "NOUN")):
        with open(path, "w", encoding="utf-8") as file:
            file.write(f"1\t猫\t_\tNOUN\t{xpos}\t_\t0\troot\t_\t_\n\n")
    assert main(["score", *paths, "--raw", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["xpos"] == official(*paths)["XPOS"].f1 == 0
    assert json.loads(out)["upos"] == 100 and "gold has no XPOS" in err


def test_roles_are_right_only_between_words_that_are_cut_rightly():
    arguments = (Argument(1, "A0"), Argument(3, "A1"))
    gold = Sentence(("小王", "吃", "鱼"), frames=(Frame(2, None, arguments),))
    arguments = (Argument(2, "A0"), Argument(4, "A1"))
    system = Sentence(("小", "王", "吃", "鱼"), frames=(Frame(3, None, arguments),))
    figures = score_raw([gold], [system]).figures()
    assert (figures["predicates"], figures["arguments"]) == (100, 50)


def test_a_layer_that_a_gold_sentence_lacks_is_not_scored_there():
    full = Sentence(("猫", "吃"), heads=(2, 0), relations=("nsubj", "root"), frames=(Frame(2),))
    figures = score_raw([full, Sentence(full.words)], [full, full]).figures()
    assert (figures["las"], figures["predicates"]) == (100, 100)
    assert score_raw([full], [replace(full, heads=None)]).figures()["uas"] == 0


@pytest.mark.parametrize(
    "words, message",
    [
        (("猫吃", "肉"), "system:7: the text goes on with '肉', but with '鱼' in gold:3"),
        (("猫吃",), "gold:3: the system's output ends before '鱼'"),
        (("猫吃鱼", "。"), "system:7: gold ends before '。'"),
    ],
)
def test_another_text_is_refused_at_the_place_where_it_differs(words, message):
    with pytest.raises(InputError) as raised:
        score_raw([Sentence(tuple("猫吃鱼"), place="gold:3")], [Sentence(words, place="system:7")])
    assert str(raised.value) == message


@pytest.mark.parametrize("row_id", ["1-3", "2-1", "1-0"])
def test_a_range_must_fit_its_words(row_id):
    sentence = Sentence(("de", "el"), other_rows=((0, (row_id, "del")),), place="gold:1")
    with pytest.raises(InputError, match=f"gold:1: the range {row_id}"):
        score_raw([sentence], [sentence])


@pytest.mark.parametrize("option", ["-p", "--by-label", "--allow-mismatch"])
def test_an_option_that_the_rules_lack_is_refused(random_treebanks, capsys, option):
    assert main(["score", *random_treebanks(0), "--raw", option]) == 1
    assert "--raw" in capsys.readouterr().err
