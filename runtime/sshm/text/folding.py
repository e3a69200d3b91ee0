"""One spelling for words that differ only in how they are written."""

import unicodedata
from functools import cache, lru_cache

from opencc import OpenCC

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


@lru_cache(maxsize=2**16)
def fold(word: str) -> str:
    """Fold width, case, punctuation and Traditional characters. The result is for look-up only.

    Archives hold folded vocabularies, so a change here changes what trained models see.
    """
    word = unicodedata.normalize("NFKC", word).lower().translate(_PUNCTUATION)
    if word.isascii() or not word.isprintable():  # OpenCC rejects surrogates and stops at NUL
        return word
    # OpenCC leaves 著 as it is, though Simplified text writes the aspect marker as 着.
    return _simplifier().convert(word).replace("著", "着")


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")
