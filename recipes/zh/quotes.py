"""Find the places in a sentence that a labeller's quotation may mean.

A quotation leaves out spaces, and need not keep the width of punctuation. `公司~工资` runs from
公司 to the first 工资 after it, and `公司~$` to the end. `还{有}` is the 有 that follows 还.
"""

import re
import unicodedata
from collections.abc import Sequence

Span = tuple[int, int]

_QUOTATION_MARKS = str.maketrans("“”「」‘’", '""""\'\'')


class QuoteError(ValueError):
    pass


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _plain(text: str) -> str:
    folded = "".join(unicodedata.normalize("NFKC", each)[0] for each in text)
    return folded.translate(_QUOTATION_MARKS)


class Quotes:
    """One sentence. `words` are a model's, and `units` the labeller's names and whole words."""

    def __init__(self, text: str, words: Sequence[Span] = ()) -> None:
        self._at = [index for index, each in enumerate(text) if not each.isspace()]
        self._text = _plain("".join(text.split()))
        self._words = words
        self.units: list[Span] = []

    def places(self, quoted: str) -> list[Span]:
        plain = _plain(quoted)
        before, wanted, after = "", plain, ""
        if plain not in self._text and (parts := re.fullmatch(r"(.*)\{(.+)\}(.*)", plain)):
            before, wanted, after = parts.groups()
        pattern = re.escape(wanted)
        if wanted not in self._text and "~" in wanted[1:-1]:
            first, _, last = wanted.partition("~")
            ending = r"(?=[。.!?;~…\s]*$)" if last == "$" else re.escape(last)
            pattern = f"{re.escape(first)}.*?{ending}"
        found = re.finditer(f"(?={re.escape(before)}({pattern}){re.escape(after)})", self._text)
        places = [(self._at[each.start(1)], self._at[each.end(1) - 1] + 1) for each in found]
        if not places:
            raise QuoteError(f"{quoted} is not in the sentence")
        return places

    def oddity(self, span: Span) -> int:
        """A penalty, in characters of distance, for edges inside a name or a word."""
        return sum(
            penalty
            for penalty, units in ((100, self.units), (8, self._words))
            for start, end in units
            for edge in span
            if start < edge < end
        )
