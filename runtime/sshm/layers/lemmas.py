"""The lemma of each word, which a model learns as a rule of spelling."""

from sshm.decoding.lemmas import LemmaDecoder, lemma_rule
from sshm.document import Sentence
from sshm.features.lookups import LONGEST_WORD
from sshm.labels import NO_LABEL
from sshm.languages import Language
from sshm.layers.base import Layer, Output, Outputs, ScoredBatch
from sshm.layers.targets import Labels, Strings, Targets


class Lemmas(Layer):
    kind = "lemmas"
    prefix = "lemma"
    outputs = ("lemmas",)
    decoder = LemmaDecoder

    def given(self, sentence: Sentence) -> Targets:
        return {"words": Strings(sentence.words)}

    def targets(self, sentence: Sentence) -> Targets:
        lemmas = sentence.lemmas or [NO_LABEL] * len(sentence.words)
        rules = [
            None if lemma == NO_LABEL else lemma_rule(word, lemma)
            for word, lemma in zip(sentence.words, lemmas)
        ]
        return {"labels": Labels(rules, is_open=True)}

    def decode(self, decoder: LemmaDecoder, batch: ScoredBatch) -> Outputs:
        batch.lemmas = decoder(batch.scores(self)["logits"], batch.words)  # for the senses
        return {"lemmas": batch.lemmas}

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        pairs = zip(sentence.words, output["lemmas"])
        sentence.lemmas = [_lemma(word, guess, language) for word, guess in pairs]


def _lemma(word: str, guess: str, language: Language) -> str:
    # A model reads only the ends of a very long word, and so cannot spell its lemma.
    if guess == word or len(word) > LONGEST_WORD:
        return word
    return language.respell(word, guess) if language.respell else guess
