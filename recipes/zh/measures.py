"""Scores on stand-off labels. All are spans of characters, so words need not agree."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from recipes.zh.quotes import Span, overlap
from recipes.zh.sheets import CORE
from recipes.zh.standoff import Labelled
from sshm.document import Frame, Sentence


def characters(sentence: Sentence, words: Span) -> Span:
    offsets: Any = sentence.offsets
    return offsets[words[0] - 1][0], offsets[words[1] - 1][1]


def label_scores(gold: Iterable[Labelled], system: Iterable[Sentence]) -> dict[str, float]:
    """In percent. A predicate is right if it overlaps the labelled one, and a role if its head
    lies in the labelled phrase. A phrase or a name is right if its characters are."""
    counts: Counter[str] = Counter()
    for labelled, sentence in zip(gold, system, strict=True):
        _count_frames(labelled, sentence, counts)
        if labelled.names is not None:
            true = set(map(tuple, labelled.names))
            found = {(n.type, *characters(sentence, n.span)) for n in sentence.entities or ()}
            counts.update(names=len(true) + len(found), right_names=len(true & found))
    ratios = {
        "Predicates": (2 * counts["right_predicates"], counts["predicates"]),
        "Roles": (2 * counts["right_roles"], counts["roles"]),
        "Core roles": (2 * counts["right_core"], counts["core"]),
        "Core phrases": (2 * counts["right_phrases"], counts["core"]),
        "Status": (counts["right_status"], counts["statuses"]),
        "Names": (2 * counts["right_names"], counts["names"]),
        "Negations kept": (counts["kept"], counts["negations"]),
        "Negations invented": (counts["invented"], counts["plain"]),
    }
    return {name: 100 * part / whole for name, (part, whole) in ratios.items() if whole}


def matched_frames(labelled: Labelled, sentence: Sentence) -> Iterator[tuple[Any, Frame]]:
    """Pairs, one to one, of a labelled frame and the model's."""
    left = list(sentence.frames or ())
    for true in labelled.frames or ():
        for found in left:
            if overlap(true[:2], characters(sentence, (found.predicate, found.predicate))):
                left.remove(found)
                yield true, found
                break


def _count_frames(labelled: Labelled, sentence: Sentence, counts: Counter[str]) -> None:
    true_roles = [[role for role, *_ in frame[3]] for frame in labelled.frames or ()]
    found_roles = [[role for _, role in frame.roles] for frame in sentence.frames or ()]
    for roles in (*true_roles, *found_roles):
        counts.update(predicates=1, roles=len(roles), core=sum(role in CORE for role in roles))
    counts.update(negations=sum("AM-NEG" in roles for roles in true_roles))
    for (_, _, status, arguments), found in matched_frames(labelled, sentence):
        counts.update(right_predicates=1)
        if status and found.status:
            counts.update(statuses=1, right_status=status == found.status)
        if any(role == "AM-NEG" for role, *_ in arguments):
            counts.update(kept=bool(found.negated))
        else:
            counts.update(plain=1, invented=bool(found.negated))
        _count_arguments(arguments, found, sentence, counts)


def _count_arguments(
    arguments: Sequence[Any], found: Frame, sentence: Sentence, counts: Counter[str]
) -> None:
    left = list(found.arguments or ())
    for role, start, end in arguments:
        for each in left:
            if each.role == role and overlap((start, end), characters(sentence, (each.head,) * 2)):
                is_exact = characters(sentence, each.extent) == (start, end)
                counts.update(right_roles=1, right_core=role in CORE)
                counts.update(right_phrases=role in CORE and is_exact)
                left.remove(each)
                break
