"""An exported model behind the analyser.

Its graphs end where a decision is needed: `characters` before the words are known, `words` before
the tree and the predicates are, and one for each layer that is scored again after that.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from sshm.analysis.backend import Decoded, Query, readable
from sshm.decoding.segments import word_bounds, word_starts
from sshm.document import Sentence
from sshm.errors import InputError
from sshm.exported.file import read_model
from sshm.exported.graph import Graph, GraphError
from sshm.exported.inputs import INDEXERS, embedder_inputs, padded
from sshm.features.folding import fold_characters
from sshm.features.lookups import spelt_out
from sshm.labels import MISSING
from sshm.layers import KINDS, SEGMENTS
from sshm.layers.base import Arrays, ScoredBatch, predicate_flags


class ExportedBackend:
    def __init__(self, description: Any, graphs: Mapping[str, Callable[[Arrays], Arrays]]) -> None:
        tasks = description["tasks"]
        self._graphs = graphs
        self._indexers = {
            name: INDEXERS[kind](**settings)
            for name, (kind, settings) in description["indexers"].items()
        }
        self.layers = [
            KINDS[task["kind"]](task["name"], tuple(task["labels"]), task["selected_by"])
            for task in tasks
        ]
        self._decoders = [
            layer.decoder and layer.decoder(**task["decoder"])
            for layer, task in zip(self.layers, tasks)
        ]
        self._corpus_words = description["corpus_words"]
        self.segmenter_settings = description["segmenter"]

    def corpus_words(self) -> list[str]:
        return self._corpus_words

    def predict(self, queries: Sequence[Query]) -> list[Decoded]:
        given = [query for query in queries if isinstance(query, Sentence)]
        words = [readable(sentence.words) for sentence in given]
        if self.layers[0].kind == SEGMENTS:
            arrays = self._segment(queries)
        else:
            arrays = embedder_inputs(self._indexers, words)
        arrays.update(_corrections(given, arrays["mask"]))
        arrays.update(self._graphs["words"](arrays))
        lemmas = [sentence.lemmas or own for sentence, own in zip(given, words)]
        batch = ScoredBatch(arrays, self._graphs, words, lemmas)

        decoded: list[dict] = [{} for _ in queries]
        for layer, decoder in zip(self.layers, self._decoders):
            outputs = layer.decode(decoder, batch)
            for own, values in zip(decoded, zip(*outputs.values())):
                own[layer.name] = dict(zip(outputs, values))
        return [*decoded]

    def _segment(self, queries: Sequence[Query]) -> Arrays:
        texts, starts = zip(*map(_characters, queries))
        arrays = embedder_inputs(self._indexers, [fold_characters(text) for text in texts])
        mask, scores = arrays["mask"], self._graphs["characters"](arrays)
        given = padded(list(chain.from_iterable(starts)), mask)
        bounds = word_bounds(word_starts(scores["logits"], mask, given), mask)
        return {"states": scores["states"], "bounds": bounds, "mask": bounds[..., 1] > 0}


def open_exported(path: str | os.PathLike[str], threads: int = 1) -> ExportedBackend:
    description, contents = read_model(path)
    for kind in {task["kind"] for task in description["tasks"]} - KINDS.keys():
        raise InputError(f"{path}: its {kind!r} layer needs a newer release of sshm")
    try:
        graphs = {name: Graph(contents.pop(name), threads) for name in list(contents)}
    except GraphError as error:
        raise InputError(f"{path}: {error}") from None
    return ExportedBackend(description, graphs)


def _characters(query: Query) -> tuple[str, Sequence[int]]:
    if isinstance(query, Sentence):
        return spelt_out(readable(query.words))
    return query.text, query.starts


def _corrections(given: list[Sentence], mask: np.ndarray) -> Arrays:
    heads, predicates = np.full((2, *mask.shape), MISSING, dtype=np.int64)
    for row, sentence in enumerate(given):
        length = len(sentence.words)
        if sentence.heads is not None:
            heads[row, :length] = sentence.heads
        if sentence.frames is not None:
            predicates[row, :length] = predicate_flags(sentence).values
    return {"given_heads": heads, "given_predicates": predicates}
