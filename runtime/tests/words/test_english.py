"""English words and sentences. Words are as the English Web Treebank's guidelines cut them."""

import random

import pytest

from sshm.words.segmenter import Segmenter

ENGLISH = Segmenter(language="en")


def words(text, segmenter=ENGLISH):
    return [text[start:end] for start, end in segmenter.words(text)]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("I can't, won’t and DIDN'T.", "I ca n't , wo n’t and DID N'T ."),
        ("Ann's sure they'll've gone", "Ann 's sure they 'll 've gone"),
        ("the girls' 'new' O'Brien", "the girls ' ' new ' O'Brien"),
        ("cannot gonna dont", "can not gon na do nt"),
        ("a well-known e-mail—and/or", "a well - known e-mail — and / or"),
        ("Dr. J. Li of Acme Inc., U.S.", "Dr. J. Li of Acme Inc. , U.S."),
        ("$1,250.50 (-3.5%) 5-8", "$ 1,250.50 ( -3.5 % ) 5 - 8"),
        ("at 8:30pm on 3/15/2024, the 21st", "at 8:30 pm on 3/15/2024 , the 21st"),
        ("1990s AT&T MP3 3D 10kg", "1990s AT&T MP3 3D 10 kg"),
        ("(https://example.org/a?b=1).", "( https://example.org/a?b=1 ) ."),
        ("li@example.org, notes.txt.", "li@example.org , notes.txt ."),
        ("Wait...what?! ok:) @ann #win", "Wait ... what ?! ok :) @ann #win"),
        ("cafe\u0301 👍🏽👍🏽 1\ufe0f\u20e3 🇬🇧🇺🇸", "cafe\u0301 👍🏽 👍🏽 1\ufe0f\u20e3 🇬🇧 🇺🇸"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "Mr. Li left at 5 p.m. on Monday.|He came back.",
        "She lives in the U.S.|He does not.",
        "The U.S. Army asked J. A. Smith, e.g. The Times says.",
        "So did I.|Then we left.",
        '"Why?" Tom asked.|"Go!" she said.|"No."|Tom left.',
        '"Why?"|Tom asked for more.',
        "It cost 3.5 million.|Really?!|Yes",
        "Well... maybe not...|We left.",
    ],
)
def test_sentences(text):
    plain = text.replace("|", " ")
    assert [plain[each[0][0] : each[-1][1]] for each in ENGLISH.sentences(plain)] == text.split("|")


def test_a_dictionarys_entry_is_one_word():
    segmenter = Segmenter(language="en", user_dictionary=["Yahoo!", "Blue Lake", "art"])
    assert words("Yahoo! starts blue  lake.", segmenter) == ["Yahoo!", "starts", "blue  lake", "."]
    assert len(segmenter.sentences("Yahoo! Japan left.")) == 1


def test_every_visible_character_is_in_one_word():
    rng = random.Random(0)
    pieces = [*"aI1.,'’-@/:$()\"! \n\u200d\u0301é中😀İ", "n't", "gonna", "Mr", "www.", "com"]
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randrange(12)))
        found = [text[a:b] for sentence in ENGLISH.sentences(text) for a, b in sentence]
        assert all(found) and "".join(found) == "".join(text.split())
