import pytest

from sshm import Analyses, EventTypes, Sentence
from sshm.parties import Memory, add_names


@pytest.fixture
def read(said):
    def read(*sentences, language="zh"):
        document = Analyses([said(*each) for each in sentences])
        add_names(document, language)
        return document

    return read


def last_names(document):
    return {each.text: each.name for frame in document[-1].frames for each in frame.arguments}


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("被告人 赵某/PER", "赵某"),
        ("赵某/PER 等 三 人", "赵某"),
        ("王/PER 先生", "王先生"),
        ("王芳/PER 女士", "王芳"),
        ("松岳/ORG 的 经理 王芳/PER", "王芳"),
        ("董事 、 总经理 王芳/PER", "王芳"),
        ("星澜 （ 深圳 ） 公司/ORG5 （ 以下 简称 星澜/ORG ）", "星澜（深圳）公司"),
        ("浙江省/LOC 金华市/LOC", "浙江省金华市"),
        ("被害人 孙某/PER 、 吴某/PER 及 证人 郑某/PER", "孙某、吴某、郑某"),
        ("一 位 名叫 王芳/PER 的 工程师", "王芳"),
        ("赵某/PER 的 手机", None),
        ("华为/ORG 手机", None),
        ("老师 和 王芳/PER", None),
        ("王芳/PER 和 老师", None),
        ("王芳/PER 和 她 的 同事 李明/PER", None),
    ],
)
def test_the_name_that_a_phrase_is(read, phrase, name):
    text = "".join(word.partition("/")[0] for word in phrase.split())
    assert last_names(read((f"{phrase} 来 了", f"来 A0={text}"))) == {text: name}


def test_a_clause_that_ends_in_a_name_is_not_that_name(read):
    document = read(("听说 有人 去 了 北京/LOC", "听说 A1=有人去了北京", "去 A2=北京"))
    assert last_names(document) == {"有人去了北京": None, "北京": "北京"}


ENTERED = ("被告人 赵某/PER 进入 房间 。", "进入 A0=被告人赵某 A2=房间")
HIT = ("赵某/PER 殴打 孙某/PER 。", "殴打 A0=赵某 A1=孙某")
HE_LEFT = ("他 离开 了 。", "离开 A0=他")
RAINED = ("下雨 了 。", "下雨")
BOUGHT = ("松岳 集团/ORG2 买 了 地 。", "买 A0=松岳集团 A1=地")
REPORTED = ("新华社/ORG 作 了 报道 。", "作 A0=新华社 A1=报道")


@pytest.mark.parametrize(
    ("sentences", "phrase", "name"),
    [
        ([ENTERED, HE_LEFT], "他", "赵某"),
        ([ENTERED, *[HE_LEFT] * 9], "他", "赵某"),
        ([HIT, HE_LEFT], "他", "赵某"),
        ([ENTERED, ("他 就是 孙某/PER", "就是 A0=他 A1=孙某")], "他", "孙某"),
        (
            [("王芳/PER （ Fang/PER ） 来", "来 A0=王芳（Fang）"), ("她 笑", "笑 A0=她")],
            "她",
            "王芳",
        ),
        ([HIT, ("赵某/PER 又 踢 他 。", "踢 A0=赵某 A1=他")], "他", "孙某"),
        ([HIT, ("赵某/PER 踢 ， 致 其 受伤", "踢 A0=赵某", "受伤 A1=其")], "其", "孙某"),
        ([("赵某/PER 来", "来 A0=赵某"), ("赵某 走", "走 A0=赵某")], "赵某", "赵某"),
        ([("大亨 王芳/PER2 来", "来 A0=大亨王芳"), ("王芳/PER 来",), HE_LEFT], "他", "王芳"),
        ([ENTERED, ("他 像 是 再生 的 孙某/PER", "是 A0=他 A1=再生的孙某")], "他", "赵某"),
        (
            [ENTERED, ("孙某/PER 来", "来 A0=孙某"), ("他 问 孙某/PER", "问 A0=他 A2=孙某")],
            "他",
            "赵某",
        ),
        (
            [
                ("部长 来 ， 部长 王芳/PER 说", "来 A0=部长", "说 A0=部长王芳"),
                ("她 笑", "笑 A0=她"),
            ],
            "她",
            "王芳",
        ),
        ([("王芳/PER （ 1990 ） （ Fang/PER ） 。",), ("她 笑", "笑 A0=她")], "她", "王芳"),
        (
            [
                ("白塔 物流/ORG2 来 ， 白塔/ORG 走", "来 A0=白塔物流", "走 A0=白塔#2"),
                ("该 公司 笑", "笑 A0=该公司"),
            ],
            "该公司",
            "白塔物流",
        ),
        (
            [ENTERED, ("吴某/PER 找到 孙某/PER ， 让 其 来", "找到 A0=吴某 A1=孙某", "来 A0=其")],
            "其",
            "孙某",
        ),
        (
            [
                (
                    "赵某/PER 见 孙某/PER 哭 ， 称 自己 累",
                    "哭 A0=孙某",
                    "称 A0=赵某 A1=自己累",
                    "累 A0=自己",
                )
            ],
            "自己",
            "赵某",
        ),
        ([("赵某/PER 怕 的 是 孙某/PER", "怕 A0=赵某", "是 A1=孙某"), HE_LEFT], "他", "赵某"),
        ([("赵某/PER 认罪 ， 应 对 其 处罚", "认罪 A0=赵某", "处罚 A1=其")], "其", "赵某"),
        ([("记者 发现 赵某/PER 走 了", "发现 A0=记者", "走 A0=赵某"), HE_LEFT], "他", "赵某"),
        ([("被告人 ： 赵某/PER 。",), ("辩护人 孙某/PER 来 过",), HE_LEFT], "他", "赵某"),
        ([ENTERED, ("民警 将 其 抓获 。", "抓获 A0=民警 A1=其")], "其", "赵某"),
        ([ENTERED, ("被告人 认罪 。", "认罪 A0=被告人")], "被告人", "赵某"),
        ([("王芳/PER 说 自己 累 。", "说 A0=王芳", "累 A0=自己")], "自己", "王芳"),
        ([BOUGHT, REPORTED, ("該 公司 沒 回應 。", "回應 A0=該公司")], "該公司", "松岳集团"),
        ([BOUGHT, ("公司 没 回应 。", "回应 A0=公司")], "公司", "松岳集团"),
        (
            [("李明/PER 先生 见 了 王芳/PER 。", "见 A0=李明先生 A1=王芳"), ("她 笑", "笑 A0=她")],
            "她",
            "王芳",
        ),
        (
            [("孙某/PER 和 吴某/PER 来 了", "来 A0=孙某和吴某"), ("他们 笑", "笑 A0=他们")],
            "他们",
            "孙某、吴某",
        ),
        (
            [
                ("青山 法院/ORG2 刑事 判决书",),
                ("白石 法院/ORG2 判 过 。", "判 A0=白石法院"),
                ("本院 认为", "认为 A0=本院"),
            ],
            "本院",
            "青山法院",
        ),
    ],
)
def test_a_word_that_points_back(read, sentences, phrase, name):
    assert last_names(read(*sentences))[phrase] == name


def test_one_who_only_describes_a_place_is_no_rival(said):
    street = said("孙某/PER 住 的 街 上 ， 赵某/PER 走 。", "住 A0=孙某", "走 A0=赵某")
    street.relations = ["nsubj", "acl:relcl", *["dep"] * 7]
    add_names(document := [street, said(*HE_LEFT)], "zh")
    assert last_names(document) == {"他": "赵某"}


def test_an_adverb_is_no_subject_though_the_model_gave_it_a_role(said):
    jailed = said("曾 犯 罪 ， 被 拘留 。", "犯 A0=曾 A1=罪", "拘留")
    jailed.tags["upos"] = ["ADV", "VERB", "NOUN", "PUNCT", "AUX", "VERB", "PUNCT"]
    add_names([said(*ENTERED), jailed], "zh")
    assert jailed.frames[1].implied == {"A1": "赵某"}


@pytest.mark.parametrize(
    "sentences",
    [
        [HE_LEFT],
        [("赵某/PER 说 ， 有 男子 进来", "说 A0=赵某", "进来 A0=男子"), HE_LEFT],
        [BOUGHT, HE_LEFT],
        [("青山 分局/ORG2 接到 举报", "接到 A0=青山分局"), ("对 其 核查", "核查 A1=其")],
        [ENTERED, *[RAINED] * 6, HE_LEFT],
        [ENTERED, ("一 名 男子 冲 了 进来 。", "冲 A0=一名男子"), HE_LEFT],
        [("孙某/PER 和 吴某/PER 来 了", "来 A0=孙某和吴某"), HE_LEFT],
        [("孙某/PER 笑 ， 吴某/PER 哭", "笑 A0=孙某", "哭 A0=吴某"), HE_LEFT],
        [("王芳/PER 女士 来 了", "来 A0=王芳女士"), HE_LEFT],
        [ENTERED, ("“ 他 来 过 。", "来 A0=他")],
        [ENTERED, ("被告人 孙某/PER 来", "来 A0=被告人孙某"), ("被告人 认罪", "认罪 A0=被告人")],
        [BOUGHT, ("一 家 公司 来 了", "来 A0=一家公司"), ("该 公司 走 了", "走 A0=该公司")],
    ],
)
def test_no_name_where_it_is_in_doubt(read, sentences):
    assert set(last_names(read(*sentences)).values()) == {None}


@pytest.mark.parametrize(
    ("before", "sentence", "implied"),
    [
        (ENTERED, ("随后 盗走 手机 。", "盗走 A1=手机"), {"A0": "赵某"}),
        (ENTERED, ("次日 被 民警 带走 。", "带走 A0=民警"), {"A1": "赵某"}),
        (ENTERED, ("判处 拘役 。", "判处 A1=拘役"), {"A2": "赵某"}),
        (("被告人 赵某/PER ， 男 。",), ("现 羁押 于 看守所 。", "羁押 A2=看守所"), {"A1": "赵某"}),
        (BOUGHT, ("拟 收购 工厂 。", "收购/planned A1=工厂"), {"A0": "松岳集团"}),
        (ENTERED, ("本院 决定 逮捕 。", "逮捕 A0=本院"), None),
        (ENTERED, ("经 本院 决定 逮捕 。", "逮捕 A0=本院"), {"A1": "赵某"}),
        (BOUGHT, ("加强 管理 。", "加强 A1=管理"), None),
        (ENTERED, ("请 关门 。", "关门/requested"), None),
        (ENTERED, ("有 一 张 床 。", "有 A1=一张床"), None),
        (ENTERED, ("门 开 了 。", "开 A1=门"), None),
        (ENTERED, ("听到 声音 ， 孙某/PER 醒 了", "听到 A1=声音", "醒 A0=孙某"), None),
    ],
)
def test_a_subject_that_is_left_out(read, before, sentence, implied):
    assert read(before, sentence)[-1].frames[0].implied == implied


def test_names_reach_the_json_and_both_kinds_of_table(read):
    document = read(ENTERED, ("随后 盗走 手机 。", "盗走 A1=手机"), HE_LEFT)
    assert [(row["A0"], row["A0_name"]) for row in document.rows()] == [
        ("被告人赵某", "赵某"),
        ("", "赵某"),
        ("他", "赵某"),
    ]
    assert [Sentence.from_json(each.to_json()) for each in document] == document.sentences
    law = EventTypes.load("law")
    (row,) = law.rows(document[1], law.find(document[1]))
    assert (row["event"], row["party"], row["party_name"]) == ("steal", "", "赵某")


def test_english(read):
    document = read(
        ("Mr Tom Reed/PER2 met Ann Cole/PER2 .", "met A0=Mr_Tom_Reed A1=Ann_Cole"),
        ("She thanked him .", "thanked A0=She A1=him"),
        language="en",
    )
    assert document[0].frames[0].arguments[0].name == "Tom Reed"
    assert last_names(document) == {"She": "Ann Cole", "him": "Tom Reed"}


@pytest.mark.parametrize(
    ("paragraph", "name"),
    [
        ([("被告人 认罪 。", "认罪 A0=被告人")], "赵某"),
        ([("被告人 孙某/PER 来",), ("被告人 认罪 。", "认罪 A0=被告人")], "孙某"),
        ([("随后 盗走 手机 。", "盗走 A1=手机")], "赵某"),
        ([("买 了 手机 。", "买 A1=手机")], None),
    ],
)
def test_a_later_paragraph_prefers_its_own_parties(said, paragraph, name):
    memory, later = Memory(), Analyses([said(*each) for each in paragraph])
    add_names([said(*ENTERED)], "zh", memory)
    add_names(later, "zh", memory)
    assert (later.rows()[-1].get("A0_name") or None) == name
