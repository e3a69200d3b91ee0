"""Models made by earlier versions load whole, and predict what they did then."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from allennlp.predictors import Predictor

import sshm

FIXTURES = Path(__file__).parent.parent / "fixtures"


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def from_the_model(value):
    """Without what rules have since added to every result."""
    if isinstance(value, dict):
        added = ("values", "name", "implied")
        return {key: from_the_model(item) for key, item in value.items() if key not in added}
    return list(map(from_the_model, value)) if isinstance(value, list) else value


def loosened(value, margin=2e-3):
    if isinstance(value, dict):
        return {key: loosened(item, margin) for key, item in value.items()}
    if isinstance(value, list):
        return [loosened(item, margin) for item in value]
    return pytest.approx(value, abs=margin) if isinstance(value, float) else value


@pytest.mark.parametrize("name", ["compact", "pairs", "paper"])
def test_an_old_archive_predicts_as_it_did(name):
    # AllenNLP refuses an archive with a missing or surplus weight.
    predictor = Predictor.from_path(FIXTURES / f"archive/{name}.tar.gz")
    expected = read(FIXTURES / f"archive/{name}.jsonl")
    assert any(frame["arguments"] for result in expected for frame in result["frames"])
    found = predictor.predict_batch_json(read(FIXTURES / "demo/sentences.jsonl"))
    assert from_the_model(found) == loosened(expected)


@pytest.mark.parametrize("path", ["runtime/sshm/models/zh.sshm", "sshm_allennlp/models/zh.tar.gz"])
def test_the_ready_model_of_version_0_2_predicts_as_it_did(path, tmp_path):
    """It is too large to keep a second copy of, so it comes from the history."""
    shown = subprocess.run(["git", "show", f"cf4d6bd:{path}"], cwd=FIXTURES, capture_output=True)
    if shown.returncode:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs a clone with its whole history")
    (model := tmp_path / Path(path).name).write_bytes(shown.stdout)
    analyser = sshm.load(model)
    for expected in read(FIXTURES / "archive/ready.jsonl"):
        (result,) = analyser("".join(expected["words"]))
        # The exported file is in int8.
        assert from_the_model(result.to_json()) == loosened(expected, 0.05)
