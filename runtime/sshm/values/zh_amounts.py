"""Money, percentages, lengths of time and other quantities in Chinese."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from sshm.document import DURATION, MONEY, PERCENT, QUANTITY
from sshm.values.found import Amount
from sshm.values.numerals import DIGITS, chinese_number

_CURRENCIES = {
    name: code
    for code, names in {
        "CNY": "人民币 rmb cny ¥",
        "USD": "美元 美金 美刀 usd us$ $",
        "HKD": "港元 港币 hkd hk$",
        "TWD": "新台币 台币 nt$",
        "EUR": "欧元 eur €",
        "GBP": "英镑 £",
        "JPY": "日元 日圆",
        "KRW": "韩元",
        "AUD": "澳元",
        "CAD": "加元",
        "SGD": "新加坡元 新元",
        "MOP": "澳门元 澳门币",
        "CHF": "瑞士法郎",
        "RUB": "卢布",
        "THB": "泰铢",
    }.items()
    for name in names.split()
}
_WHOLES = {"千分之": 1000, "‰": 1000, "成": 10}
_TIMES = {"年": "year", "个月": "month", "周": "week", "星期": "week", "个星期": "week"}
_TIMES |= {"天": "day", "日": "day", "个工作日": "working day", "个交易日": "trading day"}
_TIMES |= {"小时": "hour", "个小时": "hour", "个钟头": "hour", "分钟": "minute", "秒": "second"}
_MEASURES = (
    "毫米 厘米 米 千米 公里 英里 海里 英寸 寸 平方米 平米 平方公里 公顷 亩 立方米 毫升 升 "
    "毫克 克 千克 公斤 斤 吨 磅 盎司 瓦 千瓦 兆瓦 千瓦时 摄氏度 °c 倍 岁 周岁 个百分点 "
    "mm cm km kg mg ml"
)
_COUNTERS = (  # after 一, these are mere articles
    "人 人次 名 位 个 家 户 件 台 部 辆 架 艘 套 份 张 条 只 头 支 本 箱 包 袋 瓶 盒 起 次 笔 项 "
    "例 股 度"
)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_HAN = "[零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾几廿]"
_SIZE = "(?:[十拾佰仟万亿]|百(?!分)|千(?![米克瓦]))"
_NUMBER = (
    f"(?:{DIGITS}(?:[wk](?![a-z]))?|{_HAN}|数(?={_SIZE})|[百千万亿](?=[万亿余多元])|(?<=分之)百)"
    f"(?:{_HAN}|(?<![0-9])点(?={_HAN})|[多余来]?[ ]?{_SIZE}|(?<=[十百千万亿零]){DIGITS}){{0,24}}"
)
_CURRENCY = _any_of(_CURRENCIES)
_ROUGHLY = (
    "大约|大概|约为?|将近|接近|近|逾|不?超过?|不[低高少多]于|不[到足]|至少|最[多高少低]|"
    "上(?=[百千万亿])"
)
# Most characters begin no amount, and saying so first spares the pattern its many branches.
_FIRSTS = "0-9大约将接近逾不超至最上百千万亿负数半" + re.escape(
    "".join(name[0] for name in _CURRENCIES)
)
_AMOUNT = re.compile(
    rf"""
    (?=[-{_FIRSTS}{_HAN[1:-1]}])
    (?P<roughly>{_ROUGHLY})?
    (?: (?P<before>{_CURRENCY})\ ?(?P<roughly2>{_ROUGHLY})? | (?P<parts>[百千]分之) )?
    (?<![0-9.第零一二两三四五六七八九十百千])
    (?P<minus>(?<![0-9a-z%元时-])-|负)?
    (?P<low>{_NUMBER} \ ? (?:[美港欧]?元|%)? \ ? (?:[至到~]|--?) \ ?)?  # of a range
    (?P<number>{_NUMBER} | 半(?=个?[年月天小])) (?P<more>[多余来])? \ ?
    (?: (?P<percent>[%‰] | 成(?![的功为本立交员果长]))
      | (?P<after>(?:[元圆]|块钱?)? \ ? (?:{_CURRENCY}) (?![0-9]))
      | (?P<yuan>[元圆]|块钱?)
        (?: (?P<tenths>[1-9一二两三四五六七八九]) (?:[角毛] | (?!\w|\.[0-9]))
            (?:(?P<cents>[1-9一二三四五六七八九])分)? )?
      | (?P<time>个[半多]月|个[半多]小时|{_any_of(_TIMES)}) (?<!周(?=[年岁])) (?P<half>半)?
        (?: (?<=年) [零又]? (?P<months>[0-9]{{1,2}}|十?[一二两三四五六七八九]|十) 个月 )?
      | (?P<unit>{_any_of(f"{_MEASURES} {_COUNTERS}".split())}) (?![a-z])
    )?
    (?P<about>左右|上下|以[上下内] | (?<![0-9])多(?!\w))?
    """,
    re.VERBOSE,
)
_HAS_NUMBER = re.compile(f"[0-9半百千万亿]|{_HAN}")
_IN_ANOTHER_NUMBER = re.compile("(?:分之|十[一二三四五六七八]、|[0-9][/:])$")

# What shows that 3亿 or 五块 is money.
_OF_MONEY = re.compile(
    "[资价款费钱罚赔付赚亏债薪税购]|入股|[增减]持|受让|现金|金额|中标|花了|退了|退我|扣了|收了|"
    "利润|收入|营收|市值|估值|套现"
)
_SPENT = re.compile("(?:[花退扣收付赔罚充][了我]|退款|罚款|赔偿|多收|多扣)[了我]?$")
_AFTER_MONEY = re.compile(
    r"$|\W|[的了就也还都才呢啊吧买]|[a-z+-]{1,5}轮|天使轮|战略|[投融增募]资|[现资押定罚奖]金|"
    "[罚贷借存货欠退]款|[运邮话]费|优惠券|红包|对价|[大订]单|[收并回]购|入股|[增减]持|拿下|出售|转让|"
    "购买|认购|受让|用于"
)
_BEFORE_YEARS = re.compile("[刑了达期过续时来经判满的]$")
_AFTER_YEARS = re.compile(r"$|\W|[的来间内前后以之]")
_CONTEXT = 16  # characters


def amounts(text: str) -> Iterator[Amount]:
    for match in _AMOUNT.finditer(text) if _HAS_NUMBER.search(text) else ():
        start, end = match.start(), match.start() + len(match[0].rstrip())
        before = re.split("[,;!?]", text[max(0, start - _CONTEXT) : start])[-1]
        after = re.split("(?<=[,;!?])", text[end : end + _CONTEXT])[0]
        if _IN_ANOTHER_NUMBER.search(before):
            continue
        if amount := _amount(match, before, after):
            is_rough = any(match[key] for key in ("roughly", "roughly2", "more", "about"))
            is_rough |= bool(re.search("[多余来]", match["number"] + (match["time"] or "")))
            number = None if match["low"] else amount.number
            number = -number if number and match["minus"] else number
            yield replace(amount, end=end, number=number, approximate=is_rough)


def _amount(match: re.Match[str], before: str, after: str) -> Amount | None:
    written = re.sub("[多余来]", "", match["number"])
    number = Decimal("0.5") if written == "半" else chinese_number(written)

    def amount(kind: str, unit: str | None, number: Decimal | None = number) -> Amount:
        return Amount(*match.span(), kind, number, unit)

    if sign := match["parts"] or match["percent"]:
        return amount(PERCENT, "%", number and number * 100 / _WHOLES.get(sign, 100))
    if match["time"]:
        return _duration(match, number, before, after)
    if match["unit"]:
        is_article = written in ("一", "几") and match["unit"] in _COUNTERS.split()
        return None if is_article else amount(QUANTITY, match["unit"])
    if match["yuan"] == "块" and not match["tenths"] and not _counts_money(number, before, after):
        return None if written == "一" else amount(QUANTITY, "块")
    if match["before"] or match["after"] or match["yuan"]:
        name = (match["after"] or "").lstrip("元圆块钱 ") or match["before"]
        for key, worth in (("tenths", 10), ("cents", 100)):
            if number is not None and match[key]:
                number += (chinese_number(match[key]) or Decimal(0)) / worth
        return amount(MONEY, _CURRENCIES.get(name, "CNY"), number)
    # With no unit, only 3亿 and 花了300 are worth a value. Their currency is not known.
    is_large = (
        len(written) > 1 and written[-1] in "万亿" and written not in ("千万", "万万", "亿万")
    )
    if not is_large and not (_SPENT.search(before) and re.match(r"$|[,.;!?]", after)):
        return None
    is_money = _AFTER_MONEY.match(after) and _OF_MONEY.search(before + after[:6])
    return amount(MONEY if is_money or not is_large else QUANTITY, None)


def _counts_money(number: Decimal | None, before: str, after: str) -> bool:
    """三块 may be three pieces, and 一块 "together"."""
    is_likely = number is None or number >= 10 or number % 1 or _OF_MONEY.search(before)
    return bool(is_likely and _AFTER_MONEY.match(after))


def _duration(
    match: re.Match[str], number: Decimal | None, before: str, after: str
) -> Amount | None:
    unit = _TIMES[re.sub("[半多]", "", match["time"])]
    if unit == "year" and re.fullmatch("[0-9]{4,}", match["number"]):
        return None
    if unit == "year" and re.fullmatch("[0-9]{2}", match["number"]) and match[0].endswith("年"):
        is_length = match["roughly"] or _BEFORE_YEARS.search(before) or _AFTER_YEARS.match(after)
        if not is_length:  # 19年 may be 2019
            return None
    if number is not None and (match["half"] or "半" in match["time"]):
        number += Decimal("0.5")
    if number is not None and match["months"]:
        number, unit = 12 * number + (chinese_number(match["months"]) or 0), "month"
    return Amount(*match.span(), DURATION, number, unit)
