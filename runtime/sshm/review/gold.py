"""A draft as a sentence to train on. It holds what a person changed or accepted, and no more."""

from bisect import bisect_right

from sshm.document import NAMES, STATUS, Argument, Frame, Sentence, Span, Tags
from sshm.labels import IS_PREDICATE, ITS_EDGES, ITS_ROLES, NO_LABEL, UNCHECKED, entity_tags
from sshm.review.draft import Draft, Event, Mark, Stretch


def gold_of(draft: Draft) -> Sentence:
    """It has no words if nothing was checked."""
    if not (draft.checked_words or draft.checked_predicates or draft.names.checked):
        return Sentence([])
    words = draft.words
    sentence = Sentence([draft.text[start:end] for start, end in words], offsets=words)
    sentence.comments = (f"# text = {draft.text}",)
    unchecked = [[] if _holds(draft.checked_words, word) else [ITS_EDGES] for word in words]
    if draft.has_names and draft.names.checked:
        sentence.tags[NAMES] = _names(draft)
    if draft.has_events and draft.checked_predicates:
        events = {_number(draft, event.at): event for event in draft.events}
        frames = []
        for number, word in enumerate(words, 1):
            if not _holds(draft.checked_predicates, word):
                unchecked[number - 1].append(IS_PREDICATE)
            elif event := events.get(number):
                frames.append(_frame(draft, event))
                if event.roles.checked and not _is_whole(draft, event):
                    unchecked[number - 1].append(ITS_ROLES)
        sentence.frames = frames
    if any(unchecked):
        sentence.tags[UNCHECKED] = [",".join(each) or None for each in unchecked]
    return sentence


def _names(draft: Draft) -> Tags:
    names = draft.names
    tags: list[str | None] = ["O" if _holds(names.checked, word) else None for word in draft.words]
    for mark in names.marks:
        first, last = _span(draft, mark)
        own = entity_tags([(mark.label, (1, last - first + 1))], last - first + 1)
        tags[first - 1 : last] = own if names.is_checked(*mark[:2]) else [None] * len(own)
    return tags


def _frame(draft: Draft, event: Event) -> Frame:
    roles = event.roles
    arguments = [
        Argument(_number(draft, mark.head), mark.label, _span(draft, mark))
        for mark in roles.marks
        if roles.is_checked(mark.start, mark.end)
    ]
    if not _is_whole(draft, event):  # so it has to say which words have no role
        arguments += [
            Argument(number, NO_LABEL)
            for number, word in enumerate(draft.words, 1)
            if _holds(roles.checked, word)
            and not any(mark.start <= word[0] < mark.end for mark in roles.marks)
        ]
    return Frame(
        _number(draft, event.at),
        arguments=sorted(arguments, key=lambda each: each.head) if roles.checked else None,
        tags={STATUS: event.status} if event.status and event.has_checked_status else {},
    )


def _is_whole(draft: Draft, event: Event) -> bool:
    return all(_holds(event.roles.checked, word) for word in draft.words)


def _holds(checked: set[int], word: Stretch) -> bool:
    return checked.issuperset(range(*word))


def _number(draft: Draft, at: int) -> int:
    return bisect_right(draft.words, at, key=lambda word: word[0])


def _span(draft: Draft, mark: Mark) -> Span:
    return _number(draft, mark.start), _number(draft, mark.end - 1)
