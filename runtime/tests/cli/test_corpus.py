"""`sshm corpus`, with two small samples standing in for the published files."""

import hashlib
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from sshm.cli import main
from sshm.datasets import zh_gsd
from sshm.formats import read_corpus

SAMPLES = Path(__file__).parents[3] / "fixtures" / "formats"


@pytest.fixture
def published(tmp_path, monkeypatch):
    folder = tmp_path / "site" / "repo"
    folder.mkdir(parents=True)
    files = []
    for name in ("sample.conllu", "up2-roles.conllup"):
        # The roles of the second sentence are one word short, as five real ones differ in length.
        content = (SAMPLES / name).read_bytes().replace(b"3\t_\t_\t_\n\n", b"\n")
        (folder / name).write_bytes(content)
        files.append(
            zh_gsd.Published("repo", name, len(content), hashlib.sha256(content).hexdigest())
        )
    monkeypatch.setattr(zh_gsd, "FILES", {"train": tuple(files)})
    return folder


@pytest.fixture
def mirror(published, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=published.parent)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(params=["--from", "--mirror"])
def command(request, published, mirror, tmp_path):
    origin = str(published) if request.param == "--from" else mirror
    return ["corpus", "zh-gsd", str(tmp_path / "out"), request.param, origin]


def test_the_files_are_joined_and_the_licences_stated(command, tmp_path, capsys):
    assert main(command) == 0
    out = capsys.readouterr().out
    assert "CC BY-NC-SA 4.0" in out
    assert "1 sentences, 8 words, 1 predicates, 2 arguments (1 left out" in out
    (sentence,) = read_corpus(tmp_path / "out" / "train.conll09")
    assert sentence.lemmas == sentence.words
    assert sentence.frames[0].roles == [(1, "A0"), (5, "A4")]


def test_a_finished_download_is_not_repeated(published, mirror, tmp_path, capsys):
    command = ["corpus", "zh-gsd", str(tmp_path / "out"), "--mirror", mirror]
    assert main(command) == 0
    assert "100%" in capsys.readouterr().err
    shutil.rmtree(published)
    assert main(command) == 0


@pytest.mark.parametrize("content, cause", [(b"altered", "checksum is wrong"), (None, "conllup: ")])
def test_an_altered_or_missing_file_writes_no_corpus(
    command, published, tmp_path, capsys, content, cause
):
    roles = published / "up2-roles.conllup"
    roles.unlink()
    if content:
        roles.write_bytes(content)
    assert main(command) == 1
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert not list(tmp_path.glob("out/**/*.conllup")) + list(tmp_path.glob("out/*.conll09"))
