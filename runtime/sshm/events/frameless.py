"""Events that have no frame and no light verb: 本次收购, 两起诉讼, 对白塔的收购.

A word for an event also names kinds of thing (收购价格, 诉讼费, 通过诉讼解决), so it counts only
where the words around it point to one particular event.
"""

import re
from collections.abc import Container, Iterator

from sshm.document import DATE, MONEY, Span, Value
from sshm.events import lexicon
from sshm.events.allegations import doubted_status
from sshm.folded import Folded, holds

Parties = dict[str, Span]  # by role

_COUNTED = re.compile(f"({lexicon.COUNTERS}).{{0,4}}$")
_LINKS = {
    MONEY: re.compile(f"({lexicon.PRICE_WORDS}|[价款额])[为达约近超过高共计合]*"),
    DATE: lexicon.DATE_STATED,
}
_STAKE = re.compile(lexicon.STAKES)
_NOUNS = ("NOUN", "PROPN", "PART")  # the last is a suffix: 收购 方
_LONGEST_STAKE = 6  # words


def particular_events(words: Folded, verbs: Container[str]) -> Iterator[tuple[Span, Parties]]:
    for at, word in enumerate(words.words):
        if len(word) > 1 and word in verbs and not _is_in_a_name(words, at):
            parties = _parties(words, at)
            if parties or _is_particular(words, at):
                yield (at, at), parties


def _is_in_a_name(words: Folded, at: int) -> bool:
    return any(holds(each.span, (at, at)) for each in words.sentence.entities or ())


def _parties(words: Folded, at: int) -> Parties:
    """松岳对白塔的收购; 关于松岳收购白塔的议案; the acquisition of Baita."""
    names = [each.span for each in words.sentence.entities or () if each.type != "LOC"]
    starting, ending = {each[0]: each for each in names}, {each[1]: each for each in names}
    if words[at].isascii():
        target = starting.get(at + 2) if words[at + 1] in lexicon.TOWARDS else None
        party = ending.get(at - 2) if words[at - 1] == "'s" else None
    elif target := starting.get(at + 1):
        party, target = ending.get(at - 1), _with_stake(words, target)
    else:
        target = ending.get(at - 2) if words[at - 1] == "的" else None
        target = target if target and words[target[0] - 1] in lexicon.TOWARDS else None
        party = target and ending.get(target[0] - 2)
    return {role: span for role, span in (("A0", party), ("A1", target)) if span and target}


def _with_stake(words: Folded, name: Span) -> Span:
    ends = range(name[1] + _LONGEST_STAKE, name[1], -1)
    stakes = (end for end in ends if words[end] and _STAKE.fullmatch(words.text(name[1] + 1, end)))
    return name[0], next(stakes, name[1])


def _is_particular(words: Folded, at: int) -> bool:
    if words[at].isascii():
        return doubted_status(words, at) is not None  # charged with theft
    values = words.sentence.values or ()
    if words[at + 1] in lexicon.CASES or any(_is_stated(words, at, each) for each in values):
        return True
    tags = words.sentence.upos
    if not tags or (words[at + 1] and tags[at] in _NOUNS):
        return False
    sums = (each.span[1] for each in values if each.type == MONEY and each.span[1] < at)
    if any(lexicon.MEANS.fullmatch(words.text(last + 1, at - 1)) for last in sums):
        return True  # 3亿元现金收购
    before = words.text(max(at - 4, words.clause(at)[0]), at - 1)
    return words[at - 1] == "的" or _COUNTED.search(before) is not None


def _is_stated(words: Folded, at: int, value: Value) -> bool:
    """收购价3亿元; 起诉时间为3月5日"""
    link = _LINKS.get(value.type) if value.span[0] > at else None
    return bool(link and link.fullmatch(words.text(at + 1, value.span[0] - 1)))
