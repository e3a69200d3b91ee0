"""What partly labelled gold vouches for. Training and scoring both pass over the rest."""

from collections.abc import Sequence

from sshm.document import Argument, Sentence
from sshm.labels import IS_PREDICATE, ITS_ROLES, UNCHECKED


def is_unchecked(sentence: Sentence, word: int, what: str) -> bool:
    """Whether the sentence leaves this open about a word, which counts from 1."""
    tags = sentence.tags.get(UNCHECKED)
    return tags is not None and what in (tags[word - 1] or "").split(",")


def unchecked(sentence: Sentence, what: str) -> list[bool]:
    return [is_unchecked(sentence, word, what) for word in range(1, len(sentence.words) + 1)]


def covered(arguments: Sequence[Argument]) -> set[int]:
    """The words of these phrases. A head has the role, so the others are known to have none."""
    words = {word for each in arguments for word in range(each.extent[0], each.extent[1] + 1)}
    return words | {each.head for each in arguments}


def settles(gold: Sentence, predicate: int, argument: int | None = None) -> bool:
    """Whether gold says if a word is a predicate, or what role another word has for it."""
    frame = next((each for each in gold.frames or () if each.predicate == predicate), None)
    if frame is None:
        return not is_unchecked(gold, predicate, IS_PREDICATE)
    if argument is None:
        return True
    if frame.arguments is None:
        return False
    return not is_unchecked(gold, predicate, ITS_ROLES) or argument in covered(frame.arguments)
