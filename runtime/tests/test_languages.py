"""A language's rules apply to that language alone."""

from pathlib import Path

import pytest

import sshm
from sshm.decoding.phrases import PhraseFinder
from sshm.languages import CHINESE, ENGLISH, language_of

TOY = Path(__file__).parents[2] / "fixtures/exported/pairs.sshm"


def test_a_model_that_names_no_language_is_chinese():
    assert sshm.load(TOY).language is CHINESE
    assert sshm.load(TOY, segmenter={"language": "en"}).language is ENGLISH


@pytest.mark.parametrize(
    "code, marker, first",
    [("zh", "被", 3), ("zh", "by", 2), ("en", "被", 2), ("de", "被", 2)],
)
def test_a_phrase_loses_only_its_own_languages_markers(code, marker, first):
    sentence = sshm.Sentence(
        ["eaten", marker, "cats"], heads=[0, 3, 1], relations=["root", "case", "obl"]
    )
    assert PhraseFinder(sentence, language_of(code)).spans(1, [3]) == {3: (first, 3)}
