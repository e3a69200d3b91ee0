"""Word pieces and windows for a pretrained transformer."""

from functools import lru_cache
from typing import Any

_MOST_PIECES = 32  # of one word; more say little, and a huge "word" must not exhaust memory


class PieceCutter:
    """The pieces of a word, by the `tokenizer` of a stored description."""

    def __init__(self, description: dict[str, Any]) -> None:
        from tokenizers import Tokenizer  # an extra of the runtime

        self._tokenizer = Tokenizer.from_str(description["tokenizer"])
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._unknown = description["unknown"]
        self._cached = lru_cache(maxsize=2**16)(self._cut)

    def __call__(self, word: str) -> list[int]:
        return self._cached(word)

    def _cut(self, word: str) -> list[int]:
        word = word.encode(errors="replace").decode()  # the tokenizer rejects lone surrogates
        pieces = self._tokenizer.encode(word, add_special_tokens=False).ids or [self._unknown]
        if len(pieces) > _MOST_PIECES:
            return pieces[: _MOST_PIECES // 2] + pieces[-_MOST_PIECES // 2 :]
        return pieces


def windows(length: int, size: int) -> list[tuple[int, slice]]:
    """Each window's start, and the slice of it that has more context there than elsewhere."""
    margin = size // 4
    starts = range(0, max(length - 2 * margin, 1), size - 2 * margin)
    return [
        (
            start,
            slice(margin if start else 0, length - start if start == starts[-1] else size - margin),
        )
        for start in starts
    ]
