"""A label for each word: parts of speech, or anything else."""

from typing import Any, ClassVar

from sshm.decoding.arrays import unpadded
from sshm.decoding.tags import TagDecoder
from sshm.document import Sentence, tag_key
from sshm.languages import Language
from sshm.layers.base import Layer, Output, Outputs, ScoredBatch, all_rounded
from sshm.layers.targets import Labels, Targets


class Tags(Layer):
    kind = "tags"
    is_named = True
    decoder: ClassVar[Any] = TagDecoder

    def targets(self, sentence: Sentence) -> Targets:
        tags = sentence.word_tags
        return {"labels": Labels(tags.get(self.name) or tags.get(tag_key(self.name)))}

    def decode(self, decoder: Any, batch: ScoredBatch) -> Outputs:
        best, probs = decoder(batch.scores(self)["logits"], batch.mask)
        return {"labels": self.names(best, batch.mask), "confidences": unpadded(probs, batch.mask)}

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        if "labels" in output:  # a user's head may give neither key
            sentence.tags[tag_key(self.name)] = output["labels"]
            if "confidences" in output:
                sentence.probs[tag_key(self.name)] = all_rounded(output["confidences"])
