"""Punctuation as people really type it. A sentence's labels stay true."""

from collections.abc import Iterable, Iterator
from random import Random

from sshm.document import Sentence
from sshm.editing import without_words
from sshm.text.pauses import pauses

_CARELESS = 0.12  # the share of sentences that lose some punctuation


def with_commas(text: str) -> str:
    """The text as a model sees it: a comma for each space that stands for one."""
    characters = list(text)
    for start, _ in pauses(text):
        characters[start] = "，"
    return "".join(characters)


def carelessly_typed(sentence: Sentence, random: Random) -> Sentence:
    """Without its full stop, and often without some or all of its commas."""
    words, share = sentence.words, random.choice((0, 0.5, 1))
    gone = {at for at, word in enumerate(words, 1) if word in ",，" and random.random() < share}
    if words[-1] in "。.！!":
        gone.add(len(words))
    return without_words(sentence, gone) if len(gone) < len(words) else sentence


def some_careless(sentences: Iterable[Sentence], random: Random) -> Iterator[Sentence]:
    return (carelessly_typed(s, random) if random.random() < _CARELESS else s for s in sentences)
