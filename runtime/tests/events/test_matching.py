from functools import cache

import pytest

from sshm import EventTypes

load = cache(EventTypes.load)


def told(sentence, types="business"):
    return [
        (event.type, event.status, {name: each.text for name, each in event.fields.items()})
        for event in load(types).find(sentence)
    ]


DEAL = {"party": "松岳", "target": "白塔"}


@pytest.mark.parametrize(
    "sentence",
    [
        ("松岳 收购 了 白塔", "收购 A0=松岳 A1=白塔"),
        ("松岳 收購 了 白塔", "收購 A0=松岳 A1=白塔"),
        ("松岳 买 下 白塔", "买 A0=松岳 A1=白塔"),
        ("白塔 被收购 于 松岳", "被收购 A1=白塔 A0=松岳"),
        ("松岳 完成 对 白塔 的 收购", "完成 A0=松岳 A1=对白塔的收购", "收购 A0=松岳 A1=白塔"),
        ("松岳 完成 对 白塔 的 收购", "完成 A0=松岳 A1=对白塔的收购", "收购 A1=白塔"),
        ("松岳 完成 对 白塔 的 收购", "完成 A0=松岳 A1=对白塔的收购"),
        ("松岳 对 白塔 进行 收购", "进行 A0=松岳 A2=白塔 A1=收购"),
        ("松岳 对 白塔 进行 收购", "进行 A0=松岳 A2=对白塔 A1=收购"),
        ("白塔 遭 松岳/ORG 收购", "遭 A0=白塔 A1=松岳收购"),
    ],
)
def test_one_event_however_it_is_told(said, sentence):
    assert told(said(*sentence)) == [("acquire", "happened", DEAL)]


@pytest.mark.parametrize(
    "frames",
    [
        ["bought A0=Songyue A1=a_Baita_unit"],
        ["took A0=Songyue A1=a_Baita_unit"],
        ["acquires A0=Songyue A1=a_Baita_unit"],
    ],
)
def test_english_verbs_match_in_any_form(said, frames):
    verb = frames[0].split()[0].replace("took", "took over")
    fields = {"party": "Songyue", "target": "a Baita unit"}
    assert told(said(f"Songyue {verb} a Baita unit", *frames)) == [("acquire", "happened", fields)]


@pytest.mark.parametrize(
    "phrase, tag, target", [("in Baita", "ADP", "Baita"), ("to grow", "PART", "to grow")]
)
def test_an_english_party_loses_its_preposition(said, phrase, tag, target):
    sentence = said(
        f"Songyue invested {phrase}", f"invested A0=Songyue A2={phrase.replace(' ', '_')}"
    )
    sentence.tags["upos"] = ["PROPN", "VERB", tag, "X"]
    assert told(sentence) == [("invest", "happened", {"party": "Songyue", "target": target})]


def test_the_subject_of_a_verb_of_getting_takes_the_role_that_the_noun_gives_it(said):
    invested = said("云杉/ORG 获 青禾/ORG 战略 投资", "获 A0=云杉 A1=青禾战略投资")
    funded = said("云杉/ORG 获 青禾/ORG 融资", "获 A0=云杉 A1=青禾融资")
    refunded = said("我 收到 了 退款", "收到 A0=我 A1=退款")
    assert told(invested) == [("invest", "happened", {"party": "青禾", "target": "云杉"})]
    assert told(funded) == [("raise_funds", "happened", {"party": "云杉", "counterparty": "青禾"})]
    assert told(refunded, "service") == [("refund", "happened", {"to": "我"})]


@pytest.mark.parametrize(
    ("sentence", "status"),
    [
        (("我 申请 了 退款", "申请 A0=我 A1=退款"), "requested"),
        (("商家 拒绝 退款", "拒绝 A0=商家 A1=退款"), "not_happened"),
        (("商家 答应 退款", "答应 A0=商家 A1=退款", "退款/planned A0=商家"), "planned"),
        (("我 没 收到 退款", "收到/not_happened A0=我 AM-NEG=没 A1=退款"), "not_happened"),
        (("我 没 收到 退款", "收到/not_happened A0=我 AM-NEG=没 A1=退款", "退款"), "not_happened"),
        (("请 办理 退款", "办理/requested A1=退款"), "requested"),
    ],
)
def test_the_status_is_the_events_and_not_that_of_the_verb_above_it(said, sentence, status):
    assert [each[:2] for each in told(said(*sentence), "service")] == [("refund", status)]


@pytest.mark.parametrize(
    "sentence",
    [
        ("收购 价格 很 高", "高 A0=收购价格"),
        ("他们 讨论 了 收购", "讨论 A0=他们 A1=收购"),
        ("松岳 完成 了 收购 报告", "完成 A0=松岳 A1=收购报告"),
        ("松岳 购买 了 电脑", "购买 A0=松岳 A1=电脑"),
        ("松岳 获得 白塔 股份/ORG2 的 表彰", "获得 A0=松岳 A1=白塔股份的表彰"),
        ("They bought community tickets", "bought A0=They A1=community_tickets"),
    ],
)
def test_a_verb_that_is_only_mentioned_is_no_event(said, sentence):
    assert told(said(*sentence)) == []


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("松岳/ORG 对 白塔/ORG 的 收购 告一段落", DEAL),
        ("关于 松岳/ORG 收购 白塔/ORG 的 议案", DEAL),
        ("关于 收购 白塔/ORG 51% 股权 的 议案", {"target": "白塔51%股权"}),
        ("Songyue/ORG 's takeover of Baita/ORG", {"party": "Songyue", "target": "Baita"}),
        ("这 起 收购 案", {}),
    ],
)
def test_a_particular_event_without_a_frame_is_uncertain(said, text, fields):
    assert told(said(text)) == [("acquire", "uncertain", fields)]


@pytest.mark.parametrize(
    ("text", "tags", "count"),
    [
        ("两 起 诉讼 败诉", "NUM NOUN NOUN VERB", 1),
        ("本 次 诉讼 费用", "DET NOUN NOUN NOUN", 0),
        ("通过 诉讼 解决", "ADP NOUN VERB", 0),
        ("该 诉讼 很 久 ， 该 诉讼 很 贵", "DET NOUN ADV ADJ PUNCT DET NOUN ADV ADJ", 1),
    ],
)
def test_a_counted_noun_is_an_event_unless_it_describes_another(said, text, tags, count):
    sentence = said(text)
    sentence.tags["upos"] = tags.split()
    assert len(told(sentence)) == count


def test_one_who_faces_a_suit_is_its_target(said):
    sentence = said("白塔 面临 诉讼", "面临 A0=白塔 A1=诉讼")
    assert told(sentence) == [("sue", "uncertain", {"target": "白塔"})]


def test_a_signed_agreement_plans_its_event(said):
    sentence = said("松岳 签署 《 股权 收购 协议 》", "签署 A0=松岳 A1=《股权收购协议》")
    assert told(sentence)[1] == ("acquire", "planned", {"party": "松岳"})


def test_a_field_takes_the_first_of_its_roles_that_the_frame_has(said):
    both = said("法院 罚 了 他 工资", "罚 A0=法院 A2=他 A1=工资")
    one = said("他 被 罚款", "罚款 A1=他")
    assert [told(each)[0][2]["target"] for each in (both, one)] == ["他", "他"]


def test_a_row_has_every_column_and_a_stake_is_named_for_its_company(said):
    sentence = said(
        "松岳 不会 收购 白塔/ORG 51% 的 股权", "收购/planned AM-NEG=不会 A1=白塔51%的股权"
    )
    types = load("business")
    (row,) = types.rows(sentence, types.find(sentence))
    assert list(row) == types.columns
    assert (row["status"], row["negated"], row["target_name"]) == ("planned", True, "白塔")
    assert (row["party"], row["amount_value"]) == ("", None)
