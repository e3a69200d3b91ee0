"""Chinese words by dictionary, for a model that does not segment."""

from collections.abc import Iterable, Iterator

import regex

from sshm.text.characters import Offsets, cut_into_words
from sshm.text.units import Unit, find_units
from sshm.words.lexicon import Lexicon
from sshm.words.user_dictionary import UserDictionary

_HAN_RUN_OR_OTHER = regex.compile(r"(?P<han>\p{Han}+)|.", regex.DOTALL)
_LONGEST_TERM = 8


class ChineseWords:
    """Find words: the user's entries first, then numbers and Latin script, then the lexicon's."""

    def __init__(self, corpus_words: Iterable[str] = (), user_words: Iterable[str] = ()) -> None:
        self._dictionary = UserDictionary(user_words)
        self._lexicon = Lexicon(corpus_words)

    def __call__(self, text: str) -> list[Offsets]:
        words: list[Offsets] = []
        done = 0
        for entry in self._dictionary.find(text):
            words += [*self._words(text, done, entry[0]), entry]
            done = entry[1]
        return words + self._words(text, done, len(text))

    def _words(self, text: str, start: int, end: int) -> list[Offsets]:
        part = text[start:end]
        return [(start + a, start + b) for a, b in cut_into_words(part, self._cuts(part))]

    def _cuts(self, text: str) -> set[int]:
        units = list(find_units(text))
        cuts = {0}
        done = 0
        for unit in units:
            if not unit.is_numeral:
                cuts.update(self._cuts_between_units(text, done, unit.start), (unit.end,))
                done = unit.end
        cuts.update(self._cuts_between_units(text, done, len(text)))

        # The lexicon sees numerals in their context, since it may know a name that holds one.
        for unit in units:
            if unit.is_numeral and not self._is_in_term(text, unit, cuts):
                cuts.difference_update(range(unit.start, unit.end))
                cuts.update((unit.start, unit.end))
        return cuts

    def _cuts_between_units(self, text: str, start: int, end: int) -> Iterator[int]:
        for run in _HAN_RUN_OR_OTHER.finditer(text, start, end):
            if run["han"]:
                yield from (run.start() + cut for cut in self._lexicon.cuts(run["han"]))
            else:
                yield run.end()

    def _is_in_term(self, text: str, numeral: Unit, cuts: set[int]) -> bool:
        """Whether the word that the numeral starts in is a listed one, and holds all of it."""
        near = range(numeral.start - _LONGEST_TERM, numeral.start + _LONGEST_TERM + 1)
        start = max((at for at in near if at in cuts and at <= numeral.start), default=None)
        end = min((at for at in near if at in cuts and at > numeral.start), default=0)
        return start is not None and end >= numeral.end and self._lexicon.is_term(text[start:end])
