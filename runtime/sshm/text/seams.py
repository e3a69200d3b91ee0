"""Whether the words on either side of a cut belong together."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import regex

from sshm.features.folding import fold_characters

_REACH = 12  # characters on each side
_LEAST_COUNT = 20  # in jieba's dictionary, whose rarer entries meet by chance as often as not

# These see folded text: Simplified, in lower case, with ASCII punctuation.
_CANNOT_END = regex.compile(
    r"""(?x)
      [,、(《·] | (?<![了有])没有? | (?<![不])[未不]
    | [把被将与及或而但并且很于从向对给让其该每各第]
    | (?<![现存实所正自还都不])在 | (?<![共温缓饱总])和 | (?<![行作])为 | (?<![理自缘])由
    | 已经? | 正在 | 因为 | 如果 | 虽然 | 但是 | 以及 | 包括 | 这个 | 一个 | 进行 | 根据 | 按照
    | \b(?: an? | the | of | and | or | to | by | with | from | not | has | had | was | were )
    """,
    regex.REVERSE,
)
_CANNOT_START = re.compile(
    r"[,、.;:!?)》%·]|的(?![确士哥])|了(?![解不])|[们着吗呢吧啦]|等(?=[,.、])"
)
_NUMBER_AND_UNIT = re.compile(r"[\d.]\n(?:\d(?!\d?[.、):])|[年月日时分万亿元个名人岁米多余])")
_HAN = regex.compile(r"\p{Han}")


def belong_together(before: str, after: str) -> bool:
    """Whether a cut is inside a word, or next to one that no sentence ends or starts with."""
    runs_on = after[0].islower() and not _HAN.search(after)
    before, after = _folded(before[-_REACH:]), _folded(after[:_REACH])
    return bool(
        runs_on
        or _CANNOT_END.match(before)
        or _CANNOT_START.match(after)
        or _NUMBER_AND_UNIT.match(f"{before[-1]}\n{after}")
        or is_in_word(before, after)
    )


def is_in_word(before: str, after: str) -> bool:
    """Whether a Chinese word of two or three characters lies across a cut."""
    if not (_HAN.match(before[-1]) and _HAN.match(after)):
        return False
    before, after = fold_characters(before[-2:]), fold_characters(after[:2])
    across = (before[-1] + after[0], before + after[0], before[-1] + after)
    return not _short_words().isdisjoint(across)


def jieba_folder() -> Path:
    """We read jieba's files. The module's state is the host program's to change."""
    package = find_spec("jieba")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("Chinese text needs jieba: pip install jieba")
    return Path(package.origin).parent


def _folded(text: str) -> str:
    return fold_characters(text.replace(" ", "") if _HAN.search(text) else text)


@cache
def _short_words() -> frozenset[str]:
    entries = (jieba_folder() / "dict.txt").read_text(encoding="utf-8")
    found = re.findall(r"\n(\S\S\S?) (\d\d+)", entries)
    return frozenset(word for word, count in found if int(count) >= _LEAST_COUNT)
