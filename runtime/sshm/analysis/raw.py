"""Raw text for a model that segments: characters on the way in, and words on the way out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from sshm.document import S, Sentence
from sshm.editing import without_words
from sshm.labels import MISSING
from sshm.text.characters import Offsets, encodable
from sshm.text.layout import PlainText
from sshm.text.pauses import pauses
from sshm.text.sentences import divide
from sshm.words.constraints import BLANK, FREE, INSIDE, START, WordConstraints

# The model reads both ends of a longer word, or one blob of base64 would pad a whole batch.
LONGEST_WORD = 100

_MOST_CHARACTERS = 512  # in one pass; a longer sentence is segmented in parts
_PAUSE = "，"
_HALF = LONGEST_WORD // 2
_LONG_WORD = re.compile(b"%c{%d,}" % (INSIDE, LONGEST_WORD))


@dataclass(frozen=True)
class Characters:
    """A sentence whose words the model is to find."""

    text: str  # its visible characters, and a comma for each space that stands for one
    starts: Sequence[int]  # whether a word starts at each: 1, 0, or MISSING if the model decides
    places: Sequence[int]  # the offset of each in `source`
    source: str

    @classmethod
    def within(cls, source: str, span: Offsets, constraints: WordConstraints) -> "Characters":
        text = source[span[0] : span[1]]
        marks = constraints(text)
        for word in list(_LONG_WORD.finditer(marks)):
            first, last = word.start() + _HALF - 1, word.end() - _HALF
            marks[first:last] = bytes([BLANK]) * (last - first)
        places = list(range(*span))
        if BLANK in marks:
            characters = list(text)
            for start, end in pauses(text):
                if marks[end] == START:  # not within a dictionary's entry
                    characters[start], marks[start] = _PAUSE, START
            places = [place for place, mark in zip(places, marks) if mark != BLANK]
            text = "".join([characters[place - span[0]] for place in places])
        starts = [MISSING if mark == FREE else mark for mark in marks if mark != BLANK]
        return cls(encodable(text), starts, places, source)

    def parts(self) -> list["Characters"]:
        """Parts that the model can take. Most sentences are short enough as they are."""
        if len(self.text) <= _MOST_CHARACTERS:
            return [self]
        edges = [at for at, start in enumerate(self.starts) if start != INSIDE]
        units = [self.text[a:b] for a, b in pairwise([*edges, len(self.text)])]
        firsts = [edges[piece.start] for piece in divide(units, _MOST_CHARACTERS)]
        return [
            Characters(self.text[a:b], self.starts[a:b], self.places[a:b], self.source)
            for a, b in pairwise([*firsts, len(self.text)])
        ]

    def cut(self, lengths: Iterable[int]) -> Sentence:
        """The sentence, in words of so many characters."""
        bounds = pairwise(accumulate(lengths, initial=0))
        return sentence_at(
            self.source, [(self.places[a], self.places[b - 1] + 1) for a, b in bounds]
        )


def sentence_at(source: str, offsets: Sequence[Offsets], split: bool = False) -> Sentence:
    words = [source[start:end] for start, end in offsets]
    return Sentence(words, offsets=offsets, source=source, split=split)


def place_in_source(sentence: Sentence, plain: PlainText) -> None:
    """Point the offsets of a sentence that was found in plain text into the text as given."""
    if sentence.offsets is not None and not plain.is_as_given:
        between = [plain.text[a[1] : b[0]] for a, b in pairwise(sentence.offsets)]
        sentence.gaps = [*between, ""] if sentence.words else []
        sentence.offsets = list(map(plain.in_source, sentence.offsets))
        sentence.source = plain.source


def without_pauses(sentence: S) -> S:
    """The model took some spaces for commas, but they are no words."""
    gone = {number for number, word in enumerate(sentence.words, 1) if word.isspace()}
    return without_words(sentence, gone) if gone else sentence
