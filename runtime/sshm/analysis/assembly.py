"""Turn the model's output for one sentence into an `Analysis`."""

from collections.abc import Iterable, Sequence

from sshm.analysis.backend import Output
from sshm.analysis.phrases import PhraseFinder
from sshm.analysis.records import Query
from sshm.labels import NEGATIONS, PREDICATE, entity_spans
from sshm.layers import ENTITIES, FRAMES, PREDICATES, SENSES, TAGS, TREE, Layer
from sshm.parse import Argument, Entity, Frame, tag_key
from sshm.results import Analysis
from sshm.text.characters import join_words
from sshm.views.rows import role_names

_DIGITS = 4
_KEYS = {TREE: ["heads", "labels", "confidences"], FRAMES: ["frames"], SENSES: ["rolesets"]}


class Assembler:
    """Knows which of a model's tasks gives which part of a result."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = layers
        self._taggers = [layer.name for layer in layers if layer.kind == TAGS]
        self._tasks = {layer.kind: layer.name for layer in reversed(layers)}  # the first of a kind
        self._roles = role_names(layers)
        self._marks_negation = any(
            layer.kind == FRAMES and NEGATIONS.intersection(layer.labels) for layer in layers
        )

    def __call__(self, query: Query, output: Output) -> Analysis:
        taggers = [name for name in self._taggers if f"{name}_labels" in output]
        tags = {tag_key(name): output[f"{name}_labels"] for name in taggers}
        probs = {
            tag_key(name): _rounded(output[f"{name}_confidences"])
            for name in taggers
            if f"{name}_confidences" in output
        }
        heads, deprels = self._get(output, TREE, "heads"), self._get(output, TREE, "labels")
        if heads is not None:
            probs["heads"] = _rounded(self._get(output, TREE, "confidences") or ())
        finder = None
        if heads and self._get(output, FRAMES, "frames"):
            finder = PhraseFinder(query.words, heads, tags.get("pos"), deprels)
        return Analysis(
            words=query.words,
            offsets=query.offsets,
            tags=tags,
            heads=heads,
            deprels=deprels,
            probs=probs,
            frames=self._frames(query, output, finder),
            split=query.split,
            entities=self._entities(query, output),
            roles=self._roles,
        )

    def empty_output(self) -> Output:
        """What the model would say about a sentence without words."""
        return {
            f"{layer.name}_{key}": []
            for layer in self._layers
            for key in _KEYS.get(layer.kind, ["labels", "confidences"])
        }

    def _get(self, output: Output, kind: str, key: str) -> list | None:
        return output.get(f"{self._tasks[kind]}_{key}") if kind in self._tasks else None

    def _entities(self, query: Query, output: Output) -> list[Entity] | None:
        if (tags := self._get(output, ENTITIES, "labels")) is None:
            return None
        return [Entity(kind, span, _text(query, span)) for kind, span in entity_spans(tags)]

    def _frames(
        self, query: Query, output: Output, finder: PhraseFinder | None
    ) -> list[Frame] | None:
        if (found := self._get(output, FRAMES, "frames")) is not None:
            roles = {frame["predicate"]: frame["arguments"] for frame in found}
        elif (marks := self._get(output, PREDICATES, "labels")) is not None:
            marked = [word for word, mark in enumerate(marks, 1) if mark == PREDICATE]
            roles = dict.fromkeys(marked if query.predicates is None else query.predicates)
        else:
            return None

        senses = self._get(output, SENSES, "rolesets")
        probs = self._get(output, PREDICATES, "confidences") if query.predicates is None else None
        frames = []
        for predicate, chosen in roles.items():
            arguments = chosen and _arguments(query, predicate, chosen, finder)
            negated = any(argument.role in NEGATIONS for argument in arguments or ())
            frames.append(
                Frame(
                    predicate=predicate,
                    sense=senses[predicate - 1] if senses else None,
                    prob=round(probs[predicate - 1], _DIGITS) if probs else 1.0,
                    arguments=arguments,
                    negated=negated if self._marks_negation else None,
                )
            )
        return frames


def _arguments(
    query: Query, predicate: int, found: list[Output], finder: PhraseFinder | None
) -> list[Argument]:
    heads = [argument["head"] for argument in found]
    spans = finder.spans(predicate, heads) if finder else {head: (head, head) for head in heads}
    return [
        Argument(each["role"], head, span, _text(query, span), round(each["prob"], _DIGITS))
        for each, head, span in zip(found, heads, map(spans.__getitem__, heads))
    ]


def _text(query: Query, span: tuple[int, int]) -> str:
    first, last = span
    if query.offsets is None:
        return join_words(query.words[first - 1 : last])
    return query.source[query.offsets[first - 1][0] : query.offsets[last - 1][1]]


def _rounded(probs: Iterable[float]) -> list[float]:
    return [round(prob, _DIGITS) for prob in probs]
