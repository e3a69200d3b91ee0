"""Word segmentation: the head that reads characters."""

from typing import Any, Dict, Optional

from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.segments import PLACES, word_bounds, word_starts
from sshm.labels import MISSING
from sshm.layers import SEGMENTS
from sshm_allennlp.heads.base import Scores, given_or_open, mean_cross_entropy, unpadded
from sshm_allennlp.heads.counts import Counts, f1
from sshm_allennlp.nn.arrays import on_arrays
from sshm_allennlp.nn.biaffine import hidden_layer


@Head.register("sshm_seg")
class SegmentHead(Head):
    """Finds each character's place in its word, and outputs the words' `lengths`.

    Its metric, `f1`, is over the words that it would find if none were given.

    # Parameters

    input_dim: The width of the character stage. The `sshm` model supplies it.
    hidden_dim: The width of the hidden layer.
    dropout: The rate on the hidden layer.
    """

    kind = SEGMENTS
    metric_names = ("f1",)

    def __init__(
        self, vocab: Vocabulary, input_dim: int, hidden_dim: int = 64, dropout: float = 0.1
    ) -> None:
        super().__init__(vocab)
        self.hidden = hidden_layer(input_dim, hidden_dim, dropout)
        self.output = nn.Linear(hidden_dim, len(PLACES))
        self._counts = Counts("correct", "predicted", "gold")

    def forward(
        self,
        encoded_text: Tensor,
        encoded_text_mask: Tensor,
        starts: Optional[Tensor] = None,  # gold: 1 where a word starts, else 0
        given: Optional[Tensor] = None,  # 1 and 0 replace the prediction; MISSING keeps it
    ) -> Dict[str, Any]:
        mask = encoded_text_mask
        scores = self.scores(encoded_text, mask)
        found = on_arrays(word_starts, scores["logits"], mask, given_or_open(given, mask))
        output = {"bounds": on_arrays(word_bounds, found, mask)}
        if starts is not None:
            output["loss"] = self.loss(scores, mask, starts)
            if not self.training:
                self._measure(scores, mask, starts)
        return output

    def scores(self, encoded_text: Tensor, encoded_text_mask: Tensor) -> Scores:
        return {"logits": self.output(self.hidden(encoded_text)).float()}

    def loss(self, scores: Scores, mask: Tensor, starts: Tensor) -> Tensor:
        begins = starts == 1
        following = nn.functional.pad(starts.masked_fill(~mask, 1)[:, 1:], (0, 1), value=1)
        ends = following != 0
        places = (begins == ends).long() + 2 * ends.long()  # in the order of PLACES
        known = mask & (starts != MISSING) & (following != MISSING)
        return mean_cross_entropy(scores["logits"], places, known)

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        first, stop = output["bounds"].unbind(-1)
        return {"lengths": unpadded(stop - first, stop > 0)}

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        counts = self._counts.totals(reset)
        return {"f1": f1(**counts)} if counts["gold"] else {}

    def _measure(self, scores: Scores, mask: Tensor, starts: Tensor) -> None:
        found = on_arrays(word_starts, scores["logits"], mask, given_or_open(None, mask))
        annotated = mask & ((starts != MISSING) | ~mask).all(1, keepdim=True)  # whole sentences
        ours, gold = (
            {
                (row, first, stop)
                for row, words in enumerate(on_arrays(word_bounds, each, annotated).tolist())
                for first, stop in words
                if stop
            }
            for each in (found & annotated, (starts == 1) & annotated)
        )
        self._counts.add(correct=len(ours & gold), predicted=len(ours), gold=len(gold))
