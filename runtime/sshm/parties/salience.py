"""Who is on the reader's mind. A mention adds to a party's weight, and each sentence fades it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from sshm.features.folding import fold
from sshm.parties.lexicon import Anaphor

_FADING = 0.5  # for each sentence
_HEAVIEST = 6.0  # so that a new subject can take over from one who was often mentioned
_FORGOTTEN = 0.05
_FAINT = 0.2  # a party below this is too far back to be meant
_FRESH = 1.0  # the same for a group, since "they" has so many other meanings
_LEAD = 2.0  # how many times the next party's weight the first must have
_MOST_PARTIES = 50


@dataclass(eq=False)
class Party:
    type: str
    key: str  # folded
    name: str | None  # None for 那个男子, who still competes for 他
    gender: str | None = None
    is_plural: bool = False
    was_subject: bool = False
    weight: float = 0.0
    spellings: Counter[str] = field(default_factory=Counter)

    def fits(self, anaphor: Anaphor) -> bool:
        if self.type not in anaphor.types or self.is_plural != anaphor.is_plural:
            return False
        if anaphor.gender and self.gender and anaphor.gender != self.gender:
            return False
        if anaphor.needs_subject and not self.was_subject:
            return False
        return re.search(anaphor.name, self.key) is not None

    def merit(self, name: str) -> tuple[int, ...]:
        """The fullest name is best, but a longer Chinese one is often a slip: 大亨马斯克."""
        if self.type != "PER" or name.isascii():
            return 1, 0, len(name)
        is_full = any(name.endswith(f"·{each}") for each in self.spellings)
        return is_full, self.spellings[name], -len(name)


class Stage:
    def __init__(self) -> None:
        self._parties: list[Party] = []

    def next_sentence(self) -> None:
        for party in self._parties:
            party.weight = min(party.weight, _HEAVIEST) * _FADING
        self._parties = [each for each in self._parties if each.weight > _FORGOTTEN]

    def named(self, type: str, name: str, is_plural: bool = False) -> Party:
        """The party that has this name, or a longer or shorter form of it."""
        key = fold(name)
        same = [each for each in self._parties if name in each.spellings]
        if not same and not is_plural:
            alike = (each for each in self._parties if each.name and each.type == type)
            same = [each for each in alike if not each.is_plural and _are_one(type, key, each.key)]
        party = same[0] if len(same) == 1 else self._enter(Party(type, key, name, None, is_plural))
        if type == "PER":
            party.type = type  # the model may have taken it for a body once
        party.spellings[name] += 1
        if len(party.spellings) > 1:
            party.name = max(party.spellings, key=party.merit)
            party.key = fold(party.name)
        return party

    def called(self, word: str) -> Party | None:
        """By a name or a noun."""
        known = (each for each in self._parties if word == each.key or word in each.spellings)
        return next(known, None)

    def known_names(self) -> dict[str, str]:
        """Each with its type."""
        return {name: each.type for each in self._parties for name in each.spellings if name[1:]}

    def unnamed(self, type: str, noun: str, is_plural: bool = False) -> Party:
        known = (each for each in self._parties if each.key == noun and not each.name)
        return next(known, None) or self._enter(Party(type, noun, None, is_plural=is_plural))

    def unmask(self, noun: str, party: Party) -> None:
        """After 部长赵某, the 部长 who came before is no rival of his."""
        if (other := self.called(noun)) and not other.name and other.type == party.type:
            party.weight += other.weight
            self._parties.remove(other)

    def meant_by(self, anaphor: Anaphor, but_not: Collection[Party | None]) -> Party | None:
        """The one that is clearly ahead of all others that fit."""
        fitting = [each for each in self._parties if each not in but_not and each.fits(anaphor)]
        fitting.sort(key=lambda each: -each.weight)
        least = _FRESH if anaphor.is_plural else _FAINT
        if not fitting or fitting[0].weight < least:
            return None
        if fitting[0].type == "ORG" and not re.search(anaphor.body, fitting[0].key):
            return None
        return None if fitting[1:] and fitting[0].weight < _LEAD * fitting[1].weight else fitting[0]

    def _enter(self, party: Party) -> Party:
        if len(self._parties) >= _MOST_PARTIES:
            self._parties.remove(min(self._parties, key=lambda each: each.weight))
        self._parties.append(party)
        return party


def _are_one(type: str, one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) < 2 or "某" in long or type == "LOC":  # 王某 and 王某甲 are two people
        return False
    if type == "PER":
        return long.startswith(short) or long.endswith(short)
    if long.startswith(short) and len(long) - len(short) == 2:  # 大众 and 大众汽车
        return True
    return short in long and long.endswith(("公司", "集团", "inc", "inc.", "corp", "group", "ltd"))
