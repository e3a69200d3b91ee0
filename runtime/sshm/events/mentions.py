"""Find where a sentence tells an event: in a frame of its own, under a light verb, or as a noun."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

from sshm.document import Argument, Frame, Span
from sshm.events import lexicon
from sshm.events.allegations import doubted_status
from sshm.events.frameless import particular_events
from sshm.folded import Folded, holds, overlap

HAPPENED, UNCERTAIN = "happened", "uncertain"

# A user's verb may be several words to the model: 刑事 拘留, 告 上 法庭, "lay off".
_AROUND = sorted(((a, b) for a in range(3) for b in range(4)), key=sum, reverse=True)
_CORE = ("A0", "A1", "A2")


@dataclass
class Mention:
    verb: str  # as the index has it
    span: Span
    frames: list[Frame]  # its own first, if it has one
    arguments: list[Argument]  # in the roles that they have towards the verb
    status: str | None
    negated: bool | None
    implied: dict[str, str]


def find_mentions(words: Folded, verbs: Container[str]) -> list[Mention]:
    frames = words.sentence.frames or ()
    found: list[Mention] = []
    for frame in frames:
        if _is_english_adjective(words, frame.predicate):
            continue
        for verb, span in _spelt_around(words, frame.predicate, verbs):
            if not any(overlap(span, each.span) for each in found):
                arguments = [each for each in frame.arguments or () if not holds(span, each.extent)]
                own = (frame.status, frame.negated, dict(frame.implied or {}))
                found.append(Mention(verb, span, [frame], arguments, *own))
    for frame in frames:
        _add_event_noun(words, frame, verbs, found)
    for span, parties in particular_events(words, verbs):
        verb = words.text(*span)
        is_retold = not parties and any(each.verb == verb and each.span < span for each in found)
        if not is_retold and not any(overlap(span, each.span) for each in found):
            arguments = [_argument(words, *each) for each in parties.items()]
            found.append(Mention(verb, span, [], arguments, UNCERTAIN, None, {}))
    found = [each for each in found if not _is_idiom(words, each.span[0])]
    for mention in found:
        if mention.status == HAPPENED:
            mention.status = doubted_status(words, mention.span[0]) or HAPPENED
    return sorted(found, key=lambda each: each.span)


def _is_english_adjective(words: Folded, word: int) -> bool:
    """Conditions that are fine are no fine. One who is injured or damaged has had the event."""
    upos = words.sentence.upos
    is_adjective = upos is not None and upos[word - 1] == "ADJ"
    return is_adjective and words[word].isascii() and not words[word].endswith(("ed", "en"))


def _is_idiom(words: Folded, word: int) -> bool:
    return words[word - 1] in lexicon.IDIOMS.get(words[word], ())


def _spelt_around(words: Folded, word: int, verbs: Container[str]) -> Iterator[tuple[str, Span]]:
    """The verbs that cover a predicate, longest first."""
    for before, after in _AROUND:
        span = word - before, word + after
        if words[span[0]] and words[span[1]] and (text := words.text(*span)) in verbs:
            yield text, span
    bare = words[word]
    starts, ends = bare[:1] in lexicon.PREFIXES, bare[-1:] in lexicon.SUFFIXES
    for text in (bare[starts:], bare[: len(bare) - ends], bare[starts : len(bare) - ends]):
        if text != bare and text in verbs:
            yield text, (word, word)


def _add_event_noun(
    words: Folded, carrier: Frame, verbs: Container[str], found: list[Mention]
) -> None:
    """完成收购 is a 收购, whether or not the model gave that word a frame."""
    light = words[carrier.predicate]
    if light not in lexicon.DOING and light not in lexicon.UNDERGOING:
        light = words.text(*words.sentence.predicate_span(carrier))
    is_light = light in lexicon.DOING or light in lexicon.UNDERGOING
    phrase = next((each for each in carrier.arguments or () if each.role == "A1"), None)
    if phrase is None or not (is_light or light in lexicon.ATTITUDES):
        return
    if not (noun := _noun_in(words, phrase, verbs)):
        return
    verb, span = noun
    mention = next((each for each in found if overlap(span, each.span)), None)
    if mention is None:
        mention = Mention(verb, span, [], [], carrier.status, carrier.negated, {})
        if not is_light and carrier.status == HAPPENED:
            mention.status = lexicon.ATTITUDES[light]
        found.append(mention)
    elif not is_light or any(each is carrier for each in mention.frames):
        return  # the model has judged the event's own frame
    elif carrier.status != HAPPENED:
        mention.status, mention.negated = carrier.status, carrier.negated or mention.negated

    # The one who asks for a refund gets it, as does the subject of 获得.
    receives = light in lexicon.UNDERGOING or light in lexicon.FACING
    receives |= lexicon.ATTITUDES.get(light) == "requested" and verb in lexicon.RECEIVERS
    subject = lexicon.RECEIVERS.get(verb, "A1") if receives else "A0"
    giver = ("A2" if subject == "A0" else "A0") if receives else None
    mention.frames.append(carrier)
    if implied := (carrier.implied or {}).get("A0"):
        mention.implied = {subject: implied}
    lent = [*_lent(words, carrier, phrase, subject, giver), *_inside(words, phrase, span, giver)]
    for argument in lent:
        if not any(_is_same_place(argument, each) for each in mention.arguments):
            mention.arguments.append(argument)


def _noun_in(words: Folded, phrase: Argument, verbs: Container[str]) -> tuple[str, Span] | None:
    """The verb that a phrase ends with, or in English is headed by: A轮融资, 罚金三千元."""
    first, last = phrase.extent
    sums = [each.span for each in words.sentence.values or () if holds(phrase.extent, each.span)]
    if sums and sums[-1][1] == last and sums[-1][0] > first:
        last = sums[-1][0] - 1
    while last > first and words[last] in lexicon.EMPTY_NOUNS:
        last -= 1
    for end in (last, phrase.head) if words[phrase.head].isascii() else (last,):
        for start in range(max(first, end - 2), end + 1):
            if (text := words.text(start, end)) in verbs:
                return text, (start, end)
    return None


def _lent(
    words: Folded, carrier: Frame, phrase: Argument, subject: str, giver: str | None
) -> Iterator[Argument]:
    """The light verb's other arguments."""
    for each in carrier.arguments or ():
        first, last = each.extent
        if each is phrase:
            continue
        if each.role == "A0":
            yield replace(each, role=subject)
        elif each.role == "A2" and words[first] in lexicon.TOWARDS and first < last:
            yield _argument(words, "A1", (first + 1, last))
        elif each.role == "A2" and giver:
            yield replace(each, role=giver)
        elif each.role == "A2" and words[first - 1] in lexicon.TOWARDS:
            yield replace(each, role="A1")
        else:
            yield each


def _inside(words: Folded, phrase: Argument, noun: Span, giver: str | None) -> Iterator[Argument]:
    """A party in the noun's own phrase: 对白塔物流的收购, 青禾资本3亿元投资."""
    first, last = phrase.extent
    before = noun[0] - 1 - (words[noun[0] - 1] == "的")
    names = [each for each in words.sentence.entities or () if holds((first, before), each.span)]
    if words[first] in lexicon.TOWARDS and first < before:
        yield _argument(words, "A1", (first + 1, before))
    elif words[noun[1] + 1] in lexicon.TOWARDS and noun[1] + 1 < last:
        yield _argument(words, "A1", (noun[1] + 2, last))
    elif words[noun[1] + 1] in lexicon.FROM and noun[1] + 1 < last:
        yield _argument(words, giver or "A2", (noun[1] + 2, last))
    elif names and giver and names[0].span[0] <= first + 1:
        yield _argument(words, giver, (names[0].span[0], names[-1].span[1]))


def _argument(words: Folded, role: str, span: Span) -> Argument:
    entities = words.sentence.entities or ()
    name = next((each.text for each in entities if each.span == span), None)
    return Argument(span[1], role, span, words.sentence.phrase(span), name=name)


def _is_same_place(new: Argument, old: Argument) -> bool:
    return overlap(new.extent, old.extent) or (new.role == old.role and new.role in _CORE)
