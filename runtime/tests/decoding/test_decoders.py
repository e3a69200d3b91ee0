from itertools import product

import numpy as np
import pytest

from sshm.decoding.roles import RoleDecoder
from sshm.decoding.segments import PLACES, word_bounds, word_starts
from sshm.decoding.tags import EntityDecoder, PredicateDecoder
from sshm.labels import MISSING, entity_spans, entity_tags

BIO = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]


def test_names_are_the_best_valid_tagging():
    logits = np.random.default_rng(0).normal(size=(40, 4, len(BIO)))
    mask = np.arange(4) < np.tile([1, 2, 3, 4], 10)[:, None]
    best, _ = EntityDecoder(BIO)(logits, mask)
    for row, length in enumerate(mask.sum(1)):
        valid = [
            list(path)
            for path in product(range(len(BIO)), repeat=length)
            if entity_tags(entity_spans(tags := [BIO[i] for i in path]), length) == tags
        ]
        expected = max(valid, key=lambda path: logits[row, range(length), path].sum())
        assert best[row, :length].tolist() == expected


@pytest.mark.parametrize("threshold, per_word", [(0.3, False), (0.6, True)])
def test_a_name_stays_if_it_is_likely_enough_as_a_whole(threshold, per_word):
    logits = 3 * np.random.default_rng(0).normal(size=(60, 4, len(BIO)))
    mask = np.arange(4) < np.tile([1, 2, 3, 4], 15)[:, None]
    probs = np.exp(logits) / np.exp(logits).sum(-1, keepdims=True)
    found, _ = EntityDecoder(BIO)(logits, mask)
    kept, _ = EntityDecoder(BIO, threshold=threshold, per_word=per_word)(logits, mask)
    outcomes = set()
    for row, length in enumerate(mask.sum(1)):
        for name in entity_spans(BIO[i] for i in found[row, :length]):
            kind, (first, last) = name
            whole = sum(
                probs[row, range(length), path].prod()
                for path in product(range(len(BIO)), repeat=length)
                if BIO[path[first - 1]] == f"B-{kind}"
                and name in entity_spans(BIO[i] for i in path)
            )
            stays = name in entity_spans(BIO[i] for i in kept[row, :length])
            assert stays == (whole >= threshold ** (last - first + 1 if per_word else 1))
            outcomes.add(stays)
    assert outcomes == {True, False}


def test_spans_of_tags():
    tags = ["B-PER", "I-PER", "B-PER", "O", "I-LOC", "I-PER"]
    assert entity_spans(tags) == [
        ("PER", (1, 2)),
        ("PER", (3, 3)),
        ("LOC", (5, 5)),
        ("PER", (6, 6)),
    ]


def test_words_follow_their_characters_places_unless_told_otherwise():
    rows = ["BESBME", "SBESSS"]
    logits = np.array([[[9.0 * (place == own) for place in PLACES] for own in row] for row in rows])
    mask = np.arange(6) < np.array([[6], [3]])
    given = np.full((2, 6), MISSING)
    assert word_bounds(word_starts(logits, mask, given), mask).tolist() == [
        [[0, 2], [2, 3], [3, 6]],
        [[0, 1], [1, 3], [0, 0]],
    ]
    given[0, 2], given[0, 5] = 0, 1
    assert word_bounds(word_starts(logits, mask, given), mask)[0].tolist() == [
        [0, 3],
        [3, 5],
        [5, 6],
    ]


def test_a_unique_role_goes_to_its_likeliest_word():
    probs = np.array([[[0.1, 0.9, 0.0], [0.1, 0.5, 0.4], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]]])
    chosen, mask = np.array([[True, False, False, False]]), np.array([[True, True, True, False]])

    def roles(**settings):
        decoder = RoleDecoder(["_", "A0", "TMP"], threshold=0.3, **settings)
        found = decoder(lambda places: np.log(probs + 1e-9), chosen, mask)
        return [each["role"] for each in decoder.frames(chosen, found)[0][0]["arguments"]]

    assert roles() == ["A0", "A0", "TMP"]
    assert roles(unique=["A0"]) == ["A0", "TMP", "TMP"]


def test_a_temperature_changes_a_predicates_probability_but_not_the_decision():
    logits, given = np.log([[[0.1, 0.9], [0.1, 0.9]]]), np.array([[MISSING, 0]])
    best, probs = PredicateDecoder(1, threshold=0.8, temperature=2)(logits, given)
    assert best.tolist() == [[1, 0]]
    np.testing.assert_allclose(probs, [[0.75, 1]])
