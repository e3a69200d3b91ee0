"""A sentence under review: a model's guess, as a person's edits leave it.

Everything is placed by character, so that joining or cutting words renumbers nothing. A stretch
holds its start but not its end. The sets named `checked` hold the characters that the person has
vouched for in that layer.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sshm.decoding.tidying import for_propbank
from sshm.document import Json, Sentence
from sshm.errors import InputError
from sshm.languages import Language

Stretch = tuple[int, int]

_ONCE_A_FRAME = ("A0", "A1", "A2")


class Mark(NamedTuple):
    """A name or an argument."""

    start: int
    end: int
    label: str
    head: int = 0  # of an argument: a character of its head word


@dataclass
class Marks:
    """Marks that do not overlap. A checked character outside them is known to be in none."""

    marks: list[Mark]
    checked: set[int] = field(default_factory=set)

    def clear(self, start: int, end: int) -> list[Mark]:
        gone = [each for each in self.marks if each.start < end and start < each.end]
        self.marks = [each for each in self.marks if each not in gone]
        return gone

    def put(self, mark: Mark) -> None:
        self.clear(mark.start, mark.end)
        self.marks = sorted([*self.marks, mark])
        self.checked.update(range(mark.start, mark.end))

    def deny(self, start: int, end: int) -> None:
        for each in [Mark(start, end, ""), *self.clear(start, end)]:
            self.checked.update(range(each.start, each.end))

    def is_checked(self, start: int, end: int) -> bool:
        return self.checked.issuperset(range(start, end))


@dataclass
class Event:
    """A frame. `at` is a character of its predicate."""

    at: int
    roles: Marks
    status: str | None = None
    has_checked_status: bool = False


class Draft:
    def __init__(self, text: str, guess: Mapping[str, Any], edits: Iterable[Json] = ()) -> None:
        """`guess` is as `guess_of` gives it. A layer that is `None` there cannot be edited."""
        self.text = text
        self.words: list[Stretch] = [(start, end) for start, end in guess["words"]]
        self.has_names, self.has_events = (guess[key] is not None for key in ("names", "events"))
        self.names = Marks([Mark(*each) for each in guess["names"] or ()])
        self.events = [_event(each) for each in guess["events"] or ()]
        self.checked_words: set[int] = set()
        self.checked_predicates: set[int] = set()
        self.is_accepted = False
        for edit in edits:
            self.apply(edit)

    def apply(self, edit: Json) -> None:
        match edit:
            case {"do": "accept"}:
                self._accept()
            case {"do": "skip"}:
                pass
            case {"do": "cut", "start": int(at)}:
                self._cut(at)
            case {"do": "status", "event": int(at), "label": str(status)}:
                event = self._vouched_event(at)
                event.status, event.has_checked_status = status, True
            case {"do": str(action), "start": int(start), "end": int(end)}:
                self._change(action, *self._trimmed(start, end), edit)
            case _:
                raise InputError("this is not an edit")

    def word_at(self, at: int) -> Stretch:
        """The word that holds a character, or the one before a space."""
        return max((word for word in self.words if word[0] <= at), default=self.words[0])

    def _change(self, action: str, start: int, end: int, edit: Json) -> None:
        label = edit.get("label")
        if action == "word":
            self._make_word(start, end)
        elif action == "name" and self.has_names and label is None:
            self.names.deny(*self._widened(start, end))
        elif action == "name" and self.has_names:
            self.names.clear(start, end)
            self._cut_around(start, end)
            self.names.put(Mark(start, end, str(label)))
        elif action == "predicate" and self.has_events:
            self._add_event(start, end, edit.get("guess") or {})
        elif action == "no predicate" and self.has_events:
            start, end = self._widened(start, end)
            self.events = [each for each in self.events if not start <= each.at < end]
            self.checked_predicates.update(range(start, end))
        elif action == "role" and isinstance(edit.get("event"), int):
            self._give_role(edit["event"], start, end, label, edit.get("head", end - 1))
        else:
            raise InputError(f"{action!r} is not an edit that this model can learn from")

    def _accept(self) -> None:
        self.is_accepted = True
        known = [self.checked_words, self.checked_predicates, self.names.checked]
        for checked in known + [event.roles.checked for event in self.events]:
            checked.update(range(len(self.text)))
        for event in self.events:
            event.has_checked_status = True

    def _cut(self, at: int) -> None:
        start, end = self.word_at(at)
        if not start < at < end:
            raise InputError("put the cursor inside a word")
        self._make_word(start, at)
        self.checked_words.update(range(at, end))

    def _make_word(self, start: int, end: int) -> None:
        """A space still divides words."""
        self._cut_around(start, end)
        words: list[Stretch] = []
        for first, stop in self.words:
            if start < first < end and words[-1][1] == first:
                first = words.pop()[0]
            words.append((first, stop))
        self.words = words
        self.checked_words.update(range(start, end))
        self._fit_to_words()

    def _cut_around(self, start: int, end: int) -> None:
        """What a cut leaves inside the stretch is a word. What it leaves outside may not be."""
        for at in (start, end):
            first, stop = self.word_at(at)
            if first < at < stop:
                self.words = sorted({*self.words, (first, at), (at, stop)} - {(first, stop)})
                self.checked_words.difference_update(range(first, stop))
                self.checked_words.update(range(max(first, start), min(stop, end)))

    def _add_event(self, start: int, end: int, guess: Mapping[str, Any]) -> None:
        if " " in self.text[start:end]:
            raise InputError("a predicate is one word, without a space")
        if (start, end) not in self.words:
            self._make_word(start, end)
        if not any(start <= each.at < end for each in self.events):
            self.events = sorted([*self.events, _event({**guess, "at": start})], key=lambda e: e.at)
        self.checked_predicates.update(range(start, end))
        self._fit_to_words()

    def _give_role(self, at: int, start: int, end: int, role: str | None, head: int) -> None:
        event, (first, stop) = self._vouched_event(at), self.word_at(at)
        if role is None:
            event.roles.deny(*self._widened(start, end))
            return
        if start < stop and first < end:
            raise InputError("a phrase cannot hold its own predicate")
        self._cut_around(start, end)
        for old in event.roles.marks:
            if old.label == role and (
                role in _ONCE_A_FRAME or (old.start < end and start < old.end)
            ):
                event.roles.deny(old.start, old.end)
        event.roles.put(Mark(start, end, role, head))

    def _vouched_event(self, at: int) -> Event:
        """Whoever labels a frame agrees that its word is a predicate."""
        start, end = self.word_at(at)
        for event in self.events:
            if start <= event.at < end:
                self.checked_predicates.update(range(start, end))
                return event
        raise InputError("choose a predicate first")

    def _fit_to_words(self) -> None:
        """After a join, a mark takes the whole of any word that it has a part of."""
        by_word: dict[Stretch, Event] = {}
        for event in sorted(self.events, key=lambda each: each.at in self.checked_predicates):
            by_word[self.word_at(event.at)] = event
        self.events = [by_word[word] for word in sorted(by_word)]
        self._fit(self.names)
        for word, event in by_word.items():
            if event.at in self.checked_predicates:
                self.checked_predicates.update(range(*word))
            self._leave_out(event.roles, word)
            self._fit(event.roles)

    def _leave_out(self, roles: Marks, predicate: Stretch) -> None:
        """A phrase that its predicate has grown into keeps the rest of its words."""
        for old in roles.clear(*predicate):
            rest = [word for word in self.words if old.start < word[1] and word[0] < old.end]
            if rest := [word for word in rest if word != predicate]:
                start, end = rest[0][0], rest[-1][1]
                if not start < predicate[0] < end:
                    head = min(max(old.head, start), end - 1)
                    roles.marks.append(Mark(start, end, old.label, head))

    def _fit(self, layer: Marks) -> None:
        """Where two marks come to overlap, one that was checked wins."""
        marks = sorted(layer.marks, key=lambda mark: layer.is_checked(mark.start, mark.end))
        were_checked = [layer.is_checked(mark.start, mark.end) for mark in marks]
        layer.marks = []
        for old, was_checked in zip(marks, were_checked):
            start, end = self._widened(old.start, old.end)
            layer.clear(start, end)
            layer.marks = sorted([*layer.marks, old._replace(start=start, end=end)])
            if was_checked:
                layer.checked.update(range(start, end))
            else:
                layer.checked.difference_update(range(start, end))

    def _widened(self, start: int, end: int) -> Stretch:
        return self.word_at(start)[0], self.word_at(end - 1)[1]

    def _trimmed(self, start: int, end: int) -> Stretch:
        inside = [word for word in self.words if word[0] < end and start < word[1]]
        if start >= end or not inside:
            raise InputError("select some text first")
        return max(start, inside[0][0]), min(end, inside[-1][1])


def guess_of(sentence: Sentence, language: Language) -> Json:
    """The layers that a person can correct, placed in `sentence.text`."""
    words, start = [], 0
    for word, space in zip(sentence.words, sentence.spaces):
        words.append([start, start + len(word)])
        start += len(word) + space
    return {"words": words, **layers_at(sentence, words, language)}


def layers_at(sentence: Sentence, words: Any, language: Language) -> Json:
    """A sentence's names and frames, given where its words are. Phrases are as in training."""

    def stretch(span: tuple[int, int]) -> list[int]:
        return [words[span[0] - 1][0], words[span[1] - 1][1]]

    names = [[*stretch(each.span), each.type] for each in sentence.entities or ()]
    events = [
        {
            "at": words[frame.predicate - 1][0],
            "status": frame.status,
            "roles": [
                [
                    *stretch(for_propbank(each, sentence, language)),
                    each.role,
                    words[each.head - 1][0],
                ]
                for each in frame.arguments or ()
            ],
        }
        for frame in sentence.frames or ()
    ]
    return {
        "names": None if sentence.entities is None else names,
        "events": None if sentence.frames is None else events,
    }


def _event(guess: Mapping[str, Any]) -> Event:
    roles = Marks([Mark(*each) for each in guess.get("roles", ())])
    return Event(guess["at"], roles, guess.get("status"))
