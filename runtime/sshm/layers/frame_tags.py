"""A label for each frame: whether its event happened, or anything else."""

import numpy as np

from sshm.decoding.arrays import unpadded
from sshm.decoding.tags import TagDecoder
from sshm.document import Sentence
from sshm.languages import Language
from sshm.layers.base import Arrays, Layer, Output, Outputs, ScoredBatch, predicate_flags, rounded
from sshm.layers.targets import Labels, Targets


class FrameTags(Layer):
    """Its targets and outputs have an entry for each word, which is `None` but at predicates."""

    kind = "frame_tags"
    is_named = True
    kept = ("states",)
    decoder = TagDecoder

    def given(self, sentence: Sentence) -> Targets:
        return {"given": predicate_flags(sentence)}

    def targets(self, sentence: Sentence) -> Targets:
        labels = {frame.predicate - 1: frame.tags.get(self.name) for frame in sentence.frames or ()}
        return {"labels": Labels([labels.get(at) for at in range(len(sentence.words))])}

    def example(self, scores: Arrays) -> Arrays:
        return {"states": scores["states"][0, :3]}

    def decode(self, decoder: TagDecoder, batch: ScoredBatch) -> Outputs:
        chosen = batch.predicates(self)
        labels, probs = np.full((2, *chosen.shape), None)
        if chosen.any():
            logits = batch.rescore(self, states=batch.scores(self)["states"][chosen])
            best, probs[chosen] = decoder(logits, chosen)
            labels[chosen] = [self.labels[index] for index in best]
        return {"labels": unpadded(labels, batch.mask), "confidences": unpadded(probs, batch.mask)}

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        for frame in sentence.frames or ():
            if (label := output["labels"][frame.predicate - 1]) is not None:
                frame.tags[self.name] = label
                frame.probs[self.name] = rounded(output["confidences"][frame.predicate - 1])
