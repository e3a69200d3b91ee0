"""An exported model's look-ups for a whole batch, against those of training for each sentence."""

import random

import pytest

from sshm.exported.inputs import Bigrams, Dictionary, embedder_inputs
from sshm.features.lookups import bigrams, dictionary_slots

ALPHABET = "大学生a$\0\ud800𠮷"


def texts(seed, count, lengths):
    draw = random.Random(seed)
    return ["".join(draw.choices(ALPHABET, k=draw.choice(lengths))) for _ in range(count)]


@pytest.mark.parametrize("lengths", [(2, 3, 4), (2,), (4,)])
@pytest.mark.parametrize("longest", [1, 3, 40])
def test_the_dictionary_finds_what_training_does(lengths, longest):
    classes = [texts(seed, 200, lengths) for seed in range(3)]  # some words are in several
    known = {word: number for number, words in enumerate(classes, 1) for word in words}
    batch = texts(9, 30, range(1, longest + 1))
    slots = embedder_inputs({"d": Dictionary(classes)}, batch)["d.slots"]
    for text, row in zip(batch, slots):
        assert row[: len(text)].tolist() == dictionary_slots(text, known).tolist()


def test_bigrams_have_the_ids_of_training():
    entries = ["@@PADDING@@", "@@UNKNOWN@@", *dict.fromkeys(texts(0, 40, [2]))]
    batch = texts(1, 30, range(1, 12))
    ids = embedder_inputs({"b": Bigrams(entries, 1)}, batch)["b.tokens"]
    for text, row in zip(batch, ids.tolist()):
        expected = [entries.index(pair) if pair in entries else 1 for pair in bigrams(text)]
        assert row == expected + [0] * (len(row) - len(text))
