import random

from sshm.text.sentences import divide


def lengths(words, limit):
    return [len(piece) for piece in divide(words, limit)]


def test_a_sentence_at_the_limit_stays_whole():
    assert lengths(["词"] * 10, 10) == [10]


def test_a_semicolon_beats_a_comma_in_the_middle():
    assert lengths(list("一二三；五六，八九十一二三四"), 10) == [4, 10]


def test_a_closing_quote_stays_with_its_clause():
    assert lengths(list("“一二三，”七八九十一二"), 10) == [6, 6]


def test_without_punctuation_the_pieces_are_even():
    assert lengths(["词"] * 21, 10) == [7, 7, 7]


def test_pieces_cover_the_sentence_within_the_limit():
    rng = random.Random(0)
    for _ in range(300):
        words, limit = rng.choices("词词词词，；“”", k=rng.randrange(1, 80)), rng.randrange(1, 20)
        pieces = divide(words, limit)
        assert [index for piece in pieces for index in piece] == list(range(len(words)))
        assert all(1 <= len(piece) <= limit for piece in pieces)
