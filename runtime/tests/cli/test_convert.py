import io
import sys
from pathlib import Path

import conllu
import pytest

from sshm.cli import main

FIXTURES = Path(__file__).parents[3] / "fixtures"
SAMPLE = FIXTURES / "formats" / "sample.conll09"


def convert(*arguments):
    return main(["convert", *map(str, arguments)])


@pytest.mark.parametrize("options, count", [([], 18), (["--split", "dev"], 3)])
def test_a_ctb_folder_to_conllu(tmp_path, options, count):
    assert convert(FIXTURES / "ctb", tmp_path / "out", "--to", "conllu", *options) == 0
    trees = [tokens.to_tree() for tokens in conllu.parse((tmp_path / "out").read_text("utf-8"))]
    assert [tree.token["deprel"] for tree in trees] == ["ROOT"] * count


def test_standard_output_is_utf8_whatever_the_locale(monkeypatch):
    raw = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw, "ascii"))
    assert convert(SAMPLE, "-", "--to", "conll09") == 0
    assert raw.getvalue() == SAMPLE.read_bytes()


def test_a_file_can_be_converted_in_place(tmp_path):
    path = tmp_path / "corpus"
    path.write_text(SAMPLE.read_text("utf-8"), "gb18030")
    assert convert(path, path, "--to", "conll09") == 0
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_a_bad_sentence_leaves_no_output_unless_skipped(tmp_path, capsys):
    bad, out = tmp_path / "bad", tmp_path / "out"
    bad.write_bytes(SAMPLE.read_bytes() + b"1\tragged\n")
    assert convert(bad, out, "--to", "conllu") == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert message.startswith(f"sshm convert: error: {bad}:16: ")
    assert list(tmp_path.iterdir()) == [bad]

    assert convert(bad, out, "--to", "conllu", "--skip-bad") == 0
    assert "skipped 1 bad sentence" in capsys.readouterr().err
    assert len(conllu.parse(out.read_text("utf-8"))) == 3


@pytest.mark.parametrize(
    "source, target, cause",
    [
        ("missing", "out", "missing: no such file"),
        ("empty", "out", "empty: found no sentences"),
        (SAMPLE, ".", "is a folder"),
        (SAMPLE, "empty/out", "cannot write here"),
    ],
)
def test_wrong_paths_get_one_line(tmp_path, capsys, source, target, cause):
    (tmp_path / "empty").touch()
    assert convert(tmp_path / source, tmp_path / target, "--to", "conllu") == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
