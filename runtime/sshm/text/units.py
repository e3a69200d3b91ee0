"""Stretches of text that are never cut, known by their form: addresses, numbers, Latin words."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from sshm.features.folding import fold_characters

_OTHER_LETTER = "é"  # stands for the letters and accents of every alphabet; see `_respelt`
_LETTERS = f"A-Za-z{_OTHER_LETTER}"
_LETTER = f"[{_LETTERS}]"
_ALPHANUMERIC = rf"[{_LETTERS}\d]"

_IN_ADDRESS = r"[!#-&*-;=?-Z_a-z~]"
ADDRESS = rf"""
      (?: [A-Za-z][A-Za-z0-9+]{{0,15}}:// | www\. | (?:mailto|tel|urn|doi|magnet):
        | (?:[A-Za-z0-9-]{{1,63}}\.){{1,6}}[a-z]{{2,6}}(?::\d{{1,5}})?(?=/)  # example.org/c
      )
      (?: {_IN_ADDRESS}* [\[(] {_IN_ADDRESS}{{0,64}} [\])] )?   # brackets only as a pair
      (?: {_IN_ADDRESS}* [A-Za-z0-9_/=] | (?<=[\])]) )
    | [A-Za-z0-9_][A-Za-z0-9_.+-]{{0,63}} @ [A-Za-z0-9-]+ (?:\.[A-Za-z0-9-]+)+
"""

_CLOCK = r"(?:[01]?\d|2[0-4]) [:：][0-5]\d (?:[:：][0-5]\d(?:\.\d+)?)?"
_DATE_OR_TIME = rf"""
    (?: \d{{4}} (?:-\d\d?-|/\d\d?/) \d\d? (?: T{_CLOCK} (?:Z|[-+]\d\d:?\d\d)? )?
      | \d{{4}} \.\d\d?\. \d\d?
      | \d\d? (?:-\d\d?-|/\d\d?/|\.\d\d?\.) \d{{4}}
      | (?: (?:19|20)\d\d-(?:0\d|1[0-2]) | 0\d-[0-3]\d ) (?!-\d)   # 2024-03, 03-15
      | \d+(?:-\d+){{2,8}} | 0\d{{2,3}}-\d{{7,8}}                  # and telephone numbers
      | {_CLOCK}
    ) (?![.:]?\d)
"""

_POWER = r"(?: ×10 )? (?: [⁺⁻]?[⁰¹²³⁴-⁹]+ | \^[-+−]?\d+ )"
_DIGITS = rf"\d+ (?: [.:/]\d+ | ,\d{{3}}(?!\d) )* (?: [eE][-+]\d+ | {_POWER} | [¼-¾⅐-⅞] )?"
_MAGNITUDE = r"(?: [%‰] | (?:[十百千]?[万亿])* [多余]? )"
# A hyphen is no sign in a range (3月-5月, 5%-8%), or in the name of an aircraft or an isotope.
_UNIT_OF_MEASURE = r"[^\W\d到至为是和或与及达约比乘加减]"
_SIGN = rf"""
    (?<![{_LETTERS}\d%‰°℃)）?？+—-])
    (?<!\d{_UNIT_OF_MEASURE}) (?<!\d[公千厘毫小分万亿美世年]{_UNIT_OF_MEASURE})
    (?<![歼轰运直苏碳铀钚碘铯钴锶氦]) (?<!米格|波音|东风|伊尔)
    [-+−±]
"""

_NAME_WITH_SYMBOLS = rf"""
    (?: {_LETTER}{{1,20}} \+\+ \d{{0,2}}                     # C++, C++17
      | (?<!\#) [A-GJQa-gjq] \#                              # C#, but not a hashtag's end
      | [A-D]{{1,3}} \+ | {_LETTER}{{1,20}} \+ (?!(?![的和与是])\w)   # AA+, Disney+
      | \.NET
    ) (?![{_LETTERS}\d+])
"""

# Only what is well formed as a number: 一一, 万一, 十分, 千万 and 九一八 are left alone.
_ONE_TO_NINE = "一二三四五六七八九壹贰叁肆伍陆柒捌玖"
_TIMES = f"[{_ONE_TO_NINE}两]"
_BELOW_10000 = f"""
    (?: 零?{_TIMES} [千仟] (?![米克瓦卡伏赫焦]) )?
    (?: 零?{_TIMES} [百佰] (?![货科]|分[点比百]) )?
    (?: 零?[{_ONE_TO_NINE}]? [十拾] (?:(?<![百千万亿]十)|(?![分足字])) )?
    (?: 零?{_TIMES} (?=[万亿]) | (?!(?<=[百千万亿])一|陆) 零?[{_ONE_TO_NINE}] (?![十拾]) )?
"""
_CARDINAL = f"""
    {_BELOW_10000} (?:万{_BELOW_10000})? (?: 亿{_BELOW_10000} (?:万{_BELOW_10000})? )?
"""
_DECIMALS = f"点[零{_ONE_TO_NINE}]+(?![{_ONE_TO_NINE}十刻分起些点])"
_NUMERAL = f"""
      [一二][〇零○{_ONE_TO_NINE}]{{3}} (?=年)
    | (?: (?<![周期拜第]) (?={_TIMES}|十) {_CARDINAL} 又 )?
      (?: [百千万] | (?={_TIMES}|十) {_CARDINAL} ) 分之 (?={_TIMES}|[十百零]) [百零]? {_CARDINAL}
      (?:{_DECIMALS})?
    | (?<![周初张李]) (?<!星期|礼拜) (?!(?<=[唯统之逐单专万第])一|一十)   # 周三|十点, 统一|百年
      (?={_TIMES}[十百千万亿拾佰仟]) {_CARDINAL} (?:{_DECIMALS}[万亿]*)? [多余]?
    | (?=十[{_ONE_TO_NINE}万亿]) {_CARDINAL} (?:{_DECIMALS}[万亿]*)? [多余]?
    | [零{_ONE_TO_NINE}] {_DECIMALS} (?: [万亿]+ | (?=[倍米吨元公个]) )
"""

_WORD_TAIL = rf"{_ALPHANUMERIC}* (?:[-'’.&_]{_ALPHANUMERIC}+)*"
# Searching for a first character is much faster than trying the whole pattern everywhere.
_FIRST = re.compile(f"[{_LETTERS}0-9{_ONE_TO_NINE}两零十百千万第…—.+−±-]")
_UNIT = rf"""
    (?: (?P<word> {ADDRESS} | {_DATE_OR_TIME} | {_SIGN} {_DIGITS} {_MAGNITUDE}
                | {_NAME_WITH_SYMBOLS} )
      | (?P<number> 第?{_DIGITS} ) (?: (?P<suffix> {_LETTER}{_WORD_TAIL} ) | {_MAGNITUDE} )
      | (?:[A-Z]\.){{2,}} (?!{_LETTER}) | {_LETTER}{_WORD_TAIL}     # J.K., iPhone15, F-16
      | …{{2,}} | —{{2,}} | -{{2,}} | \.{{2,}}
      | (?P<numeral> 第?(?:{_NUMERAL}) )
    )
"""

# What the patterns may know under another spelling: anything but ASCII, Han and Chinese
# punctuation (，：？！（） end a number or an address), and the Traditional forms of their own Han.
_UNUSUAL = re.compile("[^\0-\x7f·—-…\u3000-\u303f\u3400-\u9fff，：；？！（）]+")
_TRADITIONAL = re.compile("[萬億兩貳陸點餘為與達約減釐週張統單專禮貨個噸]+")
_ALPHABETIC = regex.compile(
    r"[[\p{L}\p{Mn}\p{Mc}]--[\p{Han}\p{Variation_Selector}]]", regex.VERSION1
)


class Unit(NamedTuple):
    start: int
    end: int
    is_word: bool  # or else it may be part of a longer word
    is_numeral: bool  # in Chinese characters
    joint: int | None  # where the letters of 300kWh begin


def find_units(text: str) -> Iterator[Unit]:
    text = _UNUSUAL.sub(lambda run: "".join(map(_respelt, run.group())), text)
    text = _TRADITIONAL.sub(lambda run: fold_characters(run.group()), text)
    at = 0
    while first := _FIRST.search(text, at):
        start, at = first.span()
        match = _unit_pattern().match(text, start)
        if match and match.end() > start:
            at, kind = match.end(), match.lastgroup
            joint = match.start("suffix") if kind == "suffix" else None
            yield Unit(start, at, kind == "word", kind == "numeral", joint)


@cache
def _unit_pattern() -> re.Pattern[str]:
    """Compiled on first use, which keeps start-up quick."""
    return re.compile(_UNIT, re.VERBOSE)


@lru_cache(maxsize=2**12)
def _respelt(character: str) -> str:
    """The one character that the patterns know this one by."""
    if character.isdecimal():
        return str(int(character))
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    if _ALPHABETIC.match(character):
        return _OTHER_LETTER
    return fold_characters(character) if "\u2e80" <= character <= "\u2fd5" else character
