"""Predicate senses, which the paper leaves out and the official score requires."""

from typing import Any, Dict, List, Optional, Sequence

import torch
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from sshm.decoding.senses import SenseDecoder
from sshm.labels import LEXICON_SEPARATOR, MISSING, UNSEEN, is_same_roleset, sibling_namespace
from sshm.layers import SENSES
from sshm_allennlp.heads.base import Scores, TaskHead, chosen_predicates, mean_cross_entropy
from sshm_allennlp.heads.counts import Counts
from sshm_allennlp.nn.arrays import to_array
from sshm_allennlp.nn.biaffine import hidden_layer


@Head.register("sshm_sense")
class SenseHead(TaskHead):
    """Chooses among the rolesets that a predicate's lemma had in training, and outputs `rolesets`.

    Untrained, it chooses the most frequent one. Its metric, `accuracy`, compares whole
    rolesets, at the gold predicates that were found or given.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the rolesets. The `sshm` model supplies it.
    hidden_dim: The width of the hidden layer.
    dropout: The rate on the hidden layer.
    default_sense: An unseen predicate gets its lemma, a dot and this.
    """

    kind = SENSES
    metric_names = ("accuracy",)

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "sense_labels",
        hidden_dim: int = 64,
        dropout: float = 0.3,
        default_sense: str = "01",
    ) -> None:
        super().__init__(vocab, label_namespace)
        self.hidden = hidden_layer(input_dim, hidden_dim, dropout)
        self.rolesets = nn.Embedding(len(self.labels), hidden_dim)
        nn.init.zeros_(self.rolesets.weight)
        self._counts = Counts("predicates", "correct")

        self._indexes: Dict[Optional[str], int] = {name: i for i, name in enumerate(self.labels)}
        candidates: Dict[str, List[int]] = {}  # most frequent first, as the vocabulary is
        lexicon = vocab.get_token_to_index_vocabulary(sibling_namespace(label_namespace, "lexicon"))
        for entry in lexicon:
            word, _, roleset = entry.rpartition(LEXICON_SEPARATOR)
            if roleset in self._indexes:
                candidates.setdefault(word, []).append(self._indexes[roleset])
        self.decoder = SenseDecoder(self.labels, candidates, default_sense)

    def forward(
        self,
        encoded_text: Tensor,
        encoded_text_mask: Tensor,
        lemmas: List[Sequence[str]],
        rolesets: Optional[List[Sequence[Optional[str]]]] = None,  # gold; None at other words
        selected: Optional[Tensor] = None,
        given: Optional[Tensor] = None,
    ) -> Dict[str, Any]:
        gold = None
        if rolesets is not None:
            rows = [torch.tensor([name is not None for name in row]) for row in rolesets]
            gold = pad_sequence(rows, batch_first=True).to(encoded_text_mask.device)
        chosen = chosen_predicates(encoded_text_mask, given, selected, gold)
        scored = chosen if gold is None else chosen | gold
        places = scored.nonzero().tolist()

        own_lemmas = [lemmas[sentence][word] for sentence, word in places]
        candidates = torch.tensor(self.decoder.candidates(own_lemmas), device=chosen.device)
        logits = self.rescore(encoded_text[scored], candidates)
        best = self.decoder(to_array(logits), to_array(candidates), own_lemmas)

        found: List[List[Optional[str]]] = [[None] * len(words) for words in lemmas]
        for (sentence, word), roleset, wanted in zip(places, best, chosen[scored].tolist()):
            found[sentence][word] = roleset if wanted else None
        if rolesets is None:
            return {"rolesets": found}

        pairs = [(found[s][w], rolesets[s][w]) for s, w in places]
        hits = [is_same_roleset(ours, true) for ours, true in pairs if ours and true]
        self._counts.add(predicates=len(hits), correct=sum(hits))
        targets = candidates.new_tensor([self._indexes.get(true, UNSEEN) for _, true in pairs])
        return {"rolesets": found, "loss": self.loss(logits, candidates, targets)}

    def scores(self, encoded_text: Tensor, encoded_text_mask: Tensor) -> Scores:
        """What `rescore` needs. Senses are scored only once the predicates are chosen."""
        return {"states": encoded_text}

    def rescore(self, states: Tensor, candidates: Tensor) -> Tensor:  # (predicates, candidates)
        vectors = self.rolesets(candidates.clamp(min=0))
        logits = (vectors * self.hidden(states)[:, None]).sum(-1).float()
        ranks = torch.arange(1, candidates.size(1) + 1, device=states.device).float()
        return (logits - 2 * ranks.log()).masked_fill(candidates == MISSING, -1e9)  # Zipf's law

    def loss(self, logits: Tensor, candidates: Tensor, targets: Tensor) -> Tensor:
        matches = candidates == targets[:, None]
        return mean_cross_entropy(logits, matches.long().argmax(1), matches.any(1))

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        return {"rolesets": output["rolesets"]}

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        counts = self._counts.totals(reset)
        return (
            {"accuracy": counts["correct"] / counts["predicates"]} if counts["predicates"] else {}
        )
