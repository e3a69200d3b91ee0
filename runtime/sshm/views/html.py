"""An analysis as HTML: its tree, drawn by displaCy, and its frames as highlighted phrases.

The markup needs no script, font or other file.
"""

import zlib
from html import escape
from typing import Dict, List, Tuple

from spacy.displacy.render import DependencyRenderer

from sshm.parse import Frame, Parse
from sshm.text.characters import display_width, printable
from sshm.views.table import SPLIT_NOTE

STYLE = """<style>
.sshm { margin: 1rem 0; padding: 1rem 1.5rem; border: 1px solid #d5d9e0; border-radius: 8px;
  background: #fff; color: #1c2330; font: 16px system-ui, sans-serif; overflow-wrap: anywhere }
.sshm h2 { margin: 0 0 .6rem; font-size: 1.25em; font-weight: 600 }
.sshm figure { margin: 0; overflow: auto hidden }
.sshm .displacy-word { font-size: 18px }
.sshm .displacy-tag { font-size: 12px; fill: #5a6475 }
.sshm .displacy-label { font-size: 11px; letter-spacing: 0 }
.sshm .displacy-arrow { color: #46536b }
.sshm p { margin: 0; padding: .35rem 0; border-top: 1px solid #eceef2; line-height: 2.1;
  color: #5a6475 }
.sshm mark { margin: 0 .15em; padding: .25em .45em; border-radius: 5px; color: #1c2330;
  background: #e7e9ee; -webkit-box-decoration-break: clone; box-decoration-break: clone }
.sshm mark small { margin-left: .45em; font-size: .7em; white-space: nowrap }
.sshm mark.predicate { background: #27364f; color: #fff }
.sshm mark.agent { background: #c9e7ff }
.sshm mark.patient { background: #ffe2b0 }
.sshm mark.core { background: #d3f0d2 }
.sshm.failure { border-color: #c53030; color: #9b2222 }
</style>
"""
PAGE_START = f"""<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Trees and semantic roles</title>
{STYLE}</head>
<body style="margin: 1rem; background: #f5f6f8">
"""
PAGE_END = "</body>\n</html>\n"

_ROLE_CLASSES = {"A0": "agent", "A1": "patient", "A2": "core", "A3": "core", "A4": "core"}
_LEVEL_HEIGHT = 22
_LONGEST_DRAWN_WORD = 16


class _TreeRenderer(DependencyRenderer):
    """displaCy ties an arc's height to the distance between words. Ours leaves room for a label."""

    def __init__(self, distance: int) -> None:
        super().__init__(
            {
                "compact": True,
                "distance": distance,
                "offset_x": distance // 2,
                "word_spacing": 24,
                "arrow_spacing": 4,
                "arrow_stroke": 1,
                "color": "inherit",
                "bg": "none",
                "font": "inherit",
            }
        )
        self._tallest = 0

    def get_arc(self, x_start: int, y: int, y_curve: int, x_end: int) -> str:
        height = _LEVEL_HEIGHT * round((y - y_curve) / (self.distance / 6))
        self._tallest = max(self._tallest, height)
        return super().get_arc(x_start, y, y - height, x_end)

    def spare_height(self) -> float:
        """The empty band above the arcs of the last drawing."""
        return max(0, self.offset_y - self._tallest - 4)


def render(analysis: Parse) -> str:
    parts = [f"<h2>{_text(analysis.text)}</h2>"]
    if analysis.split:
        parts.append(f"<p>This is {SPLIT_NOTE}.</p>")
    if analysis.words:
        parts.append(f"<figure>{_tree(analysis)}</figure>")
    parts += [f"<p>{_frame(analysis, frame)}</p>" for frame in analysis.frames or ()]
    return '<section class="sshm">\n' + "\n".join(parts) + "\n</section>\n"


def render_failure(message: str) -> str:
    return f'<section class="sshm failure">{_text(message)}</section>\n'


def _tree(analysis: Parse) -> str:
    words = [_shorten(printable(word)) for word in analysis.words]
    tags = [" ".join(row) for row in zip(*analysis.tags.values())] or [""] * len(words)
    arcs = [
        {
            "start": min(word, head - 1),
            "end": max(word, head - 1),
            "dir": "left" if word < head else "right",
            "label": _text(relation),
        }
        for word, (head, relation) in enumerate(zip(analysis.heads or (), analysis.deprels or ()))
        if head
    ]
    distance = max(84, 10 * max(map(display_width, words)))
    renderer = _TreeRenderer(distance)
    # Labels find their arcs by id, so different drawings on one page need different ids.
    name = f"sshm-{zlib.crc32(repr((arcs, distance)).encode()):x}"
    # displaCy escapes words, but neither tags nor labels.
    tokens = [{"text": word, "tag": _text(tag)} for word, tag in zip(words, tags)]
    svg = renderer.render_svg(name, tokens, arcs)
    return f'<div style="margin-top: {-renderer.spare_height():.0f}px">{svg}</div>'


def _frame(analysis: Parse, frame: Frame) -> str:
    labels: Dict[Tuple[int, int], List[str]] = {
        (frame.predicate, frame.predicate): [_label(frame.sense or "predicate", frame.prob)]
    }
    classes = {frame.predicate: "predicate"}
    for argument in frame.arguments or ():
        labels.setdefault(argument.span, []).append(_label(argument.role, argument.prob))
        kind = _ROLE_CLASSES.get(argument.role.replace("ARG", "A"), "adjunct")
        classes.setdefault(argument.span[0], kind)

    pieces = [_text(word) for word in analysis.words]
    for (first, last), label in labels.items():
        pieces[first - 1] = f'<mark class="{classes[first]}">{pieces[first - 1]}'
        pieces[last - 1] += "".join(label) + "</mark>"
    return "".join(piece + " " * space for piece, space in zip(pieces, analysis.spaces))


def _label(name: str, prob: float) -> str:
    return f"<small><b>{_text(name)}</b> {prob:.2f}</small>"


def _shorten(word: str) -> str:
    return word if len(word) <= _LONGEST_DRAWN_WORD else word[: _LONGEST_DRAWN_WORD - 1] + "…"


def _text(text: str) -> str:
    return escape(printable(text))
