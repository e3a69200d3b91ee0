"""Known answers for the conversion of GSD 1.4, on sentences written for these tests."""

from pathlib import Path

import pytest

from recipes.zh.tree_rules import Tree, Word
from recipes.zh.treebank import convert, convert_tree


def tree_of(words: str) -> Tree:
    """Each word is FORM/UPOS/XPOS/HEAD/DEPREL."""
    fields = (word.split("/") for word in words.split())
    return [Word(form, upos, xpos, int(head) - 1, rel) for form, upos, xpos, head, rel in fields]


CASES = {
    "the first clause heads a chain": (
        "猫/NOUN/NN/2/nsubj 睡/VERB/VV/6/dep 了/PART/AS/2/case:aspect ，/PUNCT/,/6/punct "
        "狗/NOUN/NN/6/nsubj 叫/VERB/VV/0/root 。/PUNCT/./6/punct",
        "猫/NOUN/NN/2/nsubj 睡/VERB/VV/0/root 了/AUX/AS/2/aux ，/PUNCT/,/6/punct "
        "狗/NOUN/NN/6/nsubj 叫/VERB/VV/2/parataxis 。/PUNCT/./2/punct",
    ),
    "classifiers and conjunctions": (
        "买/VERB/VV/0/root 三/NUM/CD/3/nummod 本/NOUN/NNB/4/nmod 书/NOUN/NN/1/dobj "
        "和/CONJ/CC/4/cc 茶/NOUN/NN/4/conj",
        "买/VERB/VV/0/root 三/NUM/CD/4/nummod 本/NOUN/NNB/2/clf 书/NOUN/NN/1/obj "
        "和/CCONJ/CC/6/cc 茶/NOUN/NN/4/conj",
    ),
    "a title heads a flat name": (
        "厨师/NOUN/NN/3/appos 王/PROPN/NNP/3/nmod 小满/PROPN/NNP/5/nsubj 是/VERB/VC/5/cop "
        "邻居/NOUN/NN/0/root",
        "厨师/NOUN/NN/5/nsubj 王/PROPN/NNP/1/appos 小满/PROPN/NNP/2/flat:name 是/AUX/VC/5/cop "
        "邻居/NOUN/NN/0/root",
    ),
    "a fronted object in quotation marks": (
        "把/VERB/BB/5/aux:caus “/PUNCT/``/5/punct 门/NOUN/NN/5/dobj ”/PUNCT/''/5/punct "
        "关上/VERB/VV/0/root",
        "把/ADP/BB/3/case “/PUNCT/``/3/punct 门/NOUN/NN/5/obl:patient ”/PUNCT/''/3/punct "
        "关上/VERB/VV/0/root",
    ),
    "a word under a mark makes no cycle": (
        "茶/NOUN/NN/2/nmod —/PUNCT/HYPH/3/punct 杯子/NOUN/NN/0/root",
        "茶/NOUN/NN/3/nmod —/PUNCT/HYPH/1/punct 杯子/NOUN/NN/0/root",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_known_answers(case: str) -> None:
    old, today = CASES[case]
    assert convert_tree(tree_of(old)) == tree_of(today)


def test_convert_takes_todays_words_and_drops_resegmented_sentences(tmp_path: Path) -> None:
    files = {
        "zh-gsd/upstream/zh-ud-train.conllu": (
            "1\t下雨\t_\tVERB\tVV\t_\t0\troot\t_\t_\n\n"
            "1\tTom\t_\tX\tFW\t_\t2\tnsubj\t_\t_\n2\t來\t_\tVERB\tVV\t_\t0\troot\t_\t_\n\n"
        ),
        "entities/zh_gsdsimp-ud-train.iob2": (
            "# text = 下雨\n1\t下\tO\n2\t雨\tO\n\n# text = Tom 来\n1\tTom\tB-PER\n2\t来\tO\n\n"
        ),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text, "utf-8")
    assert convert(tmp_path) == (
        "# sent_id = train-s2\n# text = Tom 来\n"
        "1\tTom\t_\tX\tFW\t_\t2\tnsubj\t_\tNER=B-PER\n"
        "2\t来\t_\tVERB\tVV\t_\t0\troot\t_\tNER=O|SpaceAfter=No\n\n"
    )
