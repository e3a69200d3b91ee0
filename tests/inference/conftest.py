import pytest
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor


@pytest.fixture(scope="session")
def archive(tiny_archive):
    return load_archive(tiny_archive, overrides={"model.precision": "float32"})


@pytest.fixture(scope="session")
def predictor(archive):
    return Predictor.from_archive(archive)


@pytest.fixture(scope="session")
def analyser(predictor):
    return predictor.analyser
