import pytest

from sshm.document import Frame, Sentence
from sshm.languages import ENGLISH, language_of
from sshm.layers.lemmas import Lemmas
from sshm.layers.senses import Senses


def filled(word, guess, roleset=None, language=ENGLISH):
    sentence = Sentence([word], frames=[Frame(1, None, None)])
    Lemmas("lemma").fill(sentence, {"lemmas": [guess]}, language)
    senses = Senses("sense", ("develop.02", "pick_up.04", "develop.01"))
    senses.fill(sentence, {"rolesets": [roleset]}, language)
    return sentence.lemmas[0], sentence.frames[0].sense


@pytest.mark.parametrize(
    "word, guess, lemma",
    [
        ("upgrading", "upgrad", "upgrade"),
        ("reforming", "reforme", "reform"),
        ("modelled", "modell", "model"),
        ("hottest", "hotte", "hot"),
        ("Industries", "Industrie", "Industry"),
        ("volcanoes", "volcanoe", "volcano"),
        ("offspring", "offspr", "offspring"),
        ("re-examined", "re-examin", "re-examine"),
        ("Aug", "Augober", "August"),
        ("Aug.", "Augember", "August"),
        ("Tue", "Tueruary", "Tuesday"),
        ("US596", "us596illion", "US596"),
        ("w", "wober", "w"),
    ],
)
def test_a_misspelt_lemma_is_mended(word, guess, lemma):
    assert filled(word, guess)[0] == lemma


@pytest.mark.parametrize(
    "word, lemma",
    [
        ("bought", "buy"),
        ("hoping", "hope"),
        ("hopping", "hop"),
        ("me", "I"),
        ("those", "that"),
        ("am", "a.m."),
        ("m", "million"),
        ("5,000", "5000"),
        ("Sept", "September"),
        ("nanoparticles", "nanoparticle"),
        ("-", "-"),
        ("co-ops", "co-op"),
    ],
)
def test_a_right_lemma_stays(word, lemma):
    assert filled(word, lemma)[0] == lemma


@pytest.mark.parametrize(
    "word, guess, roleset, mended",
    [
        ("developed", "develope", "develope.01", "develop.02"),
        ("developed", "develop", "develop.01", "develop.01"),
        ("inhaled", "inhal", "inhal.01", "inhale.01"),
        ("picked", "pick", "pick_up.04", "pick_up.04"),
    ],
)
def test_a_roleset_follows_a_mended_lemma(word, guess, roleset, mended):
    assert filled(word, guess, roleset)[1] == mended


def test_another_language_is_left_alone():
    assert filled("ranges", "rangen", "rangen.01", language_of("de")) == ("rangen", "rangen.01")
