"""From sentences to AllenNLP instances."""

from sshm_allennlp.data.distil import DistillingLoader, DistillingReader
from sshm_allennlp.data.indexers import CharacterSlotIndexer, FoldedWordIndexer, SpellingIndexer
from sshm_allennlp.data.ngrams import BigramIndexer, DictionaryIndexer
from sshm_allennlp.data.pieces import PieceIndexer
from sshm_allennlp.data.reader import CorpusReader

__all__ = [
    "BigramIndexer",
    "CharacterSlotIndexer",
    "CorpusReader",
    "DictionaryIndexer",
    "DistillingLoader",
    "DistillingReader",
    "FoldedWordIndexer",
    "PieceIndexer",
    "SpellingIndexer",
]
