"""Word pieces for a pretrained transformer, cut by a tokenizer that the vocabulary carries.

AllenNLP's own indexer loads the tokenizer by name each time, so its archives need the network or
the folder that training used.
"""

import json
from functools import lru_cache
from typing import Any, Dict, List, Tuple

from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers.token_indexer import IndexedTokenList

from sshm.features.folding import fold
from sshm.features.pieces import PieceCutter

_NAMESPACE = "transformer"


def store_transformer(vocab: Vocabulary, description: Dict[str, Any]) -> None:
    """Keep a transformer's `config`, `tokenizer` and special ids as one entry of the vocabulary."""
    vocab.add_token_to_namespace(json.dumps(description), _NAMESPACE)


def stored_transformer(vocab: Vocabulary) -> Dict[str, Any]:
    return _parse(_entry(vocab))[0]


@TokenIndexer.register("sshm_transformer")
class PieceIndexer(TokenIndexer):
    """The pieces of each word, for the transformer that the `sshm_transformer` embedder names.

    A word with no pieces gets the unknown piece. One with over 32 keeps the first and last 16.

    # Parameters

    folded: Cut the folded word. Switch it off for a transformer that tells case apart.
    """

    def __init__(self, folded: bool = True) -> None:
        super().__init__()
        self.folded = folded

    def count_vocab_items(self, token: Token, counter: Dict[str, Dict[str, int]]) -> None:
        pass

    def tokens_to_indices(self, tokens: List[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        _, cut = _parse(_entry(vocabulary))
        words = [cut(fold(t.text) if self.folded else str(t.text)) for t in tokens]
        return {
            "pieces": [piece for pieces in words for piece in pieces],
            "piece_counts": [len(pieces) for pieces in words],
            "mask": [True] * len(words),
        }

    def get_empty_token_list(self) -> IndexedTokenList:
        return {"pieces": [], "piece_counts": [], "mask": []}


def _entry(vocab: Vocabulary) -> str:
    entry = vocab.get_token_from_index(vocab.get_vocab_size(_NAMESPACE) - 1, _NAMESPACE)
    if entry == vocab._oov_token:
        raise ConfigurationError(
            "pretrained_file: the sshm_transformer embedder needs a model's name or folder here"
        )
    return entry


@lru_cache(maxsize=4)
def _parse(entry: str) -> Tuple[Dict[str, Any], PieceCutter]:
    description = json.loads(entry)
    return description, PieceCutter(description)
