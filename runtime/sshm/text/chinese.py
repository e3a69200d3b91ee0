"""The default tokenizer for Chinese, in the form that spaCy expects."""

from typing import Callable, Iterable, Iterator, List, Set

import regex
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from sshm.text.characters import Offsets, cut_into_words
from sshm.text.lexicon import Lexicon, fold_characters

_HAN = regex.compile(r"\p{Han}")
_LETTER = r"[[\p{L}\p{M}\p{Nd}]--\p{Han}]"
# Everything but the first group is a finished word; the lexicon cuts the runs of characters.
_UNIT = regex.compile(
    rf"""
      (?P<han>(?:(?!第\d)\p{{Han}})+)
    | (?:https?://|www\.)[!#-&*-;=?-Z_a-z~]*[\w/&&\p{{ASCII}}]    # a web address
    | [\w.+\-&&\p{{ASCII}}]{{1,64}}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+    # a mail address
    | (?:[A-Z]\.){{2,}}                                           # J.K.
    | 第?\d++(?:[.．:/]\d++|,\d{{3}}(?!\d)){{0,8}}+(?!{_LETTER})   # 第3, 3.5, 1,200, 12:30
      (?:[%％‰]|(?:[十百千]?[万萬亿億])*[多余餘]?)                    # 5%, 3.5亿, 20多
    | {_LETTER}+(?:[-'’.&_]{_LETTER}+)*                            # iPhone, F-16, 5G, 2.5kg
    | (?P<mark>[….\-—])(?P=mark)*                                 # ……, ——
    | .
    """,
    regex.VERBOSE | regex.DOTALL | regex.VERSION1,
)


class ChineseWords:
    """Find words: the user's entries first, then numbers and Latin script, then the lexicon's."""

    def __init__(self, corpus_words: Iterable[str] = (), user_words: Iterable[str] = ()) -> None:
        self._lexicon = Lexicon(corpus_words)
        self._user_words = {fold_characters(word) for word in user_words}
        self._user_lengths = sorted({len(word) for word in self._user_words}, reverse=True)

    def __call__(self, text: str) -> List[Offsets]:
        cuts: Set[int] = set()
        done = 0
        for start, end in self._find_user_words(text):
            cuts.update(self._cuts(text, done, start), (end,))
            done = end
        cuts.update(self._cuts(text, done, len(text)))
        return cut_into_words(text, cuts)

    def _cuts(self, text: str, start: int, end: int) -> Iterator[int]:
        for unit in _UNIT.finditer(text, start, end):
            if unit["han"]:
                yield from (unit.start() + cut for cut in self._lexicon.cuts(unit["han"]))
            else:
                yield unit.end()

    def _find_user_words(self, text: str) -> Iterator[Offsets]:
        """Longest matches from the left, but never part of a number or of a Latin word."""
        if not self._user_words:
            return
        edges = {0, *(unit.end() for unit in _UNIT.finditer(text))}
        edges.update(edge for character in _HAN.finditer(text) for edge in character.span())
        folded = fold_characters(text)
        done = 0
        for start in sorted(edges):
            for length in self._user_lengths if start >= done else ():
                if start + length in edges and folded[start : start + length] in self._user_words:
                    done = start + length
                    yield start, done
                    break


class OffsetTokenizer(DummyTokenizer):
    """A spaCy tokenizer made from any function that finds the words of a text."""

    def __init__(self, vocab: Vocab, find_words: Callable[[str], List[Offsets]]) -> None:
        self.vocab = vocab
        self._find_words = find_words

    def __call__(self, text: str) -> Doc:
        tokens: List[str] = []
        spaces: List[bool] = []
        done = 0
        for start, end in [*self._find_words(text), (len(text), len(text))]:
            # spaCy keeps one space as a flag on the word before, and other blanks as tokens.
            if tokens and done < start and text[done] == " ":
                spaces[-1] = True
                done += 1
            for token in filter(None, (text[done:start], text[start:end])):
                tokens.append(token)
                spaces.append(False)
            done = end
        return Doc(self.vocab, words=tokens, spaces=spaces)
