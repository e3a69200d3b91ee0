"""Reports, from results small enough to check by eye."""

import io
import re
from xml.etree import ElementTree

import pytest
from scipy import stats

from sshm_allennlp.experiments import load_table
from sshm_allennlp.experiments.plots import write_plot
from sshm_allennlp.experiments.runs import Result
from sshm_allennlp.experiments.summary import RowResults, as_markdown


def results_of(row, parameters, dev, test):
    runs = [
        Result(seed, parameters, {"dev": {"macro": a}, "test": {"macro": b, "dep_las": b}}, {})
        for seed, (a, b) in enumerate(zip(dev, test), 1)
    ]
    return RowResults(row, runs)


def test_the_table_has_means_spreads_sizes_and_the_papers_figures():
    table = load_table("table4").select(["lisa", "ratio_1", "ratio_8"])
    lisa, one, eight = table.rows
    results = [
        results_of(lisa, 2000, dev=[0.50, 0.51, 0.52], test=[0.9, 0.9, 0.9]),
        results_of(one, 2200, dev=[0.60, 0.62, 0.64], test=[0.1, 0.2, 0.3]),
        results_of(eight, 1000, dev=[0.59, 0.60, 0.61], test=[0.5, 0.5, 0.5]),
    ]
    lines = as_markdown(table, results, ["dev", "test"]).splitlines()
    assert "| 1/8 | 2,200 | 1.10 (1.08) | 0.0% | – | – | – | – | – | 62.00 ± 2.00 |" in lines
    assert any(line.endswith("| – (77.91) | 20.00 ± 10.00 (79.32) |") for line in lines)
    # The choice is the dev corpus's, though that row is the worst on test.
    assert lines[-1] == "Best by dev macro: 1/8. Within the two rows' spreads of it: 8/8."


def test_a_difference_has_welchs_interval_once_both_rows_have_two_seeds():
    table = load_table("narrow_sharing")
    none, one, copies, _ = table.rows
    a, b = [0.70, 0.72, 0.77], [0.60, 0.61]
    results = [results_of(none, 9, b, b), results_of(one, 9, a, a), results_of(copies, 9, a, a[:1])]
    report = as_markdown(table, results, ["dev", "test"])
    assert "1, 2 (0/8); 1, 2, 3 (1/8); 1 (1/8, a copy in each stage); none yet (8/8)." in report
    rows = {line.split(" | ")[0]: line.split(" | ")[-1] for line in report.splitlines()}
    assert rows["| 1/8 minus 1/8, a copy in each stage"] == "+3.00 |"
    difference, *edges = map(float, re.findall(r"[-+][\d.]+", rows["| 1/8 minus 0/8"]))
    assert difference == 12.5 and "| 8/8 minus 0/8" not in rows
    for edge in edges:  # where a difference is only just significant
        shifted = [value - edge / 100 for value in a]
        assert stats.ttest_ind(shifted, b, equal_var=False).pvalue == pytest.approx(0.05, abs=1e-3)


def test_one_seed_claims_nothing():
    table = load_table("table7")
    results = [results_of(row, 1, [0.5 + n / 10], [0.5]) for n, row in enumerate(table.rows)]
    assert as_markdown(table, results, ["dev"]).endswith("cannot show whether that is chance.\n")


@pytest.mark.parametrize("name", ["table2", "table4", "table5"])
def test_the_plot_names_every_row_and_is_the_same_each_time(name):
    pytest.importorskip("matplotlib")
    table = load_table(name)
    results = [results_of(row, 1, [0.5, 0.6], [0.5, 0.6]) for row in table.rows]
    files = [io.StringIO(), io.StringIO()]
    for file in files:
        write_plot(table, results, "test", file)
    texts = set(ElementTree.fromstring(files[0].getvalue()).itertext())
    assert {"LAS", "The paper, test (%)", *(row.label for row in table.rows)} <= texts
    assert files[0].getvalue() == files[1].getvalue()
