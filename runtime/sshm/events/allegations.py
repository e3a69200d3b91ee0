"""A crime that English text only alleges. The model often says that it happened."""

from sshm.events import lexicon
from sshm.folded import Folded

_CONTENTS = ("acl", "ccomp", "xcomp")  # allegations that he stole
_PHRASES = ("nmod", "obl", "advcl")  # accused of stealing, but not "charged after a stabbing"


def doubted_status(words: Folded, verb: int) -> str | None:
    """What a word beside the event makes of it, if any does."""
    heads, relations = words.sentence.heads, words.sentence.relations
    if not heads or not relations or not words[verb].isascii():
        return None
    for word in _dependents(words, verb):
        if word in lexicon.DOUBTING:
            return lexicon.DOUBTING[word]
    if relations[verb - 1] == "conj":  # charged with theft and murder
        verb = heads[verb - 1] or verb
    governor, relation = words[heads[verb - 1]], relations[verb - 1]
    if relation == "compound":  # a murder charge, though a murder suspect has a murder
        is_alleged = not governor.startswith("suspect")
    elif relation in _PHRASES:
        is_alleged = not {"of", "with"}.isdisjoint(_dependents(words, verb))
    else:
        is_alleged = relation in _CONTENTS
    return "uncertain" if is_alleged and governor in lexicon.ALLEGING else None


def _dependents(words: Folded, word: int) -> list[str]:
    return [words[at] for at, head in enumerate(words.sentence.heads or (), 1) if head == word]
