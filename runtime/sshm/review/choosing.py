"""Which sentences are most worth a person's time."""

import logging
import re
from collections.abc import Container, Iterable, Iterator
from itertools import pairwise, tee
from statistics import fmean

from sshm.analysis.analyser import Analyser
from sshm.bulk.reading import PAUSE, Item
from sshm.document import Sentence
from sshm.features.folding import fold
from sshm.results import Failure, sentences_of
from sshm.review.corrections import Entry
from sshm.review.draft import guess_of

logger = logging.getLogger(__name__)

_MOST_WARNINGS = 20
_NEAR = 0.6  # of the character pairs in either of two sentences, the share that is in both
_SHORT = 5  # words: added to each length, or a single unsure word would always come first


def least_sure_first(
    analyser: Analyser, items: Iterable[Item], done: Container[str], limit: int
) -> list[Entry]:
    """The first `limit` different sentences whose text is not in `done`."""
    found: dict[str, tuple[float, Entry]] = {}
    for place, sentence in _sentences(analyser, items):
        text = sentence.text
        if text not in done and text not in found and any(map(str.isalpha, text)):
            if len(found) == limit:
                logger.warning("choosing among %d sentences, up to %s; see --limit", limit, place)
                break
            found[text] = doubt(sentence), Entry(text, place, guess_of(sentence, analyser.language))
    return [entry for _, entry in sorted(found.values(), key=lambda each: -each[0])]


def doubt(sentence: Sentence) -> float:
    """About how many mistakes the model expects of itself, for each word."""
    probs: list[float | None] = [*map(fmean, zip(*filter(None, sentence.probs.values())))]
    for frame in sentence.frames or ():
        probs += [frame.prob, *frame.probs.values(), *(each.prob for each in frame.arguments or ())]
    return sum(1 - prob for prob in probs if prob is not None) / (len(sentence.words) + _SHORT)


def without_near_repeats(entries: Iterable[Entry], earlier: Iterable[str]) -> Iterator[Entry]:
    """Lazily, since each is compared with all those before it."""
    offered = list(map(_pairs, earlier))
    for entry in entries:
        own = _pairs(entry.text)
        if all(len(own & other) < _NEAR * len(own | other) for other in offered):
            offered.append(own)
            yield entry


def _pairs(text: str) -> set[tuple[str, str]]:
    """Numbers are all alike here, as in messages that fill in one template."""
    return set(pairwise(f" {re.sub('[0-9]+', '0', fold(text))} "))


def _sentences(analyser: Analyser, items: Iterable[Item]) -> Iterator[tuple[str, Sentence]]:
    asked, named = tee(item for item in items if item is not PAUSE)
    failures = 0
    for result, item in zip(analyser.stream(item.record for item in asked), named):
        if isinstance(result, Failure) and (failures := failures + 1) <= _MOST_WARNINGS:
            logger.warning("left out %s: %s", item.place, result.error)
        yield from ((item.place, sentence) for sentence in sentences_of(result))
