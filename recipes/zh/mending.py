"""Mend the word boundaries that get in the way of a sentence's labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from recipes.zh.quotes import Span, overlap
from recipes.zh.standoff import Labelled
from sshm.document import Sentence

_ESTABLISHED = 3  # occurrences in the treebank
_LONGEST_VERB = 4  # characters


class WordMender:
    """Labels win over a model's words, but not over the treebank's habits: 就是, 不会, 成 为."""

    def __init__(self, treebank: Sequence[Sentence]) -> None:
        words = Counter(word for sentence in treebank for word in sentence.words)
        pairs = Counter(a + b for sentence in treebank for a, b in pairwise(sentence.words))
        self._words = {word for word, count in words.items() if count >= _ESTABLISHED}
        self._split = {two for two, count in pairs.items() if count >= _ESTABLISHED > words[two]}
        self._split |= {two for two, count in pairs.items() if count > max(2, words[two])}

    def __call__(self, labelled: Labelled, words: Sequence[Span]) -> list[Span]:
        text = labelled.text
        cuts = {edge for word in words for edge in word}
        for start, end in self._unbroken(labelled):
            cuts.difference_update(range(start + 1, end))
        established = [word for word in words if text[word[0] : word[1]] in self._words]
        for span, is_firm in self._edged(labelled):
            if is_firm or not any(a <= span[0] and span[1] <= b for a, b in established):
                cuts.update(span)
        cuts.update(at + side for at, each in enumerate(text) if each.isspace() for side in (0, 1))
        seen = {at for start, end in words for at in range(start, end)}
        return [(start, end) for start, end in pairwise(sorted(cuts)) if start in seen]

    def _unbroken(self, labelled: Labelled) -> Iterator[Span]:
        yield from labelled.whole
        for kind, start, end in labelled.names or ():
            if kind != "PER" and end - start == 2:  # the treebank parts a surname from a given name
                yield start, end
        for start, end, _, arguments in labelled.frames or ():
            is_negated = any(overlap((start, end), (a, b)) for _, a, b in arguments)
            is_split = is_negated or labelled.text[start:end] in self._split
            if end - start <= _LONGEST_VERB and not is_split:
                yield start, end

    def _edged(self, labelled: Labelled) -> Iterator[tuple[Span, bool]]:
        """Each span that words should not cross, and whether it may cut an established word."""
        for *_, start, end in (*labelled.whole, *(labelled.names or ())):
            yield (start, end), True
        for start, end, _, arguments in labelled.frames or ():
            yield (start, end), False
            for role, first, stop in arguments:
                if not overlap((start, end), (first, stop)):
                    yield (first, stop), role not in ("AM-NEG", "AM-MOD") and not labelled.heads
