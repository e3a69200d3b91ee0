"""Whole tokens, as constraints on a learned segmenter and as words of the dictionary one."""

import random

import pytest

from sshm.errors import InputError
from sshm.words.by_dictionary import ChineseWords
from sshm.words.constraints import BLANK, FREE, INSIDE, START, WordConstraints

# Square brackets hold a whole word, and braces what is only never cut.
WORDS = [
    "气温降到了[-15]度",
    "从5度降到[－３．５]度",
    "增长[+3.5%]，利润为[−1,200万]元",
    "合同于[2024-03-15]生效",
    "从[2024/3/5]到[15.03.2024]或[2024-03]",
    "时间是[2024-03-15T08:30:00+08:00]整",
    "在[9:00]-[17:30:05]或[8：30]开门",
    "请拨[010-12345678]或[400-800-1234]",
    "看[🇨🇳]和[👍🏽]",
    "他会[C++]和[C#]",
    "用[Notepad++]写[C++17]、[Ｆ＃]和[.NET]得了[A+]",
    "请访问[ftp://example.org/c]下载",
    "见[s3://b/k.txt]、[file:///tmp/a]或[example.org/a?b=1]。",
    "见([https://example.org/a_(b)])或[www.example.org].",
    "写给[mailto:li@example.org]或[li.na@example.org]吧",
]
UNCUT = [
    "误差小于{10⁻⁶}米、{1.5×10³}米或{2^-8}米",
    "这根绳子长{二又三分之一}米，合{2⅓}米",
    "仓库有{三千五百二十七}箱货",
    "倉庫有{兩萬零三百}箱貨",
    "花了{一亿两千万}元和{叁仟伍佰}元",
    "{二〇二四}年有{百分之三十五点二}的人",
    "排在{第二十三}位的{十五}人",
    "有{\u2f06\u2f17\u2f0b}箱",
    "这批货重{1,350kg}。",
    "有{3.5亿}人和{第3}名",
    "买{iPhone15}和{F-16}与{Москва}",
    "从{3}月-{5}月增长{5%}-{8%}",
    "歼-{20}和话题#{NBA}#",
    "{🇨🇳}{🇫🇷}{👍🏽}",
]


def parse(marked):
    text, spans = "", []
    for character in marked:
        if character in "[{":
            start = len(text)
        elif character in "]}":
            spans.append((start, len(text)))
        else:
            text += character
    return text, spans


@pytest.fixture(scope="module")
def by_dictionary():
    return ChineseWords()


@pytest.mark.parametrize("marked", WORDS + UNCUT)
def test_whole_tokens(marked, by_dictionary):
    text, spans = parse(marked)
    expected = [START] + [FREE] * len(text)
    for start, end in spans:
        expected[start + 1 : end] = [INSIDE] * (end - start - 1)
        if marked in WORDS:
            expected[start] = expected[end] = START
    assert list(WordConstraints()(text)) == expected[:-1]
    assert set(spans) <= set(by_dictionary(text))


@pytest.mark.parametrize(
    "text",
    [
        "一一列举",
        "万一下雨",
        "十分高兴",
        "千万别去",
        "九一八事变",
        "张三十分高兴",
        "周三十点",
        "唯一一个",
    ],
)
def test_what_only_looks_like_a_numeral_is_left_to_the_model(text):
    assert set(WordConstraints()(text)[1:]) == {FREE}


@pytest.mark.parametrize(
    ("entries", "marked"),
    [
        (["Blue Lake"], "他加入了[Blue Lake]公司"),
        (["Blue Lake"], "在[blue \u3000LAKE]和[Blue\xa0Lake]"),
        (["kWh"], "本月用电300[kWh]。"),
        (["kWh"], "差了-1,350.5[kWh]"),
        (["青禾", "青禾科技", "技术"], "[青禾科技]术语和[青禾]"),
        (["汽车厂"], "去[汽車廠]和[汽\u2ecb厂]"),
        (["^_^", "-]"], "好[^_^]好"),
    ],
)
def test_an_entry_is_a_word(entries, marked):
    text, spans = parse(marked)
    marks = WordConstraints(entries)(text) + bytes([START])
    for start, end in spans:
        assert marks[start] == marks[end] == START
        assert set(marks[start + 1 : end]) <= {INSIDE, BLANK}
    assert set(spans) <= set(ChineseWords(user_words=entries)(text))


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("20台", "有520台"),
        ("百度", "烧到三百度"),
        ("Phone", "买iPhone吧"),
        ("C", "会C++吗"),
        ("example", "见https://example.org吧"),
        ("👍", "好👍🏽"),
        ("Blue Lake", "Blue\nLake"),
    ],
)
def test_an_entry_cuts_no_whole_token_and_crosses_no_line(entry, text):
    assert WordConstraints([entry])(text) == WordConstraints()(text)


@pytest.mark.parametrize("entry", ["", " ", "a\tb", "a\nb", "青\u200b禾", 5])
def test_what_cannot_be_a_word_is_refused(entry):
    with pytest.raises(InputError, match="user_dictionary"):
        WordConstraints([entry])


def test_a_word_starts_after_every_blank():
    rng = random.Random(0)
    constraints = WordConstraints(["猫1"])
    for _ in range(2000):
        text = "".join(rng.choices("猫三十万1a.-+#:/ \n\u200b\u0301\u200d🇨", k=rng.randrange(20)))
        marks = constraints(text)
        assert [mark == BLANK for mark in marks] == [each in " \n\u200b" for each in text]
        for before, mark in zip([BLANK, *marks], marks):
            assert before != BLANK or mark in (START, BLANK)


@pytest.mark.parametrize(
    "words",
    [
        ["唉", "...", "他"],
        ["好", "。。。", "走"],
        ["嗯", "…", "OK"],
        ["App", "😡"],
        ["好", "❤️", "啊"],
    ],
)
def test_dots_and_emoji_are_no_part_of_the_word_beside_them(words):
    expected = [mark for word in words for mark in [START] + [INSIDE] * (len(word) - 1)]
    assert list(WordConstraints()("".join(words))) == expected
