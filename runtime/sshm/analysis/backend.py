"""What an analyser needs from a model, whether that is an archive or an exported file."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from sshm.analysis.raw import Characters
from sshm.document import Sentence
from sshm.features.lookups import LONGEST_WORD
from sshm.layers.base import Layer, Output
from sshm.text.characters import encodable

# A sentence whose `heads` and `frames`, if it has any, are given; or one whose words are not known.
Query = Sentence | Characters
Decoded = Mapping[str, Output]  # for one sentence, by task


class Backend(Protocol):
    @property
    def layers(self) -> Sequence[Layer]: ...

    @property
    def segmenter_settings(self) -> Mapping[str, Any]:
        """How raw text is to be read, as the training config says."""

    def corpus_words(self) -> list[str]:
        """The training words, most frequent first, for a model that does not segment."""

    def predict(self, queries: Sequence[Query]) -> list[Decoded]:
        """One batch, whose queries are all of one type."""


def readable(words: Sequence[str]) -> Sequence[str]:
    """The words as a model reads them: of bounded length, and safe for C libraries."""
    joined = "".join(words)
    if encodable(joined) == joined and max(map(len, words)) <= LONGEST_WORD:
        return words
    half = LONGEST_WORD // 2
    return [encodable(word[:half] + word[half:][-half:]) for word in words]
