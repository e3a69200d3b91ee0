"""Give the words of a vocabulary their vectors from a file."""

import logging
from collections import defaultdict
from itertools import islice
from typing import Callable, Dict, List

import numpy
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from torch import Tensor

from sshm.features.folding import fold
from sshm_allennlp.embedders.vector_files import read_vectors

logger = logging.getLogger(__name__)


def add_words(vocab: Vocabulary, namespace: str, path: str, width: int, count: int) -> None:
    """Add the file's first words, its most frequent ones, spelt as the indexer looks them up."""
    spell = _spelling_of(list(_words(vocab, namespace)))
    for entry in islice(read_vectors(path, width), count):
        if entry.word.isprintable():  # the vocabulary's files cannot hold every control character
            vocab.add_token_to_namespace(spell(entry.word), namespace)


def load_table(vocab: Vocabulary, namespace: str, path: str, width: int) -> Tensor:
    """A row for each word: the vector of the same spelling, else of the first that folds alike.

    The other rows are random, with the mean and the spread of the numbers found.
    """
    words = _words(vocab, namespace)
    rows_by_fold = defaultdict(list)
    for word, row in words.items():
        rows_by_fold[fold(word)].append(row)

    exact: Dict[int, numpy.ndarray] = {}
    folded: Dict[int, numpy.ndarray] = {}
    for entry in read_vectors(path, width):
        if entry.word in words and words[entry.word] not in exact:
            exact[words[entry.word]] = entry.vector()
        for row in rows_by_fold.pop(fold(entry.word), ()):
            folded[row] = entry.vector()
    found = {**folded, **exact}
    if not found:
        raise ConfigurationError(
            f"pretrained_file: {path} has a vector for none of the {len(words):,} words in the "
            f"namespace {namespace!r}"
        )
    coverage = len(found) / len(words)
    logger.log(
        logging.INFO if coverage >= 0.5 else logging.WARNING,
        f"{path} has vectors for {len(found):,} of {len(words):,} words ({coverage:.1%}), "
        f"{len(found) - len(exact):,} of them under another spelling",
    )

    vectors = numpy.stack(list(found.values()))
    table = torch.randn(vocab.get_vocab_size(namespace), width)
    table = table * float(vectors.std()) + float(vectors.mean())
    table[list(found)] = torch.from_numpy(vectors)
    return table


def _words(vocab: Vocabulary, namespace: str) -> Dict[str, int]:
    rows = vocab.get_token_to_index_vocabulary(namespace)
    special = (vocab._padding_token, vocab._oov_token)
    return {word: row for word, row in rows.items() if word not in special}


def _spelling_of(words: List[str]) -> Callable[[str], str]:
    """What the indexer does to a word. An embedder never meets it, but can see its work."""
    for spell in (fold, str.lower):
        # Folding a folded word can change it again, so allow for a few exceptions.
        if sum(spell(word) != word for word in words) <= len(words) // 2000:
            return spell
    return str
