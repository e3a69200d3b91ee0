"""From an argument's head word to its whole phrase, by way of the tree."""

from typing import Dict, List, Optional, Sequence, Set, Tuple

_SEPARATORS = "，。、；：！？,.;:!?…—-"
_CONJUNCTION_TAGS = ("CC", "CCONJ", "CONJ")
_CLOSER_OF = dict(zip("“‘「『（(《〈【[{", "”’」』）)》〉】]}")) | {"``": "''"}
_OPENER_OF = {closer: opener for opener, closer in _CLOSER_OF.items()}


class PhraseFinder:
    """The phrases of one sentence. Words are numbered from 1, and spans include both ends."""

    def __init__(
        self,
        words: Sequence[str],
        heads: Sequence[int],
        tags: Optional[Sequence[str]] = None,
        relations: Optional[Sequence[str]] = None,
    ) -> None:
        self._words = ["", *words]
        self._heads = [0, *heads]
        self._tags = ["", *tags] if tags else [""] * len(self._words)
        self._children: List[List[int]] = [[] for _ in self._words]
        for word, head in enumerate(heads, start=1):
            self._children[head].append(word)

    def spans(self, predicate: int, arguments: Sequence[int]) -> Dict[int, Tuple[int, int]]:
        """The span of each argument of one predicate. No two of them overlap.

        A phrase is its head's subtree, less any branch that holds the predicate or another
        argument. So in 吃鱼的黑猫 the eater is 黑猫, without the relative clause that describes it.
        """
        above_the_frame: Set[int] = set()
        for word in (predicate, *arguments):
            while word and word not in above_the_frame:
                above_the_frame.add(word)
                word = self._heads[word]
        return {
            head: (head, head) if head == predicate else self._span(head, above_the_frame)
            for head in arguments
        }

    def _span(self, head: int, excluded: Set[int]) -> Tuple[int, int]:
        members = set()
        pending = [head]
        while pending:
            word = pending.pop()
            members.add(word)
            pending += (child for child in self._children[word] if child not in excluded)

        # Crossing arcs and removed branches leave gaps. The phrase is the stretch around its head.
        first = last = head
        while first - 1 in members:
            first -= 1
        while last + 1 in members:
            last += 1

        while first < last:
            if first < head and self._dangles(first, first, last):
                first += 1
            elif last > head and self._dangles(last, first, last):
                last -= 1
            else:
                break
        return first, last

    def _dangles(self, edge: int, first: int, last: int) -> bool:
        """Whether the word at an edge is a comma, a conjunction or half a pair of brackets."""
        word = self._words[edge]
        if word in _CLOSER_OF:
            return _CLOSER_OF[word] not in self._words[edge + 1 : last + 1]
        if word in _OPENER_OF:
            return _OPENER_OF[word] not in self._words[first:edge]
        if word == '"':
            return self._words[first : last + 1].count(word) % 2 == 1
        return not word.strip(_SEPARATORS) or self._tags[edge] in _CONJUNCTION_TAGS
