"""Fields that can say "not annotated", and that survive labels unseen in training."""

import logging
from collections import UserList
from functools import cache
from typing import Any, Dict, List, Optional, Sequence, Tuple

import torch
from allennlp.data import Vocabulary
from allennlp.data.fields import Field, MetadataField
from torch import Tensor

from sshm.labels import MISSING, NO_LABEL, UNSEEN

logger = logging.getLogger(__name__)

Counter = Dict[str, Dict[str, int]]


class NumbersField(Field[Tensor]):
    """One whole number for each word, or `None` when there are none to give."""

    def __init__(self, numbers: Optional[Sequence[int]], length: int) -> None:
        self.numbers = [MISSING] * length if numbers is None else list(numbers)

    def get_padding_lengths(self) -> Dict[str, int]:
        return {"words": len(self)}

    def as_tensor(self, padding_lengths: Dict[str, int]) -> Tensor:
        padding = [MISSING] * (padding_lengths["words"] - len(self))
        return torch.tensor(self.numbers + padding, dtype=torch.long)

    def empty_field(self) -> "NumbersField":
        return NumbersField(None, 0)

    def human_readable_repr(self) -> Any:
        return self.numbers

    def __len__(self) -> int:
        return len(self.numbers)


class LabelsField(NumbersField):
    """One label for each word. The whole layer, or single labels, may be `None`."""

    def __init__(
        self,
        labels: Optional[Sequence[Optional[str]]],
        length: int,
        namespace: str,
        warn: bool = True,
    ) -> None:
        super().__init__(None, length)
        self.labels = labels
        self.warn = warn
        self.namespace = namespace

    def count_vocab_items(self, counter: Counter) -> None:
        for label in self.labels or ():
            if label is not None:
                counter[self.namespace][label] += 1

    def index(self, vocab: Vocabulary) -> None:
        if self.labels is not None:
            self.numbers = _indexes(self.labels, vocab, self.namespace, self.warn)

    def human_readable_repr(self) -> Any:
        return self.labels


class RowsField(Field[Tensor]):
    """Any number of rows of numbers, padded with rows of `MISSING`."""

    def __init__(self, rows: Sequence[Sequence[int]], width: int) -> None:
        self.rows = rows
        self.width = width

    def get_padding_lengths(self) -> Dict[str, int]:
        return {"rows": len(self)}

    def as_tensor(self, padding_lengths: Dict[str, int]) -> Tensor:
        padding = [[MISSING] * self.width] * (padding_lengths["rows"] - len(self))
        return torch.tensor([*self.rows, *padding], dtype=torch.long).view(-1, self.width)

    def empty_field(self) -> "RowsField":
        return RowsField([], self.width)

    def human_readable_repr(self) -> Any:
        return self.rows

    def __len__(self) -> int:
        return len(self.rows)


class RolesField(RowsField):
    """A sentence's arguments as (predicate, word, role) rows, with words counted from 0.

    A grid would grow with the square of the sentence's length and be nearly all "no role".
    """

    def __init__(self, roles: Optional[Sequence[Tuple[int, int, str]]], namespace: str) -> None:
        super().__init__([], 3)
        self.roles = roles
        self.namespace = namespace

    def count_vocab_items(self, counter: Counter) -> None:
        for _, _, role in self.roles or ():
            counter[self.namespace][NO_LABEL] += 1
            counter[self.namespace][role] += 1

    def index(self, vocab: Vocabulary) -> None:
        roles = self.roles or ()
        indexes = _indexes([role for _, _, role in roles], vocab, self.namespace)
        self.rows = [(*role[:2], index) for role, index in zip(roles, indexes)]

    def human_readable_repr(self) -> Any:
        return self.roles

    def __len__(self) -> int:
        return len(self.roles or ())


class _Strings(UserList):
    def to_json(self) -> List[Optional[str]]:  # for `allennlp evaluate --predictions-output-file`
        return self.data


class StringsField(MetadataField):
    """One string, or `None`, for each word."""

    def as_tensor(self, padding_lengths: Dict[str, int]) -> Any:
        # AllenNLP would try to move every item of a plain list to the model's device.
        return _Strings(self.metadata)


class VocabularyField(MetadataField):
    """Adds entries to namespaces of the vocabulary, which carries them into the archive."""

    def __init__(self, entries: Dict[str, Sequence[str]]) -> None:
        super().__init__(entries)

    def count_vocab_items(self, counter: Counter) -> None:
        for namespace, entries in self.metadata.items():
            for entry in entries:
                counter[namespace][entry] += 1

    def as_tensor(self, padding_lengths: Dict[str, int]) -> Any:
        return None  # no head reads it


def _indexes(
    labels: Sequence[Optional[str]], vocab: Vocabulary, namespace: str, warn: bool = True
) -> List[int]:
    known = vocab.get_token_to_index_vocabulary(namespace)
    for label in labels if warn else ():
        if known and label is not None and label not in known:
            _warn_once(namespace, label)
    return [MISSING if label is None else known.get(label, UNSEEN) for label in labels]


@cache
def _warn_once(namespace: str, label: str) -> None:
    logger.warning("%r is not among the model's %s, so it counts as a miss", label, namespace)
