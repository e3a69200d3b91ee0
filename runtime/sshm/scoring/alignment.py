"""Match the words of two corpora that hold the same text, by the CoNLL 2018 rules.

Two words match if they cover the same characters. The words of a multi-word token (`del` = `de el`)
have no characters of their own, so around one they are matched by spelling.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from sshm.document import Sentence
from sshm.errors import quote
from sshm.formats.columns.cells import unescape
from sshm.scoring.measures import error_at

Span = tuple[int, int]  # characters in a corpus's text without its spaces, end exclusive


@dataclass(eq=False, slots=True)
class Word:
    sentence: Sentence = field(repr=False)
    number: int  # from 1
    span: Span  # of the whole token, in a multi-word one
    in_multiword: bool
    head: "Word | None" = field(default=None, repr=False)  # None at the root, or with no tree
    partner: "Word | None" = field(default=None, repr=False)  # the same word in the other corpus

    @property
    def form(self) -> str:
        return self.sentence.words[self.number - 1]

    @property
    def relation(self) -> str:
        return self._cell(self.sentence.relations)

    @property
    def pos(self) -> str:
        return self._cell(self.sentence.tags.get("pos"))

    @property
    def upos(self) -> str:
        return self._cell(self.sentence.upos)

    @property
    def xpos(self) -> str:
        # Where a file has no XPOS, its reader lends UPOS to "pos" and keeps the blanks aside.
        return self._cell(self.sentence.other_columns.get("xpos") or self.sentence.tags.get("pos"))

    @property
    def has_partners_head(self) -> bool:
        partner = self.partner
        if not (partner and partner.sentence.heads and self.sentence.heads):
            return False
        if self.head is None or partner.head is None:
            return self.head is partner.head
        return self.head.partner is partner.head

    def _cell(self, layer: Sequence[str] | None) -> str:
        return (layer[self.number - 1] if layer else None) or "_"


class Corpus:
    """Sentences laid end to end."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences: list[list[Word]] = []
        pieces, end = [], 0
        for sentence in sentences:
            words = []
            for token, numbers, is_multiword in _tokens(sentence):
                pieces.append(_without_spaces(token))
                start, end = end, end + len(pieces[-1])
                words += [Word(sentence, number, (start, end), is_multiword) for number in numbers]
            for word, head in zip(words, sentence.heads or ()):
                word.head = words[head - 1] if head else None
            if words:
                self.sentences.append(words)
        self.text = "".join(pieces)
        self.words = [word for words in self.sentences for word in words]

    def sentence_at(self, character: int) -> int:
        """The index of the sentence that holds a character of the text."""
        return bisect_right(self.sentences, character, key=lambda words: words[0].span[0]) - 1

    def words_over(self, other: Word) -> list[Word]:
        """The partner of another corpus's word, or else the words that share its characters."""
        if other.partner:
            return [other.partner]
        first = bisect_right(self.words, other.span[0], key=lambda word: word.span[1])
        return self.words[first : bisect_left(self.words, other.span[1], key=lambda w: w.span[0])]


def align(gold: Corpus, system: Corpus) -> None:
    """Give each word its partner, if it has one. Raises `InputError` if the texts differ."""
    _check_texts(gold, system)
    wanted, found = gold.words, system.words
    g = s = 0
    while g < len(wanted) and s < len(found):
        if wanted[g].in_multiword or found[s].in_multiword:
            gold_part, system_part = _multiword_stretch(wanted, found, g, s)
            _align_by_spelling(wanted[gold_part], found[system_part])
            g, s = gold_part.stop, system_part.stop
        elif wanted[g].span == found[s].span:
            _join(wanted[g], found[s])
            g, s = g + 1, s + 1
        elif wanted[g].span[0] <= found[s].span[0]:
            g += 1
        else:
            s += 1


def align_in_order(gold: Corpus, system: Corpus) -> None:
    """For corpora that are known to hold the same sentences and words."""
    for wanted, found in zip(gold.words, system.words, strict=True):
        _join(wanted, found)


def _join(gold: Word, system: Word) -> None:
    gold.partner, system.partner = system, gold


def _tokens(sentence: Sentence) -> Iterator[tuple[str, range, bool]]:
    """Each token as it is written, the numbers of its words, and whether it is a multi-word one."""
    ranges = {before + 1: row for before, row in sentence.other_rows if "-" in row[0]}
    number = 1
    while number <= len(sentence.words):
        last, token = number, sentence.words[number - 1]
        if row := ranges.get(number):
            first, last = map(int, row[0].split("-"))
            if not number == first <= last <= len(sentence.words):
                raise error_at(
                    sentence, f"the range {row[0]} does not fit the words that follow it"
                )
            token = unescape(row[1])
        yield token, range(number, last + 1), row is not None
        number = last + 1


def _without_spaces(token: str) -> str:
    return "".join(character for character in token if unicodedata.category(character) != "Zs")


def _check_texts(gold: Corpus, system: Corpus) -> None:
    if gold.text == system.text:
        return
    pairs = enumerate(zip_longest(gold.text, system.text))
    at = next(index for index, (one, other) in pairs if one != other)
    wanted, found = (
        next((word.sentence for word in corpus.words if word.span[1] > at), None)
        for corpus in (gold, system)
    )
    ours, theirs = (quote(corpus.text[at : at + 12]) for corpus in (system, gold))
    if wanted and found:
        place = wanted.place or "gold"
        raise error_at(found, f"the text goes on with {ours}, but with {theirs} in {place}")
    if wanted:
        raise error_at(wanted, f"the system's output ends before {theirs}")
    if found:
        raise error_at(found, f"gold ends before {ours}")


def _multiword_stretch(gold: list[Word], system: list[Word], g: int, s: int) -> tuple[slice, slice]:
    """The shortest stretch from here that no multi-word token of either corpus sticks out of."""
    if gold[g].in_multiword:
        start, end = gold[g].span
        s += not system[s].in_multiword and system[s].span[0] < start
    else:
        start, end = system[s].span
        g += gold[g].span[0] < start
    first_gold, first_system = g, s

    def is_inside(words: list[Word], index: int) -> bool:
        if index >= len(words):
            return False
        word = words[index]
        return word.span[0] < end if word.in_multiword else word.span[1] <= end

    while is_inside(gold, g) or is_inside(system, s):
        if g < len(gold) and (s >= len(system) or gold[g].span[0] <= system[s].span[0]):
            word, g = gold[g], g + 1
        else:
            word, s = system[s], s + 1
        if word.in_multiword:
            end = max(end, word.span[1])
    return slice(first_gold, g), slice(first_system, s)


def _align_by_spelling(gold: list[Word], system: list[Word]) -> None:
    """Join the longest common subsequence."""
    wanted, found = (
        [(word.form if word.in_multiword else _without_spaces(word.form)).lower() for word in words]
        for words in (gold, system)
    )
    longest = [[0] * (len(found) + 1) for _ in range(len(wanted) + 1)]
    for g in reversed(range(len(wanted))):
        for s in reversed(range(len(found))):
            both = longest[g + 1][s + 1] + (wanted[g] == found[s])
            longest[g][s] = max(both, longest[g + 1][s], longest[g][s + 1])

    g = s = 0
    while g < len(wanted) and s < len(found):
        if wanted[g] == found[s]:
            _join(gold[g], system[s])
            g, s = g + 1, s + 1
        elif longest[g][s] == longest[g + 1][s]:
            g += 1
        else:
            s += 1
