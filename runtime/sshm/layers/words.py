"""Words, found among characters."""

from collections.abc import Sequence
from typing import Any

from sshm.checked import unchecked
from sshm.decoding.arrays import unpadded
from sshm.document import Sentence
from sshm.features.folding import fold_characters
from sshm.features.lookups import bigrams, spelt_out
from sshm.labels import ITS_EDGES, MISSING, UNCHECKED_WORDS
from sshm.languages import Language
from sshm.layers.base import Layer, Output, Outputs, ScoredBatch
from sshm.layers.targets import Entries, Numbers, Targets


class Words(Layer):
    kind = "segments"
    prefix = "seg"
    outputs = ("lengths",)
    kept = ()  # it has a graph of its own, since every other layer needs its words

    def given(self, sentence: Sentence) -> Targets:
        return {"given": Numbers(spelt_out(sentence.words)[1])}

    def targets(self, sentence: Sentence) -> Targets:
        characters, starts = spelt_out(sentence.words)
        if UNCHECKED_WORDS in sentence.comments:
            starts = [MISSING] * len(starts)
        elif any(is_open := unchecked(sentence, ITS_EDGES)):
            starts = _checked_starts(starts, is_open)
        return {
            "starts": Numbers(starts),
            "vocabulary": Entries({"bigrams": bigrams(fold_characters(characters))}),
        }

    def decode(self, decoder: Any, batch: ScoredBatch) -> Outputs:
        bounds = batch.arrays["bounds"]
        return {"lengths": unpadded(bounds[..., 1] - bounds[..., 0], batch.mask)}

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        """There is nothing to add: the sentence was made from these words."""


def _checked_starts(starts: Sequence[int], is_open: Sequence[bool]) -> list[int]:
    """A checked word settles its own characters, and that the next word starts where it does."""
    checked, word = [], -1
    for start in starts:
        word += start
        is_known = not is_open[word] or (start and word and not is_open[word - 1])
        checked.append(start if is_known else MISSING)
    return checked
