"""The arguments of each predicate: a role, a head word and its phrase."""

from functools import cached_property

import numpy as np

from sshm.checked import covered, is_unchecked
from sshm.decoding.phrases import PhraseFinder
from sshm.decoding.roles import RoleDecoder
from sshm.decoding.tidying import for_readers
from sshm.document import Argument, Frame, Sentence, Span
from sshm.labels import ITS_ROLES, MISSING, NEGATIONS, NO_LABEL, PARTLY
from sshm.languages import Language
from sshm.layers.base import (
    Arrays,
    Layer,
    Output,
    Outputs,
    ScoredBatch,
    checked_predicates,
    predicate_flags,
    rounded,
)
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
        frames, flags = sentence.frames or (), checked_predicates(sentence)
        unknown = [frame.predicate for frame in frames if frame.arguments is None]
        if sentence.frames is None or (frames and len(unknown) == len(frames)):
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
        for frame in frames:
            if frame.arguments is not None and is_unchecked(sentence, frame.predicate, ITS_ROLES):
                flags[frame.predicate - 1] = PARTLY
                heads = {each.head for each in frame.arguments}
                for word in sorted(covered(frame.arguments) - heads):
                    spans.setdefault((frame.predicate - 1, word - 1, NO_LABEL), (MISSING, MISSING))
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
        found = {each["predicate"]: each for each in output["frames"]}
        if sentence.frames is None:
            sentence.frames = [Frame(predicate, prob=1.0) for predicate in found]
        sentence.frames = [frame for frame in sentence.frames if frame.predicate in found]
        phrases = _Phrases(sentence, language)
        marks_negation = not NEGATIONS.isdisjoint(self.labels)
        for frame in sentence.frames:
            frame.arguments = phrases.arguments(found[frame.predicate])
            if marks_negation:
                frame.negated = not NEGATIONS.isdisjoint([each.role for each in frame.arguments])


class _Phrases:
    """A phrase is as the model has learned it. Failing that, it is read off the tree."""

    def __init__(self, sentence: Sentence, language: Language) -> None:
        self._sentence, self._language = sentence, language
        spans = (name.span for name in sentence.entities or ())
        self._name_at = {at: (a, b) for a, b in spans if a < b for at in range(a, b + 1)}

    def arguments(self, frame: Output) -> list[Argument]:
        found, predicate = frame["arguments"], frame["predicate"]
        heads = [each["head"] for each in found]
        spans = [each.get("span") for each in found]
        if all(spans):
            if self._name_at:
                self._keep_names_whole(predicate, heads, spans)
        elif self._sentence.heads:
            spans = list(map(self._finder.spans(predicate, heads).get, heads))
        else:
            spans = [(head, head) for head in heads]
        return list(map(self._argument, found, heads, spans))

    def _argument(self, found: Output, head: int, span: Span) -> Argument:
        role, sentence = found["role"], self._sentence
        span = for_readers(span, head, role, sentence, self._language)
        return Argument(head, role, span, sentence.phrase(span), rounded(found["prob"]))

    @cached_property
    def _finder(self) -> PhraseFinder:
        return PhraseFinder(self._sentence, self._language)

    def _keep_names_whole(self, predicate: int, heads: list[int], spans: list[Span]) -> None:
        """A phrase takes the rest of a name that it cuts, and gets its language's head for it."""
        for index, (first, last) in enumerate(spans):
            wide = self._name_at.get(first, (first,))[0], self._name_at.get(last, (last,))[-1]
            if wide != (first, last):
                others = [(predicate, predicate), *spans[:index], *spans[index + 1 :]]
                if any(a <= wide[1] and wide[0] <= b for a, b in others):
                    continue
                spans[index] = wide
            if self._language.names_end_in_head:
                heads[index] = self._name_at.get(heads[index], (heads[index],))[-1]
