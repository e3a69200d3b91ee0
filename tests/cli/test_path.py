from pathlib import Path

from sshm.cli import main

CHECKOUT = Path(__file__).resolve().parents[2]


def test_it_prints_only_the_path(capsys):
    assert main(["path", "fixtures/demo/dev.conll09"]) == 0
    assert capsys.readouterr().out == f"{CHECKOUT / 'fixtures/demo/dev.conll09'}\n"


def test_without_a_name_it_lists_the_names(capsys):
    assert main(["path"]) == 0
    assert "fixtures/demo/dev.conll09" in capsys.readouterr().out.splitlines()


def test_an_unknown_name_prints_no_path(capsys):
    assert main(["path", "fixtures/missing"]) != 0
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "fixtures/missing" in printed.err
