import random

import pytest

from sshm import Sentence
from sshm.decoding.phrases import PhraseFinder
from sshm.languages import CHINESE, ENGLISH

# A sentence as word/head pairs, its predicate, and each argument head with its phrase.
CASES = {
    "plain": ("那/2 只/3 猫/4 吃/0 了/4 大/7 鱼/4 。/4", 4, {3: "那只猫", 7: "大鱼"}),
    "relative clause, CoNLL-2009 style": ("吃/3 鱼/1 的/5 黑/5 猫/6 跑/0", 1, {2: "鱼", 5: "黑猫"}),
    "relative clause, UD style": ("那/6 吃/6 鱼/2 的/2 黑/6 猫/7 跑/0", 2, {3: "鱼", 6: "黑猫"}),
    "a clause inside an argument": ("吃/3 鱼/1 的/4 猫/5 跑/0", 5, {4: "吃鱼的猫"}),
    "coordinated argument": ("猫/4 和/1 狗/1 跑/0", 4, {1: "猫和狗"}),
    "coordinated predicates": ("他/2 买/0 书/2 ，/2 读/2 报/5", 5, {1: "他", 6: "报"}),
    "conjunction left behind": ("老/2 警察/0 和/2 调查/2", 4, {2: "老警察"}),
    "modal above the predicate": ("他/2 会/0 来/2 。/2", 3, {1: "他", 2: "会"}),
    "trailing comma": ("昨天/4 ，/1 他/4 来/0", 4, {1: "昨天", 3: "他"}),
    "paired brackets": ("读/0 《/3 论语/1 》/3", 1, {3: "《论语》"}),
    "half a pair": ("读/0 《/1 论语/1 》/3", 1, {3: "论语"}),
    "crossing arc": ("票/4 他/3 买/0 两张/3", 3, {4: "两张"}),
    "its own argument": ("新/2 作者/0", 2, {2: "作者"}),
}


@pytest.mark.parametrize("name", CASES)
def test_phrases(name):
    sentence, predicate, expected = CASES[name]
    words, heads = zip(*(pair.split("/") for pair in sentence.split()))
    tags = ["CC" if word == "和" else "X" for word in words]
    parsed = Sentence(words, {"pos": tags}, [int(head) for head in heads])
    spans = PhraseFinder(parsed, CHINESE).spans(predicate, [*expected])
    assert {head: "".join(words[a - 1 : b]) for head, (a, b) in spans.items()} == expected


# The same in today's Universal Dependencies, as word/head/relation.
UD_CASES = {
    "a given name": ("李/3/nsubj 明/1/flat:name 来/0/root", 3, {2: "李明"}),
    "a title": ("记者/4/nsubj 李/1/appos 明/2/flat:name 来/0/root", 4, {3: "记者李明"}),
    "把": ("把/3/case 旧/3/amod 车/4/obl:patient 卖/0/root", 4, {3: "旧车"}),
    "a copula's complement": (
        "他/3/nsubj 是/3/cop 医生/0/root ，/5/punct 住/3/parataxis 北京/5/obj",
        2,
        {1: "他", 3: "医生"},
    ),
    "a clause with a copula": ("说/0/root 他/4/nsubj 是/4/cop 医生/1/ccomp", 1, {3: "他是医生"}),
    "不得不": ("他/4/nsubj 不得/4/aux 不/4/advmod 走/0/root", 4, {1: "他", 3: "不得不"}),
    "在 as a verb": ("在/3/advcl 河边/1/obj 玩/0/root", 3, {2: "在河边"}),
}


def phrases(sentence, predicate, arguments, language):
    words, heads, relations = zip(*(word.split("/") for word in sentence.split()))
    parsed = Sentence(words, heads=[int(head) for head in heads], relations=relations)
    finder = PhraseFinder(parsed, language)
    return {head: parsed.phrase(span) for head, span in finder.spans(predicate, arguments).items()}


@pytest.mark.parametrize("name", UD_CASES)
def test_phrases_by_relation(name):
    sentence, predicate, expected = UD_CASES[name]
    assert phrases(sentence, predicate, [*expected], CHINESE) == expected


LIST = "Ann/3/nsubj is/3/cop polite/0/root ,/5/punct professional/3/conj and/7/cc quick/3/conj"


@pytest.mark.parametrize(
    "rest",
    [
        "./3/punct",
        ",/11/punct so/11/cc we/11/nsubj stayed/3/conj",
        ";/10/punct we/10/nsubj stayed/3/parataxis",
        "when/9/mark asked/3/advcl",
    ],
)
def test_an_english_complement_takes_its_list_but_no_later_clause(rest):
    found = phrases(f"{LIST} {rest}", 2, [1, 3], ENGLISH)
    assert found == {1: "Ann", 3: "polite, professional and quick"}


def test_each_language_has_its_own_rules():
    assert phrases(LIST, 2, [3], CHINESE) == {3: "polite"}


def test_phrases_hold_their_head_and_overlap_nothing_in_any_tree():
    rng = random.Random(0)
    for _ in range(3000):
        length = rng.randrange(3, 15)
        order = rng.sample(range(1, length + 1), length)
        head_of = {word: rng.choice(order[:i] or [0]) for i, word in enumerate(order)}
        parsed = Sentence(
            rng.choices("词词，“”在把", k=length),
            heads=[h for _, h in sorted(head_of.items())],
            relations=rng.choices(["flat", "cop", "obj", "case", "nsubj"], k=length),
        )
        predicate, *arguments = rng.sample(order, 3)
        taken = [predicate]
        for head, (first, last) in (
            PhraseFinder(parsed, CHINESE).spans(predicate, arguments).items()
        ):
            assert first <= head <= last
            taken += range(first, last + 1)
        assert len(taken) == len(set(taken))
