import random
import subprocess
import sys
import unicodedata
from importlib.resources import files

import pytest
import regex

from sshm.features.folding import fold, fold_characters
from sshm.features.simplified import simplified


@pytest.mark.parametrize(
    ("radicals", "word"),
    [("\u2f63产", "生产"), ("汽\u2ecb", "汽车"), ("\u2ed1江", "长江"), ("人\u2ea0", "人民")],
)
def test_a_radical_folds_to_the_character_it_looks_like(radicals, word):
    assert fold(radicals) == fold_characters(radicals) == word


def test_every_radical_with_a_twin_folds_to_one_ideograph():
    for code in set(range(0x2E81, 0x2EF4)) - {0x2E9A} | set(range(0x2F00, 0x2FD6)):
        assert regex.fullmatch(r"\p{Unified_Ideograph}", fold_characters(chr(code)))


def test_simplified_is_what_opencc_1_4_2_gives():
    opencc = pytest.importorskip("opencc")
    if opencc.__version__ != "1.4.2":
        pytest.skip("other releases have other tables")
    lines = files("sshm.features").joinpath("simplified.tsv").read_text("utf-8").splitlines()
    phrases = [key for line in lines if line[0] != "#" and len(key := line.split("\t")[0]) > 1]
    pieces = [*phrases, *(each[1:] for each in phrases), *(each[:-1] for each in phrases)]
    pieces += [*"⿰⿲a\ufe00馬"] * 100
    rng = random.Random(0)
    words = ["".join(rng.choices(pieces, k=4)) for _ in range(5000)]
    words += [unicodedata.normalize("NFKC", chr(code)) for code in range(0x2E80, 0xD800)]
    words += [unicodedata.normalize("NFKC", chr(code)) for code in range(0xF900, 0x323B0)]
    assert list(map(simplified, words)) == list(map(opencc.OpenCC("t2s").convert, words))


def test_folding_needs_no_opencc_and_reads_nothing_from_the_working_folder(tmp_path):
    (tmp_path / "t2s.json").write_text('{"conversion_chain": []}')
    code = (
        f"import sys; sys.path[:0] = {sys.path!r}; sys.modules['opencc'] = None\n"
        "from sshm.features.folding import fold\n"
        f"assert list(map(fold, {['乾燥', '乾隆', '汽車']!a})) == {['干燥', '乾隆', '汽车']!a}"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
