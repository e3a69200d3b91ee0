"""An interrupted run is continued, and gives the bytes of an unbroken one."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sshm.bulk import annotate as bulk
from sshm.bulk.resuming import open_output
from sshm.cli import main

LINES = [f"小王买了{number}本书。" for number in range(40)]


class Job:
    """A command on 40 lines, in chunks of a few, that can be interrupted and counts its work."""

    def __init__(self, folder, toy, monkeypatch):
        self.source, self.model, self.words = (folder / n for n in ("in.txt", "m.sshm", "words"))
        self.source.write_text("\n".join(LINES), "utf-8")
        self.words.write_text("本书\n", "utf-8")
        shutil.copyfile(toy, self.model)
        self.folder = folder
        self._part = bulk._part
        monkeypatch.setattr(bulk, "_part", self._counted)

    def _counted(self, *arguments):
        if self.chunks == self._stop_after:
            raise KeyboardInterrupt
        self.chunks += 1
        return self._part(*arguments)

    def run(self, out, *options, stop_after=None, status=0):
        self.chunks, self._stop_after = 0, stop_after
        command = ["annotate", self.model, self.source, self.folder / out, "--batch-words", "3"]
        command += ["--user-dictionary", self.words, *options]
        assert main(list(map(str, command))) == (status if stop_after is None else 130)
        return (self.folder / out).read_bytes() if (self.folder / out).exists() else None

    def leftovers(self):
        return [path.name for path in self.folder.iterdir() if "partial" in path.name]


@pytest.fixture
def job(tmp_path, toy, monkeypatch):
    return Job(tmp_path, toy, monkeypatch)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "jsonl.gz", "conllu", "html"])
def test_each_chunk_is_analysed_once(job, kind, capsys):
    expected, chunks = job.run(f"whole.{kind}"), job.chunks
    assert job.run(f"out.{kind}", stop_after=2) is None
    assert job.leftovers() == [f"out.{kind}.partial"]
    assert f"kept in {job.folder}/out.{kind}.partial" in capsys.readouterr().err
    job.run(f"out.{kind}", stop_after=1)
    assert job.run(f"out.{kind}") == expected
    assert job.chunks == chunks - 3 > 0 and job.leftovers() == []
    assert "40 sentence(s)" in capsys.readouterr().err


def test_earlier_failures_still_count(job, capsys):
    records = [{"id": 0}] + [{"text": line} for line in LINES]
    job.source.write_text("\n".join(map(json.dumps, records)))
    job.run("out.jsonl", stop_after=2)
    capsys.readouterr()
    job.run("out.jsonl", status=1)
    assert re.search("line 1: a record needs.*1 failed; went on", capsys.readouterr().err, re.S)


@pytest.mark.parametrize("change", ["option", "dictionary", "model", "first line"])
def test_nothing_stale_is_reused(job, change, capsys):
    job.run("out.jsonl", stop_after=3)
    options = ["--max-words", "3"] if change == "option" else []
    if change == "dictionary":
        job.words.write_text("王买\n", "utf-8")
    elif change == "model":
        shutil.copyfile(Path(bulk.__file__).parents[1] / "models/zh.sshm", job.model)
    elif change == "first line":
        job.source.write_text("\n".join(["小李卖了0本书。", *LINES[1:]]), "utf-8")
    found, chunks = job.run("out.jsonl", *options), job.chunks
    assert "have changed" in capsys.readouterr().err
    assert (found, chunks) == (job.run("whole.jsonl", *options), job.chunks)


@pytest.mark.parametrize("lines", [LINES[:12], [*LINES[:12], "猫吃了鱼。"]], ids=["cut", "edited"])
def test_a_changed_input_keeps_the_work_before_the_change(job, lines):
    job.run("out.html", stop_after=5)
    job.source.write_text("\n".join(lines), "utf-8")
    found, chunks = job.run("out.html"), job.chunks
    assert found == job.run("whole.html") and chunks < job.chunks


@pytest.mark.parametrize("name", ["results.part", "progress.log"])
@pytest.mark.parametrize(
    "damage",
    [lambda b: b[:-1], lambda b: b[:-9], lambda b: b[:-9] + bytes(9), lambda b: b + b"[", None],
    ids=["line end", "cut", "zeroed", "longer", "gone"],
)
def test_what_a_power_cut_leaves_is_checked(job, name, damage):
    job.run("out.csv", stop_after=3)
    path = job.folder / "out.csv.partial" / name
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    job.run("out.csv", stop_after=1)
    assert job.run("out.csv") == job.run("whole.csv")


def test_a_run_that_did_nothing_leaves_nothing(job):
    job.run("out.csv", stop_after=0)
    assert job.leftovers() == []


def test_an_output_that_is_open_elsewhere_costs_no_results(job, monkeypatch, capsys):
    expected, replace = job.run("whole.csv"), os.replace
    for name in ("out.csv", "out-2.csv"):
        (job.folder / name).write_text("mine")

    def as_windows_does(source, target):
        if Path(target).name == "out.csv":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_windows_does)
    assert job.run("out.csv", status=1) == (job.folder / "out-2.csv").read_bytes() == b"mine"
    assert f"results are in {job.folder / 'out-3.csv'}" in capsys.readouterr().err
    assert (job.folder / "out-3.csv").read_bytes() == expected and job.leftovers() == []


def test_two_runs_do_not_share_an_output(job, capsys):
    with open_output(job.folder / "out.csv", "first", "", None):
        job.run("out.csv", status=1)
    assert "another run" in capsys.readouterr().err
    assert (job.folder / "out.csv").read_text() == "first"


def test_the_users_own_files_and_permissions_are_kept(job):
    target, folder = job.folder / "out.csv", job.folder / "out.csv.partial"
    target.touch(0o600)
    job.run("out.csv", stop_after=1)
    (folder / "notes").write_text("mine")
    assert (folder / "results.part").stat().st_mode & 0o777 == 0o600
    job.run("out.csv")
    assert target.stat().st_mode & 0o777 == 0o600 and os.listdir(folder) == ["notes"]


def test_the_longest_name_and_an_output_among_the_input(job):
    assert job.run("长" * 83 + ".csv") == job.run("short.csv")
    (job.folder / "texts").mkdir()
    job.source = job.source.rename(job.folder / "texts/a.txt").parent
    expected = job.run("whole.csv")
    job.run("texts/out.csv", stop_after=2)
    assert job.run("texts/out.csv") == expected


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize("victim", ["parent", "worker"])
def test_after_a_kill(tmp_path, victim):
    (tmp_path / "in.txt").write_text("\n".join(LINES * 12), "utf-8")

    def command(out, workers):
        files = [tmp_path / "in.txt", tmp_path / out, "--batch-words", "9", "--workers", workers]
        return [sys.executable, "-m", "sshm", "annotate", "zh", *files]

    log = tmp_path / "out.csv.partial/progress.log"
    with subprocess.Popen(command("out.csv", "2"), stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (log.exists() and log.stat().st_size):
            time.sleep(0.005)
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(process.pid if victim == "parent" else int(children[-1]), signal.SIGKILL)
    assert process.returncode != 0 and not (tmp_path / "out.csv").exists()
    assert b"went on after" in subprocess.run(command("out.csv", "1"), capture_output=True).stderr
    subprocess.run(command("whole.csv", "1"), check=True)
    assert (tmp_path / "out.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()
