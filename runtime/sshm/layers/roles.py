"""The arguments of each predicate: a role, a head word and its phrase."""

import numpy as np

from sshm.decoding.phrases import PhraseFinder
from sshm.decoding.roles import RoleDecoder
from sshm.document import Argument, Frame, Sentence
from sshm.labels import MISSING, NEGATIONS
from sshm.languages import Language
from sshm.layers.base import Arrays, Layer, Output, Outputs, ScoredBatch, predicate_flags, rounded
from sshm.layers.targets import LabelledPairs, Numbers, Rows, Targets


class Roles(Layer):
    kind = "frames"
    prefix = "srl"
    outputs = ("frames",)
    kept = ("states", "arc_probs")
    decoder = RoleDecoder

    def given(self, sentence: Sentence) -> Targets:
        return {"given": predicate_flags(sentence)}

    def targets(self, sentence: Sentence) -> Targets:
        """Row for row, `labels` is (predicate, head, role) and `spans` is (first, last)."""
        frames, flags = sentence.frames or (), list(predicate_flags(sentence).values or ())
        unknown = [frame.predicate for frame in frames if frame.arguments is None]
        if not flags or (frames and len(unknown) == len(frames)):
            return {
                "predicates": Numbers(None),
                "labels": LabelledPairs(None),
                "spans": Rows([], 2),
            }
        for predicate in unknown:
            flags[predicate - 1] = MISSING
        spans = {
            (frame.predicate - 1, each.head - 1, each.role): (
                (each.span[0] - 1, each.span[1] - 1) if each.span else (MISSING, MISSING)
            )
            for frame in frames
            for each in frame.arguments or ()
        }
        return {
            "predicates": Numbers(flags),
            "labels": LabelledPairs(list(spans)),
            "spans": Rows(list(spans.values()), 2),
        }

    def example(self, scores: Arrays) -> Arrays:
        return {**scores, "places": np.array([[0, 0], [0, 1], [1, 0], [1, 1]], dtype=np.int64)}

    def decode(self, decoder: RoleDecoder, batch: ScoredBatch) -> Outputs:
        scores, chosen = batch.scores(self), batch.predicates(self)
        found = decoder(lambda at: batch.rescore(self, **scores, places=at), chosen, batch.mask)
        return {"frames": decoder.frames(chosen, found)}

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        if "frames" not in output:
            return
        opened = {frame.predicate: frame for frame in sentence.frames or ()}
        finder = PhraseFinder(sentence, language) if sentence.heads and output["frames"] else None
        marks_negation = not NEGATIONS.isdisjoint(self.labels)
        frames = []
        for found in output["frames"]:
            frame = opened.get(found["predicate"]) or Frame(found["predicate"], prob=1.0)
            frame.arguments = _arguments(sentence, found, finder)
            if marks_negation:
                frame.negated = any(each.role in NEGATIONS for each in frame.arguments)
            frames.append(frame)
        sentence.frames = frames


def _arguments(sentence: Sentence, frame: Output, finder: PhraseFinder | None) -> list[Argument]:
    heads = [each["head"] for each in frame["arguments"]]
    spans = finder.spans(frame["predicate"], heads) if finder else {at: (at, at) for at in heads}
    return [
        Argument(at, each["role"], spans[at], sentence.phrase(spans[at]), rounded(each["prob"]))
        for at, each in zip(heads, frame["arguments"])
    ]
