import numpy as np
import pytest

from sshm.decoding.lemmas import LemmaDecoder, lemma_rule
from sshm.labels import is_same_roleset


@pytest.mark.parametrize(
    "taught, word, lemma",
    [
        (("Bought", "buy"), "bought", "buy"),
        (("cities", "city"), "Ponies", "pony"),
        (("stopped", "stop"), "zapped", "zap"),
        (("Smiths", "Smith"), "McCoys", "McCoy"),
        (("LONDON", "London"), "PARIS", "Paris"),
        (("n't", "not"), "n’t", "not"),
    ],
)
def test_a_rule_from_one_word_serves_another(taught, word, lemma):
    assert LemmaDecoder([lemma_rule(*taught)])(np.zeros((1, 1, 1)), [[word]]) == [[lemma]]


def test_a_rule_that_does_not_fit_gives_way_to_the_next_and_at_last_to_the_word():
    decoder = LemmaDecoder(
        [lemma_rule(*p) for p in [("cats", "cat"), ("as", "an"), ("went", "go")]]
    )
    logits = np.tile([2.0, 1.0, 3.0], (1, 4, 1))
    assert decoder(logits, [["went", "was", "Tent", "s"]]) == [["go", "wa", "Tent", "n"]]


def test_a_whole_roleset_has_the_right_lemma_too():
    assert is_same_roleset("buy.01", "buy.1")
    assert not is_same_roleset("buy.01", "bought.01")
    assert not is_same_roleset("buy.01", "buy.02")
