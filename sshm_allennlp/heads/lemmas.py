"""Lemmas, by choosing a rule of spelling for each word."""

from typing import Any, Dict, List, Optional, Sequence

from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.lemmas import LemmaDecoder
from sshm.labels import MISSING
from sshm.layers import LEMMAS
from sshm_allennlp.heads.base import Scores, TaskHead, mean_cross_entropy
from sshm_allennlp.heads.counts import Counts
from sshm_allennlp.nn.arrays import to_array
from sshm_allennlp.nn.biaffine import hidden_layer


@Head.register("sshm_lemmas")
class LemmaHead(TaskHead):
    """Chooses how to change each word's case and ending, and outputs `lemmas`.

    It needs the reader's `lemmas`. Its metric, `accuracy`, counts the words whose likeliest rule is
    the corpus's, which slightly understates the right lemmas.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the rules. The `sshm` model supplies it.
    hidden_dim: The width of the hidden layer.
    dropout: The rate on the hidden layer.
    """

    kind = LEMMAS
    metric_names = ("accuracy",)
    offers = frozenset({"lemmas"})

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "lemma_labels",
        hidden_dim: int = 96,
        dropout: float = 0.1,
    ) -> None:
        super().__init__(vocab, label_namespace)
        self.hidden = hidden_layer(input_dim, hidden_dim, dropout)
        self.output = nn.Linear(hidden_dim, len(self.labels))
        self.decoder = LemmaDecoder(self.labels)
        self._counts = Counts("words", "correct")

    def forward(
        self,
        encoded_text: Tensor,
        encoded_text_mask: Tensor,
        words: List[Sequence[str]],
        labels: Optional[Tensor] = None,
    ) -> Dict[str, Any]:
        logits = self.scores(encoded_text, encoded_text_mask)["logits"]
        output: Dict[str, Any] = {}
        if not self.training:  # until then, the senses' loss goes by the corpus's lemmas
            output["lemmas"] = self.decoder(to_array(logits), words)
        if labels is not None:
            known = encoded_text_mask & self.is_known(labels)
            output["loss"] = mean_cross_entropy(logits, labels, known)
            annotated = encoded_text_mask & (labels != MISSING)
            self._counts.add(words=annotated, correct=annotated & (logits.argmax(-1) == labels))
        return output

    def scores(self, encoded_text: Tensor, encoded_text_mask: Tensor) -> Scores:
        return {"logits": self.output(self.hidden(encoded_text)).float()}

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        return {"lemmas": output["lemmas"]} if "lemmas" in output else {}

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        counts = self._counts.totals(reset)
        return {"accuracy": counts["correct"] / counts["words"]} if counts["words"] else {}
