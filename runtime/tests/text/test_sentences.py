import random

import pytest

from sshm.text.sentences import divide, sentence_spans
from sshm.words.segmenter import Segmenter

# A bar stands between sentences.
BOUNDARIES = [
    "她问：“涨了3.5元吗？”|\n\n没人回答！|大家走了。",
    '他说："好。"|"不好。"',
    '屏幕是5"。|\n他走了。|"为什么？"',
    "„Ja.“| Nein.",
    "他想了想……答应了。",
    "他想了想...答应了。",
    "真的吗？！|真的。。|好吧。😀",
    "我觉得。。。这个方案不行。",
    "第三章|\r\n天亮了",
    "他生于北京。[1]|后来去了上海。",
    # Quotations
    "“快走吧！”他催促道。",
    "他走了。|“为什么？”她问。|没人回答。",
    "「快走吧！天黑了。」媽媽大聲喊。",
    '"别动！"警察命令他。',
    "“我们会改进。”负责人表示，新方案下月实施。",
    "“好。”他说，“我明天来。”|大家笑了。",
    "他喊着“快走！”冲了出去。",
    "他以「再会。」暗示离职。",
    "“加油！”的喊声响彻全场。",
    "大家喊着“加油！”“必胜！”跑了过去。",
    "“好。”|他转身走了。",
    "“你去吗？”|“去。”",
    "“你去吗？”|小王说：“去。”",
    "他说：“我来了。|你走吧。”|大家笑了。",
    "他说：“好！”，然后走了。",
    "“没有下引号。|下一句。",
    # Brackets and titles
    "歌曲〈你好吗？〉很受欢迎。",
    "《你好！世界》很好看。|我看了两遍。",
    "这本书（见《谁？》第3章。很短！）值得一读。",
    "标签[紧急！]已经加上。",
    "【注意！】明天停水。",
    "（完。）|下一篇。",
    "他走了。|（他没说。再没回来。）|我们也走了。",
    # Dots
    "约翰．史密斯访问了北京。",
    "约翰．史密斯访问了北京",
    "馬丁．路德．金發表了演說！",
    "乔治.W.布什和J.K.罗琳来了。",
    "三角形全等．|所以两边相等．",
    "他来了.|我走了。",
    "他在Acme Inc. 工作了三年。",
    "他在Acme Co., Ltd.工作",
    "Dr. Wang在U.S. 住过，排名No. 1。",
    "他用的.45手枪见于Palko v. Connecticut一案。",
    "他在Acme Assn. 工作。",
    "I said no.| She is 25.| Mr. Li left.| 他也走了。",
    "文件后缀是.txt，用.NET打开。",
    "请看https://example.org/a?b=1!c的说明。|谢谢。",
    # Lists
    "步骤如下：1. 打开电源。|2. 按下按钮。",
    "步骤：1.打开电源；2.按下按钮",
    "一. 总则适用于全体员工。|十二．附则另行规定。",
    "1. 打开门。|\n  2.1. 走进去|\na. 坐下",
    # Marks that open a sentence
    "比赛结束了。|#冠军#上了热搜。",
    "谢谢。|@小王 请回复。|-5度很冷。|- 下一项",
    "话题#你吃了吗？#上了热搜。",
    "他会C#。|她会F#。",
]


@pytest.fixture(scope="module")
def by_dictionary():
    return Segmenter()


@pytest.mark.parametrize("marked", BOUNDARIES)
def test_where_sentences_end(marked, by_dictionary):
    text = marked.replace("|", "")
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert [text[start:end] for start, end in sentence_spans(text)] == expected
    assert [text[each[0][0] : each[-1][1]] for each in by_dictionary.sentences(text)] == expected


def test_a_stop_in_a_known_word_ends_nothing():
    assert sentence_spans("他在Yahoo!工作。") == [(0, 8), (8, 11)]
    assert sentence_spans("他在Yahoo!工作。", words=[(2, 8)]) == [(0, 11)]


def test_sentences_hold_every_visible_character_once():
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choices('他说了。！？.．“”"《》（）#：， \n1aA', k=rng.randrange(30)))
        found = [text[start:end] for start, end in sentence_spans(text)]
        assert all(sentence and sentence == sentence.strip() for sentence in found)
        assert "".join("".join(found).split()) == "".join(text.split())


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
