"""Divide a very long passage, so that its results need not all be in memory at once."""

from collections.abc import Iterator

import regex

from sshm.text.layout import PlainText
from sshm.text.sentences import sentence_spans

_SIZE = 20_000  # characters that a reader sees
_LOOK_AHEAD = 5000
_BETWEEN_WORDS = regex.compile(r"(?<=[，、；\s])\S|(?<=\p{Han})\p{Han}")


def excerpts(text: str, wrapped: bool | None) -> Iterator[tuple[int, str]]:
    """Each part of `text` with its offset. A part ends where a sentence does, if any is near."""
    done = 0
    if len(text) > 2 * _SIZE:
        plain = PlainText(text, wrapped)
        at = 0
        while len(plain.text) - at > 2 * _SIZE:
            at = _cut_after(plain.text, at + _SIZE)
            # Straight after the last visible character, so that markup stays with what it opens.
            cut = plain.in_source((at - 1, at))[1]
            yield done, text[done:cut]
            done = cut
    yield done, text[done:]


def _cut_after(text: str, least: int) -> int:
    if (line_end := text.find("\n", least, least + _LOOK_AHEAD)) >= 0:
        return line_end + 1
    start = least - _LOOK_AHEAD  # a stop may be within brackets that opened earlier
    spans = sentence_spans(text[start : least + _LOOK_AHEAD])
    if ends := [start + end for _, end in spans[:-1] if start + end >= least]:
        return ends[0]
    gap = _BETWEEN_WORDS.search(text, least, least + _LOOK_AHEAD)
    return gap.start() if gap else least
