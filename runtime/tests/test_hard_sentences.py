"""Kinds of sentence that are hard for a small model, in other words than `zh` was trained on.

The answers follow docs/roles.md. Those that `zh` gets wrong are the model card's known mistakes.
"""

from pathlib import Path

import pytest

import sshm

ROOT = Path(__file__).parents[2]
CARD = (ROOT / "runtime/sshm/models/README.md").read_text("utf-8")

# A sentence, a predicate of it, and some of that frame's phrases, its status or its negation.
FRAMES = [
    ("邹凯推了闵浩。", "推", {"A0": "邹凯", "A1": "闵浩"}),
    ("学校开除了鲍丽娟。", "开除", {"A1": "鲍丽娟"}),
    ("法院传唤了被执行人郝某。", "传唤", {"A1": "被执行人郝某"}),
    ("被告人柯某用菜刀先后威胁邵某、阮某。", "威胁", {"A1": "邵某、阮某"}),
    (
        "庆典上，尹航、卢娜、毕强、傅雪、葛亮、岳峰、常青、乔敏、龚伟和舒畅等一同种植了树苗。",
        "种植",
        {"A0": "尹航、卢娜、毕强、傅雪、葛亮、岳峰、常青、乔敏、龚伟和舒畅等"},
    ),
    (
        "中新社利马8月9日电 秘鲁外长奥尔特加9日接见了一批留学生。",
        "接见",
        {"A0": "秘鲁外长奥尔特加"},
    ),
    ("本台讯（通讯员鲁静）县消防队前天救出了两名游客。", "救出", {"A0": "县消防队"}),
    ("捷豹更换了一家供应商。", "更换", {"A0": "捷豹"}),
    ("魅族客服叫我再等几天。", "叫", {"A0": "魅族客服"}),
    ("枫桥控股7亿元入股蓝湾药业。", "入股", {"A0": "枫桥控股", "AM-EXT": "7亿元"}),
    ("蓝湾药业因为违规排污被罚款35万元。", "罚款", {"A1": "蓝湾药业", "AM-EXT": "35万元"}),
    ("雁栖智能获朗月创投领投5000万元A轮融资", "领投", {"A0": "朗月创投"}),
    ("枫桥控股并购蓝湾药业 成交价格9亿元", "并购", {"A1": "蓝湾药业"}),
    ("我反映漏水两回了，始终没人修。", "修", {"AM-NEG": "没", "status": "not_happened"}),
    ("这批图纸总工已经审了。", "审", {"A0": "总工", "A1": "这批图纸"}),
    ("她住院的那天正好儿子也回了西安。", "回", {"A0": "儿子", "AM-TMP": "她住院的那天"}),
    ("企业给绿水县黄泥乡大坪村捐赠了药品。", "捐赠", {"A2": "绿水县黄泥乡大坪村"}),
    ("护栏高度不低于90厘米。", "低于", {"A2": "90厘米", "negated": True}),
    ("邵某拒不归还借用车辆。", "拒", {"negated": False}),
    ("这杯茶太苦。", "苦", {"A0": "这杯茶", "AM-EXT": "太"}),
    ("她上周读了《谁动了我的奶酪》。", "读", {"A1": "《谁动了我的奶酪》"}),
    ('黑客"搬"走了用户的积分。', "搬", {"A0": "黑客", "A1": "用户的积分"}),
    ("墙角摆着三个罍", "摆", {"A1": "三个罍"}),
    ("我还没收到货。", "收到", {"A1": "货"}),
    ("猫和狗跑了", "跑", {"A0": "猫和狗"}),
    ("枫桥控股并购了蓝湾药业。", "并购", {"status": "happened"}),
    ("枫桥控股拟并购蓝湾药业。", "并购", {"status": "planned"}),
    ("枫桥控股终止并购蓝湾药业。", "并购", {"status": "not_happened"}),
    ("枫桥控股否认并购蓝湾药业。", "并购", {"status": "uncertain"}),
    ("房东答应维修热水器。", "答应", {"status": "happened"}),
    ("房东答应维修热水器。", "维修", {"status": "planned"}),
    ("租户要求更换门锁。", "更换", {"status": "requested"}),
    ("乘客不得携带烟花。", "携带", {"status": "requested", "negated": True}),
    ("我差点错过末班车。", "错过", {"status": "not_happened"}),
    ("你们寄出样品了吗？", "寄出", {"status": "uncertain"}),
    ("柯某涉嫌伪造印章。", "伪造", {"status": "uncertain"}),
    ("为什么还没安装窗帘？", "安装", {"status": "not_happened"}),
    ("她后悔借了那笔钱。", "借", {"status": "happened"}),
    ("枫桥控股完成了对蓝湾药业的并购。", "并购", {"A0": "枫桥控股", "A1": "蓝湾药业"}),
]

# A sentence and all of its predicates.
PREDICATES = [
    ("中新社利马8月9日电 秘鲁外长9日接见了一批留学生。", ["接见"]),
    ("阳台很宽敞，🥰。", ["宽敞"]),
    ("孩子们喜欢《猫捉老鼠》。", ["喜欢"]),
    ("她上周看了《我不是潘金莲》。", ["看"]),
]

# A sentence and all of its names.
NAMES = [
    ("韵达摔坏了我的花盆。", ["ORG 韵达"]),
    ("雁栖（苏州）电子有限公司拖欠了租金。", ["ORG 雁栖（苏州）电子有限公司"]),
    ("宁波市鄞州区委发布了通知。", ["ORG 宁波市鄞州区委"]),
    ("获奖同学：尹航 卢娜 毕强", ["PER 尹航", "PER 卢娜", "PER 毕强"]),
    ("集团CTO邹晓岚提出辞呈。", ["PER 邹晓岚"]),
    ("经理对于文涛发了火。", ["PER 于文涛"]),
    ("随后，曾经纬负责开车。", ["PER 曾经纬"]),
    ("陈总和律师签了协议。", ["PER 陈"]),
    ("他们在座谈中共提出了三条建议。", []),
    ("他在比赛中美美地赢了一局。", []),
    ("今年梅开得很早。", []),
]

# A sentence and some of its words.
WORDS = [
    ("这态度真叫人无奈。", {"无奈"}),
    ("郭工会同监理验收了工程。", {"会同"}),
    ("咦...她又请假了。", {"咦"}),
    ("我刚卸载了Word😤😤", {"Word"}),
]


def cases(rows):
    """A known mistake is expected to fail, so the card cannot go on listing one that is mended."""
    known = pytest.mark.xfail(strict=True, reason="a known mistake", raises=AssertionError)
    return [pytest.param(*row, marks=[known] * (f"| {row[0]} |" in CARD)) for row in rows]


@pytest.fixture(scope="module")
def analyse():
    analyser = sshm.load()
    return lambda text: analyser([{"sentence": text}])[0]


@pytest.mark.parametrize("text, predicate, expected", cases(FRAMES))
def test_frames(analyse, text, predicate, expected):
    sentence = analyse(text)
    found = {}
    for frame in sentence.frames:
        if predicate in sentence.predicate_text(frame):
            found = {each.role: each.text for each in frame.arguments}
            found.update(status=frame.status, negated=frame.negated)
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize("text, expected", cases(PREDICATES))
def test_what_is_no_predicate(analyse, text, expected):
    sentence = analyse(text)
    assert [sentence.predicate_text(frame) for frame in sentence.frames] == expected


@pytest.mark.parametrize("text, expected", cases(NAMES))
def test_names(analyse, text, expected):
    assert [f"{each.type} {each.text}" for each in analyse(text).entities] == expected


@pytest.mark.parametrize("text, expected", cases(WORDS))
def test_words(analyse, text, expected):
    assert expected <= set(analyse(text).words)


def test_those_sentences_are_not_training_text():
    files = [*ROOT.glob("recipes/zh/labels/*.jsonl"), *ROOT.glob("recipes/zh/text/*.txt")]
    training = "".join(file.read_text("utf-8") for file in files)
    assert "没收到" in training
    texts = [row[0] for row in (*FRAMES, *PREDICATES, *NAMES, *WORDS)]
    assert [text for text in texts if text[:-1] in training] == []
