"""Raw text for a model that segments: characters on the way in, and words on the way out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from sshm.analysis.backend import LONGEST_WORD
from sshm.analysis.records import Query
from sshm.labels import MISSING
from sshm.text.characters import Offsets, encodable
from sshm.text.constraints import BLANK, FREE, INSIDE, WordConstraints
from sshm.text.sentences import divide

_MOST_CHARACTERS = 512  # in one pass; a longer sentence is segmented in parts
_HALF = LONGEST_WORD // 2
_LONG_WORD = re.compile(b"%c{%d,}" % (INSIDE, LONGEST_WORD))


def character_query(source: str, span: Offsets, constraints: WordConstraints) -> Query:
    text = source[span[0] : span[1]]
    marks = constraints(text)
    for word in list(_LONG_WORD.finditer(marks)):
        first, last = word.start() + _HALF - 1, word.end() - _HALF
        marks[first:last] = bytes([BLANK]) * (last - first)
    places = list(range(*span))
    if BLANK in marks:
        places = [place for place, mark in zip(places, marks) if mark != BLANK]
        text = "".join([source[place] for place in places])
    starts = [MISSING if mark == FREE else mark for mark in marks if mark != BLANK]
    return Query([], source=source, characters=encodable(text), starts=starts, places=places)


def parts(query: Query) -> Iterator[Query]:
    """A character query, in parts that the model can take. Most are short enough as they are."""
    if len(query.characters) <= _MOST_CHARACTERS:
        yield query
        return
    edges = [at for at, start in enumerate(query.starts) if start != INSIDE]
    units = [query.characters[a:b] for a, b in pairwise([*edges, len(query.characters)])]
    firsts = [edges[piece.start] for piece in divide(units, _MOST_CHARACTERS)]
    for first, stop in pairwise([*firsts, len(query.characters)]):
        yield replace(
            query,
            characters=query.characters[first:stop],
            starts=query.starts[first:stop],
            places=query.places[first:stop],
        )


def with_words(query: Query, lengths: Iterable[int]) -> Query:
    """The same sentence, cut into words of so many characters."""
    places, source = query.places, query.source
    offsets = [(places[a], places[b - 1] + 1) for a, b in pairwise(accumulate(lengths, initial=0))]
    return Query([source[start:end] for start, end in offsets], source=source, offsets=offsets)
