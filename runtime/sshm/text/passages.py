"""Group a stream of lines into passages, each of which can be read without the others."""

from collections.abc import Iterable, Iterator

from sshm.text.html import awaited_end
from sshm.text.wrapping import NEARBY, Line, continued

_AT_ONCE = 200_000  # characters
_LONGEST_ELEMENT = 5000  # lines. An element that is still open after these was never meant as one.

Passage = tuple[int, str, bool | None]  # its first line's number, its text, and if it is wrapped


def passages(lines: Iterable[str | None], wrapped: bool | None) -> Iterator[Passage | None]:
    """Most lines stand alone. A wrapped paragraph stays together, and so does an HTML element.

    `None` among the lines says that the next is not written yet. It passes after what is whole.
    A second in a row says that none may come, and ends what only seemed to go on.
    """
    held = _Held(wrapped)
    size = pauses = 0
    for line in lines:
        pauses = pauses + 1 if line is None else 0
        if line is None:
            has_more = pauses == 1 or bool(wrapped)
            yield from held.release(
                len(held.lines) - (has_more and held.is_in_paragraph()), has_more
            )
            yield None
            continue
        held.lines.append(line)
        size += len(line) + 1
        if size > max(_AT_ONCE, held.size):  # a long passage is looked at ever more seldom
            yield from held.release(len(held.lines) - NEARBY - 1, has_more=True)
            size = 0
    yield from held.release(len(held.lines), has_more=False)


class _Held:
    """The lines that have not been given out, after a few that have and still bear on them."""

    def __init__(self, wrapped: bool | None) -> None:
        self.lines: list[str] = []
        self.size = 0  # in characters, after the last release
        self._wrapped = wrapped
        self._done = 0  # of `lines`
        self._number = 1  # of the first of `lines`

    def is_in_paragraph(self) -> bool:
        """Whether the last line is likely to go on in one that has not come."""
        if self._wrapped is not None or len(self.lines) - self._done < 2:
            return bool(self._wrapped and self.lines and self.lines[-1].strip())
        above, last = map(Line, self.lines[-2:])
        is_full = not last.is_finished and last.is_about_as_wide_as(above)
        return is_full and continued(self.lines[-NEARBY - 2 :])[-2]

    def release(self, stop: int, has_more: bool) -> Iterator[Passage]:
        """The passages that end before line `stop`."""
        goes_on = continued(self.lines, self._wrapped)
        while self._done < stop:
            first = self._done
            last = self._last_of(first, goes_on, has_more)
            if last >= stop:
                break
            self._done = last + 1
            if (text := "\n".join(self.lines[first : last + 1])).strip():
                is_wrapped = first < last and all(goes_on[first:last])
                yield self._number + first, text, is_wrapped or self._wrapped
        spent = max(0, self._done - 2 * NEARBY)
        del self.lines[:spent]
        self._done -= spent
        self._number += spent
        self.size = sum(map(len, self.lines[self._done :]))

    def _last_of(self, last: int, goes_on: list[bool], has_more: bool) -> int:
        while True:
            if end := awaited_end(self.lines[last]):
                later = range(last + 1, min(last + _LONGEST_ELEMENT, len(self.lines)))
                closing = next((at for at in later if end in self.lines[at].lower()), None)
                if closing is not None:
                    last = closing
                    continue
                if has_more and len(self.lines) < last + _LONGEST_ELEMENT:
                    return len(self.lines)
            if not goes_on[last]:
                return last
            last += 1
