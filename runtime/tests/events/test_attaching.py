from datetime import date

import pytest

from sshm import EventTypes
from sshm.values import add_values


@pytest.fixture
def found(said):
    def found(field, *sentence, types="business"):
        add_values([built := said(*sentence)], "zh", date(2024, 3, 15))
        rows = (types := EventTypes.load(types)).rows(built, types.find(built))
        return [(row["event"], row[f"{field}_value"]) for row in rows]

    return found


@pytest.mark.parametrize(
    "sentence",
    [
        ("松岳 以 3亿 元 收购 白塔", "收购 A0=松岳 AM-EXT=以3亿元 A1=白塔"),
        ("松岳 3亿 元 收购 白塔", "收购 A0=松岳 A1=白塔"),
        ("松岳 斥资 3亿 元 收购 白塔", "斥资 A0=松岳 AM-EXT=3亿元", "收购 A0=松岳 A1=白塔"),
        ("松岳 收购 白塔 ， 交易 金额 为 3亿 元", "收购 A1=白塔", "为 A0=交易金额 A1=3亿元"),
        ("白塔 被 松岳 3亿 元 现金 收购", "收购 A1=白塔 A0=松岳3亿元现金"),
        ("松岳 掏出 3亿 元 收购 白塔", "掏出 A0=松岳 A1=3亿元", "收购 A1=白塔"),
        ("收购 白塔 的 对价 为 3亿 元", "收购 A1=白塔", "为 A0=收购白塔的对价 A1=3亿元"),
        ("收购 价格 为 3亿 元", "为 A0=收购价格 A1=3亿元"),
        ("以 3亿 元 （ 约合 4000万 美元 ） 收购", "收购 AM-EXT=以3亿元（约合4000万美元）"),
        ("以 3亿 元 收购 市值 9亿 元 的 白塔", "收购 AM-EXT=以3亿元 A1=市值9亿元的白塔"),
    ],
)
def test_a_price_reaches_its_event(found, sentence):
    assert found("amount", *sentence) == [("acquire", 300_000_000)]


@pytest.mark.parametrize(
    "sentence",
    [
        (
            "收购 去年 亏损 3亿 元 的 白塔",
            "收购 A1=去年亏损3亿元的白塔",
            "亏损 AM-TMP=去年 AM-EXT=3亿元 A0=白塔",
        ),
        ("松岳 收购 白塔 ， 去年 利润 3亿 元", "收购 A0=松岳 A1=白塔"),
        ("松岳 昨天 称 收购 了 白塔", "称 AM-TMP=昨天 A1=收购了白塔", "收购 A1=白塔"),
        ("去年 赚 了 3亿 元 的 松岳 收购 白塔", "收购 A0=去年赚了3亿元的松岳 A1=白塔"),
        ("收购 白塔 ， 价格 为 3 元 / 股", "收购 A1=白塔"),
        ("以 每 股 白塔 股份 16 美元 收购", "收购 AM-EXT=以每股白塔股份16美元"),
        ("收购 白塔 ， 总价 3亿 元 至 4亿 元", "收购 A1=白塔"),
        ("以 3亿 元 和 4亿 元 收购", "收购 AM-EXT=以3亿元和4亿元"),
    ],
)
def test_a_value_of_something_else_is_left_out(found, sentence):
    assert found("amount", *sentence) == found("when", *sentence) == [("acquire", None)]


def test_each_of_two_events_has_its_own(found):
    sentence = (
        "松岳 去年 以 2亿 元 出售 甲厂 ， 昨天 收购 乙厂 ， 作价 5亿 元",
        "出售 AM-TMP=去年 AM-EXT=以2亿元 A1=甲厂",
        "收购 AM-TMP=昨天 A1=乙厂",
    )
    assert found("amount", *sentence) == [("sell", 200_000_000), ("acquire", 500_000_000)]
    assert found("when", *sentence) == [("sell", "2023"), ("acquire", "2024-03-14")]


def test_a_light_verb_passes_on_its_date_and_its_objects_sum(found):
    sentence = ("云杉 昨天 完成 2亿 元 A轮 融资", "完成 A0=云杉 AM-TMP=昨天 A1=2亿元A轮融资")
    assert found("amount", *sentence) == [("raise_funds", 200_000_000)]
    assert found("when", *sentence) == [("raise_funds", "2024-03-14")]


@pytest.mark.parametrize("tag, rows", [("VERB", [("acquire", 300_000_000)]), ("NOUN", [])])
def test_a_noun_after_its_price_is_an_event_unless_it_describes_another(said, tag, rows):
    add_values([sentence := said("3亿 元 现金 收购 计划")], "zh")
    sentence.tags["upos"] = ["NUM", "NOUN", "NOUN", "NOUN", tag]
    events = EventTypes.load("business").find(sentence)
    assert [(each.type, each.fields["amount"].value) for each in events] == rows


def test_a_noun_whose_date_is_stated_is_an_event(found):
    sentence = "诉讼 时间 为 2023年 5月", "为 A0=诉讼时间 A1=2023年5月"
    assert found("when", *sentence) == [("sue", "2023-05")]


def test_a_sentence_and_a_fine(found):
    sentence = (
        "赵某 被 判处 有期徒刑 一 年 六 个 月 ， 缓刑 二 年 ， 并 处 罚金 人民币 三千 元",
        "判处 A2=赵某 A1=有期徒刑一年六个月，缓刑二年",
        "处 A2=赵某 A1=罚金人民币三千元",
    )
    assert found("term", *sentence, types="law") == [("sentence", 18), ("fine", None)]
    assert found("amount", *sentence, types="law") == [("sentence", None), ("fine", 3000)]


def test_a_sum_is_no_party(said):
    sentence = said("松岳 向 白塔 投资 3亿 元", "投资 A0=松岳 A2=白塔 A1=3亿元")
    add_values([sentence], "zh")
    (event,) = EventTypes.load("business").find(sentence)
    assert (event.fields["target"].text, event.fields["amount"].value) == ("白塔", 300_000_000)
