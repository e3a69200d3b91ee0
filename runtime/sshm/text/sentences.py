"""Where sentences begin, and where to divide one that is too long."""

from bisect import bisect_left
from itertools import pairwise
from typing import List, Sequence, Set

import regex
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from sshm.text.characters import Offsets

_OPENERS = frozenset("“‘「『（(《〈【[{〔")
_CLOSERS = frozenset("”’」』）)》〉】]}〕")
_LINE_BREAK = regex.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
# A title or a short aside may hold a full stop of its own: 《你好！李焕英》.
_ASIDE = regex.compile(r"《[^《》\n]{1,40}》|[（(][^（）()\n]{1,40}[）)]")
_STRAIGHT_QUOTATION = regex.compile(r'"[^"\n]*"')
_LIST_NUMBER = regex.compile(r"\d{1,3}[.．]")
_PAUSES = ("。！？.!?…", "；;", "：:", "，,", "、—")  # the strongest first


def sentence_spans(text: str, wrapped: bool = False) -> List[Offsets]:
    """Where each sentence of `text` lies, found without knowing its words."""
    spans = (each.span() for each in regex.finditer(r"[^。！？\n]+[。！？]*", text))
    return [span for span in spans if text[span[0] : span[1]].strip()]


def find_sentences(doc: Doc, words: Sequence[Offsets], wrapped: bool = False) -> List[range]:
    """Group the `words` of a document into sentences.

    Boundaries that `doc` already has are kept; otherwise spaCy's sentencizer proposes them. A line
    break ends a sentence too, but in `wrapped` text only a blank line does.
    """
    text = doc.text
    if doc.has_annotation("SENT_START"):
        word_starts = [start for start, _ in words]
        firsts = {bisect_left(word_starts, sentence.start_char) for sentence in doc.sents}
    else:
        firsts = _after_full_stops(doc, text, words) | _after_line_breaks(text, words, wrapped)

    ranges: List[range] = []
    first = 0
    for stop in sorted((firsts | {len(words)}) - {0}):
        is_list_number = _LIST_NUMBER.fullmatch(text, words[first][0], words[stop - 1][1])
        if not is_list_number or stop == len(words):
            ranges.append(range(first, stop))
            first = stop
    return ranges


def divide(words: Sequence[str], limit: int) -> List[range]:
    """Divide a sentence into pieces of at most `limit` words, at the strongest punctuation."""
    pieces = []
    first = 0
    while len(words) - first > limit:
        # Even pieces leave no scrap at the end; a stronger mark is worth an uneven cut.
        count = -((first - len(words)) // limit)
        even = first + (len(words) - first) // count
        stop = min(
            range(first + max(1, limit // 4), first + limit + 1),
            key=lambda stop: (_weakness(words, stop), abs(stop - even)),
        )
        pieces.append(range(first, stop))
        first = stop
    return [*pieces, range(first, len(words))]


def _weakness(words: Sequence[str], stop: int) -> int:
    """How bad it is to cut before word `stop`."""
    if words[stop] in _CLOSERS or words[stop - 1] in _OPENERS:
        return len(_PAUSES) + 1
    last = words[stop - 2] if words[stop - 1] in _CLOSERS and stop > 1 else words[stop - 1]
    return next((rank for rank, marks in enumerate(_PAUSES) if last[0] in marks), len(_PAUSES))


def _after_full_stops(doc: Doc, text: str, words: Sequence[Offsets]) -> Set[int]:
    word_starts = [start for start, _ in words]
    inside_aside = {i for aside in _ASIDE.finditer(text) for i in range(*aside.span())[1:]}
    straight_openers = {quotation.start() for quotation in _STRAIGHT_QUOTATION.finditer(text)}

    def opens(start: int, end: int) -> bool:
        # German closes with “, which then clings to the word before it.
        clings_to_left = text[end].isspace() and not text[start - 1].isspace()
        return (text[start:end] in _OPENERS or start in straight_openers) and not clings_to_left

    firsts = set()
    for token, starts_sentence in zip(doc, Sentencizer().predict([doc])[0]):
        if not starts_sentence:
            continue
        first = bisect_left(word_starts, token.idx)
        # The sentencizer leaves all punctuation behind, even a quote that opens the next sentence.
        while 0 < first < len(words) and opens(*words[first - 1]):
            first -= 1
        if first < len(words) and word_starts[first] not in inside_aside:
            firsts.add(first)
    return firsts


def _after_line_breaks(text: str, words: Sequence[Offsets], wrapped: bool) -> Set[int]:
    return {
        index
        for index, ((_, end), (start, _)) in enumerate(pairwise(words), start=1)
        if start > end and len(_LINE_BREAK.findall(text, end, start)) > wrapped
    }
