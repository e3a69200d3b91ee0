import json
import zipfile
from pathlib import Path

import pytest

import sshm
from sshm.exported.file import read_model, write_model

FIXTURES = Path(__file__).parents[3] / "fixtures"
MODEL = FIXTURES / "exported/pairs.sshm"


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def rewritten(target, name, change):
    with zipfile.ZipFile(MODEL) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target


def test_a_file_of_version_1_gives_the_labels_of_its_archive():
    results = sshm.load(MODEL).stream(lines(FIXTURES / "demo/sentences.jsonl"))
    for result, expected in zip(results, lines(FIXTURES / "archive/pairs.jsonl"), strict=True):
        assert [result.words, result.pos, result.heads, result.deprels] == [
            expected[key] for key in ("words", "pos", "heads", "deprels")
        ]
        assert [[each.text for each in frame.arguments] for frame in result.frames] == [
            [each["text"] for each in frame["arguments"]] for frame in expected["frames"]
        ]


def test_it_holds_graphs_and_json_alone():
    assert {Path(name).suffix for name in zipfile.ZipFile(MODEL).namelist()} == {".json", ".onnx"}


def test_a_newer_version_is_refused(tmp_path):
    def bump(manifest):
        return json.dumps({**json.loads(manifest), "version": 3})

    with pytest.raises(sshm.InputError, match=r"version 3.*newer release"):
        sshm.load(rewritten(tmp_path / "new.sshm", "manifest.json", bump))


def test_a_changed_graph_fails_its_checksum(tmp_path):
    with pytest.raises(sshm.InputError, match=r"words\.onnx fails its checksum"):
        sshm.load(rewritten(tmp_path / "bad.sshm", "words.onnx", lambda graph: graph + b"\0"))


@pytest.mark.parametrize("damage", [lambda b: b[:9000], lambda b: b[:9000] + b"\xff" + b[9001:]])
def test_a_damaged_file_is_named(damage, tmp_path):
    (tmp_path / "bad.sshm").write_bytes(damage(MODEL.read_bytes()))
    with pytest.raises(sshm.InputError, match=r"bad\.sshm: .*damaged"):
        sshm.load(tmp_path / "bad.sshm")


def with_graph(target, change):
    description, graphs = read_model(MODEL)
    with open(target, "wb") as file:
        write_model(file, description, {**graphs, "words": change(graphs["words"])})
    return target


def test_a_graph_that_onnx_runtime_rejects_is_named(tmp_path):
    with pytest.raises(sshm.InputError, match=r"bad\.sshm: ONNX Runtime rejects"):
        sshm.load(with_graph(tmp_path / "bad.sshm", lambda graph: graph[:5000]))


def test_settings_that_need_torch_are_refused():
    with pytest.raises(sshm.InputError, match="need an archive"):
        sshm.load(MODEL, overrides={"model.precision": "float32"})
