import csv
import io
import json
from functools import cache
from pathlib import Path

import pytest

import sshm
from sshm.cli import annotate as command
from sshm.cli import main

TOY = Path(__file__).parents[3] / "fixtures/exported/pairs.sshm"
_loaded = cache(sshm.load)
_NEED_THEIR_OWN_MODEL = {"--segmenter", "--max-words", "--user-dictionary", "--workers", "--events"}


class Output(str):
    def json(self):
        return [json.loads(line) for line in self.splitlines()]

    def csv(self, **dialect):
        assert self.startswith("\ufeff")
        return list(csv.DictReader(io.StringIO(self[1:], newline=""), **dialect))


@pytest.fixture(scope="session")
def toy():
    """A model that segments by dictionary, and has senses but no universal tags or names."""
    return str(TOY)


@pytest.fixture(scope="session")
def analyser():
    return _loaded("zh")


@pytest.fixture
def annotate(tmp_path, monkeypatch):
    """Run the command on some content or a path, check its exit status and return its output."""

    def annotate(content, *options, name="in", out="out", model="zh", status=0):
        source, target = tmp_path / name, tmp_path / out
        if isinstance(content, Path):
            source = content
        else:
            source.write_bytes(content if isinstance(content, bytes) else content.encode())
        with monkeypatch.context() as patch:
            if not _NEED_THEIR_OWN_MODEL & {*options}:
                patch.setattr(command, "load", lambda model, **_: _loaded(model))
            assert main(["annotate", model, str(source), str(target), *options]) == status
        return Output(target.read_bytes().decode()) if target.exists() else None

    return annotate
