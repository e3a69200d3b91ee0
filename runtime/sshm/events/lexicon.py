"""The words that stand between a frame and the event that it tells, in folded spelling.

No word is both Chinese and English, so one file of types and one set of lists serve both.
"""

import re
from collections.abc import Iterator

_IRREGULAR = (
    "be am is are was were been, begin began begun, break broke broken, bring brought, "
    "build built, buy bought, catch caught, choose chose chosen, come came, deal dealt, "
    "do did done, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen, "
    "fight fought, find found, flee fled, fly flew flown, forbid forbade forbidden, "
    "freeze froze frozen, get got gotten, give gave given, go went gone, grow grew grown, "
    "have has had, hear heard, hide hid hidden, hold held, keep kept, know knew known, lay laid, "
    "lead led, leave left, lend lent, lose lost, make made, meet met, pay paid, plead pled, "
    "repay repaid, rise rose risen, run ran, say said, see saw seen, seek sought, sell sold, "
    "send sent, shoot shot, sink sank sunk, speak spoke spoken, spend spent, steal stole stolen, "
    "strike struck, take took taken, teach taught, tell told, think thought, throw threw thrown, "
    "undergo underwent undergone, uphold upheld, win won, withdraw withdrew withdrawn, "
    "write wrote written"
)
_FORMS = {verb: forms for verb, *forms in map(str.split, _IRREGULAR.split(","))}


def spellings(verb: str) -> Iterator[str]:
    """A verb and its inflections, without spaces. Some are no English, and so never match."""
    first, *rest = verb.split()
    forms = [first]
    if first.isascii():
        forms += _FORMS.get(first, ())
        forms += [first + ending for ending in ("s", "es", "ed")]
        forms += [first + first[-1] + ending for ending in ("ed", "ing")]
        forms += [first + "d", first[:-1] + "ing"] if first.endswith("e") else []
        forms += [first[:-1] + "ies", first[:-1] + "ied"] if first.endswith("y") else []
        forms += [first + "ing"]
    return ("".join([form, *rest]) for form in forms)


def _verbs(text: str) -> frozenset[str]:
    return frozenset(form for verb in text.split() for form in spellings(verb))


# A segmenter may leave these on a verb: 被判, 获刑, 诉至.
PREFIXES = "被获遭拟已再并"
SUFFIXES = "了过着至给到于"

# Light verbs. The subject of one of these does the deed (完成收购), and of the next undergoes it.
DOING = _verbs(
    "完成 进行 实施 实现 开展 展开 发起 提起 提出 作出 做出 做 给予 给与 予以 加以 办理 提供 达成 "
    "启动 敲定 宣布 宣告 官宣 执行 采取 追加 处 处以 并处 判处 单处 参与 "
    "提交 递交 提请 complete make file launch "
    "conduct announce close finalize finalise issue lodge bring give"
)
UNDERGOING = _verbs(
    "获 获得 再获 喜获 斩获 得到 收到 拿到 取得 受 受到 遭 遭到 遭遇 遭受 接受 迎来 "
    "涉及 牵涉 卷入 陷入 深陷 身陷 招致 receive get obtain secure undergo suffer win"
)
# What becomes of the event in 申请退款, where the model took 退款 for a plain noun.
ATTITUDES = {
    verb: status
    for status, verbs in {
        "requested": "申请 要求 请求 request demand seek want",
        "planned": "计划 筹划 准备 承诺 答应 同意 推进 签署 签订 订立 plan promise offer propose",
        "not_happened": "终止 取消 放弃 拒绝 中止 叫停 cancel abandon refuse reject scrap",
        "uncertain": "否认 涉嫌 考虑 面临 consider face",
    }.items()
    for verb in _verbs(verbs)
}
ALLEGING = _verbs("accuse accusation allege allegation suspect suspicion charge claim indict")
DOUBTING = {
    **dict.fromkeys(("alleged", "allegedly", "suspected"), "uncertain"),
    "attempted": "not_happened",
}
# After one of these words, a noun is not its verb's event.
IDIOMS = dict.fromkeys(("attack", "attacks"), ("heart", "panic", "anxiety", "asthma", "verbal"))
FACING = _verbs("面临 face")  # its subject would undergo the event
# The role of the one who gets it, where that is not A1.
RECEIVERS = {
    **dict.fromkeys(_verbs("融资 募资 贷款 借款 funding financing"), "A0"),
    **dict.fromkeys(_verbs("退款 退货 赔偿 赔付 补偿 担保 捐赠 道歉 回复 答复 补发"), "A2"),
    **dict.fromkeys(_verbs("refund compensation apology reply investment fine"), "A2"),
}
# 收购案 is one 收购, and 完成收购手续 completes it.
CASES = _verbs("案 案件 一案 事项 事宜 一事 交易 纠纷")
EMPTY_NOUNS = CASES | _verbs("工作 手续 程序 决定 措施 请求 协议 协议书 意向书 框架 书 状 》")
COUNTERS = "[本此该这那首每多几数两一二三四五六七八九十\\d][次起笔宗项场桩单轮]|这一|该|上述|前述"
TOWARDS = frozenset({"对", "针对", "of", "against", "in"})
FROM = frozenset({"from", "by"})
# PropBank's phrases start with these, but a column's name already says as much.
PREPOSITIONS = frozenset({"in", "into", "to", "from", "of", "against", "with"})

# Verbs that lend their amount or date to the event beside or under them: 斥资3亿元收购.
LENDERS = DOING | _verbs(
    "斥资 出资 耗资 豪掷 砸 花 花费 作价 用 使用 动用 用于 用来 拟 计划 打算 准备 决定 同意 "
    "斥 掏 掏出 拿出 支付 出价 投资 投入 筹划 着手 开始 继续 答应 承诺 申请 要求 通过 "
    "plan agree decide spend"
)
# A clause after the event's own, which gives its sum.
PRICE_WORDS = (
    "(交易|成交|收购|转让|投资|融资|增资|中标|合同|涉案|涉及|诉讼|标的|担保|退款|增持|减持|认购)"
    "的?(总?金?额|总?价[格款]?|对价|总价值)|作价|对价|总?金额|总价|价格|代价|出资额|耗资|斥资|套现"
)
# What may stand between a price and its verb: 3亿元自有资金收购.
MEANS = re.compile(
    r"(\(.*\)|的?(价格|代价|对价)|人民币|现金|自有|闲置|募集|资金|用于|成功|全资|的?被\w{1,8})*"
)
DATE_STATED = re.compile("(时间|日期)[为是]$")  # what may stand between a verb and its date
# A value after one of these is not the event's: it describes a party, or qualifies a sentence.
DESCRIPTIONS = (
    "市值|估值|注册资本|资产|营收|收入|利润|浮盈|浮亏|规模|每股.{0,6}|股价|单价|折合|约合|valuedat|valuationof|"
    "缓刑|政治权利"
)
TOTALS = "合计|共计|总计|累计|总共|一共|共|totalof|totalling|totaling"
# What follows a company's name where a part of it changes hands: 白塔物流51%的股权.
STAKES = (
    r"(剩余|全部|部分|少数|控股|[约近不超过低于的\d.,%万亿余股])*(股权|股份|股票|控股权|控制权|股)"
)
