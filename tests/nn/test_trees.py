from itertools import product

import numpy as np
import pytest
import torch
from allennlp.nn.chu_liu_edmonds import decode_mst

from sshm_allennlp.nn.projective import best_projective_trees
from sshm_allennlp.nn.trees import best_trees, to_conll, to_self_loops


def is_tree(heads):
    """`heads` has self-loops at roots."""
    roots = [word for word, head in enumerate(heads) if word == head]
    ancestors = list(heads)
    for _ in heads:
        ancestors = [heads[ancestor] for ancestor in ancestors]
    return len(roots) == 1 and set(ancestors) == set(roots)


def decode(scores):
    return best_trees(scores[None], torch.ones(1, len(scores), dtype=torch.bool))[0].tolist()


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_the_tree_is_the_best_of_all_trees(length):
    trees = torch.tensor([t for t in product(range(length), repeat=length) if is_tree(t)])
    for trial in range(60):
        scores = torch.randn(length, length) + (trial % 3) * torch.eye(length)
        totals = scores[torch.arange(length), trees].sum(1)
        assert decode(scores) == trees[totals.argmax()].tolist()


@pytest.mark.parametrize("length", [12, 30])
def test_long_sentences_agree_with_the_stock_decoder(length):
    for _ in range(10):
        scores = torch.randn(length, length, dtype=torch.float64)
        energy = np.zeros((length + 1, length + 1))
        energy[1:, 1:] = scores.t()
        energy[0, 1:] = scores.diagonal() - 1000
        expected = decode_mst(energy, length + 1, has_labels=False)[0][1:]
        assert to_conll(torch.tensor(decode(scores))).tolist() == expected.tolist()


@pytest.mark.parametrize("value", [0.0, float("nan"), -1e9])
def test_scores_that_say_nothing_still_give_a_tree(value):
    assert is_tree(decode(torch.full((9, 9), value)))


def test_two_words_that_prefer_the_root_and_then_each_other():
    assert decode(torch.tensor([[9.0, 8.0], [7.0, 9.0]])) == [1, 1]


def test_padding_is_ignored():
    scores = torch.randn(20, 8, 8)
    lengths = torch.randint(1, 9, (20,))
    mask = torch.arange(8) < lengths[:, None]
    heads = best_trees(scores.masked_fill(~mask[:, None], -1e9), mask)
    for row, length in enumerate(lengths):
        assert heads[row, :length].tolist() == decode(scores[row, :length, :length])


def is_projective(heads):
    """Every word under an arc descends from that arc's head."""

    def descends(word, ancestor):
        return word == ancestor or (heads[word] != word and descends(heads[word], ancestor))

    spans = ((range(min(word, head), max(word, head)), head) for word, head in enumerate(heads))
    return all(descends(between, head) for span, head in spans for between in span)


def test_the_projective_tree_is_the_best_of_all_projective_trees():
    trees = {
        n: torch.tensor([t for t in product(range(n), repeat=n) if is_tree(t) and is_projective(t)])
        for n in range(1, 6)
    }
    scores, lengths = torch.randn(600, 6, 6), torch.randint(1, 6, (600,))
    mask = torch.arange(6) < lengths[:, None]
    heads = best_projective_trees(scores.masked_fill(~mask[:, None], -1e9), mask)
    for row, length in enumerate(lengths.tolist()):
        totals = scores[row, torch.arange(length), trees[length]].sum(1)
        assert heads[row, :length].tolist() == trees[length][totals.argmax()].tolist()


def test_the_two_numberings():
    conll, loops = torch.tensor([2, 0, 2, -1]), torch.tensor([1, 1, 1, -1])
    assert to_self_loops(conll).equal(loops)
    assert to_conll(loops).equal(conll)
