"""Names, as BIO tags."""

from typing import Dict

from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor

from sshm.decoding.tags import EntityDecoder
from sshm.labels import MISSING, entity_spans
from sshm.layers import ENTITIES
from sshm_allennlp.heads.counts import Counts, f1
from sshm_allennlp.heads.tagger import TaggerHead


@Head.register("sshm_entities")
class EntityHead(TaggerHead):
    """`sshm_tagger` for BIO tags. Results list its `entities`, and `f1` counts whole names.

    # Parameters

    threshold: Leave out a name whose probability as a whole, type and edges, is below this.
    per_word: Raise the threshold to the power of the name's words, which spares long names.
    """

    kind = ENTITIES
    metric_names = ("accuracy", "f1")

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "ner_labels",
        hidden_dim: int = 200,
        dropout: float = 0.1,
        label_smoothing: float = 0.0,
        threshold: float = 0.0,
        per_word: bool = False,
    ) -> None:
        super().__init__(vocab, input_dim, label_namespace, hidden_dim, dropout, label_smoothing)
        for label in self.labels:
            if label != "O" and label[:2] not in ("B-", "I-"):
                raise ConfigurationError(f"{label_namespace}: {label!r} is not O, B-TYPE or I-TYPE")
        self.decoder = EntityDecoder(self.labels, threshold=threshold, per_word=per_word)
        self._names = Counts("correct", "predicted", "gold")

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        metrics, counts = super().get_metrics(reset), self._names.totals(reset)
        return {**metrics, "f1": f1(**counts)} if counts["gold"] else metrics

    def _measure(self, best: Tensor, labels: Tensor, annotated: Tensor) -> None:
        super()._measure(best, labels, annotated)
        if self.training:
            return
        names = {MISSING: None, **dict(enumerate(self.labels))}
        for rows in zip(
            *(each.masked_fill(~annotated, MISSING).tolist() for each in (best, labels))
        ):
            ours, gold = (set(entity_spans(names.get(at, "B-?") for at in row)) for row in rows)
            self._names.add(correct=len(ours & gold), predicted=len(ours), gold=len(gold))
