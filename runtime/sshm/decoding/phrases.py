"""From an argument's head word to its whole phrase, by way of the tree."""

from collections.abc import Sequence

from sshm.document import Sentence
from sshm.languages import Language

_SEPARATORS = "，。、；：！？,.;:!?…—-"
_CONJUNCTION_TAGS = ("CC", "CCONJ", "CONJ")
# In Universal Dependencies, a word with one of these relations stands for its head's phrase.
_PARTS = ("flat", "appos", "cop")
_CLAUSES = ("parataxis", "advcl")
_OF_CLAUSES = ("nsubj", "csubj", "cop", "aux", "expl")
_CLOSER_OF = dict(zip("“‘「『（(《〈【[{", "”’」』）)》〉】]}")) | {"``": "''"}
_OPENER_OF = {closer: opener for opener, closer in _CLOSER_OF.items()}


class PhraseFinder:
    """The phrases of one sentence. Words are numbered from 1, and spans include both ends."""

    def __init__(self, sentence: Sentence, language: Language) -> None:
        heads, blanks = sentence.heads or (), [""] * len(sentence.words)
        self._language = language
        self._words = ["", *sentence.words]
        self._heads = [0, *heads]
        self._tags = ["", *(sentence.pos or blanks)]
        self._relations = ["", *(sentence.relations or blanks)]
        self._children: list[list[int]] = [[] for _ in self._words]
        for word, head in enumerate(heads, start=1):
            self._children[head].append(word)

    def spans(self, predicate: int, arguments: Sequence[int]) -> dict[int, tuple[int, int]]:
        """The span of each argument of one predicate. No two of them overlap.

        A phrase is its head's subtree, less any branch that holds the predicate or another
        argument. So in 吃鱼的黑猫 the eater is 黑猫, without the relative clause that describes it.
        """
        owners = {word: word for word in (predicate, *arguments)}
        tops = {head: self._top(head, owners) for head in arguments if head != predicate}
        above_the_frame: set[int] = set()
        for word in (predicate, *tops.values()):
            while word and word not in above_the_frame:
                above_the_frame.add(word)
                word = self._heads[word]

        spans = {predicate: (predicate, predicate)}
        for head, top in tops.items():
            own = {word for word, owner in owners.items() if owner == head}
            first, last = self._stretch(head, top, above_the_frame - own)
            if self._heads[predicate] == top and self._relations[predicate] == "cop":
                # Later clauses hang from the complement, and not from the copula.
                last = self._before_next_clause(top, head, last)
            before = first - 1
            is_free = self._heads[before] == predicate and before not in above_the_frame
            pair = self._words[before] + self._words[first]
            if is_free and before and pair in self._language.split_modals:
                first = before
            spans[head] = self._trimmed(head, first, last)
        return {head: spans[head] for head in arguments}

    def _top(self, head: int, owners: dict[int, int]) -> int:
        """The word that the whole phrase hangs from: the surname for a given name, say."""
        word = head
        while (parent := self._heads[word]) and parent not in owners:
            is_object = self._relations[word] == "obj"
            is_place = is_object and self._words[parent] in self._language.place_words
            if not (is_place or self._relations[word].startswith(_PARTS)):
                break
            owners[word := parent] = head
        return word

    def _stretch(self, head: int, top: int, excluded: set[int]) -> tuple[int, int]:
        members = set()
        pending = [top]
        while pending:
            word = pending.pop()
            members.add(word)
            for child in self._children[word]:
                if child not in excluded:
                    pending.append(child)

        # Crossing arcs and removed branches leave gaps. The phrase is the stretch around its head.
        first = last = head
        while first - 1 in members:
            first -= 1
        while last + 1 in members:
            last += 1
        return first, last

    def _before_next_clause(self, top: int, head: int, last: int) -> int:
        later = range(max(top, head) + 1, last + 1)
        if self._language.commas_end_clauses:
            starts = (word for word in later if self._words[word] in "，,；;")
        else:
            clauses = (word for word in later if self._heads[word] == top and self._is_clause(word))
            starts = (max(self._leftmost(word), later.start) for word in clauses)
        return next(starts, last + 1) - 1

    def _is_clause(self, word: int) -> bool:
        """The conjunct is one in "polite and she smiled", but not in "polite and quick"."""
        if self._relations[word] != "conj":
            return self._relations[word].startswith(_CLAUSES)
        parts = (self._relations[child] for child in self._children[word])
        is_verb = (self._tags[word] or "").startswith(("VB", "VERB"))
        return is_verb or any(part.startswith(_OF_CLAUSES) for part in parts)

    def _leftmost(self, word: int) -> int:
        while self._children[word] and self._children[word][0] < word:
            word = self._children[word][0]
        return word

    def _trimmed(self, head: int, first: int, last: int) -> tuple[int, int]:
        if (
            first < head
            and self._words[first] in self._language.role_markers
            and self._relations[first] == "case"
        ):
            first += 1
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
