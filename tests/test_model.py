"""The properties of the whole model that its design promises."""

from dataclasses import replace

import pytest
import torch
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch.testing import assert_close

from sshm import Sentence
from sshm.formats import read_corpus
from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.trees import to_self_loops

ALL_SHORTCUTS = {
    "model.encoder.stages.1.label_shortcuts": ["pos"],
    "model.encoder.stages.3.label_shortcuts": ["pos", "pre", "dep"],
}
SKIP = {"model.skip_idle_sentences": True}


@pytest.fixture
def shaken(config, build, small_corpus):
    """A model whose random weights predict something of every kind."""

    def shaken(name, overrides=None):
        paper = name.startswith("conll2009")
        overrides = {**(ALL_SHORTCUTS if paper else {}), **(overrides or {})}
        overrides["train_data_path"] = str(small_corpus)
        model, reader, instances = build(config(name, overrides, small=paper))
        for weight in model.heads.parameters():
            torch.nn.init.normal_(weight, std=0.2)
        # Centre the predicate scores, so that some words are predicates and some are not.
        output, logits = model.heads["pre"].output, []
        hook = output.register_forward_hook(lambda *call: logits.append(call[-1]))
        model.eval().forward_on_instances(instances[:1])
        hook.remove()
        model.get_metrics(reset=True)
        output.bias.data -= logits[0].mean((0, 1))
        return model.eval(), reader, instances

    return shaken


@pytest.fixture(scope="module")
def sentences(small_corpus):
    return list(read_corpus(small_corpus))


def plain(reader, words, **given):
    instance = reader.text_to_instance(words, **given)
    reader.apply_token_indexers(instance)
    return instance


def gold(reader, sentence):
    instance = reader.sentence_to_instance(sentence)
    reader.apply_token_indexers(instance)
    return instance


def trainable(module):
    return [(name, p) for name, p in module.named_parameters() if p.requires_grad]


def assert_same(first, second):
    if isinstance(first, dict):
        assert first.keys() == second.keys()
        assert_same(list(first.values()), list(second.values()))
    elif isinstance(first, list):
        for pair in zip(first, second, strict=True):
            assert_same(*pair)
    else:
        assert first == (pytest.approx(second, abs=1e-3) if isinstance(first, float) else second)


def head_inputs(model, batch):
    seen = {}
    hooks = [
        head.register_forward_pre_hook(lambda _, args, name=name: seen.update({name: args[0]}))
        for name, head in model.heads.items()
    ]
    torch.manual_seed(0)
    model(**batch)
    for hook in hooks:
        hook.remove()
    return seen


def size(config, name, shared_heads):
    """Parameters without the word table, with label sets as large as CoNLL-2009's."""
    labels = {
        "pos_labels": [f"tag{n}" for n in range(41)],
        "dep_labels": [f"relation{n}" for n in range(41)],
        "pre_labels": ["_", "Y"],
        "srl_labels": ["_", *(f"role{n}" for n in range(36))],
    }
    params = config(name, {"model.encoder.shared_heads": shared_heads})["model"]
    model = Model.from_params(params, vocab=Vocabulary(tokens_to_add=labels))
    return sum(p.numel() for part in (model.encoder, model.heads) for p in part.parameters())


def test_unsharing_the_compact_model_gives_its_released_private_depths(config, build):
    model, _, _ = build(config("compact", {"model.encoder.shared_heads": 2}))
    depths = {name: len(stage["private"].layers) for name, stage in model.encoder.stages.items()}
    assert depths == {"pos": 1, "dep": 2, "pre": 0, "srl": 1}


def test_parameter_ratios_match_table_4(config):
    lisa = size(config, "conll2009", 0) / 1.01  # the table's unit
    for shared_heads, ratio in {1: 1.08, 2: 1.03, 4: 0.96, 6: 0.90}.items():
        assert size(config, "conll2009", shared_heads) / lisa == pytest.approx(ratio, abs=0.03)
    # The paper prints 0.46, which its text does not account for; see docs/paper.md.
    assert size(config, "conll2009", 8) / lisa == pytest.approx(0.38, abs=0.01)


def test_parameter_ratios_match_table_5(config):
    unit = size(config, "ctb7", 1)
    for shared_heads, ratio in {2: 0.96, 6: 0.94, 8: 0.55}.items():
        assert size(config, "ctb7", shared_heads) / unit == pytest.approx(ratio, abs=0.03)


@pytest.mark.parametrize("name", ["conll2009_senses", "demo"])
def test_gold_fields_change_no_state_and_no_prediction(name, shaken, tensors, sentences):
    model, reader, instances = shaken(name, {"model.skip_idle_sentences": False})
    blind = [plain(reader, sentence.words, lemmas=sentence.lemmas) for sentence in sentences]
    predictions = model.forward_on_instances(blind)
    assert any(frame["arguments"] for result in predictions for frame in result["srl_frames"])
    assert_same(model.forward_on_instances(instances), predictions)

    for module in model.train().modules():
        if isinstance(module, Dropout):
            module.eval()
    states = [head_inputs(model, tensors(model, batch)) for batch in (instances, blind)]
    assert_close(*states)


def test_gold_feedback_shows_later_stages_the_gold_tree_in_training_only(shaken, tensors):
    model, _, instances = shaken("conll2009", {"model.tasks.1.head.gold_feedback": True})
    batch = tensors(model, instances[:1])
    inputs = torch.randn(*batch["dep_heads"].shape, 32), batch["dep_heads"] >= 0
    targets = {"heads": batch["dep_heads"], "labels": batch["dep_labels"]}
    tree = torch.eye(inputs[0].size(1))[to_self_loops(batch["dep_heads"])]
    assert not model.heads["dep"](*inputs, **targets)["arc_probs"].allclose(tree)
    assert_close(model.train().heads["dep"](*inputs, **targets)["arc_probs"], tree)


@pytest.mark.parametrize("name", ["conll2009_senses", "demo"])
def test_padding_and_neighbours_change_no_prediction(name, shaken):
    model, _, instances = shaken(name)
    together = model.forward_on_instances(instances)
    assert len({len(result["pos_labels"]) for result in together}) > 1
    for instance, result in zip(instances[:6], together):
        assert_same(model.forward_on_instance(instance), result)


SHARING = [
    {"model.encoder.dataflow": dataflow, "model.encoder.shared_heads": shared_heads}
    for dataflow in ("straight", "crossed", "semi_combined", "full_combined")
    for shared_heads in (0, 1, 7, 8)
    if (dataflow, shared_heads) != ("crossed", 8)
]


@pytest.mark.parametrize(
    ("name", "overrides"), [*(("conll2009_senses", o) for o in SHARING), ("demo", SKIP)]
)
def test_every_parameter_gets_a_gradient(name, overrides, shaken, tensors, sentences):
    model, reader, instances = shaken(name, overrides)
    no_predicates = [gold(reader, replace(s, frames=())) for s in sentences[:3]]
    unannotated = [gold(reader, Sentence(s.words)) for s in sentences[:3]]
    for batch in (unannotated, no_predicates, instances):
        model.train().zero_grad(set_to_none=True)
        loss = model(**tensors(model, batch))["loss"]
        loss.backward()
        assert loss.isfinite()
        assert (loss == 0) == (batch is unannotated)
        assert [name for name, p in trainable(model) if p.grad is None] == []
    idle = [name for name, p in trainable(model) if not p.grad.any()]
    assert [name for name in idle if "sense" not in name] == []


def test_a_sentence_without_annotation_adds_nothing(shaken, tensors, sentences):
    model, reader, instances = shaken("demo")
    bare = [gold(reader, Sentence(sentence.words)) for sentence in sentences[:9]]
    results = [
        (model(**tensors(model, batch))["loss"].item(), model.get_metrics(reset=True))
        for batch in (instances, instances + bare)
    ]
    assert results[0][0] == pytest.approx(results[1][0], rel=1e-4)
    assert results[0][1] == results[1][1]


def test_eq_17_the_loss_is_a_weighted_sum_with_two_l2_weights(shaken, tensors):
    model, _, instances = shaken("conll2009", {"model.tasks.3.weight": 0.5})
    output = model(**tensors(model, instances))
    expected = sum(output[f"{task}_loss"] for task in ("pos", "dep", "pre"))
    assert_close(output["loss"], expected + 0.5 * output["srl_loss"])
    encoder, heads = (
        sum(p.square().sum() for _, p in trainable(part)) for part in (model.encoder, model.heads)
    )
    assert_close(1e9 * model.get_regularization_penalty(), encoder + 10 * heads, rtol=1e-4, atol=0)


def test_skipping_idle_sentences_changes_nothing(shaken, tensors, sentences):
    results, rows = [], []
    for skip in (False, True):
        torch.manual_seed(0)
        model, reader, _ = shaken("conll2009", {"model.skip_idle_sentences": skip})
        reader.given_predicates = True
        batch = [gold(reader, sentence) for sentence in sentences]
        batch[0] = gold(reader, replace(sentences[0], frames=()))
        stack = model.encoder.stages["srl"]["private"]
        stack.register_forward_pre_hook(lambda _, args: rows.append(len(args[0])))
        results.append(
            [model.forward_on_instances(batch), model(**tensors(model, batch))["loss"].item()]
        )
    assert_same(*results)
    assert rows[-1] < rows[0] == len(sentences)


def test_a_given_tree_and_predicates_are_kept_and_reach_the_roles(shaken, tensors):
    model, reader, _ = shaken("conll2009")
    trees = [2, 0, 2, 2], [4, 4, 4, 0]
    batch = [plain(reader, list("猫吃了鱼"), given_heads=t, given_predicates=[2, 4]) for t in trees]
    for tree, result in zip(trees, model.forward_on_instances(batch)):
        assert result["dep_heads"] == tree
        assert [label == "ROOT" for label in result["dep_labels"]] == [head == 0 for head in tree]
        assert [frame["predicate"] for frame in result["srl_frames"]] == [2, 4]
    states = head_inputs(model, tensors(model, batch))
    assert_close(*states["dep"])
    assert not torch.allclose(*states["srl"], atol=1e-2)


def test_bfloat16_stays_close_to_float32(shaken, tensors):
    model, _, instances = shaken("demo")
    batch = tensors(model, instances[:8])
    exact = head_inputs(model, batch)["dep"]
    model.precision = "bfloat16"
    assert 0 < (head_inputs(model, batch)["dep"] - exact).abs().mean() < 0.03
    model.train()(**batch)["loss"].backward()
    assert all(p.grad.isfinite().all() for _, p in trainable(model))
