"""English words by rule, cut as in the English Web Treebank: `ca n't`, `well - known`, `U.S.`"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex

from sshm.languages import en
from sshm.text.characters import Offsets, visible_runs
from sshm.text.units import ADDRESS
from sshm.words.user_dictionary import UserDictionary

_LETTER = r"[\p{L}\p{M}]"
_PART = r"[\p{L}\p{M}\p{N}\u200c\u200d]"  # of a word
_APOSTROPHE = "['’`´]"
_CLITIC = rf"(?i: n{_APOSTROPHE}t | {_APOSTROPHE}(?:s|m|d|ll|re|ve) ) (?!{_PART})"
# The first of these that matches is the next word.
_WORD = rf"""
      (?=[^@:/.]{{0,64}}[@:/.]) (?: {ADDRESS} | \w[\w.]{{0,63}} @ \w+ )
    | \w[\w#-]{{0,63}} (?:\.[\w-]{{1,63}}){{0,6}} \. (?i:\L<endings>) (?!{_PART})    # notes.txt
    | \. (?i:\L<endings>) (?!{_PART})
    | (?: \p{{L}} (?:\.\p{{L}})+ \.? | Ph\.D\.? ) (?!{_PART})                # U.S., a.m.
    | [a-z]{{2,20}} (?:\.[a-z]{{2,20}}){{2,8}} (?!{_PART})                     # java.util.regex
    | (?: \L<abbreviations> | [A-HJ-Z] ) \. (?!\.)
    | (?i: w/o | b/c | [cn]/[oa] | w/(?!{_PART}) ) (?!{_PART})
      # Dates, telephone numbers and postcodes; then other numbers, with 's or th, or before a unit.
    | \d+ (?: [-./]\d+ ){{2,}} | (?:\d{{3}}/)? \d{{3}}-\d{{4}} (?!\d) | \d{{5}}-\d{{4}}
    | (?: \d+ (?: [.:/]\d+ | ,\d{{3}}(?!\d) )*
        | (?<![^(\[])[.+−-]\d+(?:[.,]\d+)* | (?<!\S){_APOSTROPHE}\d\d(?!\d) )
      (?: (?i: st|nd|rd|th|{_APOSTROPHE}?s ) (?!{_PART}) | (?=(?i:\L<units>)?(?!{_PART})) )
    | {_CLITIC}
    | \${{2,}} | (?: US|[ACS] ) \$
    | (?: (?<!\S)[@\#](?=\p{{L}}) )? (?: (?i:\L<prefixes>) - (?={_PART}) )?
      (?: (?!{_CLITIC}) (?: {_PART} | (?<={_PART}) [_&'’] (?={_LETTER}) | (?<={_PART})_(?=\d) ) )+
    | (?: [:;=] -? [()DPp] | \^_\^ | <3 ) (?![\w/)])                        # faces
    | \.{{2,}} | [.?!…]+ | [-=*_~+\#]{{2,}} | <+ | >+ | '' | `` | ‘‘ | ’’
    | \p{{GCB=RI}}{{2}} | \X
"""
_LONGEST_REMEMBERED = 40


class EnglishWords:
    """Find words: the user's entries first, then the rules'."""

    def __init__(self, user_words: Iterable[str] = ()) -> None:
        self._dictionary = UserDictionary(user_words)
        self._pattern = regex.compile(
            _WORD,
            regex.VERBOSE,
            abbreviations=en.TITLES | en.ABBREVIATIONS,
            endings=en.FILE_ENDINGS,
            prefixes=en.PREFIXES,
            units=en.UNITS,
        )
        self._remembered = lru_cache(maxsize=2**15)(self._ends)

    def __call__(self, text: str) -> list[Offsets]:
        words: list[Offsets] = []
        done = 0
        for entry in self._dictionary.find(text):
            words += [*self._words(text, done, entry[0]), entry]
            done = entry[1]
        words += self._words(text, done, len(text))
        return words

    def _words(self, text: str, start: int, end: int) -> Iterator[Offsets]:
        for first, last in visible_runs(text, start, end):
            ends = self._remembered if last - first <= _LONGEST_REMEMBERED else self._ends
            at = first
            for length in ends(text[first:last]):
                yield at, first + length
                at = first + length

    def _ends(self, run: str) -> tuple[int, ...]:
        """Where each word ends, in a run of visible characters."""
        ends = []
        for word in self._pattern.finditer(run):
            if joint := en.JOINTS.get(word.group().lower()):
                ends.append(word.start() + joint)
            ends.append(word.end())
        return tuple(ends)
