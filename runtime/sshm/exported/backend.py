"""An exported model behind the analyser.

Its graphs end where a decision is needed: `characters` before the words are known, `words` before
the tree and the predicates are, and one for each layer that is scored again after that.
"""

import os
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from sshm.analysis.backend import Output, readable
from sshm.analysis.records import Query
from sshm.decoding.arrays import unpadded
from sshm.decoding.parsing import TreeDecoder
from sshm.decoding.roles import RoleDecoder
from sshm.decoding.segments import word_bounds, word_starts
from sshm.decoding.senses import SenseDecoder
from sshm.decoding.tags import EntityDecoder, PredicateDecoder, TagDecoder
from sshm.decoding.trees import to_conll
from sshm.exported.file import read_model
from sshm.exported.graph import Graph
from sshm.exported.inputs import INDEXERS, Arrays, embedder_inputs, padded
from sshm.labels import MISSING
from sshm.layers import ENTITIES, FRAMES, PREDICATES, SEGMENTS, SENSES, TAGS, TREE, Layer
from sshm.text.features import flags, spelt_out
from sshm.text.folding import fold_characters

_DECODERS: dict[str, Any] = {
    TAGS: TagDecoder,
    ENTITIES: EntityDecoder,
    TREE: TreeDecoder,
    PREDICATES: PredicateDecoder,
    FRAMES: RoleDecoder,
    SENSES: SenseDecoder,
}

Columns = dict[str, Sequence[Any]]  # by key, a value for each sentence


class ExportedBackend:
    def __init__(self, path: str | os.PathLike[str], threads: int = 1) -> None:
        description, graphs = read_model(path)
        self._graphs = {name: Graph(graphs.pop(name), threads) for name in list(graphs)}
        self._indexers = {
            name: INDEXERS[kind](**settings)
            for name, (kind, settings) in description["indexers"].items()
        }
        tasks = {task["name"]: task for task in description["tasks"]}
        self.layers = [Layer(name, t["kind"], tuple(t["labels"])) for name, t in tasks.items()]
        self._decoders = {
            name: _DECODERS[task["kind"]](**task["decoder"])
            for name, task in tasks.items()
            if task["kind"] != SEGMENTS
        }
        self._selectors = {name: task["selected_by"] for name, task in tasks.items()}
        self._corpus_words = description["corpus_words"]
        self.segmenter_settings = description["segmenter"]

    def corpus_words(self) -> list[str]:
        return self._corpus_words

    def predict(self, queries: list[Query]) -> list[Output]:
        columns: Columns = {}
        if self.layers[0].kind == SEGMENTS:
            arrays = self._segment(queries)
            lengths = arrays["bounds"][..., 1] - arrays["bounds"][..., 0]
            columns[f"{self.layers[0].name}_lengths"] = unpadded(lengths, arrays["mask"])
        else:
            arrays = embedder_inputs(self._indexers, [readable(query.words) for query in queries])
        arrays.update(_corrections(queries, arrays["mask"]))
        arrays.update(self._graphs["words"](arrays))
        for layer in self.layers:
            if layer.kind != SEGMENTS:
                decoded = self._decode(layer, arrays, queries)
                columns.update((f"{layer.name}_{key}", rows) for key, rows in decoded.items())
        return [dict(zip(columns, values)) for values in zip(*columns.values())]

    def _segment(self, queries: list[Query]) -> Arrays:
        texts, starts = zip(
            *(
                spelt_out(readable(query.words))
                if query.words
                else (query.characters, query.starts)
                for query in queries
            )
        )
        arrays = embedder_inputs(self._indexers, [fold_characters(text) for text in texts])
        mask, scores = arrays["mask"], self._graphs["characters"](arrays)
        given = padded(list(chain.from_iterable(starts)), mask)
        bounds = word_bounds(word_starts(scores["logits"], mask, given), mask)
        return {"states": scores["states"], "bounds": bounds, "mask": bounds[..., 1] > 0}

    def _decode(self, layer: Layer, arrays: Arrays, queries: list[Query]) -> Columns:
        prefix, mask, decoder = f"{layer.name}.", arrays["mask"], self._decoders[layer.name]
        scores = {k.removeprefix(prefix): v for k, v in arrays.items() if k.startswith(prefix)}
        if layer.kind == TREE:
            return self._tree(layer, scores, mask, arrays["given_heads"])
        if layer.kind == FRAMES:
            chosen, graph = self._predicates(layer, arrays), self._graphs[prefix + "again"]
            found = decoder(lambda at: graph({**scores, "places": at})["logits"], chosen, mask)
            return {"frames": decoder.frames(chosen, found)}
        if layer.kind == SENSES:
            return self._senses(layer, scores, self._predicates(layer, arrays), queries)
        if layer.kind == PREDICATES:
            best, probs = decoder(scores["logits"], arrays["given_predicates"])
            arrays[prefix + "positives"] = best == decoder.positive
        else:
            best, probs = decoder(scores["logits"], mask)
        return {"labels": _names(layer, best, mask), "confidences": unpadded(probs, mask)}

    def _tree(self, layer: Layer, scores: Arrays, mask: np.ndarray, given: np.ndarray) -> Columns:
        decoder, logits = self._decoders[layer.name], scores["relations"]
        heads, probs = decoder.heads(scores["arcs"], mask, given)
        rows, words = (mask & (heads != scores["arcs"].argmax(-1))).nonzero()
        if len(rows):
            arcs = {
                "dependents": scores["dependents"][rows, words],
                "governors": scores["governors"][rows, heads[rows, words]],
            }
            logits[rows, words] = self._graphs[f"{layer.name}.again"](arcs)["logits"]
        return {
            "heads": unpadded(to_conll(heads), mask),
            "labels": _names(layer, decoder.relations(logits, heads), mask),
            "confidences": unpadded(probs, mask),
        }

    def _senses(
        self, layer: Layer, scores: Arrays, chosen: np.ndarray, queries: list[Query]
    ) -> Columns:
        decoder, places = self._decoders[layer.name], np.argwhere(chosen).tolist()
        lemmas = [query.lemmas or readable(query.words) for query in queries]
        rolesets: list[list[str | None]] = [[None] * len(words) for words in lemmas]
        if places:
            own = [lemmas[sentence][word] for sentence, word in places]
            inputs = {"states": scores["states"][chosen], "candidates": decoder.candidates(own)}
            logits = self._graphs[f"{layer.name}.again"](inputs)["logits"]
            for (sentence, word), name in zip(places, decoder(logits, inputs["candidates"], own)):
                rolesets[sentence][word] = name
        return {"rolesets": rolesets}

    def _predicates(self, layer: Layer, arrays: Arrays) -> np.ndarray:
        """The words to label: those given, else those that an earlier layer selected."""
        given = arrays["given_predicates"]
        selected = arrays.get(f"{self._selectors[layer.name]}.positives", False)
        return np.where(given == MISSING, selected, given == 1) & arrays["mask"]


def _corrections(queries: list[Query], mask: np.ndarray) -> Arrays:
    heads, predicates = np.full((2, *mask.shape), MISSING, dtype=np.int64)
    for row, query in enumerate(queries):
        length = len(query.words)
        if query.heads is not None:
            heads[row, :length] = query.heads
        if query.predicates is not None:
            predicates[row, :length] = flags(query.predicates, length)
    return {"given_heads": heads, "given_predicates": predicates}


def _names(layer: Layer, indexes: np.ndarray, mask: np.ndarray) -> list[list[str]]:
    return unpadded(np.array(layer.labels, dtype=object)[indexes], mask)
