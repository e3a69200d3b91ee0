"""The verbs at the start of a sentence whose subject is that of the sentence before."""

from collections.abc import Iterator

from sshm.document import Frame, Span
from sshm.folded import Folded, holds
from sshm.parties.lexicon import Lexicon

CORE = ("A0", "A1", "A2", "A3", "A4")

_NOMINAL = ("NOUN", "PROPN", "PRON")


def without_subject(
    words: Folded, lexicon: Lexicon, subjects: list[int]
) -> Iterator[tuple[Frame, str]]:
    """Each frame with the role that it lacks. `subjects` are those that the sentence has."""
    frames = words.sentence.frames or ()
    phrases = [each.extent for frame in frames for each in frame.arguments or ()]
    main = [each for each in frames if not _is_within(each.predicate, phrases)]
    clauses = [e.extent for frame in main for e in frame.arguments or () if e.role != "A0"]
    clauses = [each for each in clauses if any(holds(each, (f.predicate,) * 2) for f in frames)]
    subject = next((at for at in subjects if not _is_within(at, clauses)), None)
    # In 走进房间，赵某看见…, the subject is yet to come.
    may_be_later = bool(subjects) and words[1] not in lexicon.sequels
    for frame in frames:
        verb, arguments = frame.predicate, frame.arguments or ()
        if subject is not None and verb > subject:
            return
        if words[verb] in lexicon.impersonal or frame.status in ("requested", "uncertain"):
            continue
        start = words.clause(verb)[0]
        marks = (at for at in range(start, verb + 1) if words[at][:1] == "被" and not words[at][2:])
        passive = next(marks, None)
        role = lexicon.undergone.get(words[verb], "A1" if passive else "A0")
        if any(each.role == role for each in arguments) or (may_be_later and role == "A0"):
            continue
        if role == "A0" and any(e.role in CORE and e.head < verb for e in arguments):
            return  # 手稿放到了桌上 has a subject
        if role == "A0" and not arguments and words[1] not in lexicon.sequels:
            continue  # 天亮了 is about nobody
        if _is_within(verb, phrases) and words[verb] not in lexicon.undergone:
            continue  # it is not a main verb
        if _has_loose_noun(words, start, passive or verb, phrases):
            return  # which may be a subject that the model missed
        yield frame, role


def _has_loose_noun(words: Folded, start: int, verb: int, phrases: list[Span]) -> bool:
    tags = words.sentence.upos
    nouns = (at for at in range(start, verb) if tags and tags[at - 1] in _NOMINAL)
    return not all(_is_within(at, phrases) for at in nouns)


def _is_within(word: int, phrases: list[Span]) -> bool:
    return any(first <= word <= last for first, last in phrases)
