"""Wrong configs fail at construction and name the key; missing layers drop optional tasks."""

from dataclasses import replace

import pytest
from allennlp.common.checks import ConfigurationError

from sshm.formats import read_corpus, write_corpus

FULLY_SHARED = {"encoder.shared_heads": 8}


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"encoder.shared_heads": 9}, "encoder.shared_heads"),
        ({"encoder.shared_heads": -1}, "encoder.shared_heads"),
        ({"encoder.dataflow": "diagonal"}, "encoder.dataflow"),
        ({**FULLY_SHARED, "encoder.dataflow": "crossed"}, "encoder.dataflow"),
        ({**FULLY_SHARED, "encoder.parse_mixing": "replace"}, "encoder.parse_mixing"),
        ({"encoder.dropout": 1.0}, "encoder.dropout"),
        ({"encoder.input_dim": 7}, "encoder.input_dim"),
        ({"encoder.positions": "rotary", "encoder.head_dim": 5}, "encoder.head_dim"),
        ({"encoder.stages.2.name": "pos"}, "stages.2.name"),
        ({"encoder.stages.1.parent": "srl"}, "stages.1.parent"),
        ({"encoder.stages.1.shared_layers": 4}, "stages.1.shared_layers"),
        ({"encoder.stages.1.label_shortcuts": ["srl"]}, "stages.1.label_shortcuts"),
        ({"encoder.stages.3.attend_to": "nothing"}, "stages.3.attend_to"),
        ({"encoder.stages.3.attend_to": "pos"}, "attend_to.*offers no arc_probs"),
        ({"encoder.stages.3.atend_to": "dep"}, "atend_to"),
        ({"tasks.2.stage": "pos"}, "no entry of tasks reads the stage 'pre'"),
        ({"tasks.2.name": "pos", "tasks.2.stage": "pre"}, "tasks.2.name"),
        ({"tasks.2.weight": -1}, "tasks.2.weight"),
        ({"tasks.3.inputs.selected": "ner.positives"}, "tasks.3.inputs.selected"),
        ({"tasks.3.inputs.selected": "pre.negatives"}, "offers no 'negatives'"),
        ({"tasks.3.inputs": {"chosen": "pre.positives"}}, "tasks.3.inputs.chosen"),
        ({"tasks.1.head.decoding": "beam"}, "tasks.1.head.*decoding"),
        ({"tasks.0.head.hiden_dim": 3}, "hiden_dim"),
        ({"tasks.0.head.label_namespace": "typo_labels"}, "tasks.0.head.*label_namespace"),
        ({"macro": ["las"]}, "macro"),
        ({"precision": "half"}, "precision"),
    ],
)
def test_a_wrong_config_names_the_key(overrides, message, config, build):
    overrides = {f"model.{key}": value for key, value in overrides.items()}
    with pytest.raises(ConfigurationError, match=message):
        build(config("conll2009", overrides, small=True))


def test_a_task_needs_a_stage(config, build):
    with pytest.raises(ConfigurationError, match=r"tasks\.4.*no stage named 'sense'"):
        build(config("conll2009_senses", {"model.tasks.4.stage": None}, small=True))


@pytest.fixture
def without(small_corpus, tmp_path):
    def without(**layers):
        path = tmp_path / "partial.conll09"
        sentences = [replace(sentence, **layers) for sentence in read_corpus(small_corpus)]
        write_corpus(sentences, path, "conll09")
        return path

    return without


@pytest.mark.parametrize("name", ["conll2009_senses", "compact_senses"])
@pytest.mark.parametrize(
    ("layers", "tasks"),
    [
        ({"frames": None}, ["pos", "dep"]),
        ({"heads": None, "relations": None}, ["pos", "pre", "srl", "sense"]),
        ({"tags": {}}, ["dep", "pre", "srl", "sense"]),
    ],
)
def test_shipped_configs_train_the_layers_that_a_corpus_has(
    name, layers, tasks, without, config, build, tensors
):
    model, _, instances = build(config(name, data=without(**layers), small="2009" in name))
    assert model.task_names == tasks
    model(**tensors(model, instances))["loss"].backward()
    assert all(weight.grad is not None for weight in model.parameters() if weight.requires_grad)
    model.eval()(**tensors(model, instances))
    assert "macro" in model.get_metrics()


def test_a_required_task_that_nothing_annotates_is_an_error(without, config, build):
    params = config("conll2009", {"model.tasks.3.optional": False}, without(frames=None), True)
    with pytest.raises(ConfigurationError, match=r"tasks\.3\.head \(srl\).*no training sentence"):
        build(params)


@pytest.mark.parametrize("name", ["demo", "compact", "compact_senses", "conll2009", "ctb7"])
def test_the_ratio_and_dataflow_of_any_shipped_config_can_be_overridden(
    name, config, build, tensors
):
    overrides = {"model.encoder.shared_heads": 2, "model.encoder.dataflow": "crossed"}
    model, _, instances = build(config(name, overrides, small=name in ("conll2009", "ctb7")))
    model(**tensors(model, instances[:4]))["loss"].backward()
    assert all(weight.grad is not None for weight in model.parameters() if weight.requires_grad)
