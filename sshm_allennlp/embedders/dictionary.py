"""What a dictionary says about the words around each character."""

from collections import defaultdict
from typing import Dict, List, Optional

import torch
from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn

from sshm.errors import InputError
from sshm.features.folding import fold_characters
from sshm.features.lookups import DICTIONARY_SLOTS, ENTRY_LENGTHS
from sshm.io import read_lines
from sshm_allennlp.data.ngrams import store_dictionary, stored_dictionary


@TokenEmbedder.register("sshm_dictionary")
class DictionaryEmbedding(TokenEmbedder):
    """A vector for each class of dictionary word, at each length and place, summed by character.

    It lets a small model recognise words that its training text lacks. Words of two to four
    characters count, and the archive holds them.

    # Parameters

    pretrained_file: A word and its class on each line. A class is any name, such as a tag.
    embedding_dim: The width of a vector.
    scale: A factor on the output, as in `sshm_words`.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        pretrained_file: Optional[str] = None,
        embedding_dim: int = 32,
        scale: float = 1.0,
    ) -> None:
        super().__init__()
        if pretrained_file is not None:
            store_dictionary(vocab, _read_classes(pretrained_file))
        self._classes = max(stored_dictionary(vocab).values()) + 1
        self._scale = scale
        self.weight = nn.Parameter(
            torch.randn(DICTIONARY_SLOTS * self._classes, embedding_dim) * 0.02
        )

    def get_output_dim(self) -> int:
        return self.weight.size(1)

    def forward(self, slots: Tensor) -> Tensor:  # (batch, characters, slots)
        rows = slots + torch.arange(DICTIONARY_SLOTS, device=slots.device) * self._classes
        return nn.functional.embedding(rows, self.weight).sum(2) * self._scale


def _read_classes(path: str) -> List[List[str]]:
    classes: Dict[str, List[str]] = defaultdict(list)
    for number, fields in enumerate(map(str.split, read_lines(path)), 1):
        if len(fields) not in (0, 2):
            raise InputError(f"{path}:{number}: expected a word and its class")
        if fields and len(fields[0]) in ENTRY_LENGTHS:
            classes[fields[1]].append(fold_characters(fields[0]))
    if not classes:
        raise InputError(f"{path}: there is no word of two to four characters in it")
    return list(classes.values())
