"""`sshm annotate` with an archive. The rest of it is tested in runtime/tests/bulk."""

import json

import pytest

import sshm
from sshm.cli import main


@pytest.fixture
def command(tiny_archive, tmp_path):
    (tmp_path / "in.txt").write_text("猫吃了鱼。", "utf-8")
    return ["annotate", str(tiny_archive), str(tmp_path / "in.txt"), str(tmp_path / "out")]


def test_an_archive_gives_what_a_direct_call_does(command, tiny_archive, tmp_path):
    assert main([*command, "--trust"]) == 0
    document = sshm.load(tiny_archive)("猫吃了鱼。")
    assert json.loads((tmp_path / "out").read_bytes()) == {"line": 1, **document[0].to_json()}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--overrides", '{"modle.precision": "float32"}'], "modle.precision"),
        (["--cuda-device", "99"], "GPU"),
    ],
)
def test_a_mistake_gets_one_line_and_no_output(command, tmp_path, capsys, options, message):
    assert main([*command, *options]) == 1
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "out").exists()
