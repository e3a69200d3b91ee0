import random

import pytest
import regex

from sshm.text.characters import clusters, cut_into_words, display_width, join_words, printable


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["一", "本", "书"], "一本书"),
        (["the", "big", "(", "red", ")", "fish", ",", "too"], "the big (red) fish, too"),
        (["用", "New", "York", "的", "3", "台"], "用New York的3台"),
        ([], ""),
    ],
)
def test_join_words(words, text):
    assert join_words(words) == text


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("cat", 3),
        ("猫，", 4),
        ("e\u0301", 1),
        ("👨\u200d👩\u200d👧", 2),
        ("\u200b", 0),
        ("🇨🇳", 2),
        ("❤\ufe0f", 2),
        ("a\x1b", 1),
    ],
)
def test_display_width(text, cells):
    assert display_width(text) == cells


def test_controls_are_spelled_out():
    assert printable("猫\t\x1b[0m\ud800") == r"猫\t\x1b[0m\ud800"


def test_graphemes_are_those_of_unicode():
    rng = random.Random(0)
    alphabet = "猫a1©。🇨🇳👨🏽\u200d\ufe0f\u20e3\u0301\u0600\u1100\u1161\u0915\u094d\u3099\uff9e"
    for _ in range(2000):
        text = "".join(rng.choices(alphabet, k=rng.randrange(12)))
        expected = [each.span() for each in regex.finditer(r"\X", text)]
        assert cut_into_words(text, range(len(text))) == expected
        assert list(clusters(text)) == [(a, b) for a, b in expected if b - a > 1]
