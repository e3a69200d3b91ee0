from itertools import product

import pytest
import torch

from sshm_allennlp.nn.crf import BatchedCrf


@pytest.fixture
def case():
    crf = BatchedCrf(3)
    torch.nn.init.normal_(crf.transitions, std=2)
    mask = torch.arange(5) < torch.tensor([5, 1, 3, 4, 2, 5])[:, None]
    return crf, (3 * torch.randn(6, 5, 3)).requires_grad_(), mask


def test_likelihood_and_gradients_equal_the_stock_ones(case):
    crf, logits, mask = case
    tags = torch.randint(3, mask.shape)
    ours, stock = crf.log_likelihood(logits, tags, mask), crf(logits, tags, mask)
    torch.testing.assert_close(ours, stock)
    gradients = [torch.autograd.grad(loss, [logits, crf.transitions]) for loss in (ours, stock)]
    torch.testing.assert_close(*gradients)


def test_viterbi_equals_the_stock_one(case):
    crf, logits, mask = case
    for tags, (expected, _) in zip(crf.best_tags(logits, mask), crf.viterbi_tags(logits, mask)):
        assert tags[: len(expected)].tolist() == expected


def test_marginals_equal_a_sum_over_all_labellings(case):
    crf, logits, mask = case
    for row, marginals in enumerate(crf.marginals(logits, mask)):
        length = int(mask[row].sum())
        paths = torch.tensor(list(product(range(3), repeat=length)))
        scores = logits[row, torch.arange(length), paths].sum(1)
        scores = scores + crf.transitions[paths[:, :-1], paths[:, 1:]].sum(1)
        expected = (scores.softmax(0)[:, None, None] * torch.eye(3)[paths]).sum(0)
        torch.testing.assert_close(marginals[:length], expected)
