"""From word and character ids to vectors."""

from sshm_allennlp.embedders.characters import CharacterSlotEmbedding, SpellingEmbedding
from sshm_allennlp.embedders.dictionary import DictionaryEmbedding
from sshm_allennlp.embedders.transformer import TransformerEmbedding
from sshm_allennlp.embedders.words import WordEmbedding

__all__ = [
    "CharacterSlotEmbedding",
    "DictionaryEmbedding",
    "SpellingEmbedding",
    "TransformerEmbedding",
    "WordEmbedding",
]
