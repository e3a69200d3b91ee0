"""Where a system goes wrong: what it confuses, at which lengths, and in which sentences."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, starmap

from sshm.document import Sentence
from sshm.scoring.alignment import Corpus, Word, align_in_order
from sshm.scoring.measures import LabelCounts, is_left_out, tagged_like
from sshm.scoring.raw import RawScores, has_checked_edges, judges, propositions, universal

# The upper ends of the bands. A last band takes the rest.
_LENGTHS = (10, 20, 30, 40, 50)
_DISTANCES = (1, 2, 3, 6, 10)

_LABELS = {"pos": "pos", "upos": "upos", "xpos": "xpos", "relations": "relation"}

Confusions = Counter[tuple[str | None, str | None]]  # gold's and the system's; None is "nothing"
Proposition = tuple[Word, Word | None, str | None]


@dataclass
class Band:
    """The attachments in one range of lengths."""

    name: str
    unlabeled: LabelCounts = field(default_factory=LabelCounts)
    labeled: LabelCounts = field(default_factory=LabelCounts)


@dataclass
class Attempt:
    """A gold sentence, and the system's sentences that overlap it."""

    gold: list[Word]
    system: list[list[Word]] = field(default_factory=list)
    # For gold's words: which of "words", "heads", "relations" and the tag layers are wrong.
    wrong: dict[Word, list[str]] = field(default_factory=dict)
    wrong_roles: int = 0  # predicates and arguments that were missed or made up
    # Those, as `propositions` gives them: in gold's words if missed, and else in the system's.
    wrong_propositions: set[Proposition] = field(default_factory=set)

    @property
    def errors(self) -> int:
        return len(self.wrong) + self.wrong_roles


class Mistakes:
    """`of_pairs` and `of_raw` make one, and each judges a word as its own scores do."""

    def __init__(self, gold: Corpus, system: Corpus, punctuation: str, is_raw: bool) -> None:
        self.confusions: dict[str, Confusions] = defaultdict(Counter)
        self.by_length = _bands(_LENGTHS)
        self.by_distance = [Band("root"), *_bands(_DISTANCES)]
        self.tag_layers = ("upos", "xpos") if is_raw else ("pos",)
        self.attempts = [Attempt(words) for words in gold.sentences]
        self._gold = gold
        self._punctuation = punctuation
        self._is_raw = is_raw
        self._attempts = {word: attempt for attempt in self.attempts for word in attempt.gold}
        # A layer that the system does not give at all would make every word a mistake.
        self._unattempted = {
            layer
            for layer, label in _LABELS.items()
            if all(getattr(word, label) == "_" for word in system.words)
        }

        if is_raw:
            self._add_cuts(system)
        for word in gold.words:
            self._add_gold(word)
        for words in system.sentences:
            self._add_system(words)
        self._add_roles(system)

    @classmethod
    def of_pairs(cls, pairs: Sequence[tuple[Sentence, Sentence]], punctuation: str) -> "Mistakes":
        gold, system = Corpus(each for each, _ in pairs), Corpus(starmap(tagged_like, pairs))
        align_in_order(gold, system)
        return cls(gold, system, punctuation, is_raw=False)

    @classmethod
    def of_raw(cls, scores: RawScores) -> "Mistakes":
        return cls(scores.gold, scores.system, "include", is_raw=True)

    def worst(self, count: int) -> list[Attempt]:
        faulty = [attempt for attempt in self.attempts if attempt.errors]
        return sorted(faulty, key=lambda attempt: -attempt.errors)[:count]

    def _add_cuts(self, system: Corpus) -> None:
        """Between two words that both corpora share lies a stretch that they cut differently."""
        for wanted, found in zip(_stretches(self._gold.words), _stretches(system.words)):
            if any(map(has_checked_edges, wanted)):
                self.confusions["words"][_spelt(wanted), _spelt(found)] += 1

    def _add_gold(self, word: Word) -> None:
        attempt, found = self._attempts[word], word.partner
        faults = ["words"] if not found and has_checked_edges(word) else []
        if found:
            for layer, wanted, given in self._labels(word, found):
                if wanted not in (given, "_") and layer not in self._unattempted:
                    self.confusions[layer][wanted, given] += 1
                    faults.append(layer)
        if self._has_arc_to_score(word):
            head = word.has_partners_head
            both = head and found is not None and self._relation(word) == self._relation(found)
            for band in self._bands_of(word, attempt):
                band.unlabeled.gold += 1
                band.labeled.gold += 1
                band.unlabeled.correct += head
                band.labeled.correct += both
            if found and found.sentence.heads and not head:
                faults.append("heads")
        if faults:
            attempt.wrong[word] = faults

    def _add_system(self, words: list[Word]) -> None:
        for word in words:
            attempt = self._attempt_at(word)
            if not attempt.system or attempt.system[-1] is not words:
                attempt.system.append(words)
            if self._has_arc_to_score(word.partner or attempt.gold[0]):
                # A right arc counts in gold's band, even if other words between are cut wrongly.
                arc = word.partner if word.partner and word.has_partners_head else word
                for band in self._bands_of(arc, attempt):
                    band.unlabeled.system += 1
                    band.labeled.system += 1

    def _add_roles(self, system: Corpus) -> None:
        for corpus in (self._gold, system):
            if not any(words[0].sentence.frames for words in corpus.sentences):
                return
        # For each predicate and argument, as gold's words where they exist: the two sets of roles.
        roles: dict[tuple[Word, Word | None], tuple[dict[str, Proposition], ...]]
        roles = defaultdict(lambda: ({}, {}))
        for words in self._gold.sentences:
            for predicate, argument, role in propositions(words):
                roles[predicate, argument][0][role or "predicate"] = predicate, argument, role
        for words in system.sentences:
            for predicate, argument, role in propositions(words):
                key = predicate.partner or predicate, argument and (argument.partner or argument)
                if judges(self._gold, predicate, argument):
                    roles[key][1][role or "predicate"] = predicate, argument, role

        for (predicate, _), (wanted, found) in roles.items():
            attempt = self._attempts.get(predicate) or self._attempt_at(predicate)
            if wanted.keys() != found.keys() and attempt.gold[0].sentence.frames is not None:
                missed, added = (
                    "|".join(sorted(each))
                    for each in (wanted.keys() - found, found.keys() - wanted)
                )
                self.confusions["roles"][missed or None, added or None] += 1
                attempt.wrong_roles += 1
                for side, other in ((wanted, found), (found, wanted)):
                    attempt.wrong_propositions.update(side[role] for role in side.keys() - other)

    def _labels(self, gold: Word, system: Word) -> list[tuple[str, str, str]]:
        labels = [(name, getattr(gold, name), getattr(system, name)) for name in self.tag_layers]
        if self._has_arc_to_score(gold):
            labels.append(("relations", self._relation(gold), self._relation(system)))
        return labels

    def _relation(self, word: Word) -> str:
        return universal(word.relation) if self._is_raw else word.relation

    def _has_arc_to_score(self, gold: Word) -> bool:
        sentence = gold.sentence
        is_punctuation = is_left_out(sentence, gold.number - 1, self._punctuation)
        return sentence.heads is not None and not is_punctuation

    def _bands_of(self, word: Word, attempt: Attempt) -> list[Band]:
        distance = abs(word.head.number - word.number) if word.head else None
        by_distance = 0 if distance is None else 1 + bisect_left(_DISTANCES, distance)
        by_length = bisect_left(_LENGTHS, len(attempt.gold))
        return [self.by_length[by_length], self.by_distance[by_distance]]

    def _attempt_at(self, system: Word) -> Attempt:
        if system.partner:
            return self._attempts[system.partner]
        return self.attempts[self._gold.sentence_at(system.span[0])]


def _bands(ends: Sequence[int]) -> list[Band]:
    names = [
        f"{low + 1}–{high}" if high > low + 1 else str(high) for low, high in pairwise((0, *ends))
    ]
    return [*map(Band, names), Band(f"{ends[-1] + 1}+")]


def _stretches(words: list[Word]) -> list[list[Word]]:
    stretches: list[list[Word]] = [[]]
    for word in words:
        if word.partner:
            stretches.append([])
        else:
            stretches[-1].append(word)
    return stretches


def _spelt(words: list[Word]) -> str:
    return " ".join(word.form for word in words)
