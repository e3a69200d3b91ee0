"""Which words are predicates. Each opens a frame, which the layers above fill in."""

from sshm.decoding.arrays import unpadded
from sshm.decoding.tags import PredicateDecoder
from sshm.document import Frame, Sentence
from sshm.labels import NO_LABEL, PREDICATE
from sshm.languages import Language
from sshm.layers.base import (
    Layer,
    Output,
    Outputs,
    ScoredBatch,
    checked_predicates,
    predicate_flags,
    rounded,
)
from sshm.layers.targets import Labels, Targets
from sshm.text.characters import is_picture


class Predicates(Layer):
    kind = "predicates"
    prefix = "pre"
    decoder = PredicateDecoder

    def given(self, sentence: Sentence) -> Targets:
        return {"given": predicate_flags(sentence)}

    def targets(self, sentence: Sentence) -> Targets:
        if sentence.frames is None:
            return {"labels": Labels(None)}
        labels = {0: NO_LABEL, 1: PREDICATE}
        return {"labels": Labels([labels.get(flag) for flag in checked_predicates(sentence)])}

    def decode(self, decoder: PredicateDecoder, batch: ScoredBatch) -> Outputs:
        best, probs = decoder(batch.scores(self)["logits"], batch.arrays["given_predicates"])
        batch.arrays[f"{self.name}.positives"] = best == decoder.positive
        return {"labels": self.names(best, batch.mask), "confidences": unpadded(probs, batch.mask)}

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        if sentence.frames is not None or "labels" not in output:  # those that were given stand
            return
        probs = output.get("confidences") or [1.0] * len(sentence.words)
        sentence.frames = [
            Frame(at + 1, arguments=None, prob=rounded(probs[at]))
            for at, mark in enumerate(output["labels"])
            if mark == PREDICATE and not is_picture(sentence.words[at])  # corpora have no emoji
        ]
