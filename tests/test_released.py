"""Every public name of the last release still imports, and still takes the same arguments."""

import importlib
import inspect
import json
from functools import reduce
from pathlib import Path

import pytest
from allennlp.data import DatasetReader, TokenIndexer
from allennlp.models import Model
from allennlp.models.heads import Head
from allennlp.modules import Backbone, Seq2SeqEncoder, TokenEmbedder
from allennlp.nn import Initializer
from allennlp.predictors import Predictor
from allennlp.training import TrainerCallback
from allennlp.training.moving_average import MovingAverage
from allennlp.training.optimizers import Optimizer

from sshm_allennlp.cli import main

RELEASED = Path(__file__).parent.parent / "fixtures/released"
NAMES = json.loads((RELEASED / "names.json").read_bytes())
FLAGS = json.loads((RELEASED / "flags.json").read_bytes())
REGISTERED = {
    Backbone: "backbone",
    DatasetReader: "conll2009 conllu ctb",
    Head: "dep pos pre sense srl srl_pairs tagger",
    Initializer: "archive",
    MovingAverage: "average",
    Optimizer: "muon nadam",
    Seq2SeqEncoder: "semi_shared",
    TokenEmbedder: "characters transformer words",
    TokenIndexer: "characters transformer words",
    TrainerCallback: "equal_schedules transition_counts",
}


@pytest.mark.parametrize("path", NAMES)
def test_a_module_keeps_its_names_and_their_arguments(path):
    module = importlib.import_module(path)
    for name, arguments in NAMES[path].items():
        found = reduce(getattr, name.split("."), module)
        if arguments:
            taken = [each for each in inspect.signature(found).parameters if each != "self"]
            assert taken[: len(arguments)] == arguments, name


def test_importing_the_plugin_registers_everything():
    assert "sshm" in Model.list_available()
    assert "sshm" in Predictor.list_available()
    for base, names in REGISTERED.items():
        assert {f"sshm_{name}" for name in names.split()} <= set(base.list_available())


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    shown = capsys.readouterr().out
    assert [flag for flag in FLAGS[command] if flag not in shown] == []
