import io
import json
import sys
from pathlib import Path

import pytest

from sshm.cli import main

CASES = Path(__file__).parents[3] / "fixtures" / "scorer"
OFFICIAL = json.loads((CASES / "expected.json").read_text("utf-8"))
SCRIPT_DEFECT = "15_no_final_blank_line"
RUNS = [
    (case, run)
    for case in OFFICIAL
    for run in ("default", "with_p_flag")
    if run in OFFICIAL[case] and case != SCRIPT_DEFECT
]


def score(case, *options):
    return main(["score", str(CASES / f"{case}.gold"), str(CASES / f"{case}.sys"), *options])


@pytest.mark.parametrize("case, run", RUNS)
def test_the_official_answers(capsys, case, run):
    official = OFFICIAL[case][run]
    assert score(case, "--json", *(["-p"] if run == "with_p_flag" else [])) == official["exit_code"]
    out, err = capsys.readouterr()
    if official["exit_code"]:
        assert out == "" and err.count("\n") == 1 and case in err
    else:
        ours = json.loads(out)
        assert {name: f"{ours[name]:.2f}" for name in official["scores"]} == official["scores"]


def test_the_last_word_counts_even_without_a_final_blank_line(capsys):
    score(SCRIPT_DEFECT, "--json")
    assert json.loads(capsys.readouterr().out)["labeled_f1"] == 85.71  # 6 of 7


def test_predicted_tags_in_conllx_can_be_allowed(capsys):
    assert score("19_conllx_pos_mismatch", "--json", "--allow-mismatch") == 0
    assert json.loads(capsys.readouterr().out)["pos_accuracy"] < 100


def test_the_table_shows_every_figure(capsys):
    score("13_mixed", "--json")
    figures = json.loads(capsys.readouterr().out)
    score("13_mixed")
    printed = [word for word in capsys.readouterr().out.split() if word[-3:-2] == "."]
    assert sorted(printed) == sorted(f"{value:.2f}" for value in figures.values())


def test_the_breakdown_adds_up_to_the_official_counts(capsys):
    score("13_mixed", "--json", "--by-label")
    layers = json.loads(capsys.readouterr().out)["by_label"]

    def total(layer, count):
        return sum(row[count] for row in layers[layer].values())

    counts = OFFICIAL["13_mixed"]["default"]["counts"]
    las = f"{total('relations', 'correct')} / {total('relations', 'gold')}"
    assert counts["labeled_attachment_score"] == las
    recall = f"({total('roles', 'correct')} + 2) / ({total('roles', 'gold')} + 4)"
    assert counts["labeled_recall"] == recall


def test_a_cycle_is_scored_in_the_output_but_refused_in_gold(tmp_path, capsys):
    tree, cycle = tmp_path / "tree", tmp_path / "cycle"
    tree.write_text("a\tNN\t2\tSUB\nb\tVV\t0\tROOT\n")
    cycle.write_text("a\tNN\t2\tSUB\nb\tVV\t1\tROOT\n")
    assert main(["score", str(tree), str(cycle), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["labeled_attachment_score"] == 50
    assert main(["score", str(cycle), str(tree)]) == 1
    assert "cycle:1: the heads form a cycle" in capsys.readouterr().err


def test_gold_on_standard_input_with_other_words_can_be_allowed(monkeypatch, capsys):
    gold = (CASES / "01_perfect.gold").read_text("utf-8").replace("。", "！")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gold.encode())))
    assert main(["score", "-", str(CASES / "01_perfect.sys"), "--allow-mismatch"]) == 0
    assert capsys.readouterr().err.count("warning") == 1


@pytest.mark.parametrize("command", ["score", "compare"])
@pytest.mark.parametrize(
    "sentences",
    [
        ["狗 叫", "猫 跑"],
        ["猫 跑", "鸟 飞"],
        ["猫 跑"],
        ["猫 跑", "狗 叫", "鸟 飞"],
        ["猫跑", "狗 叫"],
    ],
    ids=["reordered", "other", "fewer", "more", "other words"],
)
def test_other_sentences_get_no_figures(tmp_path, capsys, command, sentences):
    def write(name, sentences):
        row = "{}\t{}\t_\tX\tX\t_\t{}\tdep\t_\t_\n"
        blocks = [
            "".join(row.format(at + 1, word, at) for at, word in enumerate(sentence.split()))
            for sentence in sentences
        ]
        (tmp_path / name).write_text("\n".join(blocks) + "\n", "utf-8")
        return str(tmp_path / name)

    gold, system = write("gold.conllu", ["猫 跑", "狗 叫"]), write("system.conllu", sentences)
    assert main([command, gold, *[gold] * (command == "compare"), system]) == 1
    out, err = capsys.readouterr()
    assert out == "" and "--raw" in err and ".conllu:" in err


@pytest.mark.parametrize("raw", [[], ["--raw"]])
def test_both_commands_read_the_encoding_that_is_named(tmp_path, capsys, raw):
    path = tmp_path / "japanese.conllu"
    path.write_text("1\tねこ\t_\tNOUN\tNN\t_\t0\troot\t_\t_\n\n", "shift_jis")
    page, options = tmp_path / "errors.html", ["--encoding", "shift_jis", *raw]
    wrong = tmp_path / "wrong.conllu"
    wrong.write_bytes(path.read_bytes().replace(b"root", b"dep"))
    assert main(["score", str(path), str(wrong), "--errors", str(page), *options]) == 0
    assert "ねこ" in page.read_text("utf-8")
    assert main(["compare", str(path), str(path), str(wrong), "--samples", "9", *options]) == 0
    assert "-100.00" in capsys.readouterr().out


def test_the_page_of_errors_never_replaces_an_input(tmp_path, capsys):
    system, content = tmp_path / "system", (CASES / "13_mixed.sys").read_bytes()
    system.write_bytes(content)
    assert main(["score", str(CASES / "13_mixed.gold"), str(system), "--errors", str(system)]) == 1
    assert "overwrite" in capsys.readouterr().err and system.read_bytes() == content
