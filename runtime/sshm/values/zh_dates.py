"""Dates in Chinese."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sshm.values.found import Date
from sshm.values.numerals import chinese_number, digit_by_digit

_YEARS = {"大前": -3, "前": -2, "去": -1, "今": 0, "本": 0, "明": 1, "后": 2}
_DAYS = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
_NEARBY = {"上上": -2, "上": -1, "本": 0, "这": 0, "下": 1, "下下": 2}
_FROM_LAST = {"同": 0, "当": 0, "该": 0, "次": 1, "翌": 1, "第二": 1}
_UNITS = {
    "年": "year",
    "个月": "month",
    "周": "week",
    "星期": "week",
    "个星期": "week",
    "天": "day",
}

_SMALL = "(?:[0-9]{1,2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_DAY = f"(?P<day>{_SMALL}) ?[日号](?![线楼元])"
_WITHIN_YEAR = (
    f"(?:(?P<month>{_SMALL}|元) ?月份?(?: ?{_DAY}|[初底末]|[上中下]旬)?"
    "|第?(?P<quarter>[一二三四1-4])季度|(?P<half>[上下])半年)"
)
_YEAR = (
    "(?:(?P<year>1[0-9]{3}|20[0-9]{2}|[一二][〇○o零一二三四五六七八九]{3})"
    "|民国 ?(?P<republic>[0-9]{1,3}|[一二三四五六七八九十百零]{1,5})"
    f"|(?P<short>[0-9]{{2}})(?= ?年(?:{_SMALL}月|[初底末]|[上下]半年))"
    "|(?P<years>大?前|[去今本明后同当该次翌]))"
)
_NO_NUMBER = "(?<![0-9.〇零一二两三四五六七八九十百千万几第每前])"
# At each place, the first of these that fits is taken.
_FORMS = [
    re.compile(each)
    for each in (
        r"(?<![0-9a-z./-])(?P<year>(?:19|20)[0-9]{2})(?P<mark>[-/.])(?P<month>[0-9]{1,2})(?P=mark)"
        r"(?P<day>[0-9]{1,2})(?![0-9])",
        f"(?<![0-9.]){_YEAR} ?年度?(?!的?历史)(?: ?{_WITHIN_YEAR}|年?[初底末])?",
        f"(?P<months>上上?|下下?|[本这同当该次翌])个?月(?:{_DAY}|[初底末]|[上中下]旬)?",
        f"{_NO_NUMBER}{_WITHIN_YEAR}",
        "(?:(?P<weeks>上上?|下下?|[本这])个?)(?:周|星期|礼拜)"
        "(?:(?P<weekday>[一二三四五六日天])(?![直起共般些个次样天家名气]))?",
        "(?<!每)(?:周|星期|礼拜)[一二三四五六日天]",
        "(?P<days>大?[前后](?=天)|[今昨明](?=[天日晚早晨])|[同当该次翌](?=日)|当(?=[天晚])|第二(?=天))"
        "[天日晚早晨](?!头条)",
        f"{_NO_NUMBER}(?P<ago>{_SMALL}|两)(?P<unit>年|个月|周|个?星期|天)[以之]?前",
        f"{_NO_NUMBER}(?<!拘留|连续)(?P<day>[0-9]{{1,2}}) ?日(?![内元游均线]|[以之]内|以[上下])",
    )
]
_STARTS = re.compile(  # a first character, and a unit of time soon after
    "周|[0-9一二两三四五六七八九十元民大前去今本明后同当该次翌上下这星礼昨第]"
    "(?=.{0,8}?[-/.年季月周期拜日天晚早晨])"
)
_AHEAD = re.compile("[将拟]|计划|预计|定于|有望|截止|到期|届时|会在|要在")
_LINK = re.compile(" ?(?:[至到和与及、~-]+|起至) ?")
_OTHER_CALENDARS = ("农历", "阴历", "旧历", "每年", "每月", "公元前")
_CONTEXT = 20  # characters


def dates(text: str) -> Iterator[Date]:
    end = 0
    for start in (each.start() for each in _STARTS.finditer(text)):
        if start < end or not (
            match := next(filter(None, (f.match(text, start) for f in _FORMS)), None)
        ):
            continue
        before = text[max(0, start - _CONTEXT) : start].rpartition(",")[2]
        after = text[match.end() : match.end() + _CONTEXT].partition(",")[0]
        if before.endswith(_OTHER_CALENDARS) or match[0] == "当年":  # which may be "back then"
            yield Date(*match.span())
        else:
            continues = bool(end and _LINK.fullmatch(text, end, start))
            is_ahead = bool(_AHEAD.search(before) or _AHEAD.search(after))
            yield replace(_date(match), continues=continues, is_ahead=is_ahead)
        end = match.end()


def _date(match: re.Match[str]) -> Date:
    said = {name: text for name, text in match.groupdict().items() if text}
    month, day = (_small(said[key]) if key in said else None for key in ("month", "day"))
    if month == 0 or day == 0:
        return Date(*match.span())
    date = Date(*match.span(), month=month, day=day)
    if "quarter" in said:
        date = replace(date, part=f"Q{_small(said['quarter'])}")
    if "half" in said:
        date = replace(date, part="H1" if said["half"] == "上" else "H2")
    if "weekday" in said:
        date = replace(date, weekday=min(7, "一二三四五六日天".index(said["weekday"]) + 1))
    if year := said.get("year") or said.get("short"):
        return replace(date, year=digit_by_digit(year))
    if "republic" in said and (count := _small(said["republic"])):
        return replace(date, year=1911 + count)
    if "ago" in said:
        return replace(date, step=(_UNITS[said["unit"]], -_small(said["ago"])), approximate=True)
    for unit, steps in (("year", _YEARS), ("month", _NEARBY), ("week", _NEARBY), ("day", _DAYS)):
        if word := said.get(f"{unit}s"):
            step = (unit, (steps | _FROM_LAST)[word])
            return replace(date, step=step, from_last=word in _FROM_LAST)
    return date


def _small(text: str) -> int:
    return 1 if text == "元" else int(chinese_number(text) or 0)
