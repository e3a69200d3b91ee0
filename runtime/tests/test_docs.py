"""The Python blocks of every page run as they stand, and its links lead somewhere."""

import csv
import re
import shutil
from pathlib import Path

import pytest

from sshm.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("runtime/sshm/models/*.md")]
PAGES += ROOT.glob("models/*/*/README.md")
PAGES = {page.relative_to(ROOT).as_posix(): page.read_text("utf-8") for page in sorted(PAGES)}
PYTHON = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)

# The files that the pages ask a reader to bring.
FILES = {
    "in.csv": "examples/data/complaints.csv",
    "train.conllu": "fixtures/formats/sample.conllu",
    "gold.txt": "fixtures/scorer/13_mixed.gold",
    "system.txt": "fixtures/scorer/13_mixed.sys",
    "other.txt": "fixtures/scorer/13_mixed.gold",
}


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if PYTHON.search(text)])
def test_the_python_of_a_page_runs(page, tmp_path, monkeypatch):
    for name, source in FILES.items():
        shutil.copy(ROOT / source, tmp_path / name)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}  # a block may use what an earlier one made
    for block in PYTHON.findall(PAGES[page]):
        exec(compile(block, page, "exec"), names)


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES)
def test_the_links_of_a_page_lead_somewhere(page):
    prose = re.sub("`[^`\n]+`", "", PAGES[page])  # an example of a link is none
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target.read_text("utf-8")), f"{path}#{anchor}"


def test_the_readmes_table_of_events_is_what_its_command_writes(tmp_path):
    command = re.search("^sshm (.* --events business)$", PAGES["README.md"], re.MULTILINE)[1]
    verb, model, source, _, *options = command.split()
    assert main([verb, model, str(ROOT / source), str(tmp_path / "deals.csv"), *options]) == 0
    table = re.search(r"^\| event \|.*?\n\n", PAGES["README.md"], re.DOTALL | re.MULTILINE)[0]
    lines = table.strip().splitlines()
    header, _, *shown = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    with (tmp_path / "deals.csv").open(encoding="utf-8-sig") as file:
        assert [[row[key] for key in header] for row in csv.DictReader(file)] == shown


def test_the_readmes_python_prints_what_it_shows(capsys):
    exec(PYTHON.search(PAGES["README.md"])[1], {})
    assert f"```\n{capsys.readouterr().out}```" in PAGES["README.md"]
