from copy import deepcopy

import pytest
import torch
from torch.testing import assert_close

from sshm_allennlp.nn.precision import has_fast_bfloat16
from sshm_allennlp.training import Muon, Nadam
from sshm_allennlp.training.muon import orthogonalise


def test_nadam_follows_dozats_rule_with_constant_momentum():
    weight = torch.nn.Parameter(torch.randn(5))
    optimizer = Nadam([("weight", weight)], lr=0.1)
    expected, mean, square = weight.detach().clone(), 0, 0
    for step in range(1, 6):
        weight.grad = gradient = torch.randn(5)
        optimizer.step()
        mean, square = 0.9 * mean + 0.1 * gradient, 0.98 * square + 0.02 * gradient**2
        ahead = 0.9 * mean / (1 - 0.9 ** (step + 1)) + 0.1 * gradient / (1 - 0.9**step)
        expected -= 0.1 * ahead / (square / (1 - 0.98**step)).sqrt()
    assert_close(weight.detach(), expected)


@pytest.mark.parametrize("shape", [(8, 20), (20, 8)])
def test_orthogonalising_keeps_the_singular_vectors_and_evens_the_values(shape):
    left, _, right = torch.linalg.svd(torch.randn(shape), full_matrices=False)
    middle = left.t() @ orthogonalise(left @ torch.logspace(0, 1, 8).diag() @ right) @ right.t()
    assert_close(middle, middle.diag().diag(), atol=1e-4, rtol=0)
    assert 0.6 < middle.diag().min() < middle.diag().max() < 1.3


@pytest.mark.skipif(
    torch.__version__ < "2" and not has_fast_bfloat16(),
    reason="torch 1 emulates bfloat16 roughly on this processor, where Muon does not use it",
)
@pytest.mark.parametrize("shape", [(48, 96), (96, 48)])
def test_orthogonalising_in_bfloat16_stays_close_to_float32(shape):
    matrix = torch.randn(shape)
    exact, rough = orthogonalise(matrix), orthogonalise(matrix.bfloat16())
    assert (rough - exact).norm() < 0.1 * exact.norm()


def test_muon_leaves_other_weights_to_adamw_and_resumes_exactly():
    def step(layer, optimizer, seed):
        torch.manual_seed(seed)
        for weight in layer.parameters():
            weight.grad = torch.randn_like(weight)
        optimizer.step()

    ours = torch.nn.Linear(4, 3)
    stock = deepcopy(ours)
    muon = Muon(list(ours.named_parameters()), matrices="weight")
    adamw = torch.optim.AdamW(stock.parameters(), 0.003, (0.9, 0.98), weight_decay=0.1)
    step(ours, muon, 1), step(stock, adamw, 1)
    assert_close(ours.bias, stock.bias)
    assert not ours.weight.allclose(stock.weight)

    resumed = deepcopy(ours)
    second = Muon(list(resumed.named_parameters()), matrices="weight")
    second.load_state_dict(deepcopy(muon.state_dict()))
    step(ours, muon, 2), step(resumed, second, 2)
    assert_close(ours.state_dict(), resumed.state_dict())


@pytest.mark.skipif(torch.__version__ < "2.4", reason="no gradient scaler for a CPU")
def test_muon_skips_a_step_that_overflows_and_unscales_the_others():
    scaled = torch.nn.Linear(4, 3)
    plain, inputs = deepcopy(scaled), torch.randn(5, 4)
    ours, stock = (Muon(list(layer.named_parameters()), "weight") for layer in (scaled, plain))
    scaler = torch.amp.GradScaler("cpu")
    for factor in (1, float("inf"), 3):
        ours.zero_grad()
        scaler.scale(scaled(inputs).square().sum() * factor).backward()
        scaler.step(ours), scaler.update()
    for factor in (1, 3):
        stock.zero_grad()
        (plain(inputs).square().sum() * factor).backward()
        stock.step()
    assert_close(scaled.state_dict(), plain.state_dict())
