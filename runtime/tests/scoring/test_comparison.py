import io
import json
import sys
from itertools import product
from pathlib import Path

import pytest

from sshm.cli import main
from sshm.scoring.significance import paired_bootstrap

CASES = Path(__file__).parents[3] / "fixtures" / "scorer"


def accuracy(counts):
    return {"accuracy": 100 * counts.get("right", 0) / counts.get("all", 1)}


def bootstrap(a, b, **options):
    rows = [[{"right": right, "all": 1} for right in system] for system in (a, b)]
    return paired_bootstrap(*rows, accuracy, **options)["accuracy"]


def as_json(capsys, *words):
    assert main([*map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_p_value_is_that_of_enumerating_every_resample():
    a, b = [0, 0, 0, 1, 1], [1, 1, 1, 0, 1]
    gains = [sum(b[i] - a[i] for i in sample) for sample in product(range(5), repeat=5)]
    exact = 2 * sum(gain <= 0 for gain in gains) / len(gains)
    assert bootstrap(a, b).p_value == pytest.approx(exact, abs=0.025)
    assert bootstrap(b, a).p_value == bootstrap(a, b).p_value


def test_the_interval_is_that_of_a_paired_test():
    # 60 gains and 30 losses in 1,000: a standard error of sqrt((0.09 - 0.03 ** 2) / 1000).
    a = [0] * 60 + [1] * 30 + [0, 1] * 455
    b = [1] * 60 + [0] * 30 + [0, 1] * 455
    found = bootstrap(a, b, samples=4000)
    assert found.difference == pytest.approx(3)
    assert found.interval == pytest.approx((3 - 1.85, 3 + 1.85), abs=0.16)
    assert found.p_value < 0.01


def test_the_seed_decides_the_result():
    first, again, other = (
        bootstrap([0, 1] * 9, [1, 0] * 8 + [1, 1], samples=200, seed=seed) for seed in (0, 0, 1)
    )
    assert first == again != other


@pytest.mark.parametrize("case", ["13_mixed", "09_no_predicates", "18_conllx_punctuation"])
def test_each_system_gets_the_figures_of_scoring_it_alone(capsys, case):
    gold, system = CASES / f"{case}.gold", CASES / f"{case}.sys"
    compared = as_json(capsys, "compare", gold, system, gold, "--samples", 20)
    for side, path in (("a", system), ("b", gold)):
        figures = {name: figure[side] for name, figure in compared.items()}
        assert figures == as_json(capsys, "score", gold, path)


def test_a_gold_sentence_without_roles_is_left_out_as_in_scoring(tmp_path, capsys):
    plain, marked = (
        f"1\t吃\t_\tVERB\tVV\t_\t0\troot\t_\t{misc}\n\n" for misc in ("_", "Roleset=吃.01")
    )
    gold, system = tmp_path / "gold", tmp_path / "system"
    gold.write_text(marked + plain, "utf-8")
    system.write_text(marked + marked, "utf-8")
    compared = as_json(capsys, "compare", gold, system, system, "--samples", 20)
    assert compared["labeled_f1"]["a"] == 100


def test_raw_output_is_compared_on_golds_sentences(random_treebanks, capsys):
    gold, a, b = random_treebanks(3, count=3, multiword=0.1, length=400)
    compared = as_json(capsys, "compare", gold, a, b, "--raw", "--samples", 200)
    for side, path in (("a", a), ("b", b)):
        figures = {name: figure[side] for name, figure in compared.items()}
        assert figures == as_json(capsys, "score", gold, path, "--raw")
    for figure in compared.values():
        assert figure["interval"][0] <= figure["difference"] <= figure["interval"][1]


def test_a_system_does_not_differ_from_itself(capsys, monkeypatch):
    gold = io.BytesIO((CASES / "13_mixed.gold").read_bytes())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(gold))
    system = str(CASES / "13_mixed.sys")
    assert main(["compare", "-", system, system, "--samples", "50"]) == 0
    out, err = capsys.readouterr()
    rows = [line for line in out.splitlines() if "[" in line]
    assert len(rows) == 20 and "unreliable" in err
    assert {tuple(row.split()[-4:]) for row in rows} == {("+0.00", "[+0.00,", "+0.00]", "1.0000")}


@pytest.mark.parametrize("option, value", [("samples", "0"), ("samples", "9" * 12), ("seed", "-1")])
def test_a_bad_setting_is_refused_before_any_reading(capsys, option, value):
    assert main(["compare", "no", "such", "files", f"--{option}", value]) == 1
    assert f"{option} is {value}" in capsys.readouterr().err
