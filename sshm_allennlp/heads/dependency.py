"""The biaffine dependency parser, with the root as a self-loop."""

from typing import Any, Dict, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm_allennlp.heads.base import TaskHead, mean_cross_entropy, picked, unpadded
from sshm_allennlp.heads.counts import Counts
from sshm_allennlp.labels import MISSING, sibling_namespace
from sshm_allennlp.nn.biaffine import Biaffine, hidden_layer
from sshm_allennlp.nn.positions import NUM_DISTANCES, distance_buckets
from sshm_allennlp.nn.projective import best_projective_trees
from sshm_allennlp.nn.trees import best_trees, to_conll, to_self_loops

_RULED_OUT = -1e9
_DECODINGS = ("tree", "projective", "greedy")


@Head.register("sshm_dep")
class DependencyHead(TaskHead):
    """Heads and relations. Metrics: `uas` and `las`, which use greedy heads while training.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the relations. The `sshm` model supplies it.
    arc_dim: The width of the vectors that score heads.
    relation_dim: The width of the vectors that score relations.
    dropout: The rate on those vectors.
    relation_weight: The weight of the relation loss beside the head loss.
    decoding: `tree` for the best tree with one root; `projective` for the tree without crossing
        arcs that has the most heads right in expectation; `greedy` for each word's best head.
    score_punctuation: Whether the metrics count words made of punctuation.
    distance_bias: Let each word prefer heads at some distances.
    gold_feedback: While training, pass the gold tree to later stages, as LISA does.
    """

    offers = frozenset({"label_probs", "arc_probs"})
    _allowed_relations: Tensor

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "dep_labels",
        arc_dim: int = 500,
        relation_dim: int = 100,
        dropout: float = 0.1,
        relation_weight: float = 0.2,
        decoding: str = "tree",
        score_punctuation: bool = True,
        distance_bias: bool = False,
        gold_feedback: bool = False,
    ) -> None:
        super().__init__(vocab, label_namespace)
        if decoding not in _DECODINGS:
            raise ConfigurationError(f"decoding: {decoding!r} is not one of {_DECODINGS}")
        self._widths = [arc_dim, arc_dim, relation_dim, relation_dim]
        self.hidden = hidden_layer(input_dim, sum(self._widths), dropout)
        self.arcs = Biaffine(arc_dim, arc_dim)
        self.relations = Biaffine(relation_dim, relation_dim, len(self.labels))
        self.distances = nn.Linear(arc_dim, NUM_DISTANCES) if distance_bias else None
        allowed = self._allowed(label_namespace).byte()  # torch 1.12's gloo cannot send booleans
        self.register_buffer("_allowed_relations", allowed, persistent=False)
        self._relation_weight = relation_weight
        self._decoding = decoding
        self._score_punctuation = score_punctuation
        self._gold_feedback = gold_feedback
        self._counts = Counts("words", "unlabelled", "labelled")

    def forward(
        self,
        encoded_text: Tensor,
        encoded_text_mask: Tensor,
        heads: Optional[Tensor] = None,  # gold, in CoNLL numbering
        labels: Optional[Tensor] = None,
        punctuation: Optional[Tensor] = None,  # 1 at words made of punctuation
        given: Optional[Tensor] = None,  # heads that replace the prediction; MISSING keeps it
    ) -> Dict[str, Any]:
        mask = encoded_text_mask
        views = self.hidden(encoded_text).split(self._widths, dim=-1)
        arc_logits = self._arc_logits(views[0], views[1], mask)  # (batch, dependent, head)
        relation_queries = self.relations.queries(views[2])

        def relation_logits(at_heads: Tensor) -> Tensor:  # (batch, words, labels)
            vectors = views[3].gather(1, at_heads.clamp(min=0)[..., None].expand_as(views[3]))
            return self.relations.score(relation_queries, vectors[:, :, None]).squeeze(-1)

        arc_scores = arc_logits if given is None else _forced(arc_logits, to_self_loops(given))
        arc_probs = arc_scores.softmax(-1)
        best_heads = arc_scores.argmax(-1)
        best_logits = relation_logits(best_heads)
        output = {"arc_probs": arc_probs, "label_probs": best_logits.softmax(-1), "mask": mask}

        if self._decoding != "greedy" and not self.training:
            best_heads = self._trees(arc_scores, arc_probs, mask, given)
            best_logits = relation_logits(best_heads)
        output["head_ids"] = to_conll(best_heads)
        allowed = self._allowed_relations[(output["head_ids"] == 0).long()].bool()
        output["label_ids"] = best_logits.detach().masked_fill(~allowed, _RULED_OUT).argmax(-1)
        output["confidences"] = picked(arc_probs.detach(), best_heads)

        if heads is not None and labels is not None:
            annotated = mask & (heads != MISSING)
            gold = to_self_loops(heads)
            relation_loss = mean_cross_entropy(
                relation_logits(gold), labels, annotated & self.is_known(labels)
            )
            arc_loss = mean_cross_entropy(arc_logits, gold, annotated)
            output["loss"] = arc_loss + self._relation_weight * relation_loss
            if self._gold_feedback and self.training:
                output["arc_probs"] = _forced(arc_logits, gold).softmax(-1)
            if punctuation is not None and not self._score_punctuation:
                annotated = annotated & (punctuation != 1)
            attached = annotated & (output["head_ids"] == heads)
            labelled = attached & (output["label_ids"] == labels)
            self._counts.add(words=annotated, unlabelled=attached, labelled=labelled)
        return output

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        return {
            "heads": unpadded(output["head_ids"], output["mask"]),
            "labels": self.label_names(output["label_ids"], output["mask"]),
            "confidences": unpadded(output["confidences"], output["mask"]),
        }

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        counts = self._counts.totals(reset)
        words = counts["words"]
        return (
            {"uas": counts["unlabelled"] / words, "las": counts["labelled"] / words}
            if words
            else {}
        )

    def _arc_logits(self, dependents: Tensor, heads: Tensor, mask: Tensor) -> Tensor:
        logits = self.arcs.score(self.arcs.queries(dependents).squeeze(2), heads)
        if self.distances is not None:
            buckets = distance_buckets(mask.size(1), mask.device).expand_as(logits)
            logits = logits + self.distances(dependents).gather(2, buckets)
        return logits.masked_fill(~mask[:, None, :], _RULED_OUT)

    def _trees(
        self, scores: Tensor, probs: Tensor, mask: Tensor, given: Optional[Tensor]
    ) -> Tensor:
        if self._decoding == "tree":
            return best_trees(scores, mask)
        heads = best_projective_trees(probs, mask)
        if given is not None and (rows := (given != MISSING).any(1)).any():
            heads[rows] = best_trees(scores[rows], mask[rows])  # a user's arcs may cross
        return heads

    def _allowed(self, label_namespace: str) -> Tensor:
        """(2, labels): the relations that other words may take, and those that the root may."""
        inner, root = (
            self.vocab.get_token_to_index_vocabulary(sibling_namespace(label_namespace, kind))
            for kind in ("inner", "root")
        )
        # Other readers do not record where relations occur, which leaves only the name to go by.
        named = [label for label in self.labels if label.lower() == "root"]
        at_root = named or list(root) or self.labels
        elsewhere = [label for label in inner or self.labels if label not in named]
        return torch.tensor(
            [[label in row for label in self.labels] for row in (elsewhere, at_root)]
        )


def _forced(arc_logits: Tensor, heads: Tensor) -> Tensor:
    """Logits that allow only `heads`, in the rows where those are known."""
    known = heads[..., None] >= 0
    others = heads[..., None] != torch.arange(heads.size(1), device=heads.device)
    return arc_logits.masked_fill(known & others, _RULED_OUT)
