"""The dependency tree: a head and a relation for each word."""

from sshm.decoding.arrays import unpadded
from sshm.decoding.parsing import TreeDecoder
from sshm.decoding.trees import to_conll
from sshm.document import Sentence
from sshm.labels import NO_LABEL
from sshm.languages import Language
from sshm.layers.base import Arrays, Layer, Output, Outputs, ScoredBatch, all_rounded
from sshm.layers.targets import Entries, Labels, Numbers, Targets
from sshm.text.punctuation import is_punctuation


class Tree(Layer):
    kind = "tree"
    prefix = "dep"
    outputs = ("heads", "labels", "confidences")
    kept = ("arcs", "relations", "dependents", "governors")
    decoder = TreeDecoder

    def given(self, sentence: Sentence) -> Targets:
        return {"given": Numbers(sentence.heads)}

    def targets(self, sentence: Sentence) -> Targets:
        relations = [None if label == NO_LABEL else label for label in sentence.relations or ()]
        arcs = [(head, label) for head, label in zip(sentence.heads or (), relations) if label]
        return {
            "heads": Numbers(sentence.heads),
            "labels": Labels(relations or None),
            "punctuation": Numbers([int(is_punctuation(word)) for word in sentence.words]),
            "vocabulary": Entries(
                {
                    f"{self.name}_root_labels": [label for head, label in arcs if head == 0],
                    f"{self.name}_inner_labels": [label for head, label in arcs if head != 0],
                }
            ),
        }

    def example(self, scores: Arrays) -> Arrays:
        return {key: scores[key][0] for key in ("dependents", "governors")}

    def decode(self, decoder: TreeDecoder, batch: ScoredBatch) -> Outputs:
        scores, mask = batch.scores(self), batch.mask
        heads, probs = decoder.heads(scores["arcs"], mask, batch.arrays["given_heads"])
        # Relations were scored for each word's best head, which a tree cannot always keep.
        logits = scores["relations"]
        rows, words = (mask & (heads != scores["arcs"].argmax(-1))).nonzero()
        if len(rows):
            logits[rows, words] = batch.rescore(
                self,
                dependents=scores["dependents"][rows, words],
                governors=scores["governors"][rows, heads[rows, words]],
            )
        return {
            "heads": unpadded(to_conll(heads), mask),
            "labels": self.names(decoder.relations(logits, heads), mask),
            "confidences": unpadded(probs, mask),
        }

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        if "heads" in output:
            sentence.heads, sentence.relations = output["heads"], output.get("labels")
            sentence.probs["heads"] = all_rounded(output.get("confidences", ()))
