"""Indexers that see folded text, so that one model reads every way of writing a word."""

from typing import Dict, List, Tuple

import torch
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers.token_indexer import IndexedTokenList

from sshm.features.folding import fold
from sshm.features.lookups import CHARACTER_SLOTS, SPELLING_SLOTS, character_slots, spelling_slots


@TokenIndexer.register("sshm_words")
class FoldedWordIndexer(TokenIndexer):
    """One id for each folded word.

    # Parameters

    namespace: Where the vocabulary keeps the words.
    """

    def __init__(self, namespace: str = "tokens") -> None:
        super().__init__()
        self.namespace = namespace

    def count_vocab_items(self, token: Token, counter: Dict[str, Dict[str, int]]) -> None:
        counter[self.namespace][fold(token.text)] += 1

    def tokens_to_indices(self, tokens: List[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        known, unknown = lookup_table(vocabulary, self.namespace)
        return {"tokens": [known.get(fold(token.text), unknown) for token in tokens]}

    def get_empty_token_list(self) -> IndexedTokenList:
        return {"tokens": []}


@TokenIndexer.register("sshm_characters")
class CharacterSlotIndexer(TokenIndexer):
    """Four ids for each folded word: its first, last-but-one and last characters, and its length.

    That covers nearly every Chinese word whole, and a long word costs no more than a short one.

    # Parameters

    namespace: Where the vocabulary keeps the characters.
    """

    _slots_of, _count = staticmethod(character_slots), CHARACTER_SLOTS

    def __init__(self, namespace: str = "characters") -> None:
        super().__init__()
        self.namespace = namespace

    def count_vocab_items(self, token: Token, counter: Dict[str, Dict[str, int]]) -> None:
        for symbol in dict.fromkeys(self._slots_of(token.text)):
            counter[self.namespace][symbol] += 1

    def tokens_to_indices(self, tokens: List[Token], vocabulary: Vocabulary) -> IndexedTokenList:
        known, unknown = lookup_table(vocabulary, self.namespace)
        return {"slots": [[known.get(s, unknown) for s in self._slots_of(t.text)] for t in tokens]}

    def as_padded_tensor_dict(
        self, tokens: IndexedTokenList, padding_lengths: Dict[str, int]
    ) -> Dict[str, torch.Tensor]:
        padding = [[0] * self._count] * (padding_lengths["slots"] - len(tokens["slots"]))
        slots = torch.tensor(tokens["slots"] + padding, dtype=torch.long)
        return {"slots": slots.view(-1, self._count)}

    def get_empty_token_list(self) -> IndexedTokenList:
        return {"slots": []}


@TokenIndexer.register("sshm_spelling")
class SpellingIndexer(CharacterSlotIndexer):
    """Eight ids for a word in an alphabet: its shape, three prefixes and four suffixes.

    The shape, such as `Xxx` or `99.9`, has the case, which the folded word has lost.

    # Parameters

    namespace: Where the vocabulary keeps the shapes and affixes.
    """

    _slots_of, _count = staticmethod(spelling_slots), SPELLING_SLOTS

    def __init__(self, namespace: str = "spelling") -> None:
        super().__init__(namespace)


def lookup_table(vocabulary: Vocabulary, namespace: str) -> Tuple[Dict[str, int], int]:
    """The ids of a namespace, and the id of whatever it lacks."""
    unknown = vocabulary.get_token_index(vocabulary._oov_token, namespace)
    return vocabulary.get_token_to_index_vocabulary(namespace), unknown
