"""Whether text is written in another script than its language's, so that a model can only guess."""

import re

import regex

from sshm.languages import Language
from sshm.text.units import ADDRESS

_HAN = regex.compile(r"\p{Han}")
_LATIN_WORD = regex.compile(r"\p{Latin}+")
_OTHER_WORD = regex.compile(r"(?V1)[\p{L}--[\p{Han}\p{Latin}]][[\p{L}\p{M}]--\p{Han}]{0,5}")
_HIRAGANA = regex.compile(r"(?!の)\p{Hiragana}")  # の is also an ornament in Chinese
_NO_CHINESE = re.compile("[a-z\xe0-\u1fff\u3041-\u3096\uac00-\ud7a3]")  # capitals alone are codes
_ADDRESS = regex.compile(ADDRESS, regex.VERBOSE)
_FEWEST = 3  # words. Fewer may be a name or a code.


def is_foreign(sentence: str, language: Language) -> bool:
    """Languages that share a script are not told apart."""
    if not language.script or (language.script == "Latin" and sentence.isascii()):
        return False
    if language.script == "Han" and not _NO_CHINESE.search(sentence):
        return False
    han, other = len(_HAN.findall(sentence)), len(_OTHER_WORD.findall(sentence))
    latin = len(_LATIN_WORD.findall(_ADDRESS.sub("", sentence)))
    if language.script == "Han" and len(_HIRAGANA.findall(sentence)) >= max(2, han / 5):
        return True  # Japanese
    own, others = (han, latin + other) if language.script == "Han" else (latin, han + other)
    return others >= max(_FEWEST, 4 * own)
