"""The user's dictionary: words to keep whole, and where a text has them."""

import re
from collections.abc import Iterable

from sshm.errors import InputError
from sshm.features.folding import fold_characters
from sshm.text.characters import Offsets, blank_runs, clusters
from sshm.text.units import find_units

_SPACES = re.compile(" +")


class UserDictionary:
    """Entries match in either script, width and case, and a space matches any number of spaces."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._entries = set(map(_key, entries))
        self._has_spaces = any(" " in entry for entry in self._entries)
        lengths: dict[str, set[int]] = {}
        for entry in self._entries:
            lengths.setdefault(entry[0], set()).add(len(entry))
        self._lengths = {first: sorted(each, reverse=True) for first, each in lengths.items()}
        self._first = re.compile(f"[{re.escape(''.join(lengths))}]" if lengths else "(?!)")

    def find(self, text: str) -> list[Offsets]:
        """Longest matches from the left, but never part of a number, a Latin word or an emoji."""
        if not self._entries:
            return []
        folded = fold_characters(text)
        places: range | list[int] = range(len(text))
        if self._has_spaces and "  " in folded:
            places = [at for at in places if not folded.startswith("  ", at)]
            folded = _SPACES.sub(" ", folded)

        found: list[Offsets] = []
        uncut = None
        done = 0
        for first in self._first.finditer(folded):
            at = first.start()
            for length in self._lengths[first.group()] if at >= done else ():
                if at + length <= len(folded) and folded[at : at + length] in self._entries:
                    uncut = uncut or _uncut_places(text)
                    start, end = places[at], places[at + length - 1] + 1
                    if not uncut[start] and not uncut[end]:
                        found.append((start, end))
                        done = at + length
                        break
        return found


def is_entry(entry: object) -> bool:
    """Whether this is visible text, in which the only blanks are spaces."""
    if not isinstance(entry, str):
        return False
    letters = fold_characters(entry).replace(" ", "")
    return bool(letters) and not blank_runs(letters)


def _key(entry: str) -> str:
    if is_entry(entry):
        return _SPACES.sub(" ", fold_characters(entry)).strip()
    raise InputError(
        f"segmenter.user_dictionary: {entry!r} is not a word; an entry is text, which may hold "
        "spaces but no tab, line break or invisible character"
    )


def _uncut_places(text: str) -> bytearray:
    """1 at each place where an entry may neither start nor end."""
    uncut = bytearray(len(text) + 1)
    for unit in find_units(text):
        uncut[unit.start + 1 : unit.end] = b"\1" * (unit.end - unit.start - 1)
        if unit.joint is not None:
            uncut[unit.joint] = 0
    for start, end in clusters(text):
        uncut[start + 1 : end] = b"\1" * (end - start - 1)
    return uncut
