"""What the role heads share: whose roles to label, the frames, and the metrics."""

from typing import Any, Callable, Dict, List, Optional, Tuple

import numpy
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from torch import Tensor
from torch.nn.functional import cross_entropy

from sshm.decoding.edges import EDGES, possible_edges
from sshm.decoding.roles import RoleDecoder
from sshm.labels import MISSING, NO_LABEL, PARTLY
from sshm.layers import FRAMES
from sshm_allennlp.heads.base import Scores, TaskHead, chosen_predicates
from sshm_allennlp.heads.counts import Counts, f1
from sshm_allennlp.nn.arrays import to_array

Argument = Tuple[int, int, int, int]  # sentence, predicate, word, role
RoleScorer = Callable[[Tensor], Tensor]  # places (predicates, 2) -> (predicates, words, roles)


class FrameHead(TaskHead):
    """Subclasses say how roles are scored. `RoleHead` describes the inputs and metrics."""

    kind = FRAMES
    metric_names = ("f1", "argument_f1")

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
        predicates: Optional[Tensor] = None,  # gold: 1, 0, PARTLY, or MISSING where not annotated
        labels: Optional[Tensor] = None,  # gold: (batch, arguments, 3), as RolesField makes it
        selected: Optional[Tensor] = None,
        given: Optional[Tensor] = None,
        arc_probs: Optional[Tensor] = None,
        spans: Optional[Tensor] = None,  # gold: the first and last word for each row of `labels`
    ) -> Dict[str, Any]:
        mask = encoded_text_mask
        scores = self.scores(encoded_text, mask, arc_probs)
        output: Dict[str, Any] = {}
        if predicates is not None and labels is not None:
            output["loss"] = self.loss(scores, mask, predicates, labels, spans)
        if self.training:
            return output

        def role_logits(places: numpy.ndarray) -> numpy.ndarray:
            return to_array(self.rescore(**scores, places=torch.tensor(places, device=mask.device)))

        gold = None if predicates is None else mask & (predicates > 0)
        chosen, decoder = chosen_predicates(mask, given, selected, gold), self.decoder
        found = decoder(role_logits, to_array(chosen), to_array(mask))
        if predicates is not None and labels is not None:
            self._measure(chosen, list(found), mask, predicates, labels)
        return {**output, "frames": decoder.frames(to_array(chosen), found)}

    @property
    def decoder(self) -> RoleDecoder:
        raise NotImplementedError

    def scores(
        self, encoded_text: Tensor, encoded_text_mask: Tensor, arc_probs: Optional[Tensor] = None
    ) -> Scores:
        """What `rescore` needs. Roles are scored only once the predicates are chosen."""
        if arc_probs is None:  # without a parser no arc is known, and no weight falls idle
            arc_probs = encoded_text.new_zeros(*encoded_text.shape[:2], encoded_text.size(1))
        return {"states": encoded_text, "arc_probs": arc_probs}

    def rescore(self, states: Tensor, arc_probs: Tensor, places: Tensor) -> Tensor:
        """(predicates, words, roles), for `places` that each hold a sentence and a word."""
        return self._role_scorer(states, arc_probs)(places)

    def loss(
        self,
        scores: Scores,
        mask: Tensor,
        predicates: Tensor,
        labels: Tensor,
        spans: Optional[Tensor] = None,
    ) -> Tensor:
        gold = mask & (predicates > 0)
        places, whole = gold.nonzero(), predicates[gold] != PARTLY
        logits, tags = self.rescore(**scores, places=places), self.gold_tags(gold, labels)
        roles, words = logits[..., : len(self.labels)], mask[places[:, 0]]
        if whole.all():
            likelihood = self._log_likelihood(roles, tags, words)
        else:
            listed = (self.gold_tags(gold, labels, MISSING) != MISSING) & ~whole[:, None]
            likelihood = self._log_likelihood(roles[whole], tags[whole], words[whole])
            likelihood = likelihood - cross_entropy(roles[listed], tags[listed], reduction="sum")
        if logits.size(-1) > len(self.labels) and spans is not None:
            likelihood = likelihood + _phrase_likelihood(logits, mask, gold, labels, spans)
        return -likelihood / (mask & (predicates != MISSING)).sum().clamp(min=1)

    def sentences_needed(self, **inputs: Any) -> Optional[Tensor]:
        masks = [inputs.get(name) for name in ("predicates", "selected", "given")]
        if self.training:
            masks = masks[:1]
        found = [(mask > 0).any(1) for mask in masks if mask is not None]
        return torch.stack(found).any(0) if found else None

    def gold_tags(self, predicates: Tensor, labels: Tensor, others: Optional[int] = None) -> Tensor:
        """(predicates, words): a role for each word, for each true entry of `predicates`.

        The words that `labels` does not list have no role, or else the value `others`.
        """
        rows, others = _rows(predicates), self._no_role if others is None else others
        tags = rows.new_full((int(predicates.sum()), predicates.size(1)), others)
        known = self.is_known(labels[..., 2]) & predicates.gather(1, labels[..., 0].clamp(min=0))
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

    def _measure(
        self,
        chosen: Tensor,
        found: List[Argument],
        mask: Tensor,
        predicates: Tensor,
        labels: Tensor,
    ) -> None:
        annotated = mask & (predicates != MISSING)
        chosen, true = chosen & annotated, mask & (predicates > 0)
        self._predicates.add(correct=chosen & true, predicted=chosen, gold=true, words=annotated)
        listed = [
            (sentence, *row)
            for sentence, rows in enumerate(labels.tolist())
            for row in rows
            if row[0] != MISSING
        ]
        flags, checked = predicates.tolist(), {row[:3] for row in listed}
        predicted = {
            argument
            for argument in found
            if flags[argument[0]][argument[1]] in (0, 1) or argument[:3] in checked
        }
        gold = [row for row in listed if row[3] != self._no_role]
        correct = sum(argument in predicted for argument in gold)
        self._arguments.add(correct=correct, predicted=len(predicted), gold=len(gold))


def _rows(predicates: Tensor) -> Tensor:
    """At each true entry, how many come before it in the batch."""
    return predicates.flatten().cumsum(0).view_as(predicates) - 1


def _phrase_likelihood(
    logits: Tensor, mask: Tensor, predicates: Tensor, labels: Tensor, spans: Tensor
) -> Tensor:
    """Of the edges of the phrases that are known, given their heads."""
    known = spans[..., 0] != MISSING
    sentences, (predicate, head, _) = known.nonzero()[:, 0], labels[known].unbind(1)
    edges = logits[..., -EDGES:][_rows(predicates)[sentences, predicate]]
    words = torch.arange(mask.size(1), device=mask.device)
    allowed = torch.stack(possible_edges(words, head[:, None], predicate[:, None]), dim=-1)
    allowed = allowed & mask[sentences][..., None]
    gold = spans[known][:, None]
    # A corpus may have a phrase that runs across its predicate. That edge teaches nothing.
    log_probs = edges.masked_fill(~allowed, -1e9).log_softmax(1)
    return (log_probs.gather(1, gold) * allowed.gather(1, gold)).sum()
