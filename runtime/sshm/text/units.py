"""Stretches of text that are never cut, known by their form: addresses, numbers, Latin words."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from sshm.text.folding import fold_characters

# The letters and accents of alphabetic scripts. A plain class keeps to `re`, which is the faster.
_LETTERS = r"A-Za-zÀ-ÖØ-öø-ʯ\u0300-\u036fΆΈ-ϵϷ-ҁҊ-ԯḀ-ỿﬀ-ﬆ"
_LETTER = f"[{_LETTERS}]"
_ALPHANUMERIC = rf"[{_LETTERS}\d]"
_HAN = "[\u3400-\u9fff]"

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

_DIGITS = r"\d+ (?: [.:/]\d+ | ,\d{3}(?!\d) )* (?: [eE][-+]\d+ )?"
_MAGNITUDE = r"(?: [%‰] | (?:[十百千]?[万亿])* [多余]? )"
# A hyphen is no sign in a range (3月-5月, 5%-8%), or in the name of an aircraft or an isotope.
_UNIT_OF_MEASURE = rf"(?![到至为是和或与及达约比乘加减]){_HAN}"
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
    | (?: [百千万] | (?={_TIMES}|十) {_CARDINAL} ) 分之 (?={_TIMES}|[十百零]) [百零]? {_CARDINAL}
      (?:{_DECIMALS})?
    | (?<![周初张李]) (?<!星期|礼拜) (?!(?<=[唯统之逐单专万第])一|一十)   # 周三|十点, 统一|百年
      (?={_TIMES}[十百千万亿拾佰仟]) {_CARDINAL} (?:{_DECIMALS}[万亿]*)? [多余]?
    | (?=十[{_ONE_TO_NINE}万亿]) {_CARDINAL} (?:{_DECIMALS}[万亿]*)? [多余]?
    | [零{_ONE_TO_NINE}] {_DECIMALS} (?: [万亿]+ | (?=[倍米吨元公个]) )
"""

_WORD_TAIL = rf"{_ALPHANUMERIC}* (?:[-'’.&_]{_ALPHANUMERIC}+)*"
_UNIT = re.compile(
    rf"""
    (?=[{_LETTERS}\d{_ONE_TO_NINE}两零十百千万第…—.+−±-])   # most characters fail here, at once
    (?: (?P<word> {ADDRESS} | {_DATE_OR_TIME} | {_SIGN} {_DIGITS} {_MAGNITUDE}
                | {_NAME_WITH_SYMBOLS} )
      | (?P<number> 第?{_DIGITS} ) (?: (?P<suffix> {_LETTER}{_WORD_TAIL} ) | {_MAGNITUDE} )
      | (?:[A-Z]\.){{2,}} (?!{_LETTER}) | {_LETTER}{_WORD_TAIL}     # J.K., iPhone15, F-16
      | …{{2,}} | —{{2,}} | -{{2,}} | \.{{2,}}
      | (?P<numeral> 第?(?:{_NUMERAL}) )
    )
    """,
    re.VERBOSE,
)

# Other ways to write the characters that the patterns name. ，：？！（） are not among them: they
# are the punctuation of Chinese, and end a number or an address.
_VARIANT = re.compile(
    "[＃％＆＋－．／０-９＠-Ｚ＿ａ-ｚ]+"
    "|[\u2e80-\u2fd5萬億兩貳陸點餘為與達約減釐週張統單專禮貨個噸]+"
)


class Unit(NamedTuple):
    start: int
    end: int
    is_word: bool  # or else it may be part of a longer word
    is_numeral: bool  # in Chinese characters
    joint: int | None  # where the letters of 300kWh begin


def find_units(text: str) -> Iterator[Unit]:
    for match in _UNIT.finditer(plain(text)):
        start, end = match.span()
        if end > start:
            kind = match.lastgroup
            joint = match.start("suffix") if kind == "suffix" else None
            yield Unit(start, end, kind == "word", kind == "numeral", joint)


def plain(text: str) -> str:
    """`text` as the patterns spell it, with its length and its capitals."""
    return _VARIANT.sub(_respelt, text)


def _respelt(run: re.Match[str]) -> str:
    narrow = unicodedata.normalize("NFKC", run.group())
    return narrow if narrow.isascii() else fold_characters(narrow)
