"""The CoNLL 2018 measures, for output whose words and sentences differ from gold's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from sshm.checked import is_unchecked, settles
from sshm.document import Sentence
from sshm.errors import InputError
from sshm.labels import ITS_EDGES, NO_LABEL
from sshm.scoring.alignment import Corpus, Span, Word, align

MEASURES = ("tokens", "sentences", "words", "upos", "xpos", "uas", "las")
ROLE_MEASURES = ("predicates", "arguments")  # ours, for gold that has roles


class RawScores:
    """Two aligned corpora, and the counts behind each measure.

    What the system found counts towards the gold sentence in which it starts.
    """

    def __init__(self, gold: Iterable[Sentence], system: Iterable[Sentence]) -> None:
        self.gold, self.system = Corpus(gold), Corpus(system)
        if not self.gold.sentences:
            raise InputError("gold has no sentences to score against")
        align(self.gold, self.system)
        # For each gold sentence: "las_gold", "las_system", "las_correct" and so on.
        self.by_sentence: list[Counter[str]] = [Counter() for _ in self.gold.sentences]
        self._count("gold", self.gold)
        self._count("system", self.system)
        self._count_correct()

    def totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for counts in self.by_sentence:
            totals.update(counts)
        return totals

    def figures(self) -> dict[str, float]:
        """The F1 of each measure, as an unrounded percentage."""
        totals = self.totals()
        names = MEASURES + (ROLE_MEASURES if totals["predicates_gold"] else ())
        figures = raw_figures(totals)
        return {name: figures[name] for name in names}

    def _count(self, side: str, corpus: Corpus) -> None:
        for measure, spans in self._spans(corpus).items():
            for start, _ in spans:
                self.by_sentence[self.gold.sentence_at(start)][f"{measure}_{side}"] += 1
        for words in corpus.sentences:
            for word in words:
                index = self.gold.sentence_at(word.span[0])
                # A layer that a gold sentence lacks is not scored there.
                has_tree = self.gold.sentences[index][0].sentence.heads is not None
                measures = ["upos", "xpos", *(("uas", "las") if has_tree else ())]
                measures += ["words"] * self._judges_edges(word, corpus)
                self.by_sentence[index].update(f"{measure}_{side}" for measure in measures)
            for predicate, argument, _ in propositions(words):
                index = self.gold.sentence_at(predicate.span[0])
                has_frames = self.gold.sentences[index][0].sentence.frames is not None
                if has_frames and (corpus is self.gold or judges(self.gold, predicate, argument)):
                    self.by_sentence[index][f"{_role_measure(argument)}_{side}"] += 1

    def _count_correct(self) -> None:
        found_spans = self._spans(self.system)
        for measure, spans in self._spans(self.gold).items():
            for start, _ in spans & found_spans[measure]:
                self.by_sentence[self.gold.sentence_at(start)][f"{measure}_correct"] += 1

        found = {each for words in self.system.sentences for each in propositions(words)}
        for words, counts in zip(self.gold.sentences, self.by_sentence):
            counts.update(f"{measure}_correct" for word in words for measure in _right_by(word))
            for predicate, argument, role in propositions(words):
                is_found = (predicate.partner, argument and argument.partner, role) in found
                counts[f"{_role_measure(argument)}_correct"] += is_found

    def _spans(self, corpus: Corpus) -> dict[str, set[Span]]:
        return {
            "tokens": {word.span for word in corpus.words if self._judges_edges(word, corpus)},
            "sentences": {(words[0].span[0], words[-1].span[1]) for words in corpus.sentences},
        }

    def _judges_edges(self, word: Word, corpus: Corpus) -> bool:
        """One checked word of gold's is enough to tell whether a word that overlaps it is right."""
        words = [word] if corpus is self.gold else self.gold.words_over(word)
        return not words or any(map(has_checked_edges, words))


def score_raw(gold: Iterable[Sentence], system: Iterable[Sentence]) -> RawScores:
    """Score two corpora that hold the same text, however each is cut into sentences and words."""
    return RawScores(gold, system)


def raw_figures(totals: Mapping[str, float]) -> dict[str, float]:
    figures = {}
    for name in (*MEASURES, *ROLE_MEASURES):
        both = totals.get(f"{name}_gold", 0) + totals.get(f"{name}_system", 0)
        # UD's evaluator multiplies by 100 last, which can decide the last digit.
        figures[name] = 100 * (2 * totals.get(f"{name}_correct", 0) / both) if both else 0.0
    return figures


def universal(relation: str) -> str:
    """A relation without its subtype: nsubj:pass is nsubj."""
    return relation.partition(":")[0]


def propositions(words: list[Word]) -> Iterator[tuple[Word, Word | None, str | None]]:
    """Each predicate of a sentence alone, and with each of its arguments and that one's role."""
    for frame in words[0].sentence.frames or ():
        predicate = words[frame.predicate - 1]
        yield predicate, None, None
        for head, role in frame.roles:
            if role != NO_LABEL:
                yield predicate, words[head - 1], role


def has_checked_edges(gold: Word) -> bool:
    return not is_unchecked(gold.sentence, gold.number, ITS_EDGES)


def judges(gold: Corpus, predicate: Word, argument: Word | None) -> bool:
    """Whether gold says enough about the text under a system's predicate, or under its argument."""
    heads = [word.number for word in gold.words_over(argument)] if argument else [None]
    return any(
        settles(word.sentence, word.number, head)
        for word in gold.words_over(predicate)
        for head in heads
    )


def _role_measure(argument: Word | None) -> str:
    return "arguments" if argument else "predicates"


def _right_by(word: Word) -> list[str]:
    """The measures by which a gold word is right."""
    found = word.partner
    if found is None:
        return []
    verdicts = {
        "words": has_checked_edges(word),
        "upos": word.upos == found.upos,
        "xpos": word.xpos == found.xpos,
        "uas": word.has_partners_head,
        "las": word.has_partners_head and universal(word.relation) == universal(found.relation),
    }
    return [measure for measure, is_right in verdicts.items() if is_right]
