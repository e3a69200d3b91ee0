from itertools import pairwise

import numpy as np

from sshm.decoding.edges import best_phrases


def phrases(probs, edges, predicate, unique=()):
    found = best_phrases(probs[None], edges[None], np.array([predicate]), 0.4, unique)
    return [(each.role, each.first, each.last, round(each.prob, 6)) for each in found]


def test_a_name_whose_words_share_a_role_is_one_argument():
    probs, edges = np.zeros((4, 2)), np.zeros((4, 2))
    probs[2:, 1] = 0.3, 0.35  # neither passes the threshold alone
    edges[2, 0] = edges[3, 1] = 5
    assert phrases(probs, edges, predicate=1) == [(1, 2, 3, 0.65)]


def test_a_unique_role_goes_to_the_likelier_phrase():
    probs, edges = np.array([[0.6], [0], [0.7]]), np.zeros((3, 2))
    assert len(phrases(probs, edges, predicate=1)) == 2
    assert phrases(probs, edges, predicate=1, unique={0}) == [(0, 2, 2, 0.7)]


def test_phrases_hold_their_heads_and_overlap_neither_each_other_nor_the_predicate():
    random, count = np.random.default_rng(0), 0
    for _ in range(300):
        probs, edges = random.random((1, 9, 3)) ** 6, random.normal(size=(1, 9, 2))
        predicate = random.integers(9, size=1)
        found = list(best_phrases(probs, edges, predicate, 0.4, {0}))
        count += len(found)
        assert all(before.last < after.first for before, after in pairwise(found))
        for each in found:
            assert each.first <= each.head <= each.last
            assert each.head == predicate or not each.first <= predicate <= each.last
    assert count > 300
