"""Numbers in digits, in Chinese or English words, or in both: 1.2万亿, 三千五, 2 million.

cn2an cannot read 1.2万亿 or 一点五亿, and takes 三四 ("three or four") for 34.
"""

import re
from decimal import Decimal

DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}(?![0-9])|[0-9]{1,18})(?:\.[0-9]{1,12})?"

_HAN = str.maketrans(
    "〇○o一两壹贰叁参肆伍陆柒捌玖拾佰仟wk", "零零零一二一二三三四五六七八九十百千万千"
)
_HAN_DIGITS = str.maketrans("零一二三四五六七八九点", "0123456789.")
_UNITS = {"亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_PLAIN = re.compile(DIGITS)
_SPELT = re.compile("[零一二三四五六七八九]|[零一二三四五六七八九]?点[零一二三四五六七八九]+")

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
_ONES += "fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL_WORDS = {word: number for number, word in enumerate(_ONES.split())}
SMALL_WORDS |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALES |= {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}


def chinese_number(text: str) -> Decimal | None:
    """`None` for what is no single number, such as 两三百 or 数十万."""
    return _number(text.replace(" ", "").replace("廿", "二十").translate(_HAN))


def digit_by_digit(text: str) -> int:
    """A year: 二〇一八."""
    return int(text.translate(_HAN).translate(_HAN_DIGITS))


def _number(text: str) -> Decimal | None:
    if _PLAIN.fullmatch(text):
        return Decimal(text.replace(",", ""))
    unit = next((each for each in _UNITS if each in text), None)
    if unit is None:
        return Decimal(text.translate(_HAN_DIGITS)) if _SPELT.fullmatch(text) else None
    left, _, right = text.partition(unit)
    size = _UNITS[unit]
    times = _number(left) if left else Decimal(1)
    if not left and right in _UNITS:  # 亿万 is "very many"
        return None
    rest = _number(right.removeprefix("零")) if right else Decimal(0)
    if times is None or rest is None or rest >= size:
        return None
    if len(right) == 1 and right not in _UNITS:  # 三千五 is 3500
        rest *= size // 10
    return times * size + rest


def english_number(text: str) -> Decimal | None:
    total = group = Decimal(0)
    for word in re.findall(f"{DIGITS}|[a-z]+", text):
        if word in SCALES:
            total, group = total + group * SCALES[word], Decimal(0)
        elif word == "hundred":
            group *= 100
        elif word != "and":
            number = Decimal({"a": 1, "an": 1, **SMALL_WORDS}.get(word, word.replace(",", "")))
            if group % (10 if number < 10 else 100):  # "two three"
                return None
            group += number
    return total + group
