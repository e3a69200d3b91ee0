"""A head in a package of its own: BIO tags, measured as whole entities."""

from typing import Any, Dict, List, Optional, Set, Tuple

from allennlp.data import Vocabulary
from allennlp.data.dataset_readers.dataset_utils import bio_tags_to_spans
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.labels import MISSING
from sshm_allennlp.heads import Counts, TaskHead
from sshm_allennlp.heads.base import mean_cross_entropy, unpadded
from sshm_allennlp.heads.counts import f1


@Head.register("entities")
class EntityHead(TaskHead):
    offers = frozenset({"label_probs"})  # so that later stages can list it in `label_shortcuts`

    # The model supplies these three arguments. Any others would come from the config.
    def __init__(self, vocab: Vocabulary, input_dim: int, label_namespace: str) -> None:
        super().__init__(vocab, label_namespace)
        self.output = nn.Linear(input_dim, len(self.labels))
        self._counts = Counts("correct", "predicted", "gold")

    # For a task named `ner`, the argument `labels` receives the batch's field `ner_labels`.
    def forward(
        self, encoded_text: Tensor, encoded_text_mask: Tensor, labels: Optional[Tensor] = None
    ) -> Dict[str, Any]:
        logits, mask = self.output(encoded_text), encoded_text_mask
        best = logits.argmax(-1)
        output = {"label_probs": logits.softmax(-1), "label_ids": best, "mask": mask}
        if labels is not None:
            output["loss"] = mean_cross_entropy(logits, labels, mask & self.is_known(labels))
            for ours, theirs in zip(unpadded(best, mask), unpadded(labels, mask)):
                if MISSING not in theirs:  # or else this sentence has no entity annotation
                    found, gold = self._entities(ours), self._entities(theirs)
                    self._counts.add(
                        correct=len(found & gold), predicted=len(found), gold=len(gold)
                    )
        return output

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        return {"labels": self.label_names(output["label_ids"], output["mask"])}

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        return {"f1": f1(**self._counts.totals(reset))}

    def _entities(self, indexes: List[int]) -> Set[Tuple[str, Tuple[int, int]]]:
        known = range(len(self.labels))
        return set(bio_tags_to_spans([self.labels[i] if i in known else "B-?" for i in indexes]))
