"""Which amount or date belongs to an event. A field stays empty rather than take another's."""

import re
from collections.abc import Iterator, Sequence

from sshm.document import DATE, DURATION, MONEY, Argument, Frame, Value
from sshm.events import lexicon
from sshm.events.event import Filler
from sshm.events.mentions import Mention
from sshm.folded import Folded, holds

_NEVER = ("A0", "AM-CAU", "AM-PRP", "AM-LOC")  # an amount in one of these is about something else
_NEAR = 25  # words. Further off, only a role ties a value to its verb.
_NEAR_A_NOUN = 7
_PRICE_CLAUSE = re.compile(f"(本次|此次|该|其|[合共总累]计|预计|初步|整体)*({lexicon.PRICE_WORDS})")
_STATED = {  # later in the verb's clause: 收购白塔的对价为3亿元
    MONEY: re.compile(f"({lexicon.PRICE_WORDS}|^[价款额])[为是就达到约近超过高共计合了]*$"),
    DATE: lexicon.DATE_STATED,
}
_DESCRIPTION = re.compile(f"({lexicon.DESCRIPTIONS})(有望|[为达约近超过高的])*$")
_TOTAL = re.compile(f"({lexicon.TOTALS})为?$")


class Attacher:
    def __init__(self, words: Folded, mentions: Sequence[Mention]) -> None:
        self._words = words
        self._frames = words.sentence.frames or ()
        self._mentions = mentions

    def filler(self, mention: Mention, kind: str) -> Filler | None:
        values = [each for each in self._words.sentence.values or () if self._may_be(each, kind)]
        if not values:
            return None
        for candidates in self._by_closeness(mention, values):
            if candidates:
                return self._one_of(candidates)
        return None

    def _may_be(self, value: Value, kind: str) -> bool:
        if value.type != kind or self._words.text(value.span[1] + 1, value.span[1] + 2) == "/股":
            return False
        return kind not in (MONEY, DURATION) or not self._follows(value, _DESCRIPTION)

    def _by_closeness(self, mention: Mention, values: list[Value]) -> Iterator[list[Value]]:
        yield from self._in_frames(mention, mention.frames, values)
        lenders = [each for each in self._frames if self._lends(each, mention)]
        yield from self._in_frames(mention, lenders, values)
        yield [each for each in values if self._is_loose_beside(each, mention)]
        yield [each for each in values if self._is_stated_after(each, mention)][:1]
        if values[0].type == MONEY:
            yield [each for each in values if self._is_price_before(each, mention)]
            yield [each for each in values if self._is_price_after(each, mention)][:1]

    def _in_frames(
        self, mention: Mention, frames: Sequence[Frame], values: list[Value]
    ) -> Iterator[list[Value]]:
        """The values of each argument, from the one nearest to the verb."""
        arguments = [each for frame in frames for each in frame.arguments or ()]
        for argument in sorted(arguments, key=lambda each: abs(each.head - mention.span[0])):
            is_own = any(argument in (each.arguments or ()) for each in mention.frames)
            if is_own or not holds(argument.extent, mention.span):
                yield [each for each in values if self._is_given_by(argument, each, mention)]

    def _is_given_by(self, argument: Argument, value: Value, mention: Mention) -> bool:
        if argument.role in _NEVER or not holds(argument.extent, value.span):
            return False
        if value.type != DURATION and (value.type == DATE) != (argument.role == "AM-TMP"):
            return False
        # In 收购去年亏损3亿元的工厂, both values are those of 亏损.
        return not any(
            holds(inner.extent, value.span) and not holds(inner.extent, (argument.head,) * 2)
            for frame in self._others(mention)
            if holds(argument.extent, (frame.predicate,) * 2)
            for inner in frame.arguments or ()
        )

    def _lends(self, frame: Frame, mention: Mention) -> bool:
        """Whether a verb such as 斥资 or 决定 leads up to the event, with no other in between."""
        words, verb = self._words, mention.span[0]
        if words[frame.predicate] not in lexicon.LENDERS or not 0 < verb - frame.predicate < _NEAR:
            return False
        if words.clause_number(frame.predicate) != words.clause_number(verb):
            return False
        return not self._has_verb_between(frame.predicate, verb, mention)

    def _is_loose_beside(self, value: Value, mention: Mention) -> bool:
        """In the event's clause, with no other verb nearer, and in no frame at all."""
        words, verb = self._words, mention.span[0]
        if abs(value.span[0] - verb) >= (_NEAR if mention.frames else _NEAR_A_NOUN):
            return False
        if words.clause_number(value.span[0]) != words.clause_number(verb):
            return False
        if value.type == DATE and value.span[0] > verb and not words[verb].isascii():
            return False  # in Chinese an event's date comes first
        phrases = (each.extent for frame in self._frames for each in frame.arguments or ())
        if any(holds(each, value.span) and not holds(each, mention.span) for each in phrases):
            return False
        first, last = sorted((value.span[0], verb))
        return not self._has_verb_between(first, last, mention)

    def _is_price_before(self, value: Value, mention: Mention) -> bool:
        """3亿元现金收购 or 以3亿元对白塔增资, whichever phrase the model put the sum in."""
        words, (first, last), verb = self._words, value.span, mention.span[0]
        if not 0 < verb - last < _NEAR:
            return False
        if words[first - 1] in ("以", "拟") and words[last + 1] in ("对", "向"):
            return verb <= words.clause(last)[1] and not self._has_verb_between(last, verb, mention)
        return lexicon.MEANS.fullmatch(words.text(last + 1, verb - 1)) is not None

    def _is_stated_after(self, value: Value, mention: Mention) -> bool:
        words, verb, at = self._words, mention.span[1], value.span[0]
        if value.type not in _STATED or not verb < at <= words.clause(verb)[1]:
            return False
        if any(verb < each.span[0] < at for each in self._mentions):
            return False
        return _STATED[value.type].search(words.text(max(verb + 1, at - 8), at - 1)) is not None

    def _is_price_after(self, value: Value, mention: Mention) -> bool:
        """收购白塔物流，交易金额3亿元"""
        words, at = self._words, value.span[0]
        if words.clause_number(at) - words.clause_number(mention.span[0]) != 1:
            return False
        if any(mention.span[1] < each.span[0] < words.clause(at)[0] for each in self._mentions):
            return False
        return _PRICE_CLAUSE.match(words.text(words.clause(at)[0], at)) is not None

    def _has_verb_between(self, first: int, last: int, mention: Mention) -> bool:
        events = (each.span[0] for each in self._mentions if each is not mention)
        verbs = (each.predicate for each in self._others(mention))
        return any(first < at < last for at in events) or any(
            first < at < last and self._words[at] not in lexicon.LENDERS for at in verbs
        )

    def _others(self, mention: Mention) -> Iterator[Frame]:
        own = {each.predicate for each in mention.frames}
        return (each for each in self._frames if each.predicate not in own)

    def _one_of(self, values: list[Value]) -> Filler:
        """Of several, the total or the first before a bracket. Else their phrase, and no value."""
        totals = [each for each in values if self._follows(each, _TOTAL)]
        first = totals[0] if len(totals) == 1 else values[0]
        if len(values) == 1 or len(totals) == 1 or self._words[first.span[1] + 1] == "(":
            return Filler(first.text, first.span, value=first.value, unit=first.unit)
        span = values[0].span[0], values[-1].span[1]
        return Filler(self._words.sentence.phrase(span), span)

    def _follows(self, value: Value, pattern: re.Pattern[str]) -> bool:
        return pattern.search(self._words.text(value.span[0] - 4, value.span[0] - 1)) is not None
