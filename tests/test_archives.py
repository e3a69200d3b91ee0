"""Archives made by earlier versions load whole, and predict what they did then."""

import json
from pathlib import Path

import pytest
from allennlp.predictors import Predictor

FIXTURES = Path(__file__).parent.parent / "fixtures"


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def loosened(value):
    if isinstance(value, dict):
        return {key: loosened(item) for key, item in value.items()}
    if isinstance(value, list):
        return [loosened(item) for item in value]
    return pytest.approx(value, abs=2e-3) if isinstance(value, float) else value


@pytest.mark.parametrize("name", ["compact", "pairs", "paper"])
def test_an_old_archive_predicts_as_it_did(name):
    # AllenNLP refuses an archive with a missing or surplus weight.
    predictor = Predictor.from_path(FIXTURES / f"archive/{name}.tar.gz")
    expected = read(FIXTURES / f"archive/{name}.jsonl")
    assert any(frame["arguments"] for result in expected for frame in result["frames"])
    assert predictor.predict_batch_json(read(FIXTURES / "demo/sentences.jsonl")) == loosened(
        expected
    )
