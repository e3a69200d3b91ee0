"""The verbs at the start of a sentence whose subject is that of the sentence before."""

from collections.abc import Iterator

from sshm.document import Frame, Span
from sshm.folded import Folded, holds
from sshm.parties.lexicon import Lexicon

CORE = ("A0", "A1", "A2", "A3", "A4")

_NOMINAL = ("NOUN", "PROPN", "PRON")


def without_subject(
    words: Folded, lexicon: Lexicon, subject: int | None
) -> Iterator[tuple[Frame, str]]:
    """Each frame with the role that it lacks. `subject` is the sentence's own first one."""
    frames = words.sentence.frames or ()
    phrases = [each.extent for frame in frames for each in frame.arguments or ()]
    # In 走进房间，赵某看见…, the subject is yet to come.
    may_be_later = subject is not None and words[1] not in lexicon.sequels
    for frame in frames:
        verb, arguments = frame.predicate, frame.arguments or ()
        if subject is not None and verb > subject:
            return
        if words[verb] in lexicon.impersonal or frame.status in ("requested", "uncertain"):
            continue
        start = words.clause(verb)[0]
        is_passive = any(
            words[at][:1] == "被" and len(words[at]) < 3 for at in range(start, verb + 1)
        )
        role = lexicon.undergone.get(words[verb], "A1" if is_passive else "A0")
        if any(each.role == role for each in arguments) or (may_be_later and role == "A0"):
            continue
        if role == "A0" and not arguments and words[1] not in lexicon.sequels:
            continue  # 天亮了 is about nobody
        if any(holds(each, (verb, verb)) for each in phrases):
            continue  # it is not a main verb
        if _has_loose_noun(words, start, verb, phrases):
            return  # which may be a subject that the model missed
        yield frame, role


def _has_loose_noun(words: Folded, start: int, verb: int, phrases: list[Span]) -> bool:
    tags = words.sentence.upos
    nouns = (at for at in range(start, verb) if tags and tags[at - 1] in _NOMINAL)
    return any(not any(holds(each, (at, at)) for each in phrases) for at in nouns)
