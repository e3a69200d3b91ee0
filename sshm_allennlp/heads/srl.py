"""Semantic roles: a bilinear scorer and a CRF over each predicate's words."""

from typing import Any, Dict, Iterator, List, Optional, Tuple

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm_allennlp.heads.base import TaskHead, chosen_predicates, picked
from sshm_allennlp.heads.counts import Counts, f1
from sshm_allennlp.labels import MISSING, NO_LABEL
from sshm_allennlp.nn.biaffine import Biaffine, hidden_layer
from sshm_allennlp.nn.crf import BatchedCrf

_PAIRS_AT_ONCE = 2**14  # of a predicate and a word; this bounds memory while decoding

Argument = Tuple[int, int, int, int]  # sentence, predicate, word, role


@Head.register("sshm_srl")
class RoleHead(TaskHead):
    """Labels each word's role for each predicate, and outputs `frames`.

    The loss uses gold predicates. Output and metrics use those in `given`, else those in
    `selected`, else the gold ones. Metrics: `argument_f1`, and `f1`, which also counts each
    predicate found. Nothing is decoded or measured while training.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the roles. The `sshm` model supplies it.
    predicate_dim: The width of a word's vector as a predicate.
    role_dim: The width of a word's vector as an argument.
    dropout: The rate on those vectors.
    arc_features: Also score the arc between word and predicate, from the input `arc_probs`.
    """

    transitions_counted: Tensor

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "srl_labels",
        predicate_dim: int = 200,
        role_dim: int = 200,
        dropout: float = 0.1,
        arc_features: bool = False,
    ) -> None:
        super().__init__(vocab, label_namespace)
        if NO_LABEL not in self.labels:
            raise ConfigurationError(f"label_namespace: {label_namespace!r} lacks {NO_LABEL!r}")
        self._no_role = self.labels.index(NO_LABEL)
        self.as_predicate = hidden_layer(input_dim, predicate_dim, dropout)
        self.as_argument = hidden_layer(input_dim, role_dim, dropout)
        self.scorer = Biaffine(predicate_dim, role_dim, len(self.labels))
        self.arc_scorer = nn.Linear(role_dim, 2 * len(self.labels)) if arc_features else None
        self.crf = BatchedCrf(len(self.labels))
        nn.init.zeros_(self.crf.transitions)
        self.register_buffer("transitions_counted", torch.tensor(0))
        self._arguments = Counts("correct", "predicted", "gold")
        self._predicates = Counts("correct", "predicted", "gold", "words")

    def forward(
        self,
        encoded_text: Tensor,
        encoded_text_mask: Tensor,
        predicates: Optional[Tensor] = None,  # gold: 1, 0, or MISSING where not annotated
        labels: Optional[Tensor] = None,  # gold: (batch, arguments, 3), as RolesField makes it
        selected: Optional[Tensor] = None,
        given: Optional[Tensor] = None,
        arc_probs: Optional[Tensor] = None,
    ) -> Dict[str, Any]:
        mask = encoded_text_mask
        arguments = self.as_argument(encoded_text)

        def role_logits(places: Tensor) -> Tensor:  # (predicates, 2) -> (predicates, words, roles)
            sentences, words = places.unbind(1)
            queries = self.scorer.queries(self.as_predicate(encoded_text[sentences, words]))
            candidates = arguments.index_select(0, sentences)
            logits = self.scorer.score(queries, candidates).transpose(1, 2)
            if self.arc_scorer is not None:
                arcs = mask.new_zeros(*mask.shape, mask.size(1)) if arc_probs is None else arc_probs
                as_child, as_head = self.arc_scorer(candidates).chunk(2, dim=-1)
                logits = logits + arcs[sentences, :, words][..., None] * as_child
                logits = logits + arcs[sentences, words][..., None] * as_head
            return logits

        output: Dict[str, Any] = {}
        gold = None if predicates is None else mask & (predicates == 1)
        if predicates is not None and gold is not None and labels is not None:
            places = gold.nonzero()
            tags = self.gold_tags(gold, labels)
            likelihood = self.crf.log_likelihood(role_logits(places), tags, mask[places[:, 0]])
            output["loss"] = -likelihood / (mask & (predicates != MISSING)).sum().clamp(min=1)
        if self.training:
            return output

        chosen = chosen_predicates(mask, given, selected, gold)
        found: Dict[Argument, float] = {}
        for places in chosen.nonzero().split(max(1, _PAIRS_AT_ONCE // mask.size(1))):
            if len(places):
                found.update(self._decode(role_logits(places).detach(), places, mask))
        if predicates is not None and labels is not None:
            self._measure(chosen, list(found), mask, predicates, labels)
        return {**output, "frames": self._frames(chosen, found)}

    def sentences_needed(self, **inputs: Any) -> Optional[Tensor]:
        masks = [inputs.get(name) for name in ("predicates", "selected", "given")]
        if self.training:
            masks = masks[:1]
        found = [(mask == 1).any(1) for mask in masks if mask is not None]
        return torch.stack(found).any(0) if found else None

    def gold_tags(self, predicates: Tensor, labels: Tensor) -> Tensor:
        """(predicates, words): a role for each word, for each true entry of `predicates`."""
        rows = predicates.flatten().cumsum(0).view_as(predicates) - 1
        tags = rows.new_full((int(predicates.sum()), predicates.size(1)), self._no_role)
        known = self.is_known(labels[..., 2])
        predicate, word, role = labels[known].unbind(1)
        tags[rows[known.nonzero()[:, 0], predicate], word] = role
        return tags

    def start_transitions(self, counts: Tensor) -> None:
        """Start the CRF from each role's observed shares of the roles that follow it."""
        with torch.no_grad():
            self.crf.transitions.copy_(counts / counts.sum(1, keepdim=True).clamp(min=1))
            self.transitions_counted.fill_(1)

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        return {"frames": output["frames"]} if "frames" in output else {}

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        arguments, predicates = self._arguments.totals(reset), self._predicates.totals(reset)
        if not predicates["words"]:
            return {}
        both = {name: count + predicates[name] for name, count in arguments.items()}
        return {"f1": f1(**both), "argument_f1": f1(**arguments)}

    def _decode(
        self, logits: Tensor, places: Tensor, mask: Tensor
    ) -> Iterator[Tuple[Argument, float]]:
        mask = mask[places[:, 0]]
        tags = self.crf.best_tags(logits, mask)
        probs = picked(self.crf.marginals(logits, mask), tags)
        rows, words = (mask & (tags != self._no_role)).nonzero().unbind(1)
        arguments = torch.column_stack([places[rows], words, tags[rows, words]])
        return zip(map(tuple, arguments.tolist()), probs[rows, words].tolist())

    def _frames(self, chosen: Tensor, found: Dict[Argument, float]) -> List[List[Dict[str, Any]]]:
        frames: List[Dict[int, Any]] = [{} for _ in range(len(chosen))]
        for sentence, predicate in chosen.nonzero().tolist():
            frames[sentence][predicate] = {"predicate": predicate + 1, "arguments": []}
        for (sentence, predicate, word, role), prob in found.items():
            argument = {"role": self.labels[role], "head": word + 1, "prob": prob}
            frames[sentence][predicate]["arguments"].append(argument)
        return [list(by_predicate.values()) for by_predicate in frames]

    def _measure(
        self,
        chosen: Tensor,
        found: List[Argument],
        mask: Tensor,
        predicates: Tensor,
        labels: Tensor,
    ) -> None:
        annotated = mask & (predicates != MISSING)
        chosen, true = chosen & annotated, mask & (predicates == 1)
        self._predicates.add(correct=chosen & true, predicted=chosen, gold=true, words=annotated)
        counted = annotated.any(1).tolist()
        predicted = {argument for argument in found if counted[argument[0]]}
        gold = [
            (sentence, *row)
            for sentence, rows in enumerate(labels.tolist())
            for row in rows
            if row[0] != MISSING
        ]
        correct = sum(argument in predicted for argument in gold)
        self._arguments.add(correct=correct, predicted=len(predicted), gold=len(gold))
