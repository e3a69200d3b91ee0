"""The encoder against the paper's equations, computed directly."""

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.modules import Seq2SeqEncoder
from torch.testing import assert_close

from sshm_allennlp.encoders import Feedback, SemiSharedHierarchicalEncoder, Stage

MASK = torch.ones(1, 4, dtype=torch.bool)
PARSE = torch.eye(4)[[1, 1, 1, 2]][None]  # words 0 and 2 are siblings


def make(upper, shared_heads=2, **settings):
    vocab = Vocabulary(tokens_to_add={"low_labels": ["a", "b", "c"]})
    stages = [Stage("low"), Stage("up", parent="low", **upper)]
    settings = {"head_dim": 2, "feedforward_dims": [8], "label_dim": 3, **settings}
    return SemiSharedHierarchicalEncoder(
        5, stages, shared_heads=shared_heads, vocab=vocab, **settings
    ).eval()


def run(encoder, feedback):
    words = torch.randn(1, 4, 5)
    state = encoder.start(words, MASK)
    low = encoder.run_stage("low", state, {})
    return words, low, encoder.run_stage("up", state, {"low": feedback})


def stage_output(encoder, name, private_input, shared_input, parse=None, mix=lambda x: x):
    stage = encoder.stages[name]
    private = stage["private"](stage["private_projection"](private_input), MASK, parse)
    shared = encoder.shared(mix(stage["shared_projection"](shared_input)), MASK)
    return torch.cat([private, shared], -1)


def test_the_first_stage_adds_sinusoids_at_each_modules_width():
    encoder = make({})
    words, low, _ = run(encoder, Feedback())

    def with_positions(x):
        half = x.size(-1) // 2
        angles = torch.arange(4.0)[:, None] / 10_000 ** (torch.arange(half) / (half - 1))
        return x + torch.cat([angles.sin(), angles.cos()], 1)

    stage = encoder.stages["low"]
    private = stage["private"](with_positions(stage["private_projection"](words)), MASK)
    shared = encoder.shared(with_positions(stage["shared_projection"](words)), MASK)
    assert_close(low, torch.cat([private, shared], -1))


@pytest.mark.parametrize("word", [False, True])
@pytest.mark.parametrize("label", [False, True])
@pytest.mark.parametrize("dataflow", ["straight", "crossed", "semi_combined", "full_combined"])
def test_eq_4_5_and_8_to_11(dataflow, word, label):
    encoder = make({"word_shortcut": word, "label_shortcuts": ["low"] * label}, dataflow=dataflow)
    probs = torch.rand(1, 4, 3).softmax(-1)
    words, low, up = run(encoder, Feedback(label_probs=probs))

    shortcuts = [words] * word
    if label:
        table = encoder.label_vectors["low"].weight
        shortcuts.append(sum(probs[..., m, None] * table[m] for m in range(3)))
    h_p, h_s = low[..., :12], low[..., 12:]
    x_p, x_s = {
        "straight": ([h_p], [h_s]),
        "crossed": ([h_p], [h_p]),
        "semi_combined": ([h_p], [h_p, h_s]),
        "full_combined": ([h_p, h_s], [h_p, h_s]),
    }[dataflow]
    inputs = torch.cat(x_p + shortcuts, -1), torch.cat(x_s + shortcuts, -1)
    assert_close(up, stage_output(encoder, "up", *inputs))


@pytest.mark.parametrize("mixing", [None, "add"])
def test_eq_16_the_shared_input_is_that_of_each_words_head(mixing):
    encoder = make({"attend_to": "low"}, parse_mixing=mixing)
    _, low, up = run(encoder, Feedback(arc_probs=PARSE))

    def mix(x):
        return x[:, [1, 1, 1, 2]] + (x if mixing == "add" else 0)

    assert_close(up, stage_output(encoder, "up", low, low, PARSE, mix))
    layers = encoder.stages["up"]["private"].layers
    assert [layer.attention.syntactic_head for layer in layers] == [True, False]


def test_siblings_differ_when_everything_is_shared():
    _, _, up = run(make({"attend_to": "low"}, shared_heads=8), Feedback(arc_probs=PARSE))
    assert (up[0, 0] - up[0, 2]).abs().max() > 0.1


def test_a_stage_may_run_part_of_the_shared_module():
    encoder = make({"shared_layers": 1}, shared_heads=8)
    _, low, up = run(encoder, Feedback())
    inputs = encoder.shared.norm(encoder.stages["up"]["shared_projection"](low))
    assert_close(up, encoder.shared.layers[0](inputs, MASK))


def test_the_width_alone_builds_a_usable_encoder():
    encoder = Seq2SeqEncoder.from_params(Params({"type": "sshm_semi_shared", "input_dim": 50}))
    assert encoder(torch.randn(1, 4, 50), MASK).shape == (1, 4, encoder.get_output_dim())


def test_forward_refuses_to_run_without_the_feedback_that_a_stage_reads():
    with pytest.raises(ConfigurationError, match="attend_to"):
        make({"attend_to": "low"})(torch.randn(1, 4, 5), MASK)


def size(module):
    return sum(weight.numel() for weight in module.parameters())


@pytest.mark.parametrize("shared_heads", [2, 8])
def test_copies_of_the_shared_module_compute_the_same_but_learn_apart(shared_heads):
    upper = {"attend_to": "low", "shared_layers": 2}
    one, copied = make(upper, shared_heads), make(upper, shared_heads, shared_copies=True)
    weights = one.state_dict()
    copied.load_state_dict(
        {
            name: weights[name[name.find("shared.") :] if ".shared." in name else name]
            for name in copied.state_dict()
        }
    )
    outputs = []
    for encoder in (one, copied):
        torch.manual_seed(0)
        outputs.append(run(encoder, Feedback(arc_probs=PARSE))[2])
        (outputs[-1] * torch.randn(1, 4, 16)).sum().backward()
    assert_close(*outputs)

    def gradient(stack):
        return stack.layers[0].attention.value.weight.grad

    low, up = (gradient(copied.stages[name]["shared"]) for name in ("low", "up"))
    assert not torch.allclose(low, up)
    assert_close(low + up, gradient(one.shared))
    assert all(weight.grad is not None for weight in copied.parameters())
    assert size(copied) - size(one) == one.reused_parameters() > 0
    assert copied.reused_parameters() == 0


def test_nothing_is_reused_without_a_shared_module_or_a_second_stage():
    assert make({}, shared_heads=0).reused_parameters() == 0
    encoder = make({})
    assert encoder.reused_parameters() == size(encoder.shared)
    encoder.remove(["up"])
    assert encoder.reused_parameters() == 0


@pytest.mark.parametrize("detach", [False, True])
def test_gradients_reach_the_feedback_unless_it_is_detached(detach):
    encoder = make({"attend_to": "low", "label_shortcuts": ["low"]}, detach_feedback=detach)
    feedback = Feedback(torch.rand(1, 4, 3, requires_grad=True), PARSE.clone().requires_grad_())
    run(encoder, feedback)[2].square().sum().backward()
    assert [probs.grad is None for probs in feedback] == [detach, detach]
    assert all(weight.grad is not None for weight in encoder.parameters())
