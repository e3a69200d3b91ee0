"""Scores on stand-off labels. All are spans of characters, so words need not agree."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from recipes.zh.sheets import CORE
from sshm import Analysis

Frames = list[Any]  # as `sheets.frames_of` gives them


def frames_of(analysis: Analysis) -> Frames:
    """A prediction in the form of the labels, with each argument's phrase."""
    at: Any = [None, *(analysis.offsets or ())]
    return [
        [
            *at[frame.predicate],
            [
                [each.role, *at[each.head], at[each.extent[0]][0], at[each.extent[1]][1]]
                for each in frame.arguments or ()
            ],
        ]
        for frame in analysis.frames or ()
    ]


def role_scores(gold: Iterable[Frames], system: Iterable[Frames]) -> dict[str, float]:
    """In percent. A predicate or an argument's head is right if it overlaps the labelled one."""
    counts: Counter[str] = Counter()
    for true_frames, frames in zip(gold, system, strict=True):
        for *_, arguments in (*true_frames, *frames):
            counts.update(predicates=1, roles=len(arguments))
            counts.update(core=sum(each[0] in CORE for each in arguments))
        counts.update(negations=sum(_is_negated(frame) for frame in true_frames))
        for true, found in _matches(true_frames, frames):
            counts.update(right_predicates=1)
            if _is_negated(true):
                counts.update(kept=_is_negated(found))
            else:
                counts.update(plain=1, invented=_is_negated(found))
            for wanted, given in _matches(true[2], found[2], start=1):
                counts.update(right_roles=1, right_core=wanted[0] in CORE)
                if wanted[3:] and given[3:]:
                    counts.update(phrases=1, right_phrases=wanted[3:] == given[3:])
    ratios = {
        "Predicate F1": (2 * counts["right_predicates"], counts["predicates"]),
        "Core-role F1": (2 * counts["right_core"], counts["core"]),
        "Role F1": (2 * counts["right_roles"], counts["roles"]),
        "Exact phrases": (counts["right_phrases"], counts["phrases"]),
        "Negations kept": (counts["kept"], counts["negations"]),
        "Negations invented": (counts["invented"], counts["plain"]),
    }
    return {name: 100 * part / whole for name, (part, whole) in ratios.items() if whole}


def _is_negated(frame: Sequence[Any]) -> bool:
    return any(role == "AM-NEG" for role, *_ in frame[2])


def _matches(gold: Frames, system: Frames, start: int = 0) -> Iterable[tuple[Any, Any]]:
    """Pairs, one to one, that agree before `start` and whose spans from there overlap."""
    left = list(system)
    for true in gold:
        for found in left:
            overlap = true[start] < found[start + 1] and found[start] < true[start + 1]
            if overlap and true[:start] == found[:start]:
                left.remove(found)
                yield true, found
                break
