"""AllenNLP's CRF with every algorithm batched over sequences."""

from typing import List

import torch
from allennlp.modules import ConditionalRandomField
from torch import Tensor

from sshm.decoding import chains
from sshm_allennlp.nn.arrays import on_arrays


class BatchedCrf(ConditionalRandomField):
    """An unconstrained CRF. `logits` is (sequences, words, labels); padding follows the words."""

    def __init__(self, num_tags: int) -> None:
        super().__init__(num_tags, include_start_end_transitions=False)

    def log_likelihood(self, logits: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """The sum over sequences, as the stock `forward` gives it."""
        emitted = logits.gather(2, tags[..., None]).squeeze(2) * mask
        moved = self.transitions[tags[:, :-1], tags[:, 1:]] * mask[:, 1:]
        partition = self._forward_scores(logits, mask)[-1].logsumexp(-1)
        return emitted.sum() + moved.sum() - partition.sum()

    def marginals(self, logits: Tensor, mask: Tensor) -> Tensor:
        """The probability of each label at each word, over all labellings."""
        return on_arrays(chains.marginals, logits, mask, self.transitions)

    def best_tags(self, logits: Tensor, mask: Tensor) -> Tensor:
        """Viterbi: the best labelling of each sequence, (sequences, words)."""
        return on_arrays(chains.best_tags, logits, mask, self.transitions)

    def _forward_scores(self, logits: Tensor, mask: Tensor) -> List[Tensor]:
        first, *rest = logits.unbind(1)
        scores = [first]
        for word, emitted in enumerate(rest, start=1):
            step = _log_matmul(scores[-1], self.transitions) + emitted
            scores.append(torch.where(mask[:, word, None], step, scores[-1]))
        return scores


def _log_matmul(scores: Tensor, transitions: Tensor) -> Tensor:
    """`log(exp(scores) @ exp(transitions))`, without a labels-by-labels tensor for each row."""
    peak = scores.detach().amax(-1, keepdim=True)
    column_peak = transitions.detach().amax(0)
    with torch.autocast(scores.device.type, enabled=False):
        product = (scores - peak).exp() @ (transitions - column_peak).exp()
    return product.log() + peak + column_peak
