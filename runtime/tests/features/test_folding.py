import pytest
import regex

from sshm.features.folding import fold, fold_characters


@pytest.mark.parametrize(
    ("radicals", "word"),
    [("\u2f63产", "生产"), ("汽\u2ecb", "汽车"), ("\u2ed1江", "长江"), ("人\u2ea0", "人民")],
)
def test_a_radical_folds_to_the_character_it_looks_like(radicals, word):
    assert fold(radicals) == fold_characters(radicals) == word


def test_every_radical_with_a_twin_folds_to_one_ideograph():
    for code in set(range(0x2E81, 0x2EF4)) - {0x2E9A} | set(range(0x2F00, 0x2FD6)):
        assert regex.fullmatch(r"\p{Unified_Ideograph}", fold_characters(chr(code)))
