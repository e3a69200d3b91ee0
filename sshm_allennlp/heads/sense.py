"""Predicate senses, which the paper leaves out and the official score requires."""

from typing import Any, Dict, List, Optional, Sequence

import torch
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from sshm_allennlp.heads.base import TaskHead, chosen_predicates, mean_cross_entropy, picked
from sshm_allennlp.heads.counts import Counts
from sshm_allennlp.labels import LEXICON_SEPARATOR, MISSING, UNSEEN, sense_of, sibling_namespace
from sshm_allennlp.nn.biaffine import hidden_layer
from sshm_allennlp.text.folding import fold


@Head.register("sshm_sense")
class SenseHead(TaskHead):
    """Chooses among the rolesets that a predicate's lemma had in training, and outputs `rolesets`.

    Untrained, it chooses the most frequent one. Its metric, `accuracy`, compares senses as
    the official scorer does, at the gold predicates that were found or given.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the rolesets. The `sshm` model supplies it.
    hidden_dim: The width of the hidden layer.
    dropout: The rate on the hidden layer.
    default_sense: An unseen predicate gets its lemma, a dot and this.
    """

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
        self._default_sense = default_sense
        self._counts = Counts("predicates", "correct")

        self._indexes: Dict[Optional[str], int] = {name: i for i, name in enumerate(self.labels)}
        self._candidates: Dict[str, List[int]] = {}  # most frequent first, as the vocabulary is
        lexicon = vocab.get_token_to_index_vocabulary(sibling_namespace(label_namespace, "lexicon"))
        for entry in lexicon:
            word, _, roleset = entry.rpartition(LEXICON_SEPARATOR)
            if roleset in self._indexes:
                self._candidates.setdefault(word, []).append(self._indexes[roleset])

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

        candidates = self._padded_candidates([lemmas[s][w] for s, w in places]).to(chosen.device)
        vectors = self.rolesets(candidates.clamp(min=0))  # (predicates, candidates, hidden)
        logits = (vectors * self.hidden(encoded_text[scored])[:, None]).sum(-1).float()
        ranks = torch.arange(1, candidates.size(1) + 1, device=chosen.device)
        logits = (logits - 2 * ranks.log()).masked_fill(candidates == MISSING, -1e9)  # Zipf's law
        best = picked(candidates, logits.argmax(-1))

        found: List[List[Optional[str]]] = [[None] * len(words) for words in lemmas]
        for (sentence, word), index, wanted in zip(places, best.tolist(), chosen[scored].tolist()):
            if wanted:
                default = f"{lemmas[sentence][word]}.{self._default_sense}"
                found[sentence][word] = default if index == MISSING else self.labels[index]
        if rolesets is None:
            return {"rolesets": found}

        pairs = [(found[s][w], rolesets[s][w]) for s, w in places]
        hits = [sense_of(ours) == sense_of(true) for ours, true in pairs if ours and true]
        self._counts.add(predicates=len(hits), correct=sum(hits))
        targets = candidates.new_tensor([self._indexes.get(true, UNSEEN) for _, true in pairs])
        matches = candidates == targets[:, None]
        loss = mean_cross_entropy(logits, matches.long().argmax(1), matches.any(1))
        return {"rolesets": found, "loss": loss}

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        return {"rolesets": output["rolesets"]}

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        counts = self._counts.totals(reset)
        return (
            {"accuracy": counts["correct"] / counts["predicates"]} if counts["predicates"] else {}
        )

    def _padded_candidates(self, lemmas: List[str]) -> Tensor:
        rows = [self._candidates.get(fold(lemma), []) for lemma in lemmas]
        width = max([1, *map(len, rows)])
        padded = [row + [MISSING] * (width - len(row)) for row in rows]
        return torch.tensor(padded, dtype=torch.long).view(len(rows), width)
