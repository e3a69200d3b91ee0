"""Fixtures that tests of several folders share."""

import json
import os
import tempfile
from itertools import islice
from pathlib import Path

# allennlp-models downloads NLTK's punkt on import unless it finds this folder.
_NLTK_DATA = tempfile.TemporaryDirectory()
Path(_NLTK_DATA.name, "tokenizers", "punkt").mkdir(parents=True)
os.environ["NLTK_DATA"] = _NLTK_DATA.name

import pytest  # noqa: E402
import torch  # noqa: E402
from allennlp.commands.train import train_model  # noqa: E402
from allennlp.common import Params  # noqa: E402
from allennlp.data import Batch, DatasetReader, Vocabulary  # noqa: E402
from allennlp.models import Model  # noqa: E402

import sshm_allennlp  # noqa: E402, F401  (it registers the components)
from sshm.formats import read_corpus, write_corpus  # noqa: E402

ROOT = Path(__file__).parent.parent

# Shrinks any config built on the paper's library.
SMALL_PAPER = {
    "model.encoder.head_dim": 4,
    "model.encoder.feedforward_dims": [16, 16],
    "model.tasks.1.head.arc_dim": 16,
    "model.tasks.1.head.relation_dim": 8,
    "model.precision": "float32",
}


@pytest.fixture(autouse=True)
def _seed():
    torch.manual_seed(0)


@pytest.fixture(scope="session")
def small_corpus(tmp_path_factory):
    """Forty fully annotated sentences in CoNLL-2009 format."""
    path = tmp_path_factory.mktemp("corpus") / "small.conll09"
    write_corpus(islice(read_corpus(ROOT / "fixtures/demo/train.conll09"), 40), path, "conll09")
    return path


@pytest.fixture(scope="session")
def config(small_corpus):
    """`config("compact", {"model.encoder.shared_heads": 2})`: a shipped config's `Params`."""

    def load(name, overrides=None, data=small_corpus, small=False):
        overrides = {**(SMALL_PAPER if small else {}), **(overrides or {})}
        paths = {"SSHM_TRAIN": str(data), "SSHM_DEV": str(data)}
        file = ROOT / "training_configs" / f"{name}.jsonnet"
        return Params.from_file(file, json.dumps(overrides), ext_vars=paths)

    return load


@pytest.fixture(scope="session")
def build():
    """`build(params)`: an untrained model, its reader and the training instances."""

    def build(params):
        reader = DatasetReader.from_params(params["dataset_reader"])
        instances = list(reader.read(params["train_data_path"]))
        vocab = Vocabulary.from_params(params.get("vocabulary", {}), instances=instances)
        return Model.from_params(params["model"], vocab=vocab), reader, instances

    return build


@pytest.fixture(scope="session")
def tensors():
    """`tensors(model, instances)`: the batch that the model's `forward` takes."""

    def tensors(model, instances):
        batch = Batch(instances)
        batch.index_instances(model.vocab)
        return batch.as_tensor_dict()

    return tensors


@pytest.fixture(scope="session")
def tiny_archive(tmp_path_factory, config):
    """A model with all tasks and senses, trained for seconds on the demonstration corpus."""
    folder = tmp_path_factory.mktemp("tiny")
    train_model(config("demo", {"trainer.num_epochs": 3}), folder)
    return folder / "model.tar.gz"
