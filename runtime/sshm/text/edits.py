"""A text with some stretches replaced, and the way back to places in the original."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from io import StringIO

from sshm.text.characters import Offsets

Edit = tuple[int, int, str]  # the start and end of a stretch, and what takes its place


class Edited:
    """`text` is `original` after `edits`, which come in order and do not overlap."""

    def __init__(self, original: str, edits: Iterable[Edit]) -> None:
        # Where each edit lies in the new text and in the old. There may be one for each character.
        self._starts, self._ends, self._old_starts, self._old_ends = (array("q") for _ in range(4))
        text = StringIO(newline="")
        done = length = 0
        for start, end, new in edits:
            length += text.write(original[done:start])
            self._starts.append(length)
            length += text.write(new)
            self._ends.append(length)
            self._old_starts.append(start)
            self._old_ends.append(end)
            done = end
        self.text = text.getvalue() + original[done:]

    def original(self, span: Offsets) -> Offsets:
        """The shortest stretch of the original that gave this one."""
        start, end = span
        before = bisect_right(self._ends, start)
        if before < len(self._starts) and self._starts[before] <= start:
            start = self._old_starts[before]
        elif before:
            start += self._old_ends[before - 1] - self._ends[before - 1]
        if before := bisect_left(self._starts, end):
            end = self._old_ends[before - 1] + max(0, end - self._ends[before - 1])
        return start, end
