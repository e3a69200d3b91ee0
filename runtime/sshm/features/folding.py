"""One spelling for words that differ only in how they are written."""

import unicodedata
from functools import lru_cache

from sshm.features.simplified import simplified

# NFKC already narrows ，！？；：（）. The enumeration comma 、 stays, since it has its own syntax.
_PUNCTUATION = str.maketrans(
    {
        "。": ".",
        **dict.fromkeys("「」『』“”‘’〝〞", '"'),
        **dict.fromkeys("・‧•", "·"),
        **dict.fromkeys("–—―─−", "-"),
        **dict.fromkeys("【〔[", "("),
        **dict.fromkeys("】〕]", ")"),
        "〈": "《",
        "〉": "》",
    }
)

# PDF and OCR text often has a radical in place of the character that it looks like. NFKC mends the
# Kangxi radicals but not these, from U+2E80 on: Unicode's Equivalent_Unified_Ideograph property.
_SUPPLEMENTARY_RADICALS = (
    "\u2e80厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵\u2e9a旡日月歺母"
    "民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹"
    "艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠"
    "饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
_RADICALS = dict(enumerate(_SUPPLEMENTARY_RADICALS, start=0x2E80))


@lru_cache(maxsize=2**16)
def fold(word: str) -> str:
    """Fold width, case, punctuation, radicals and Traditional characters, for look-up only.

    Archives hold folded vocabularies, so a change here changes what trained models see.
    """
    word = unicodedata.normalize("NFKC", word.translate(_RADICALS)).lower().translate(_PUNCTUATION)
    if word.isascii() or not word.isprintable():
        return word
    # The table leaves 著 as it is, though Simplified text writes the aspect marker as 着.
    return simplified(word).replace("著", "着")


class _CharacterFolds(dict[int, str]):
    """A table for `str.translate` that folds one character at a time, so offsets stay put."""

    def __missing__(self, code: int) -> str:
        folded = fold(chr(code))
        self[code] = folded if len(folded) == 1 else chr(code)
        return self[code]


_FOLDS = _CharacterFolds()


def fold_characters(text: str) -> str:
    """Like `fold`, but the length stays the same."""
    return text.translate(_FOLDS)
