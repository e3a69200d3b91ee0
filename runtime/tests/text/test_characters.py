import pytest

from sshm.text.characters import display_width, join_words, printable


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
    [("cat", 3), ("猫，", 4), ("e\u0301", 1), ("👨\u200d👩\u200d👧", 2), ("\u200b", 0)],
)
def test_display_width(text, cells):
    assert display_width(text) == cells


def test_controls_are_spelled_out():
    assert printable("猫\t\x1b[0m\ud800") == r"猫\t\x1b[0m\ud800"
