"""Plain words for the labels of roles, statuses and names, in each language of the pages."""

import re
from typing import NamedTuple


class Wording(NamedTuple):
    en: str
    zh: str


class Term(NamedTuple):
    """What a picture calls a label, and what its legend adds."""

    name: Wording
    meaning: Wording


def _term(en: str, zh: str, en_meaning: str, zh_meaning: str) -> Term:
    return Term(Wording(en, zh), Wording(en_meaning, zh_meaning))


EVENT = _term(
    "event", "事件", "an event or a state that the text speaks of", "文中说到的事件或状态"
)
NEGATED = _term("negated", "被否定", "an event with a word of negation", "带有否定词的事件")

# The ready models' roles. A party may be a person or a thing, so its name must suit both.
ROLES = {
    "A0": _term("actor", "主体", "who or what does, feels or owns", "做事、感受或拥有的人或物"),
    "A1": _term(
        "acted on", "对象", "who or what is affected, or is said", "受影响的人或物，或所说的内容"
    ),
    "A2": _term(
        "related",
        "关联",
        "a recipient, source, destination or result",
        "接受方、来源、去向或结果",
    ),
    "AM-NEG": _term("negation", "否定", "the word that denies the event", "否定该事件的词"),
    "AM-MOD": _term("modal", "情态", "can, must, will", "能、必须、将"),
    "AM-TMP": _term("when", "时间", "a time, duration or frequency", "时间、时长或频率"),
    "AM-LOC": _term("where", "地点", "the place of the event", "事件发生的地方"),
    "AM-MNR": _term("how", "方式", "a manner, means or instrument", "方式、手段或工具"),
    "AM-EXT": _term("how much", "程度、数额", "a degree, a price or an amount", "程度、价格或数量"),
    "AM-CAU": _term("why", "原因", "a cause", "事件的起因"),
    "AM-PRP": _term("what for", "目的", "a purpose or a beneficiary", "目的或受益者"),
}
# PropBank and the Chinese PropBank have more.
ALL_ROLES = ROLES | {
    "A3": _term("other party", "其他方", "such as a starting point or a price", "如起点或价格"),
    "A4": _term("other party", "其他方", "such as an end point", "如终点"),
    "A5": _term("other party", "其他方", "a further party", "其余的参与方"),
    "AM-ADJ": _term("what kind", "性质", "an adjective on an event's noun", "事件名词的形容词"),
    "AM-ADV": _term("adverbial", "状语", "any other modifier of the clause", "分句的其他修饰语"),
    "AM-BNF": _term("for whom", "受益者", "a beneficiary", "得益的一方"),
    "AM-CND": _term("condition", "条件", "what the event depends on", "事件的前提"),
    "AM-COM": _term("with whom", "伴随者", "a companion", "一同参与的人"),
    "AM-CXN": _term("construction", "构式", "part of a comparison", "比较结构的一部分"),
    "AM-DGR": _term("how much", "程度", "a degree", "程度的高低"),
    "AM-DIR": _term("which way", "方向", "a direction", "移动的方向"),
    "AM-DIS": _term("connective", "连接词", "but, also, please", "但是、也、请"),
    "AM-FRQ": _term("how often", "频率", "a frequency", "发生的次数"),
    "AM-GOL": _term("goal", "目标", "a destination or a beneficiary", "去向或受益者"),
    "AM-LVB": _term("light verb", "轻动词", 'make, in "make a choice"', "“作出选择”的“作出”"),
    "AM-PNC": _term("what for", "目的", "a purpose", "事件的目的"),
    "AM-PRD": _term("as what", "状态", "a state that a party is in", "参与方所处的状态"),
    "AM-PRR": _term("true event", "实际事件", 'choice, in "make a choice"', "“作出选择”的“选择”"),
    "AM-REC": _term("each other", "相互", "a word that points at the parties", "回指参与方的词"),
    "AM-TPC": _term("topic", "话题", "what the sentence is about", "句子谈论的对象"),
}
HAPPENED = "happened"
STATUSES = {
    HAPPENED: _term(
        "happened", "已发生", "the text says that it happened, or holds", "文中称此事已发生或属实"
    ),
    "not_happened": _term(
        "not happened",
        "未发生",
        "it did not happen, was refused or was called off",
        "没有发生、遭到拒绝或已取消",
    ),
    "planned": _term(
        "planned", "计划中", "it is intended, promised or expected", "打算、承诺或预计"
    ),
    "requested": _term(
        "requested",
        "要求",
        "it is asked for, required, allowed or forbidden",
        "请求、要求、允许或禁止",
    ),
    "uncertain": _term(
        "uncertain",
        "不确定",
        "it is possible, supposed, alleged or disputed",
        "可能、假设、据称或有争议",
    ),
}
_PLAIN_NAMES = {
    **dict.fromkeys(("PER", "PERSON"), Wording("person", "人物")),
    **dict.fromkeys(("LOC", "GPE"), Wording("place", "地名")),
    "ORG": Wording("organisation", "机构"),
}


def standard_role(role: str) -> str:
    """One spelling for a role: ARG0 and C-A0 are A0, and ARGM-TMP and TMP are AM-TMP."""
    name = re.sub("^ARG", "A", re.sub("^[CR]-", "", role.upper()))
    return f"AM-{name}" if f"AM-{name}" in ALL_ROLES else name


def plain_role(role: str) -> Wording | None:
    term = ALL_ROLES.get(standard_role(role))
    return term.name if term else None


def plain_name(kind: str) -> Wording:
    return _PLAIN_NAMES.get(kind) or Wording(kind, kind)


def plain_status(status: str) -> Wording:
    return STATUSES[status].name if status in STATUSES else Wording(status, status)
