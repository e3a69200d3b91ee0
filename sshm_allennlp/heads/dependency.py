"""The biaffine dependency parser, with the root as a self-loop."""

from typing import Any, Dict, List, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.parsing import DECODINGS, TreeDecoder
from sshm.labels import MISSING, sibling_namespace
from sshm.layers import TREE
from sshm_allennlp.heads.base import (
    Scores,
    TaskHead,
    checked_temperature,
    given_or_open,
    likeliest,
    mean_cross_entropy,
    unpadded,
)
from sshm_allennlp.heads.counts import Counts
from sshm_allennlp.nn.arrays import on_arrays
from sshm_allennlp.nn.biaffine import Biaffine, Diagonal, hidden_layer
from sshm_allennlp.nn.positions import NUM_DISTANCES, distance_buckets
from sshm_allennlp.nn.trees import to_conll, to_self_loops

_RULED_OUT = -1e9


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
    temperature: Divides the logits behind the confidences, to calibrate them.
    diagonal_relations: Score relations with diagonal matrices, which is quicker.
    """

    kind = TREE
    metric_names = ("uas", "las")
    offers = frozenset({"label_probs", "arc_probs"})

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
        temperature: float = 1.0,
        diagonal_relations: bool = False,
    ) -> None:
        super().__init__(vocab, label_namespace)
        if decoding not in DECODINGS:
            raise ConfigurationError(f"decoding: {decoding!r} is not one of {DECODINGS}")
        self._widths = [arc_dim, arc_dim, relation_dim, relation_dim]
        self.hidden = hidden_layer(input_dim, sum(self._widths), dropout)
        self.arcs = Biaffine(arc_dim, arc_dim)
        self.relations = (
            Diagonal(relation_dim, len(self.labels))
            if diagonal_relations
            else Biaffine(relation_dim, relation_dim, len(self.labels))
        )
        self.distances = nn.Linear(arc_dim, NUM_DISTANCES) if distance_bias else None
        allowed = self._allowed(label_namespace)
        self.decoder = TreeDecoder(decoding, allowed, checked_temperature(temperature))
        self._relation_weight = relation_weight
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
        scores = self.scores(encoded_text, mask, given)
        if self.training:
            (best, probs), relations = likeliest(scores["arcs"]), scores["relations"].argmax(-1)
        else:
            given = given_or_open(given, mask)
            best, probs = on_arrays(self.decoder.heads, scores["arcs"], mask, given)
            relations = on_arrays(self.decoder.relations, self.relations_at(scores, best), best)
        output = {
            "arc_probs": scores["arc_probs"],
            "label_probs": scores["label_probs"],
            "head_ids": to_conll(best),
            "label_ids": relations,
            "confidences": probs,
            "mask": mask,
        }
        if heads is not None and labels is not None:
            output["loss"] = self.loss(scores, mask, heads, labels)
            if self._gold_feedback and self.training:
                output["arc_probs"] = _forced(scores["free_arcs"], heads).softmax(-1)
            annotated = mask & (heads != MISSING)
            if punctuation is not None and not self._score_punctuation:
                annotated = annotated & (punctuation != 1)
            attached = annotated & (output["head_ids"] == heads)
            labelled = attached & (output["label_ids"] == labels)
            self._counts.add(words=annotated, unlabelled=attached, labelled=labelled)
        return output

    def scores(
        self, encoded_text: Tensor, encoded_text_mask: Tensor, given: Optional[Tensor] = None
    ) -> Scores:
        """`arcs` is (batch, dependent, head); `relations` is for each word's best head."""
        views = self.hidden(encoded_text).split(self._widths, dim=-1)
        free_arcs = self._arc_logits(views[0], views[1], encoded_text_mask)
        arcs = free_arcs if given is None else _forced(free_arcs, given)
        scores = {"dependents": views[2], "governors": views[3], "free_arcs": free_arcs}
        scores.update(arcs=arcs, arc_probs=arcs.softmax(-1))
        scores["queries"] = self.relations.queries(views[2])
        scores["relations"] = self.relations_at(scores, arcs.argmax(-1))
        return {**scores, "label_probs": scores["relations"].softmax(-1)}

    def rescore(self, dependents: Tensor, governors: Tensor) -> Tensor:
        """(arcs, labels), for arcs that decoding chose over their words' best ones."""
        return self.relations.score(self.relations.queries(dependents), governors[:, None])[..., 0]

    def loss(self, scores: Scores, mask: Tensor, heads: Tensor, labels: Tensor) -> Tensor:
        annotated, gold = mask & (heads != MISSING), to_self_loops(heads)
        relation_loss = mean_cross_entropy(
            self.relations_at(scores, gold), labels, annotated & self.is_known(labels)
        )
        arc_loss = mean_cross_entropy(scores["free_arcs"], gold, annotated)
        return arc_loss + self._relation_weight * relation_loss

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        if not output:  # MultiTaskModel also asks the heads that did not run
            return {}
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

    def relations_at(self, scores: Scores, heads: Tensor) -> Tensor:  # (batch, words, labels)
        governors = scores["governors"]
        vectors = governors.gather(1, heads.clamp(min=0)[..., None].expand_as(governors))
        return self.relations.score(scores["queries"], vectors[:, :, None]).flatten(2)

    def _allowed(self, label_namespace: str) -> List[List[bool]]:
        """The relations that other words may take, and those that the root may."""
        inner, root = (
            self.vocab.get_token_to_index_vocabulary(sibling_namespace(label_namespace, kind))
            for kind in ("inner", "root")
        )
        # Other readers do not record where relations occur, which leaves only the name to go by.
        named = [label for label in self.labels if label.lower() == "root"]
        at_root = named or list(root) or self.labels
        elsewhere = [label for label in inner or self.labels if label not in named]
        return [[label in row for label in self.labels] for row in (elsewhere, at_root)]


def _forced(arc_logits: Tensor, heads: Tensor) -> Tensor:
    """Logits that allow only `heads`, in CoNLL numbering, in the rows where those are known."""
    heads = to_self_loops(heads)
    known = heads[..., None] >= 0
    others = heads[..., None] != torch.arange(heads.size(1), device=heads.device)
    return arc_logits.masked_fill(known & others, _RULED_OUT)
