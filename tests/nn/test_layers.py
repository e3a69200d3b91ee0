import pytest
import torch
from torch.nn.functional import leaky_relu
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torch.testing import assert_close

from sshm_allennlp.nn.attention import SelfAttention
from sshm_allennlp.nn.biaffine import Biaffine
from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.mixing import RecurrentMixing
from sshm_allennlp.nn.positions import NUM_DISTANCES, distance_buckets, rotate
from sshm_allennlp.nn.precision import _is_fast
from sshm_allennlp.nn.transformer import Layer, LayerStyle

LENGTHS = torch.tensor([5, 3])
MASK = torch.arange(5) < LENGTHS[:, None]


def test_attention_equals_torchs():
    ours, stock = SelfAttention(3, 4), torch.nn.MultiheadAttention(12, 3, batch_first=True)
    stock.in_proj_weight.data = torch.cat([ours.query_key.weight, ours.value.weight])
    stock.in_proj_bias.data = torch.cat([ours.query_key.bias, ours.value.bias])
    stock.out_proj.load_state_dict(ours.output.state_dict())
    x = torch.randn(2, 5, 12)
    assert_close(ours(x, MASK), stock(x, x, x, key_padding_mask=~MASK)[0])


@pytest.mark.parametrize("num_heads", [1, 3])
def test_eq_15_one_head_attends_by_the_parse(num_heads):
    attention = SelfAttention(num_heads, 4, syntactic_head=True)
    x, parse = torch.randn(1, 5, 4 * num_heads), torch.rand(1, 5, 5).softmax(-1)
    *values, parse_values = attention.value(x[0]).split(4, dim=1)
    vectors = attention.query_key(x[0]).split(4, dim=1) if values else ()
    assert len(vectors) == 2 * (num_heads - 1)
    heads = [
        (query @ key.t() / 2).softmax(-1) @ value
        for query, key, value in zip(vectors, vectors[len(values) :], values)
    ]
    expected = attention.output(torch.cat([*heads, parse[0] @ parse_values], dim=1))
    assert_close(attention(x, MASK[:1], parse)[0], expected)


def test_eq_1_and_3_the_papers_layer():
    layer = Layer(2, LayerStyle(4, (7, 9)), syntactic_head=False, recurrent=False).eval()
    x = torch.randn(2, 5, 8)
    first, second, third = (m for m in layer.feedforward if isinstance(m, torch.nn.Linear))
    middle = layer.attention_norm(layer.attention(x, MASK) + x)
    fed = third(leaky_relu(second(leaky_relu(first(middle), 0.1)), 0.1))
    assert_close(layer(x, MASK), layer.feedforward_norm(fed + middle))


def test_recurrent_mixing_equals_a_packed_bilstm():
    ours, stock = RecurrentMixing(6), torch.nn.LSTM(6, 3, batch_first=True, bidirectional=True)
    leftward = {f"{name}_reverse": value for name, value in ours.leftward.state_dict().items()}
    stock.load_state_dict({**ours.rightward.state_dict(), **leftward})
    x = torch.randn(2, 5, 6)
    packed, _ = stock(pack_padded_sequence(x, LENGTHS, batch_first=True))
    assert_close(ours(x, MASK)[MASK], pad_packed_sequence(packed, batch_first=True)[0][MASK])


def test_rotary_scores_depend_on_distance_alone():
    query, key = (rotate(torch.randn(8).expand(1, 6, 8).clone(), 8)[0] for _ in range(2))
    scores = query @ key.t()
    assert_close(scores[1:, 1:], scores[:-1, :-1])
    assert len(set(scores[0].tolist())) == 6


def test_distance_buckets():
    buckets = distance_buckets(61, torch.device("cpu"))[30]
    assert buckets[26:35].tolist() == list(range(5, 14))
    assert set(buckets.tolist()) == set(range(NUM_DISTANCES))


def test_biaffine_equals_torchs_bilinear():
    ours, stock = Biaffine(3, 4, 5), torch.nn.Bilinear(4, 5, 5, bias=False)
    ours.linear.reset_parameters()
    weight = torch.cat([ours.linear.weight, ours.linear.bias[:, None]], 1)
    stock.weight.data = weight.view(5, 5, 4).transpose(1, 2).contiguous()
    left, right, one = torch.randn(7, 3), torch.randn(7, 4), torch.ones(7, 1)
    expected = stock(torch.cat([left, one], 1), torch.cat([right * ours.scale, one], 1))
    assert_close(ours.score(ours.queries(left), right[:, None]).squeeze(-1), expected)


@pytest.mark.parametrize("per_sentence", [False, True])
def test_dropout_drops_at_its_rate_and_keeps_the_mean(per_sentence):
    dropout, ones = Dropout(0.2, per_sentence), torch.ones(301, 3, 101)
    dropped = dropout(ones)
    assert dropped.unique().tolist() == [0, 1.25]
    assert (dropped == 0).float().mean().item() == pytest.approx(0.2, abs=0.01)
    assert dropped[:, 0].equal(dropped[:, 1]) == per_sentence
    assert dropout.eval()(ones) is ones


@pytest.mark.parametrize(
    ("cpuinfo", "fast"),
    [
        ("AuthenticAMD avx2", False),
        ("AuthenticAMD avx2 avx512_bf16", True),
        ("GenuineIntel avx512_bf16", False),
        ("GenuineIntel avx512_bf16 amx_bf16", True),
    ],
)
def test_which_processors_get_bfloat16(cpuinfo, fast):
    assert _is_fast(cpuinfo) == fast
