"""Archives that are damaged, or that would do more than hold a model."""

import gzip
import io
import json
import logging
import os
import sys
import tarfile
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import cached_path
import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary

import sshm
from sshm_allennlp.training import ArchiveInitializer

GOOD = Path(__file__).parent.parent / "fixtures/archive/pairs.tar.gz"
with tarfile.open(GOOD) as _archive:
    FILES = {each.name: _archive.extractfile(each).read() for each in _archive if each.isfile()}

OWN_MODULE = """
from sshm_allennlp.data import CorpusReader, FoldedWordIndexer

class Reader(CorpusReader): pass
class Indexer(FoldedWordIndexer): pass
"""


@pytest.fixture
def pack(tmp_path):
    """`pack(files, *members, settings)`: the good archive, with these changes."""

    def pack(files=None, *members, settings=None):
        config = json.loads(FILES["config.json"])
        for key, value in (settings or {}).items():
            *parents, last = key.split(".")
            place = config
            for parent in parents:
                place = place[parent]
            place[last] = value
        files = {**FILES, "config.json": json.dumps(config).encode(), **(files or {})}
        with tarfile.open(tmp_path / "model.tar.gz", "w:gz", compresslevel=1) as archive:
            for member in members:
                archive.addfile(member)
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return tmp_path / "model.tar.gz"

    return pack


@pytest.fixture
def own_module(tmp_path, monkeypatch):
    (tmp_path / "own_parts.py").write_text(OWN_MODULE)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("own_parts", None)


@pytest.mark.parametrize("kind", ["absolute", "upwards", "link"])
def test_nothing_is_written_outside(pack, tmp_path, kind):
    victim, link = tmp_path / "victim", tarfile.TarInfo("door")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    names = {"absolute": victim, "upwards": f"../../../../../..{victim}", "link": "door/victim"}
    archive = pack({str(names[kind]): b"x"}, *[link] * (kind == "link"))
    with pytest.raises(sshm.InputError, match=r"outside the archive's folder|is a link"):
        sshm.load(archive, trust=True)
    with pytest.raises(ConfigurationError, match=r"outside the archive's folder|is a link"):
        ArchiveInitializer(Vocabulary(), str(archive))
    assert not victim.exists()


@pytest.mark.parametrize(
    "settings",
    [
        {"dataset_reader.type": "own_parts.Reader"},
        {"dataset_reader.token_indexers.tokens": "own_parts.Indexer"},  # a bare name is a type
    ],
)
def test_a_dotted_type_is_imported_only_on_trust(pack, own_module, settings):
    archive = pack(settings=settings)
    with pytest.raises(sshm.InputError, match=r"would import 'own_parts.*trust=True"):
        sshm.load(archive)
    assert "own_parts" not in sys.modules
    assert sshm.load(archive, trust=True).analyse_tokens(["猫"]).heads
    assert sshm.load(archive).analyse_tokens(["猫"]).heads  # the program has imported it by now


def test_a_download_that_was_cut_is_not_kept(tmp_path, monkeypatch):
    bodies = [GOOD.read_bytes(), GOOD.read_bytes()[:1000]]

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            self.send_header("ETag", "1")  # and no length, by which to tell
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(bodies.pop())

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    in_own_cache = partial(cached_path.cached_path, cache_dir=tmp_path)
    monkeypatch.setattr(cached_path, "cached_path", in_own_cache)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/model.tar.gz"
        with pytest.raises(sshm.InputError, match="cut short"):
            sshm.load(url)
        assert sshm.load(url).analyse_tokens(["猫"]).heads
        server.shutdown()


def test_a_function_is_no_component(pack, tmp_path):
    archive = pack(settings={"dataset_reader": {"type": "os.mkdir", "path": str(tmp_path / "x")}})
    with pytest.raises(sshm.InputError, match=r"would import 'os\.mkdir'"):
        sshm.load(archive)


def test_another_archive_is_not_opened_unchecked(pack):
    lifted = {"_pretrained": {"archive_file": str(GOOD), "module_path": "encoder"}}
    archive = pack(settings={"model.encoder": lifted})
    with pytest.raises(sshm.InputError, match="'_pretrained' could run code"):
        sshm.load(archive)


def test_a_config_is_not_evaluated(pack):
    with pytest.raises(sshm.InputError, match="not plain JSON"):
        sshm.load(
            pack({"config.json": b"{secret: importstr 'meta.json'} + " + FILES["config.json"]})
        )


def test_weights_cannot_run_code(pack, tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    torch.save({"weight": Payload()}, weights := io.BytesIO())
    with pytest.raises(sshm.InputError, match="more than tensors"):
        sshm.load(pack({"weights.th": weights.getvalue()}))
    assert not (tmp_path / "ran").exists()


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


def test_damage_anywhere_is_refused(pack, tmp_path):
    whole, path = GOOD.read_bytes(), tmp_path / "damaged.tar.gz"
    places = [*range(100, len(whole), len(whole) // 12), len(whole) - 6]
    stored = gzip.compress(gzip.decompress(whole), 0)  # where only the checksum can tell
    damaged = [flipped(whole, place) for place in places]
    damaged += [b"", whole[:-4], whole[:5000], flipped(stored, stored.index(b"sshm_conll2009"))]
    weights = flipped(FILES["weights.th"], len(FILES["weights.th"]) // 2)
    for content in [*damaged, pack({"weights.th": weights}).read_bytes()]:
        path.write_bytes(content)
        with pytest.raises(sshm.InputError, match=r"damaged\.tar\.gz: cannot load the model"):
            sshm.load(path)


def test_loading_leaves_the_hosts_log_alone(caplog):
    with caplog.at_level(logging.INFO):
        sshm.load(GOOD)
        logging.getLogger("allennlp.later").info("heard")
    assert caplog.messages == ["heard"]
