"""Reports, from results small enough to check by eye."""

import io
from xml.etree import ElementTree

import pytest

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
    assert "| 1/8 | 2,200 | 1.10 (1.08) | – | – | – | – | – | 62.00 ± 2.00 |" in lines
    assert any(line.endswith("| – (77.91) | 20.00 ± 10.00 (79.32) |") for line in lines)
    # The choice is the dev corpus's, though that row is the worst on test.
    assert lines[-1] == "Best by dev macro: 1/8. Within the two rows' spreads of it: 8/8."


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
