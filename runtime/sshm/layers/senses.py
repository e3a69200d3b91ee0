"""The roleset of each predicate."""

from functools import cached_property

import numpy as np

from sshm.decoding.arrays import unpadded
from sshm.decoding.senses import SenseDecoder
from sshm.document import Sentence
from sshm.features.folding import fold
from sshm.labels import LEXICON_SEPARATOR
from sshm.languages import Language
from sshm.layers.base import Arrays, Layer, Output, Outputs, ScoredBatch, predicate_flags
from sshm.layers.targets import Entries, Strings, Targets


class Senses(Layer):
    kind = "senses"
    prefix = "sense"
    outputs = ("rolesets",)
    kept = ("states",)
    decoder = SenseDecoder

    def given(self, sentence: Sentence) -> Targets:
        lemmas = Strings(sentence.lemmas or sentence.words)
        return {"given": predicate_flags(sentence), "lemmas": lemmas}

    def targets(self, sentence: Sentence) -> Targets:
        words, lemmas = sentence.words, sentence.lemmas or sentence.words
        senses = {f.predicate - 1: f.sense for f in sentence.frames or () if f.sense}
        # Forms as well as lemmas, because new text has no lemmas.
        lexicon = [
            fold(word) + LEXICON_SEPARATOR + sense
            for at, sense in senses.items()
            for word in sorted({lemmas[at], words[at]})
        ]
        return {
            "rolesets": Strings([senses.get(at) for at in range(len(words))]),
            "vocabulary": Entries(
                {f"{self.name}_labels": [*senses.values()], f"{self.name}_lexicon_labels": lexicon}
            ),
        }

    def example(self, scores: Arrays) -> Arrays:
        return {"states": scores["states"][0, :3], "candidates": np.zeros((3, 2), dtype=np.int64)}

    def decode(self, decoder: SenseDecoder, batch: ScoredBatch) -> Outputs:
        chosen = batch.predicates(self)
        rolesets = np.full(chosen.shape, None)
        if chosen.any():
            lemmas = [batch.lemmas[sentence][word] for sentence, word in np.argwhere(chosen)]
            states, candidates = batch.scores(self)["states"][chosen], decoder.candidates(lemmas)
            logits = batch.rescore(self, states=states, candidates=candidates)
            rolesets[chosen] = decoder(logits, candidates, lemmas)
        return {"rolesets": unpadded(rolesets, batch.mask)}

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        for frame in sentence.frames or ():
            frame.sense = output["rolesets"][frame.predicate - 1]
            if frame.sense and sentence.lemmas and language.respell:
                frame.sense = self._for_lemma(frame.sense, sentence.lemmas[frame.predicate - 1])

    def _for_lemma(self, roleset: str, lemma: str) -> str:
        """An unseen predicate's roleset was made from its lemma before that was respelt."""
        guess, _, number = roleset.rpartition(".")
        if guess == lemma or guess in self._commonest:
            return roleset
        return self._commonest.get(lemma, f"{lemma}.{number}")

    @cached_property
    def _commonest(self) -> dict[str, str]:
        """Each lemma's first roleset. A vocabulary has its most frequent labels first."""
        return {label.rpartition(".")[0]: label for label in reversed(self.labels)}
