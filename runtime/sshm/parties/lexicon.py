"""The words by which each language refers to people and bodies, in folded spelling."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

MALE, FEMALE = "male", "female"


@dataclass(frozen=True)
class Anaphor:
    """A word that points back, and what it may point to."""

    types: tuple[str, ...] = ("PER",)
    gender: str | None = None
    name: str = ""  # a pattern that the name must hold
    body: str = ""  # the same for a body, though others still compete: 其 is seldom a bureau
    is_plural: bool = False
    is_reflexive: bool = False
    needs_subject: bool = False  # a bare 公司 is the one that the text is about


@dataclass(frozen=True)
class Lexicon:
    anaphors: Mapping[str, Anaphor]
    genders: Mapping[str, str]  # of titles, and of nouns for people
    person: re.Pattern[str]  # a noun for someone who has no name, and whom "he" may mean
    speech: frozenset[str]  # verbs whose subject is such a one, be it a fox or a teapot
    copulas: frozenset[str]
    conjunctions: frozenset[str]
    separator: str  # between the names of a list
    speakers: frozenset[str]  # "I" and "you", who are never "he"
    object_markers: frozenset[str]  # what follows one is no subject
    company: str
    issuer: re.Pattern[str]  # what follows the name of the company that a notice is about
    ends_with_head: bool = False  # a phrase does
    after_name: re.Pattern[str] = re.compile("")  # what may follow it in its own phrase
    causing: frozenset[str] = frozenset()  # what follows one is not the subject again: 致其受伤
    titles: frozenset[str] = frozenset()  # 被告人 alone is whoever was introduced so
    # A word for the body that wrote the text, and what follows its name in the heading.
    author: tuple[str, re.Pattern[str]] | None = None
    # For subjects that a sentence leaves out:
    drops_subjects: bool = False
    no_subjects: tuple[str, ...] = ()  # endings of a reason that stands where a subject would
    impersonal: frozenset[str] = frozenset()
    sequels: frozenset[str] = frozenset()  # say that the same subject goes on
    # Verbs that are passive even without 被, and the role of the one who undergoes them.
    undergone: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def anaphor_starts(self) -> frozenset[str]:
        """What the first word of an anaphor may be, however it is divided into words."""
        return frozenset(each[:end] for each in self.anaphors for end in range(len(each) + 1))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _genders(male: str, female: str) -> dict[str, str]:
    return dict.fromkeys(male.split(), MALE) | dict.fromkeys(female.split(), FEMALE)


_OTHER_BODIES = "[院局部委厅署府办会队校报台网社处馆军党]|大学|[交务出]所|中心|新闻|财经|端|央行"
_COMPANY = f"^(?!.*(?:{_OTHER_BODIES})$)"
_BODIES = {
    "公司 企业 集团 上市公司": _COMPANY,
    "行 银行": "行$",
    "院": "院$",
    "法院": "法院$|[中高]院$",
    "医院": "医院$",
    "局": "局$",
    "部": "部$",
    "校 学校": "校$|学$|学院$",
    "队 球队": "队$",
    "厂": "厂$",
    "协会": "协会$",
}
_CHINESE_ANAPHORS = {
    "他": Anaphor(gender=MALE),
    "她": Anaphor(gender=FEMALE),
    "其": Anaphor(("PER", "ORG"), body=_COMPANY),
    "此人": Anaphor(),
    "自己": Anaphor(("PER", "ORG"), is_reflexive=True),
    **dict.fromkeys(("他们", "她们", "他俩", "二人", "两人"), Anaphor(is_plural=True)),
    **dict.fromkeys(
        ("公司", "本公司", "我司"), Anaphor(("ORG",), name=_COMPANY, needs_subject=True)
    ),
    **{
        this + noun: Anaphor(("ORG",), name=name)
        for nouns, name in _BODIES.items()
        for noun in nouns.split()
        for this in ("该", "这家")
    },
    **{f"该{noun}": Anaphor(("LOC",), name=f"{noun}$") for noun in "省市县区镇乡村州岛"},
}
_CHINESE_GENDERS = _genders(
    "先生 男子 男人 男孩 男生 男友 小伙 小伙子 父亲 爸爸 爸 儿子 丈夫 老公 哥哥 弟弟 爷爷 叔叔 "
    "大爷 大叔 老汉 老头 国王 王子",
    "女士 小姐 夫人 太太 女子 女人 女孩 女生 女友 姑娘 母亲 妈妈 妈 女儿 妻子 老婆 媳妇 姐姐 "
    "妹妹 奶奶 阿姨 大妈 老太 老太太 王后 公主",
)

CHINESE = Lexicon(
    _CHINESE_ANAPHORS,
    _CHINESE_GENDERS,
    person=re.compile(
        "(?:[人者员师友孩童亲爸妈哥姐弟妹爷奶叔婆娘汉翁官警贼王帝臣客]|[男女儿孩妻伙汉胖瞎]子|老板|"
        "[局院校市县村厂队船班部所家首会科处社事]长|[学医先男女]生|[作画专学术乐]家|司机|同学|同事|"
        "邻居|经理|主任|总统|教授|少年|青年|[农渔丈]夫|[农村居市]民|[店车失雇]主|士兵|将军|和尚|对方)$"
    ),
    speech=_words("说 问 想 答 回答 喊 笑 哭 听 觉得 心想 知道 告诉 看见 看到 叹 道 说道"),
    copulas=_words("是 就是 为 系 成为 当 担任 任 作为 叫 名叫 叫做 成"),
    conjunctions=_words("、 和 与 及 以及 跟 同 或 或者"),
    separator="、",
    speakers=_words(
        "我 你 您 我们 你们 咱们 大家 谁 人 别人 他人 有人 人员 后者 居民 市民 敌人 记者"
    ),
    object_markers=_words("把 将 被 由 经 于 对 向 给 与 和 跟 同 从 自 替 为"),
    company="公司",
    issuer=re.compile(r"\((?:行情|s[hz])?[0-9]{5,6}|[0-9年月日晚早间发布的]*公告"),
    author=("本院", re.compile("[刑民行政事附带执]*(?:判决|裁定|调解)书")),
    ends_with_head=True,
    after_name=re.compile(
        r"(?:\(.*\))?(?:先生|女士|小姐|同志|同学|老师|教授|博士|医生|律师|师傅|经理|老板|总|总统|总理|"
        r"主席|部长|院士|夫人|太太|大爷|大妈|阿姨|老汉|"
        r"大姐|大哥|大叔|老人|姑娘|警长|科长|局长|书记|主任|董事长|将军|知县|本人|自己|一行|方面|公司|集团|"
        r"等?[\d二两三四五六七八九十]*人|等)?(?:\(.*\))?"
    ),
    causing=_words("致 致使 让 叫 派 令 逼 劝 请"),
    titles=_words("被告人 被害人 上诉人 原告 被告 犯罪嫌疑人 嫌疑人 罪犯 申请人 被执行人"),
    drops_subjects=True,
    no_subjects=("罪", "本案"),
    impersonal=_words(
        "是 为 系 有 没有 无 如 像 例如 比如 包括 据悉 据 经 经过 查 查明 审理 鉴定 认定 检测 "
        "检验 评估 了解 介绍 统计 报道 截至 可见 说 看 看来 想 过 到 下 发生 出现 传来 造成 "
        "导致 致 致使 下雨 下雪 刮风 使 让 令 请 如下 指定 转 执行 决定 批准 判决 终结 值得 "
        "加上 需要 属 位于 至 价值"
    ),
    sequels=_words("后 后来 随后 而后 然后 之后 接着 于是 遂 并 又 还 便 拟 已 此前 同年 次日"),
    undergone={
        **dict.fromkeys(_words("判处 判 处 处以 并处 缓刑"), "A2"),
        **dict.fromkeys(
            _words("羁押 押 寄押 拘留 逮捕 抓获 释放 刑满释放 取保候审 监视居住 罚款 处罚 出生 生"),
            "A1",
        ),
    },
)

ENGLISH = Lexicon(
    {
        **dict.fromkeys(("he", "him", "his"), Anaphor(gender=MALE)),
        **dict.fromkeys(("she", "her"), Anaphor(gender=FEMALE)),
        **dict.fromkeys(("himself", "herself"), Anaphor(is_reflexive=True)),
        **dict.fromkeys(("thecompany", "thefirm"), Anaphor(("ORG",))),
        "thebank": Anaphor(("ORG",), name="bank"),
        "thecourt": Anaphor(("ORG",), name="court"),
    },
    _genders(
        "mr mr. sir lord man boy father son husband brother uncle king prince spokesman",
        "mrs mrs. ms ms. miss lady woman girl mother daughter wife sister aunt queen spokeswoman",
    ),
    person=re.compile(
        "^(?:person|child|friend|doctor|driver|officer|judge|lawyer|teacher|student|manager|"
        "president|minister|victim|suspect|defendant|customer|owner|worker|boss|.*man)$"
    ),
    speech=_words("said says asked told thought replied"),
    copulas=_words("is was be been became"),
    conjunctions=_words("and or &"),
    separator=", ",
    speakers=_words("i you we who"),
    object_markers=_words("by"),
    company="company",
    issuer=re.compile(r"\((?:nyse|nasdaq):"),
)

LEXICONS = {"zh": CHINESE, "en": ENGLISH}
