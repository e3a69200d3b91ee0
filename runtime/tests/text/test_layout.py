import random
import textwrap

import pytest

from sshm.text.edits import Edited
from sshm.text.layout import PlainText
from sshm.text.passages import passages

PARAGRAPH = (
    "松岳集团昨天在总部会见了来访的供应商代表，双方没有签署新的采购协议。据一位参加会议的员工介绍，"
    "公司从2023年起就没有支付仓储费用，累计欠款已经超过15.5万元，对方因此停止了供货。"
)
ENGLISH = "The firm said on Monday that it had not paid its staff, and that Mr. Li had left in May."


def wrap(text, width, end="\n"):
    return end.join(text[at : at + width] for at in range(0, len(text), width))


def joined(text, wrapped=None):
    """A line break may stay after a full stop, where it changes nothing."""
    return PlainText(text, wrapped).text.replace("\r", "").replace("。\n", "。")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_paragraph_is_unwrapped_at_any_width(end):
    for width in range(8, 70):
        assert joined(wrap(PARAGRAPH, width, end)) == PARAGRAPH, width


@pytest.mark.parametrize("width", [30, 40, 50, 72])
def test_english_lines_are_joined_by_a_space(width):
    assert joined(textwrap.fill(ENGLISH, width)) == ENGLISH


@pytest.mark.parametrize(
    "text",
    [
        "公司没\n有支付工资。",
        "公司没有\n支付工资。",
        "公司没有支\n付工资。",
        "公司没\n有支付工资",
        "公司没有\n支付员工工资",
        "公司没有支\n付员工工资",
        "公司没有支 \n  付工资。",
        "国务院总理在人民大会堂会\n见了来访的德国总理，双方没\n有签署协议。",
    ],
)
def test_a_break_within_a_phrase_goes(text):
    assert joined(text) == "".join(text.split())


def test_colour_codes_go():
    plain = PlainText("\x1b[1;32m客服\x1b[0m取消了订单。")
    assert (plain.text, plain.in_source((0, 2))) == ("客服取消了订单。", (7, 9))


@pytest.mark.parametrize(
    "text",
    [
        "松岳集团收购白塔物流\n云杉科技发布新款手机\n青禾资本完成首轮募资\n星澜汽车召回三万辆车",
        "暴雨致多条线路停运\n市场监管局约谈三家平台，要求限期整改\n本市明起调整公交票价",
        "在吗\n我的快递还没到\n已经等了三天了\n请帮我查一下。",
        "客服：您好，请问有什么可以帮您\n顾客：我上周买的东西，还没收到\n客服：我马上为您查询一下。",
        "1. 公司应当按月支付员工的工资，\n2. 员工应当遵守公司的各项规定。",
        "关于调整票价的通知\n本市自下月起调整公交票价，具体方案另行公布。",
        "松岳集团收购白塔物流，交易金额三亿元\n" + PARAGRAPH,
        "吃了没\n有空来一趟",
        "通知\n放假。",
        "床前明月光\n疑是地上霜\n举头望明月\n低头思故乡",
        "公司没有支付工资。\n员工起诉了公司。",
        "公司没\n\n有支付工资。",
        "Firm buys rival\nRain stops trains\nCity raises fares",
    ],
)
def test_lines_that_are_no_paragraph_stay_apart(text):
    assert PlainText(text).text == text


def test_an_item_goes_on_below_its_hanging_indent():
    text = "- " + wrap(PARAGRAPH, 30, "\n  ") + "\n- 其他事项"
    assert PlainText(text).text == PARAGRAPH + "\n其他事项"


def test_wrapped_overrides_the_judgment():
    assert joined("在吗\n你好\n \n再见", wrapped=True) == "在吗你好\n \n再见"
    assert joined("Title\r\n\r\nIt ate\r\nFish", wrapped=True) == "Title\n\nIt ate Fish"
    assert joined("公司没\n有支付工资。", wrapped=False) == "公司没\n有支付工资。"


@pytest.mark.parametrize(
    ("given", "seen"),
    [
        ("公 司 没 有 支 付 工 资 。", "公司没有支付工资。"),
        ("他\u3000来\u3000了", "他来了"),
        ("2 0 2 4 年 他 买 了   两 台", "2024年他买了 两台"),
        ("我 的 iPhone 15 坏 了 吗", "我的iPhone 15坏了吗"),
        ("公 司 没 有 支\n付 工 资 。", "公司没有支付工资。"),
        ("支\u200b付\u00ad工\u2060资\u200d了\ufeff", "支付工资了"),
        ("pay\u00ad\nment", "payment"),
        ("**公司**没有**支付**员工工资", "公司没有支付员工工资"),
        ("**注意：**请看**“通知”**和*附件*", "注意：请看“通知”和附件"),
        ("**小王**打了**李四**", "小王打了李四"),
        (
            "## 标题\n> - 他用`pip`装了[好](https://a.org/好)好的![图](a.png)",
            "标题\n他用pip装了好好的",
        ),
        ("| 甲 | 乙 |\n|---|---|", "\n 甲 \n 乙 \n\n"),
        ("<p>客服<b>取消</b>了订单&nbsp;</p>", "\n客服取消了订单\xa0\n"),
        ("<P class='a>b'>他\n  来了<br/>我&lt;b&gt;走</P>", "\n他来了\n我<b>走\n"),
        ("<p>He\n<i>left</i>\nus</p>", "\nHe left us\n"),
        ("甲<script>if (a<b) {x='</b>'}</script><!-- 乙 -->丙<o:p></o:p>", "甲丙"),
        ("R&amp;B&#x4e2d;", "R&B中"),
    ],
)
def test_what_a_reader_sees(given, seen):
    assert PlainText(given).text == seen


@pytest.mark.parametrize(
    "text",
    [
        "公司 没有 支付 工资",
        "参会人员：周明 李芳 陈刚",
        "一共 3 个 人",
        "👨‍👩‍👧",
        "张**和李**签了合同，电话138****0000",
        "尺寸是3*4*5，*ST甲和*ST乙都跌了",
        "好吃^_^下次再来^_^ *^_^* \\(^o^)/ [微笑](真的)",
        "#话题# 很热，a_b_c也是",
        "他读了<<红楼梦>>，a<b且c>d，<N>元，AT&T;?a=1&copy=2",
        "他写下<!--就走了，<script>也没写完",
    ],
)
def test_what_only_looks_like_layout_stays(text):
    assert PlainText(text).text == text


def test_edits_lead_back_to_the_original():
    rng = random.Random(0)
    for _ in range(500):
        edges = sorted(rng.sample(range(21), 8))
        edits = [(a, rng.choice([b, c]), "x" * rng.randrange(3)) for a, b, c in threes(edges)]
        origins, done = [], 0
        for start, end, new in [*edits, (20, 20, "")]:
            origins += [(at, at + 1) for at in range(done, start)] + [(start, end)] * len(new)
            done = end
        edited = Edited("a" * 20, edits)
        assert [edited.original((at, at + 1)) for at in range(len(edited.text))] == origins


def threes(values):
    return zip(values[::2], values[1::2], values[2::2])


def test_any_text_keeps_its_order_and_its_places():
    rng = random.Random(0)
    pieces = [
        *"没有支付。， \n\r*_`[]()<>|#\\\u200b\0a1",
        "**",
        "<b>",
        "</p>",
        "<p>",
        "](/a)",
        "<!--",
    ]
    for _ in range(3000):
        source = "".join(rng.choices([*pieces, "-->", "<style>"], k=rng.randrange(25)))
        plain = PlainText(source, rng.choice([None, True, False]))
        seen = [at for at, each in enumerate(plain.text) if not each.isspace()]
        places = [plain.in_source((at, at + 1)) for at in seen]
        assert [source[a:b] for a, b in places] == [plain.text[at] for at in seen]
        assert places == sorted(set(places))


def test_a_stream_is_grouped_alike_however_long_it_is():
    lines = ["通知", "", *wrap(PARAGRAPH, 30).split("\n"), ""] * 3000
    found = [(number, text) for number, text, _ in passages(lines, None)]
    period = len(lines) // 3000
    assert found[::2] == [(1 + period * n, "通知") for n in range(3000)]
    assert found[1::2] == [(3 + period * n, wrap(PARAGRAPH, 30)) for n in range(3000)]


def test_an_element_is_one_passage_unless_it_never_ends():
    lines = ["<script>", "", "go()", "</script>", "<!-- 甲", "乙"]
    assert [each[:2] for each in passages(lines, None)] == [
        (1, "<script>\n\ngo()\n</script>"),
        (5, "<!-- 甲"),
        (6, "乙"),
    ]


def test_a_pause_releases_a_message_but_not_half_a_paragraph():
    assert list(passages(["在吗", None], None)) == [(1, "在吗", None), None]
    lines = wrap(PARAGRAPH, 20).split("\n")
    assert list(passages([*lines[:2], None, *lines[2:]], None)) == [None, *passages(lines, None)]


@pytest.mark.parametrize("lines", [wrap(PARAGRAPH, 20).split("\n")[:2], ["<p>在吗"]])
def test_a_writer_that_waits_for_an_answer_gets_one(lines):
    assert list(passages([*lines, None, None], None)) == [None, *passages(lines, None), None]
