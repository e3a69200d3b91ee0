"""Amounts and dates in English."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sshm.document import DURATION, MONEY, PERCENT, QUANTITY
from sshm.values.found import Amount, Date
from sshm.values.numerals import DIGITS, SMALL_WORDS, english_number

_SIGNS = {"us$": "USD", "hk$": "HKD", "a$": "AUD", "c$": "CAD", "nt$": "TWD", "s$": "SGD"}
_SIGNS |= {"$": "USD", "£": "GBP", "€": "EUR", "rmb": "CNY"}
_SIGNS |= {code.lower(): code for code in ("USD", "EUR", "GBP", "CNY", "JPY", "HKD")}
_NAMES = {"dollar": "USD", "us dollar": "USD", "euro": "EUR", "yuan": "CNY", "yen": "JPY"}
_NAMES |= {"australian dollar": "AUD", "canadian dollar": "CAD", "hong kong dollar": "HKD"}
_NAMES |= {"pounds sterling": "GBP", "usd": "USD", "eur": "EUR", "gbp": "GBP", "rmb": "CNY"}
_MEASURES = (
    "percentage point|share|people|employee|worker|job|unit|mile|kilomet(?:re|er)|met(?:re|er)|"
    "km|cm|mm|feet|foot|inch(?:es)?|acre|hectare|tonne|ton|kilogram|kg|gram|"
    "lit(?:re|er)|gallon|barrel"
)
_SINGULAR = {"feet": "foot", "inches": "inch"}
_WORD = "|".join(sorted(SMALL_WORDS, key=len, reverse=True))
_LARGE = "hundred|thousand|million|billion|trillion"
_NUMBER = (
    rf"(?:{DIGITS}(?: ?(?:{_LARGE}|bn|mn|tn)\b)?"
    rf"|(?:{_WORD}|a(?= (?:{_LARGE})))\b(?:[ -](?:and (?={_WORD}))?(?:{_WORD}|{_LARGE})\b){{0,12}})"
)
_AMOUNT = re.compile(
    r"(?P<roughly>\b(?:about|around|nearly|almost|roughly|some|over|(?:more|less) than|"
    r"at (?:least|most)|up to) )?"
    rf"(?<![\w.,/:])(?P<minus>(?<![%-])-)?(?:(?P<sign>{'|'.join(map(re.escape, _SIGNS))}) ?)?"
    rf"(?P<low>{_NUMBER}(?:-(?=[0-9$£€])| to | or )[$£€]?)?"
    rf"(?P<number>{_NUMBER}(?(sign)(?:[kmb]\b)?))"
    rf"(?:(?P<percent> ?%| per ?cent\b(?!age))|[ -](?P<name>{'|'.join(_NAMES)})s?\b"
    rf"|[ -](?P<time>year|month|week|day|hour|minute|second)s?\b(?![ -]old)"
    rf"|[ -]?(?P<unit>{_MEASURES})s?\b)?"
)

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b(?:\.(?= [0-9]))?"
)
_DAY = r"(?P<day>0?[1-9]|[12][0-9]|3[01])(?:st|nd|rd|th)?\b(?![.,:][0-9]{1,3}\b|%)"
_YEAR = r"(?P<year>1[0-9]{3}|20[0-9]{2})\b(?![.,][0-9])"
_OF_YEAR = rf"(?:,? (?:of )?(?:{_YEAR}|(?P<step>last|this|next) (?P<unit>year)))"
_AFTER_PREPOSITION = r"(?:(?<=\bin )|(?<=\bsince )|(?<=\buntil )|(?<=\bduring ))"
_FORMS = [
    re.compile(rf"\b{each}")
    for each in (
        r"(?P<year>(?:19|20)[0-9]{2})-(?P<month>[01][0-9])-(?P<day>[0-3][0-9])(?![0-9])",
        rf"{_DAY} (?:of )?{_MONTH}{_OF_YEAR}?",
        rf"{_MONTH} {_DAY}{_OF_YEAR}?",
        rf"{_MONTH}{_OF_YEAR}",
        rf"{_AFTER_PREPOSITION}{_MONTH}",
        rf"{_AFTER_PREPOSITION}{_YEAR}",
        r"(?<!the )(?P<step>last|this|next) (?P<unit>year|month|week)\b",
        r"(?P<near>(?:the )?day before yesterday|(?:the )?day after tomorrow|yesterday|today|"
        r"tonight|tomorrow|last night)\b",
        rf"(?P<ago>[0-9]{{1,2}}|{_WORD}|a) (?P<unit>year|month|week|day)s? ago\b",
        r"(?:(?:last|this|next) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day\b(?!,? \w+\.? [0-9])",
    )
]
_STEPS = {"last": -1, "this": 0, "next": 1}
_NEAR = {"before": -2, "after": 2, "yesterday": -1, "last": -1, "tomorrow": 1}
_AHEAD = re.compile(r"\b(?:will|due|scheduled|expected|plans?)\b")


def amounts(text: str) -> Iterator[Amount]:
    for match in _AMOUNT.finditer(text):
        if match["sign"] or match["name"]:
            kind, unit = MONEY, _NAMES.get(match["name"]) or _SIGNS[match["sign"]]
        elif match["percent"]:
            kind, unit = PERCENT, "%"
        elif match["time"] or match["unit"]:
            kind, unit = DURATION if match["time"] else QUANTITY, match["time"] or match["unit"]
            unit = _SINGULAR.get(unit, unit)
        else:
            continue
        number = None if match["low"] else english_number(match["number"])
        number = -number if number and match["minus"] else number
        yield Amount(*match.span(), kind, number, unit, bool(match["roughly"]))


def dates(text: str) -> Iterator[Date]:
    matches = [match for form in _FORMS for match in form.finditer(text)]
    is_ahead, end = bool(matches and _AHEAD.search(text)), 0
    for match in sorted(matches, key=lambda each: (each.start(), -each.end())):
        if match.start() >= end:
            end = match.end()
            yield replace(_date(match), is_ahead=is_ahead)


def _date(match: re.Match[str]) -> Date:
    said = {name: text for name, text in match.groupdict().items() if text}
    if (month := said.get("month", "")).isalpha():
        said["month"] = str(_MONTHS.split().index(month[:3]) + 1)
    year, month_number, day = (int(said.get(key, 0)) or None for key in ("year", "month", "day"))
    date = Date(*match.span(), year, month_number, day)
    if "step" in said:
        return replace(date, step=(said["unit"], _STEPS[said["step"]]))
    if "near" in said:
        steps = next((steps for word, steps in _NEAR.items() if word in said["near"]), 0)
        return replace(date, step=("day", steps))
    if "ago" in said:
        steps = -int(english_number(said["ago"]) or 0)
        return replace(date, step=(said["unit"], steps), approximate=True)
    return date
