from datetime import date, datetime
from random import Random

import pytest

from sshm import Sentence
from sshm.values import add_values, written_on
from sshm.values.numerals import chinese_number

FRIDAY = date(2024, 3, 15)


def values(text, written=FRIDAY, language="zh"):
    """Of a text with spaces between its words, and | between its sentences."""
    document = [Sentence(each.split()) for each in text.split("|")]
    add_values(document, language, written)
    return [each for sentence in document for each in sentence.values]


def spelt(number):
    """The schoolbook way to write a number, which the reader does not share."""
    for size, unit in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            high, low = divmod(number, size)
            return (
                spelt(high)
                + unit
                + (("零" if low < size // 10 else "") + spelt(low) if low else "")
            )
    return "零一二三四五六七八九"[number]


def test_any_number_in_words_reads_back():
    random = Random(0)
    for _ in range(2000):
        digits = [random.choice("0001234567899") for _ in range(random.randint(1, 12))]
        number = int("".join(digits))
        assert chinese_number(spelt(number)) == number, spelt(number)


@pytest.mark.parametrize(
    ("text", "kind", "value", "unit"),
    [
        ("1.2亿 元", "MONEY", 120_000_000, "CNY"),
        ("1.15 億 元", "MONEY", 115_000_000, "CNY"),
        ("1.2 万亿 美元", "MONEY", 1_200_000_000_000, "USD"),
        ("一点五亿 欧元", "MONEY", 150_000_000, "EUR"),
        ("1亿2000万 元", "MONEY", 120_000_000, "CNY"),
        ("人民币 45,736,821.50 元", "MONEY", 45_736_821.5, "CNY"),
        ("壹万贰仟 元", "MONEY", 12_000, "CNY"),
        ("新台幣 三千五 元", "MONEY", 3500, "TWD"),
        ("3000 元 港币", "MONEY", 3000, "HKD"),
        ("￥ １９９", "MONEY", 199, "CNY"),
        ("3 块 5", "MONEY", 3.5, "CNY"),
        ("五 元 三 角 二 分", "MONEY", 5.32, "CNY"),
        ("两 块 钱", "MONEY", 2, "CNY"),
        ("80 块", "MONEY", 80, "CNY"),
        ("2w 块", "MONEY", 20_000, "CNY"),
        ("数十万 元", "MONEY", None, "CNY"),
        ("两三百 元", "MONEY", None, "CNY"),
        ("3 至 5亿 元", "MONEY", None, "CNY"),
        ("51.3 %", "PERCENT", 51.3, "%"),
        ("-5%", "PERCENT", -5, "%"),
        ("百分之 十二点五", "PERCENT", 12.5, "%"),
        ("百分之百", "PERCENT", 100, "%"),
        ("三成", "PERCENT", 30, "%"),
        ("2000万 股", "QUANTITY", 20_000_000, "股"),
        ("10 千克", "QUANTITY", 10, "千克"),
        ("三 个 百分点", "QUANTITY", 3, "个百分点"),
        ("三 年 六 个 月", "DURATION", 42, "month"),
        ("一 年 半", "DURATION", 1.5, "year"),
        ("半 个 月", "DURATION", 0.5, "month"),
        ("7 个 工作日", "DURATION", 7, "working day"),
    ],
)
def test_an_amount_is_read_whole(text, kind, value, unit):
    (found,) = values(f"是 {text} 。")
    assert (found.type, found.value, found.unit) == (kind, value, unit)
    assert found.span == (2, 1 + len(text.split()))
    assert not found.approximate


@pytest.mark.parametrize("text", ["约 30万 元", "30余万 元", "30万 多 元", "不 超过 三十万 元"])
def test_a_rough_amount_says_so_and_keeps_its_words(text):
    (found,) = values(text)
    assert (found.text, found.value, found.approximate) == (text.replace(" ", ""), 300_000, True)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("松岳 12亿 收购 白塔", [("MONEY", 1_200_000_000, None)]),
        ("花 了 300 。", [("MONEY", 300, None)]),
        ("3亿 用户 付款", [("QUANTITY", 300_000_000, None)]),
        ("买 了 三 块 蛋糕", [("QUANTITY", 3, "块")]),
        ("拘留 15 日", [("DURATION", 15, "day")]),
        ("10 日 内 付清", [("DURATION", 10, "day")]),
        ("我们 一块 去 三元桥", []),
        ("千万 别 去 ， 万一 十分 危险", []),
        ("他 是 第三 个 ， 买 了 一 个", []),
        ("看 了 《 2019年 年报 》", []),
        ("长 三分之一 米", []),
        ("19 年 收购 了 它", []),
        ("第一百零八 条 ， 78 周年", []),
        ("见 https://example.org/2024/03/15/a5%20b", []),
        ("A320 架 次", []),
        ("十七 、 八 吨", []),
        ("一日游 和 5 部门", []),
    ],
)
def test_what_only_looks_like_a_value(text, found):
    assert [(each.type, each.value, each.unit) for each in values(text)] == found


@pytest.mark.parametrize(
    ("text", "dated", "undated"),
    [
        ("2019年 3月 5日", "2019-03-05", "2019-03-05"),
        ("二〇一八年 十二月 三十一日", "2018-12-31", "2018-12-31"),
        ("2023/1/9", "2023-01-09", "2023-01-09"),
        ("民國 112年 5月", "2023-05", "2023-05"),
        ("2018年 底", "2018", "2018"),
        ("2019年 第三 季度", "2019-Q3", "2019-Q3"),
        ("昨天", "2024-03-14", None),
        ("大前天", "2024-03-12", None),
        ("去年 3月", "2023-03", None),
        ("明年 上半年", "2025-H1", None),
        ("上个月 31号", None, None),
        ("上个月 29号", "2024-02-29", None),
        ("上周日", "2024-03-10", None),
        ("上周", "2024-W10", None),
        ("三 天 前", "2024-03-12", None),
        ("两 年 前", "2022", None),
        ("16年 10月", "2016-10", None),
        ("3月 5日", "2024-03-05", None),
        ("12月 28日", "2023-12-28", None),
        ("12日", "2024-03-12", None),
        ("将 于 7月 1日", "2024-07-01", None),
        ("7月 1日", None, None),
        ("周五", None, None),
        ("2023年 2月 30日", None, None),
        ("农历 八月", None, None),
        ("同年 5月", None, None),
    ],
)
def test_a_date_is_no_more_exact_than_its_text(text, dated, undated):
    assert [(each.type, each.value) for each in values(text)] == [("DATE", dated)]
    assert [(each.type, each.value) for each in values(text, None)] == [("DATE", undated)]


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("2016年 12月 31日 被 抓 | 次日 被 拘留", ["2016-12-31", "2017-01-01"]),
        ("2016年 5月 10日 ， 同月 17日 ， 同年 9月", ["2016-05-10", "2016-05-17", "2016-09"]),
        ("2015年 12月 29日 被 抓 ， 12月 30日 被 拘留", ["2015-12-29", "2015-12-30"]),
        ("2019年 11月 5日 至 2月 2日", ["2019-11-05", "2020-02-02"]),
        ("2018年 5月 成立 | 3月 5日 被 收购", ["2018-05", None]),
        ("2018年 被 抓 ， 次日 被 拘留", ["2018", None]),
    ],
)
def test_a_date_may_lean_on_an_earlier_one(text, dates):
    assert [each.value for each in values(text)] == dates


@pytest.mark.parametrize(
    ("text", "kind", "value", "unit"),
    [
        ("$1.2 billion", "MONEY", 1_200_000_000, "USD"),
        ("£5m", "MONEY", 5_000_000, "GBP"),
        ("two hundred and fifty thousand euros", "MONEY", 250_000, "EUR"),
        ("a million dollars", "MONEY", 1_000_000, "USD"),
        ("$3 to $5 million", "MONEY", None, "USD"),
        ("4.5 per cent", "PERCENT", 4.5, "%"),
        ("1,200 employees", "QUANTITY", 1200, "employee"),
        ("10 inches", "QUANTITY", 10, "inch"),
        ("6 feet", "QUANTITY", 6, "foot"),
        ("twenty-five years", "DURATION", 25, "year"),
        ("March 5 , 2019", "DATE", "2019-03-05", None),
        ("5th of Sept 2019", "DATE", "2019-09-05", None),
        ("May last year", "DATE", "2023-05", None),
        ("yesterday", "DATE", "2024-03-14", None),
        ("three months ago", "DATE", "2023-12", None),
        ("Monday", "DATE", None, None),
    ],
)
def test_english(text, kind, value, unit):
    (found,) = values(f"It may march on {text} .", language="en")
    assert (found.type, found.value, found.unit) == (kind, value, unit)
    assert found.span == (5, 4 + len(text.split()))


@pytest.mark.parametrize(
    "given",
    [
        *("2024-03-15", "2024/3/15 9:30", "2024.3.15", "2024年3月15日", "２０２４－０３－１５"),
        *("20240315", 20240315, "2024-03-15T23:30:00+08:00", "March 15, 2024"),
        *(FRIDAY, datetime(2024, 3, 15, 9)),
    ],
)
def test_the_day_of_writing_as_people_keep_it(given):
    assert written_on(given) == FRIDAY


@pytest.mark.parametrize("given", ["03/04/2024", "2024-03", "2024-02-30", "昨天", 45366, [], None])
def test_what_is_no_day_of_writing(given):
    assert written_on(given) is None


def test_no_text_breaks_the_rules():
    random = Random(1)
    pieces = [
        *"0019.,-%$零一两十百万亿点半几多余年月日天前上周元块角个至同去 ",
        "民国",
        "2024",
        "in may ",
    ]
    pieces += ["a ", "two ", "hundred ", "million ", "m", " ago", " days", "and ", "²", "٣"]
    for _ in range(3000):
        text = "".join(random.choices(pieces, k=random.randint(1, 9)))
        for language in ("zh", "en"):
            found = values(text, random.choice([None, FRIDAY, date.min, date.max]), language)
            assert all(each.text.replace(" ", "") in text.replace(" ", "") for each in found)
