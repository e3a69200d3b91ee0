"""Pipes, workers, signals and full disks."""

import gzip
import io
import json
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import count, islice
from pathlib import Path

import pytest

from sshm.bulk.workers import in_order
from sshm.cli import main

COMMAND = [sys.executable, "-m", "sshm", "annotate", "zh"]
CORPUS = (Path(__file__).parents[3] / "fixtures/formats/sample.conllu").read_bytes()


class Trickle(io.RawIOBase):
    """A pipe whose writer sends a few bytes at a time."""

    def __init__(self, content):
        self._content = io.BytesIO(content)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self._content.readinto(memoryview(buffer)[:5])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("猫吃了鱼。\r\n\r\nplain\r\n狗叫了。".encode("gb18030"), []),
        ("猫吃了鱼。\n狗叫了。\n".encode("utf-16"), []),
        ("谢谢\n".encode("gb18030"), ["--encoding", "gb18030"]),
        (gzip.compress("猫吃了鱼。\n".encode()), []),
        ('{"text": "猫吃了鱼。"}\n{"tokens": ["好"]}\n'.encode(), []),
        ('[\n{"text": "猫吃了鱼。"},\n{"tokens": ["好"]}\n]'.encode(), []),
        ("编号,内容\n1,猫吃了鱼。\n".encode(), ["--column", "内容"]),
        (CORPUS, []),
    ],
    ids=["gb18030", "utf-16", "named", "gzip", "jsonl", "array", "table", "corpus"],
)
def test_a_pipe_reads_like_a_file(annotate, monkeypatch, content, options):
    def words(output):
        return [line.split("\t")[:2] for line in output.splitlines() if not line.startswith("# p")]

    expected = annotate(content, *options, "--to", "conllu")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Trickle(content))))
    assert words(annotate(Path("-"), *options, "--to", "conllu")) == words(expected) != []


def test_from_a_pipe_to_a_table_under_an_ascii_locale(monkeypatch):
    stdout = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("猫吃了鱼。".encode()), "ascii"))
    monkeypatch.setattr(sys, "stdout", stdout)
    assert main(["annotate", "zh", "-", "-", "--to", "table"]) == 0
    assert stdout.buffer.getvalue().decode("utf-8").startswith("猫吃了鱼。\n  #  word")


@pytest.mark.parametrize("workers", ["1", "2"])
def test_each_line_is_answered_before_the_next_is_sent(workers):
    command = [*COMMAND, "-", "-", "--workers", workers]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in ("猫吃了鱼。", "狗叫了。"):
            process.stdin.write(f"{line}\n\n".encode())
            process.stdin.flush()
            assert "".join(json.loads(process.stdout.readline())["words"]) == line
    assert process.returncode == 0


def test_termination_leaves_only_the_results_so_far(tmp_path):
    command = [*COMMAND, "-", tmp_path / "out.jsonl"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(tmp_path)}, **pipes) as process:
        process.stdin.write(b'{"error": "under way"}\n')
        process.stdin.flush()
        assert any(b"under way" in line for line in process.stderr)
        process.terminate()
        assert process.wait() == 128 + signal.SIGTERM
    left = [path.name for path in tmp_path.iterdir() if path.name != ".ses"]  # ONNX Runtime's
    assert left == ["out.jsonl.partial"]
    assert "under way" in (tmp_path / "out.jsonl.partial/results.part").read_text()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_reported_with_the_files_name(tmp_path, capsys):
    (tmp_path / "in").write_text("猫吃了鱼。", "utf-8")
    assert main(["annotate", "zh", str(tmp_path / "in"), "/dev/full"]) == 1
    assert capsys.readouterr().err.endswith("error: /dev/full: No space left on device\n")


def test_two_workers_write_what_one_does(annotate, capsys):
    records = [{"id": n, "text": f"小王买了{n}本书。"} if n % 9 else {"id": n} for n in range(60)]
    content = "\n".join(map(json.dumps, records))
    outcomes = [
        (annotate(content, "--workers", n, "--batch-words", "4", status=1), capsys.readouterr().err)
        for n in "12"
    ]
    assert outcomes[0] == outcomes[1]
    assert [result["id"] for result in outcomes[1][0].json()] == list(range(60))


def test_workers_read_only_a_little_ahead():
    tasks = count()
    assert list(islice(in_order(partial(partial, pow, 2), tasks, 2), 4)) == [1, 2, 4, 8]
    assert next(tasks) < 20


def test_a_line_that_seems_to_go_on_is_answered_if_no_more_comes():
    with subprocess.Popen(
        [*COMMAND, "-", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write("猫吃了鱼。<p>\n".encode())
        process.stdin.flush()
        assert "".join(json.loads(process.stdout.readline())["words"]) == "猫吃了鱼。"
