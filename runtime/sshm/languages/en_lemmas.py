"""Mends the English lemmas that a model misspells: it picks an ending, and knows no dictionary."""

import re
from functools import cache, lru_cache
from importlib.resources import files

_MONTHS_AND_DAYS = """January February March April June July August September October November
    December Monday Tuesday Wednesday Thursday Friday Saturday Sunday"""
_SUFFIX = "(?:ed|ing|er|est)$"
# Ways to undo a regular inflection, in the order in which to try them.
_INFLECTIONS = (
    ("i(?:es|ed|er|est)$", "y"),
    (_SUFFIX, "e"),
    (_SUFFIX, ""),
    (rf"(.)\1{_SUFFIX}", r"\1"),
    ("s$", ""),
    ("(?<=[hosxz])es$", ""),
)
_STEM = 3  # the fewest letters that show which word is meant


@lru_cache(maxsize=2**14)
def respelt(word: str, guess: str) -> str:
    """The guess, unless it is no English word and a better one is at hand."""
    start = word.rfind("-") + 1
    if start and word[:start].lower() == guess[:start].lower():  # re-examined
        return guess[:start] + respelt(word[start:], guess[start:])
    form, lemma, known = word.lower(), guess.lower(), _known_lemmas()
    if lemma == form or lemma in known or guess in known:
        return guess
    short = form.rstrip(".")
    if lemma.startswith(short) and len(lemma) > len(form) + 1:  # Aug as Augober, after Oct
        full = [name for name in _MONTHS_AND_DAYS.split() if name.lower().startswith(short)]
        return full[0] if full and len(short) >= _STEM else word
    if lemma[:_STEM] != form[:_STEM] or not lemma.isalpha():  # a model learns irregular forms whole
        return guess
    undone = [re.sub(ending, base, form) for ending, base in _INFLECTIONS]
    for better in [*(each for each in undone if each != form), form]:
        if better in known:
            return guess[0] + better[1:]  # with the guess's capital
    return guess


@cache
def _known_lemmas() -> frozenset[str]:
    lines = files("sshm.languages").joinpath("en_lemmas.txt").read_text("utf-8").splitlines()
    return frozenset(line for line in lines if line[0] != "#")
