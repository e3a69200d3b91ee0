"""What an analyser needs from a model, whether that is an archive or an exported file."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from sshm.analysis.records import Query
from sshm.layers import Layer
from sshm.text.characters import encodable

# One sentence's layers as plain values, under `{task}_{key}`, with the keys below.
Output = dict[str, Any]

# The model reads both ends of a longer word, or one blob of base64 would pad a whole batch.
LONGEST_WORD = 100


class Backend(Protocol):
    @property
    def layers(self) -> Sequence[Layer]: ...

    @property
    def segmenter_settings(self) -> Mapping[str, Any]:
        """How raw text is to be read, as the training config says."""

    def corpus_words(self) -> list[str]:
        """The training words, most frequent first, for a model that does not segment."""

    def predict(self, queries: list[Query]) -> list[Output]:
        """One batch, whose queries all have `words` or all have `characters`.

        Tags, entities and predicates give `labels` and `confidences`, and a tree also `heads`.
        Segments give `lengths`, frames `frames` and senses `rolesets`.
        """


def readable(words: list[str]) -> list[str]:
    """The words as a model reads them: of bounded length, and safe for C libraries."""
    joined = "".join(words)
    if encodable(joined) == joined and max(map(len, words)) <= LONGEST_WORD:
        return words
    half = LONGEST_WORD // 2
    return [encodable(word[:half] + word[half:][-half:]) for word in words]
