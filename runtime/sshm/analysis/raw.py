"""Raw text for a model that segments: characters on the way in, and words on the way out."""

import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from sshm.document import S, Sentence
from sshm.editing import without_words
from sshm.features.lookups import LONGEST_WORD
from sshm.labels import MISSING
from sshm.text.characters import Offsets, encodable
from sshm.text.layout import PlainText
from sshm.text.pauses import pauses
from sshm.text.seams import belong_together
from sshm.text.sentences import divide
from sshm.words.constraints import BLANK, FREE, INSIDE, START, WordConstraints

_MOST_CHARACTERS = 512  # in one pass; a longer sentence is segmented in parts
_PIECE = 160  # characters, of an overlong sentence. A longer piece costs more for each of them.
_PAUSE = "，"
_NUDGE = 8  # characters
_STARTS = bytes.maketrans(bytes([FREE]), array("b", [MISSING]).tobytes())
_HALF = LONGEST_WORD // 2
_LONG_WORD = re.compile(b"%c{%d,}" % (INSIDE, LONGEST_WORD))


@dataclass(frozen=True)
class Characters:
    """A sentence whose words the model is to find."""

    text: str  # its visible characters, and a comma for each space that stands for one
    starts: Sequence[int]  # whether a word starts at each: 1, 0, or MISSING if the model decides
    places: Sequence[int]  # the offset of each in `source`
    source: str
    split: bool = False

    @classmethod
    def within(cls, source: str, span: Offsets, constraints: WordConstraints) -> "Characters":
        text = source[span[0] : span[1]]
        marks = constraints(text)
        for word in list(_LONG_WORD.finditer(marks)):
            first, last = word.start() + _HALF - 1, word.end() - _HALF
            marks[first:last] = bytes([BLANK]) * (last - first)
        places: Sequence[int] = range(*span)
        if BLANK in marks:
            characters = list(text)
            for start, end in pauses(text):
                if marks[end] == START:  # not within a dictionary's entry
                    characters[start], marks[start] = _PAUSE, START
            places = [place for place, mark in zip(places, marks) if mark != BLANK]
            text = "".join([characters[place - span[0]] for place in places])
        starts = array("b", marks.translate(_STARTS, bytes([BLANK]))).tolist()
        return cls(encodable(text), starts, places, source)

    def pieces(self, max_words: int) -> list["Characters"]:
        """Divide at once what is sure to have too many words, and spare the model a second pass."""
        if len(self.text) <= _MOST_CHARACTERS:
            return [self]
        units = len(self.text) - self.starts.count(INSIDE)
        return self._divided(_PIECE, split=True) if units > 2 * max_words else [self]

    def parts(self) -> list["Characters"]:
        """Parts that the model can take. Most sentences are short enough as they are."""
        if len(self.text) <= _MOST_CHARACTERS:
            return [self]
        return self._divided(_MOST_CHARACTERS, self.split)

    def cut(self, lengths: Iterable[int]) -> Sentence:
        """The sentence, in words of so many characters."""
        bounds, places = pairwise(accumulate(lengths, initial=0)), list(self.places)
        offsets = [(places[a], places[b - 1] + 1) for a, b in bounds]
        return sentence_at(self.source, offsets, self.split)

    def _divided(self, limit: int, split: bool) -> list["Characters"]:
        edges = [at for at, start in enumerate(self.starts) if start != INSIDE]
        units = [self.text[a:b] for a, b in pairwise([*edges, len(self.text)])]
        firsts = [self._between_words(edges[piece.start]) for piece in divide(units, limit)[1:]]
        return [
            Characters(self.text[a:b], self.starts[a:b], self.places[a:b], self.source, split)
            for a, b in pairwise([0, *firsts, len(self.text)])
        ]

    def _between_words(self, cut: int) -> int:
        """Without punctuation a cut falls anywhere, so move it out of 没有 or 支付."""
        for at in range(cut, cut + _NUDGE) if self.text[cut - 1].isalpha() else ():
            before, after = self.text[at - _NUDGE : at], self.text[at : at + _NUDGE]
            if after and self.starts[at] != INSIDE and not belong_together(before, after):
                return at
        return cut


def sentence_at(source: str, offsets: Sequence[Offsets], split: bool = False) -> Sentence:
    words = [source[start:end] for start, end in offsets]
    return Sentence(words, offsets=offsets, source=source, split=split)


def place_in_source(sentence: Sentence, plain: PlainText) -> None:
    """Point the offsets of a sentence that was found in plain text into the text as given."""
    if sentence.offsets is not None and not plain.is_as_given:
        sentence.gaps = _gaps(plain.text, sentence.offsets)
        sentence.offsets = list(map(plain.in_source, sentence.offsets))
        sentence.source = plain.source


def shift(sentence: Sentence, by: int) -> None:
    """Count offsets from the start of a longer text, which is not at hand."""
    if offsets := sentence.offsets:
        sentence.gaps = sentence.gaps or _gaps(sentence.source, offsets)
        sentence.offsets = [(start + by, end + by) for start, end in offsets]
        sentence.source = ""


def _gaps(text: str, offsets: Sequence[Offsets]) -> list[str]:
    return [*(text[a[1] : b[0]] for a, b in pairwise(offsets)), ""][: len(offsets)]


def without_pauses(sentence: S) -> S:
    """The model took some spaces for commas, but they are no words."""
    if not any(map(str.isspace, sentence.words)):
        return sentence
    gone = {number for number, word in enumerate(sentence.words, 1) if word.isspace()}
    return without_words(sentence, gone)
