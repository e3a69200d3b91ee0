import random

import pytest

TAGS = ("NOUN", "VERB", "X")
RELATIONS = ("nsubj", "nsubj:pass", "obj")


def _cut(rng, items, chance):
    pieces = [items[:1]]
    for index in range(1, len(items)):
        if rng.random() < chance:
            pieces.append(items[:0])
        pieces[-1] += items[index : index + 1]
    return pieces


def _sentence(rng, tokens, multiword):
    rows, forms = [], []
    for token in tokens:
        if rng.random() < multiword:
            parts = rng.choices(["a", "A", "b", "ab", "猫"], k=rng.randint(2, 3))
            rows.append([f"{len(forms) + 1}-{len(forms) + len(parts)}", token, *"_" * 8])
        else:
            spaced = len(token) > 1 and rng.random() < 0.1
            parts = [token[0] + rng.choice(" \xa0") + token[1:] if spaced else token]
        for part in parts:
            forms.append(part)
            rows.append([str(len(forms)), part, "_", *rng.choices(TAGS, k=2), "_"])
    order = list(range(1, len(forms) + 1))
    if rng.random() < 0.3:
        rng.shuffle(order)
    heads = {word: rng.choice(order[max(0, at - 2) : at] or [0]) for at, word in enumerate(order)}
    for row in rows:
        if row[0].isdigit():
            row += [str(heads[int(row[0])]), rng.choice(RELATIONS), "_", "_"]
    if rng.random() < 0.1:
        rows.append([f"{len(forms)}.1", "empty", *"_" * 8])
    return "".join("\t".join(row) + "\n" for row in rows) + "\n"


@pytest.fixture
def random_treebanks(tmp_path):
    """CoNLL-U files of one random text, each with its own sentences, words, tags and trees."""

    def make(seed, count=2, multiword=0.0, length=40):
        rng = random.Random(seed)
        text = "".join(rng.choices("abA猫", k=rng.randint(length // 2, length)))
        paths = [tmp_path / f"{index}.conllu" for index in range(count)]
        for path in paths:
            sentences = _cut(rng, _cut(rng, text, 0.7), 0.2)
            path.write_text("".join(_sentence(rng, each, multiword) for each in sentences), "utf-8")
        return [str(path) for path in paths]

    return make
