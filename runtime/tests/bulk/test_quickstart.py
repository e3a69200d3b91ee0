"""The commands and code of the quick start, as they stand on its pages."""

import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

from sshm.cli import main

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("name", ["quickstart.md", "quickstart.zh.md"])
def test_the_quick_start_ends_in_the_table_that_it_describes(tmp_path, monkeypatch, capsys, name):
    page = (ROOT / "docs" / name).read_text("utf-8")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    install, *commands = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines()
    assert install == "pip install ./runtime"
    for program, *arguments in map(shlex.split, commands):
        assert (program, main(arguments)) == ("sshm", 0)

    events = pd.read_excel("events.xlsx", engine="openpyxl")
    assert set(re.findall(r"^\| `([^`]+)`", page, re.MULTILINE)) < set(events.columns)
    assert set(events["编号"]) == {1001, 1002, 1003}
    assert pd.read_excel("sure.xlsx", engine="openpyxl")["prob"].min() >= 0.9

    (code,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(code, {})
    assert events["predicate"][0] in capsys.readouterr().out
