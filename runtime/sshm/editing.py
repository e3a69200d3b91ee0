"""Changes to a sentence's words that carry all of its layers along."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from sshm.document import Argument, Entity, S, Span


def without_words(sentence: S, gone: Collection[int]) -> S:
    """The sentence less some words, with whatever they head. Their dependents move up the tree."""
    stays = [word not in gone for word in range(1, len(sentence.words) + 1)]
    number = list(accumulate(stays, initial=0))  # of each word, or of the last one left before it

    def kept(values: Sequence[Any] | None) -> Any:
        return values and [value for value, keep in zip(values, stays) if keep]

    def moved(span: Span) -> Span:
        return number[span[0] - 1] + 1, number[span[1]]

    def arguments(old: Sequence[Argument]) -> Iterator[Argument]:
        for each in old:
            if each.head not in gone:
                span = each.span and moved(each.span)
                text = each.text and span and new.phrase(span)
                yield Argument(number[each.head], each.role, span, text, each.prob)

    heads, relations = _tree_without(sentence.heads, sentence.relations, gone)
    new = replace(
        sentence,
        words=kept(sentence.words),
        tags={name: kept(tags) for name, tags in sentence.tags.items()},
        heads=heads and [number[head] for head in kept(heads)],
        relations=kept(relations),
        lemmas=kept(sentence.lemmas),
        probs={name: kept(probs) for name, probs in sentence.probs.items()},
        offsets=kept(sentence.offsets),
        gaps=kept(sentence.gaps),
        other_columns={name: tuple(kept(cells)) for name, cells in sentence.other_columns.items()},
    )
    if sentence.entities:
        names = ((name.type, moved(name.span)) for name in sentence.entities)
        new.entities = [Entity(kind, at, new.phrase(at)) for kind, at in names if at[0] <= at[1]]
    new.frames = sentence.frames and [
        replace(
            frame,
            predicate=number[frame.predicate],
            arguments=frame.arguments and list(arguments(frame.arguments)),
        )
        for frame in sentence.frames
        if frame.predicate not in gone
    ]
    return new


def _tree_without(heads: Any, relations: Any, gone: Collection[int]) -> tuple[Any, Any]:
    """In the old numbering. A word's first dependent takes its place, and its other dependents."""
    if not heads or not any(head in gone for head in heads):
        return heads, relations
    heads, relations = list(heads), relations and list(relations)
    for word in gone:
        dependents = [at for at, head in enumerate(heads) if head == word and at + 1 != word]
        for at in dependents:
            heads[at] = dependents[0] + 1
        if dependents:
            heads[dependents[0]] = heads[word - 1]
            if relations:
                relations[dependents[0]] = relations[word - 1]
        heads[word - 1] = word  # out of the tree
    return heads, relations
