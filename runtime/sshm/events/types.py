"""A set of event types: it finds their events in a sentence, and makes rows of them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sshm.document import VALUE_TYPES, Argument, Sentence
from sshm.events import lexicon
from sshm.events.attaching import Attacher
from sshm.events.columns import AFTER_FIELDS, BEFORE_FIELDS, columns_of
from sshm.events.event import Event, Filler, Pattern
from sshm.events.mentions import Mention, find_mentions
from sshm.events.reading import read_patterns
from sshm.features.folding import fold
from sshm.folded import Folded, holds
from sshm.io.files import PathLike

_STAKE = re.compile(lexicon.STAKES)


class EventTypes:
    """`columns` are the keys of a row, in order."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = list(patterns)
        self._by_verb: dict[str, list[Pattern]] = defaultdict(list)
        sources: dict[str, set[str]] = defaultdict(set)
        for pattern in patterns:
            for form in {form for verb in pattern.verbs for form in lexicon.spellings(fold(verb))}:
                self._by_verb[form].append(pattern)
            for field, own in pattern.fields.items():
                sources[field].update(own)
        self._cells = {
            column: (field, part)
            for field, own in sources.items()
            for column, part in columns_of(field, own).items()
        }
        self.columns = [*BEFORE_FIELDS, *self._cells, *AFTER_FIELDS]

    @classmethod
    def load(cls, name: PathLike, roles: Collection[str] = ()) -> "EventTypes":
        """From a YAML file, or the name of a shipped one."""
        return cls(read_patterns(name, roles))

    def __repr__(self) -> str:
        return f"EventTypes({self.patterns})"

    def find(self, sentence: Sentence) -> list[Event]:
        """In word order. A verb gives one event for each type that it fits."""
        words = Folded(sentence)
        mentions = find_mentions(words, self._by_verb)
        attacher = Attacher(words, mentions)
        events: dict[Any, Event] = {}
        for mention in mentions:
            for pattern in self._by_verb[mention.verb]:
                key = (mention.span, pattern.type)
                if key not in events and _has_what_it_needs(words, mention, pattern):
                    events[key] = _event(words, mention, pattern, attacher)
        return list(events.values())

    def rows(self, sentence: Sentence, events: Iterable[Event]) -> list[dict[str, Any]]:
        """A row for each event, with every column. Empty text is "", and an empty value `None`."""
        rows = []
        for event in events:
            row: dict[str, Any] = {"event": event.type, "status": event.status or ""}
            row["sentence"] = sentence.text
            for column, (field, part) in self._cells.items():
                cell = getattr(event.fields.get(field), part, None)
                row[column] = "" if cell is None and part != "value" else cell
            row.update(predicate=event.text, negated=event.negated, prob=event.prob)
            rows.append(row)
        return rows


def _has_what_it_needs(words: Folded, mention: Mention, pattern: Pattern) -> bool:
    if not pattern.needs:
        return True
    spans = [each.extent for each in mention.arguments if each.role != "A0"]
    spans.append((mention.span[1] + 1, words.clause(mention.span[1])[1]))
    # The 股份 in a company's name is no stake, and "unit" is not in "community".
    names = [each.span for each in words.sentence.entities or () if each.type == "ORG"]
    text = "\n".join(
        "".join(
            f" {words[at]} " if words[at].isascii() else words[at]
            for at in range(first, last + 1)
            if not any(holds(name, (at, at)) for name in names)
        )
        for first, last in spans
    ).replace("  ", " ")
    return any(
        f" {word} " in text or f" {word}s " in text if word.isascii() else word in text
        for word in map(fold, pattern.needs)
    )


def _event(words: Folded, mention: Mention, pattern: Pattern, attacher: Attacher) -> Event:
    fields = {}
    # In 投资3亿元 the sum fills a role, but it is no party.
    wanted = {each for sources in pattern.fields.values() for each in sources}
    sums = [each.span for each in words.sentence.values or () if each.type in wanted]
    parties = [each for each in mention.arguments if each.extent not in sums]
    for field, sources in pattern.fields.items():
        fillers = [
            attacher.filler(mention, each) if each in VALUE_TYPES else _party(words, parties, each)
            for each in sources
        ]
        fillers += [Filler(name=mention.implied[at]) for at in sources if at in mention.implied]
        if filler := next(filter(None, fillers), None):
            fields[field] = filler
    return Event(
        pattern.type,
        mention.span,
        words.sentence.phrase(mention.span),
        fields,
        mention.status,
        mention.negated,
        mention.frames[0].prob if mention.frames else None,
        tuple(sorted(frame.predicate for frame in mention.frames)),
    )


def _party(words: Folded, arguments: list[Argument], role: str) -> Filler | None:
    argument = next((each for each in arguments if each.role == role), None)
    if argument is None:
        return None
    name = argument.name or _company_of_stake(words, argument)
    (first, last), upos = argument.extent, words.sentence.upos
    if upos and upos[first - 1] == "ADP" and words[first] in lexicon.PREPOSITIONS and first < last:
        return Filler(words.sentence.phrase((first + 1, last)), (first + 1, last), name)
    return Filler(words.sentence.argument_text(argument), argument.extent, name)


def _company_of_stake(words: Folded, argument: Argument) -> str | None:
    """To one who asks who bought whom, 白塔物流51%的股权 stands for 白塔物流."""
    first, last = argument.extent
    entities = words.sentence.entities or ()
    bodies = [each for each in entities if each.type == "ORG" and holds((first, last), each.span)]
    if not bodies or not _STAKE.fullmatch(words.text(bodies[-1].span[1] + 1, last)):
        return None
    is_in_a_list = words[bodies[-1].span[0] - 1] in ("、", "和", "及", "与", "以及")
    return None if is_in_a_list else bodies[-1].text
