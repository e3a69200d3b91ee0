"""What the role heads share: whose roles to label, the frames, and the metrics."""

from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from torch import Tensor

from sshm_allennlp.heads.base import TaskHead, chosen_predicates
from sshm_allennlp.heads.counts import Counts, f1
from sshm_allennlp.labels import MISSING, NO_LABEL

_PAIRS_AT_ONCE = 2**14  # of a predicate and a word; this bounds memory while decoding

Argument = Tuple[int, int, int, int]  # sentence, predicate, word, role
RoleScorer = Callable[[Tensor], Tensor]  # places (predicates, 2) -> (predicates, words, roles)


class FrameHead(TaskHead):
    """Subclasses say how roles are scored. `RoleHead` describes the inputs and metrics."""

    def __init__(self, vocab: Vocabulary, label_namespace: str) -> None:
        super().__init__(vocab, label_namespace)
        if NO_LABEL not in self.labels:
            raise ConfigurationError(f"label_namespace: {label_namespace!r} lacks {NO_LABEL!r}")
        self._no_role = self.labels.index(NO_LABEL)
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
        if arc_probs is None:  # without a parser no arc is known, and no weight falls idle
            arc_probs = encoded_text.new_zeros(*mask.shape, mask.size(1))
        role_logits = self._role_scorer(encoded_text, arc_probs)
        output: Dict[str, Any] = {}
        gold = None if predicates is None else mask & (predicates == 1)
        if predicates is not None and gold is not None and labels is not None:
            places = gold.nonzero()
            tags = self.gold_tags(gold, labels)
            likelihood = self._log_likelihood(role_logits(places), tags, mask[places[:, 0]])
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

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        return {"frames": output["frames"]} if "frames" in output else {}

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        arguments, predicates = self._arguments.totals(reset), self._predicates.totals(reset)
        if not predicates["words"]:
            return {}
        both = {name: count + predicates[name] for name, count in arguments.items()}
        return {"f1": f1(**both), "argument_f1": f1(**arguments)}

    def _role_scorer(self, states: Tensor, arc_probs: Tensor) -> RoleScorer:
        """A function from predicates, each a sentence and a word, to their words' role logits."""
        raise NotImplementedError

    def _log_likelihood(self, logits: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """The sum over predicates."""
        raise NotImplementedError

    def _best_roles(self, logits: Tensor, mask: Tensor) -> Tuple[Tensor, Tensor]:
        """Each word's role and that role's probability, both (predicates, words)."""
        raise NotImplementedError

    def _decode(
        self, logits: Tensor, places: Tensor, mask: Tensor
    ) -> Iterator[Tuple[Argument, float]]:
        mask = mask[places[:, 0]]
        tags, probs = self._best_roles(logits, mask)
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
