"""The spaces in Chinese that stand for commas, as they do in headlines, reviews and chat."""

import regex

_SPACES = regex.compile(r"[ \t\xa0\u3000]+")
_FOREIGN = r"[0-9A-Za-z０-９][0-9A-Za-z０-９.%％+-]{0,40}"
# Typographers put a space on both sides of a number or a Latin word. One side alone is a pause.
_CLAUSE_END = regex.compile(rf"\p{{Han}}(?:{_FOREIGN})?|[\p{{Pe}}\p{{Pf}}]", regex.REVERSE)
_CLAUSE_START = regex.compile(rf"(?:{_FOREIGN})?\p{{Han}}|[\p{{Ps}}\p{{Pi}}]")
# Text whose pieces are no longer than this, on average, has a space after every word or character.
_LONGEST_WORDS = 2.5


def pauses(sentence: str) -> list[tuple[int, int]]:
    """The runs of spaces at which a writer might have put a comma."""
    runs = [run.span() for run in _SPACES.finditer(sentence)]
    visible = len(sentence) - sum(end - start for start, end in runs)
    if visible <= _LONGEST_WORDS * (len(runs) + 1):
        return []
    return [
        (start, end)
        for start, end in runs
        if _CLAUSE_END.match(sentence, 0, start)
        and _CLAUSE_START.match(sentence, end)
        and not (sentence[start - 1].isascii() and sentence[end].isascii())
    ]
