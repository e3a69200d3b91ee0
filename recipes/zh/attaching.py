"""Put labels on a sentence's words. One rule finds the head of a phrase, in every corpus."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from recipes.zh.quotes import Span, overlap
from recipes.zh.standoff import Labelled
from sshm.document import NAMES, STATUS, Argument, Frame, Sentence
from sshm.labels import entity_spans, entity_tags

_NEGATORS = "不没未无别非莫勿"
_NO_HEADS = ("PUNCT", "ADP", "CCONJ", "SCONJ")


def attach(labelled: Labelled, parsed: Sentence, offsets: Sequence[Span]) -> Sentence:
    """`parsed`, whose words lie at `offsets`, with the labels' names and frames for its own."""
    words = _Words(labelled.text, parsed, offsets)
    tags = dict(parsed.tags)
    if labelled.names is not None:
        names = [(kind, words.within(start, end)) for kind, start, end in labelled.names]
        tags[NAMES] = entity_tags([(kind, (at[0], at[-1])) for kind, at in names], len(offsets))
    if labelled.frames is None:
        return replace(parsed, tags=tags, frames=None)

    words.names = [span for _, span in entity_spans(tags.get(NAMES, ()))]
    frames = {words.predicate(*frame): frame for frame in labelled.frames}
    words.predicates = set(frames)
    attached = [
        Frame(
            at, None, words.arguments(at, roles, labelled.heads), {STATUS: status} if status else {}
        )
        for at, (_, _, status, roles) in sorted(frames.items())
    ]
    return replace(parsed, tags=tags, frames=attached)


class _Words:
    """Words count from 1."""

    def __init__(self, text: str, parsed: Sentence, offsets: Sequence[Span]) -> None:
        self._text, self._offsets = text, offsets
        self._heads = [0, *(parsed.heads or ())]
        self._relations = ["", *(parsed.relations or ())]
        self._upos = ["", *parsed.tags["upos"]]
        self.names: list[Span] = []
        self.predicates: set[int] = set()

    def within(self, start: int, end: int) -> list[int]:
        return [at for at, word in enumerate(self._offsets, 1) if overlap(word, (start, end))]

    def predicate(self, start: int, end: int, _: str, arguments: list[Any]) -> int:
        """Of several words the first, as 成 in 成为, but not a negation."""
        words = self.within(start, end)
        negations = {
            at for role, *span in arguments if role == "AM-NEG" for at in self.within(*span)
        }
        return next((word for word in words if word not in negations), words[0])

    def arguments(self, predicate: int, labels: list[Any], only_heads: bool) -> list[Argument]:
        found: dict[int, Argument] = {}
        # A negation goes first, since it may share a word with a modal, or with the predicate.
        for role, start, end in sorted(labels, key=lambda label: label[0] != "AM-NEG"):
            words = self.within(start, end)
            if role == "AM-NEG":
                start += max(0, *map(self._text[start:end].find, _NEGATORS))
                head = self.within(start, start + 1)[0]
                words = [head] if predicate in words else words
            elif words := [word for word in words if word != predicate and word not in found]:
                head = self._head(words, predicate)
            else:
                continue
            span = None if only_heads else (words[0], words[-1])
            found[head] = Argument(head, role, span)
        return [found[head] for head in sorted(found)]

    def _head(self, words: list[int], predicate: int) -> int:
        content = [word for word in words if self._upos[word] not in _NO_HEADS] or words
        # The parser may not see the phrase as one. Then its largest part counts, or its last.
        sizes = Counter(self._top(word, content) for word in content)
        head = max(sizes, key=lambda word: (sizes[word], word))
        for word in words:
            is_copula = self._heads[word] == head and self._relations[word] == "cop"
            if is_copula and word in self.predicates:
                return word
        for first, last in self.names:
            if first <= head <= last and not first <= predicate <= last:
                return last if last in words or len(words) == 1 else head
        return head

    def _top(self, word: int, words: list[int]) -> int:
        while self._heads[word] in words:
            word = self._heads[word]
        return word
