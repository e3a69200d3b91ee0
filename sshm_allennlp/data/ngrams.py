"""Indexers for a reader of `characters`, which look past a character to its neighbours."""

import json
from functools import lru_cache
from typing import Any, Dict, List

import numpy
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers.token_indexer import IndexedTokenList

from sshm.features.lookups import DICTIONARY_SLOTS, bigrams, dictionary_slots
from sshm_allennlp.data.indexers import lookup_table

_DICTIONARY = "dictionary"


def store_dictionary(vocab: Vocabulary, classes: List[List[str]]) -> None:
    """Keep the words of each class as one entry of the vocabulary, and so in the archive."""
    vocab.add_token_to_namespace(json.dumps(classes, ensure_ascii=False), _DICTIONARY)


def dictionary_classes(vocab: Vocabulary) -> List[List[str]]:
    return json.loads(_entry(vocab))


def stored_dictionary(vocab: Vocabulary) -> Dict[str, int]:
    """Each word's class, counted from 1."""
    return _parse(_entry(vocab))


def _entry(vocab: Vocabulary) -> str:
    entry = vocab.get_token_from_index(vocab.get_vocab_size(_DICTIONARY) - 1, _DICTIONARY)
    if entry == vocab._oov_token:
        raise ConfigurationError("pretrained_file: the sshm_dictionary embedder needs a file here")
    return entry


@TokenIndexer.register("sshm_bigrams")
class BigramIndexer(TokenIndexer):
    """One id for each character with the next, in the namespace `bigrams`."""

    def count_vocab_items(self, token: Token, counter: Dict[str, Dict[str, int]]) -> None:
        pass  # one token does not show its neighbour, so the reader counts them

    def tokens_to_indices(self, tokens: List[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        known, unknown = lookup_table(vocabulary, "bigrams")
        return {"tokens": [known.get(pair, unknown) for pair in bigrams(_text(tokens))]}

    def get_empty_token_list(self) -> IndexedTokenList:
        return {"tokens": []}


@TokenIndexer.register("sshm_dictionary")
class DictionaryIndexer(TokenIndexer):
    """The classes of the words that cover each character, from the `sshm_dictionary` embedder."""

    def count_vocab_items(self, token: Token, counter: Dict[str, Dict[str, int]]) -> None:
        pass

    def tokens_to_indices(self, tokens: List[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        slots: Any = dictionary_slots(_text(tokens), stored_dictionary(vocabulary))
        return {"slots": slots}

    def as_padded_tensor_dict(
        self, tokens: IndexedTokenList, padding_lengths: Dict[str, int]
    ) -> Dict[str, torch.Tensor]:
        slots = numpy.zeros((padding_lengths["slots"], DICTIONARY_SLOTS), dtype=numpy.int64)
        slots[: len(tokens["slots"])] = numpy.reshape(tokens["slots"], (-1, DICTIONARY_SLOTS))
        return {"slots": torch.from_numpy(slots)}

    def get_empty_token_list(self) -> IndexedTokenList:
        return {"slots": []}


def _text(tokens: List[Token]) -> str:
    text = "".join([token.text or "" for token in tokens])
    if len(text) != len(tokens):
        raise ConfigurationError("token_indexers: this indexer needs dataset_reader.characters")
    return text


@lru_cache(maxsize=2)
def _parse(entry: str) -> Dict[str, int]:
    return {word: number for number, words in enumerate(json.loads(entry), 1) for word in words}
