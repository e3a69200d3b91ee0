"""An analysis as HTML: the sentence, its frames as highlighted text, and its tree a click away.

The markup needs no script, font or other file.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from sshm.document import Frame, Sentence
from sshm.views import glossary, tree
from sshm.views.markup import PAGE_END, page_start, style, text
from sshm.views.terminal import SPLIT_NOTE

__all__ = ["LEGEND", "PAGE_END", "PAGE_START", "STYLE", "render", "render_failure"]

_UNSURE = 0.6  # below this probability, a phrase is drawn as a guess
_LONGEST_GAP = 4  # more words than this between two phrases of a frame become "…"
_COLOURS = {
    "A0": "agent",
    "A1": "patient",
    **dict.fromkeys(("A2", "A3", "A4", "A5"), "core"),
    "AM-NEG": "negation",
}
_HAN = regex.compile(r"\p{Han}")
_JAPANESE_OR_KOREAN = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")


class _Phrase(NamedTuple):
    """Words to highlight, and the markup that goes before and after them."""

    span: tuple[int, int]
    before: str
    after: str


def render(analysis: Sentence) -> str:
    parts = [f"<h2>{_sentence(analysis)}</h2>"]
    if analysis.split:
        parts.append(f'<p class="note">This is {SPLIT_NOTE}.</p>')
    parts += [f'<p class="frame">{_frame(analysis, frame)}</p>' for frame in analysis.frames or ()]
    if analysis.words and analysis.frames == []:
        parts.append('<p class="note">No event was found.</p>')
    if analysis.words:
        drawing = tree.draw(analysis.words, analysis.heads, analysis.deprels, analysis.tags)
        parts.append(
            # Without frames, this is all there is to see.
            ('<details open="">' if analysis.frames is None else "<details>")
            + f"<summary>{'Tree' if analysis.heads else 'Words'}</summary>"
            + f"<figure>{drawing}</figure></details>"
        )
    return (
        f'<section class="sshm"{language(analysis.text)}>\n' + "\n".join(parts) + "\n</section>\n"
    )


def render_failure(message: str) -> str:
    return f'<section class="sshm failure">{text(message)}</section>\n'


def language(sentence: str) -> str:
    """The attribute without which a browser may draw Chinese with Japanese glyphs."""
    is_chinese = _HAN.search(sentence) and not _JAPANESE_OR_KOREAN.search(sentence)
    return ' lang="zh"' if is_chinese else ""


def _sentence(analysis: Sentence) -> str:
    names = [
        _Phrase(
            name.span,
            '<span class="name">',
            f"<small>{text(glossary.plain_name(name.type))}</small></span>",
        )
        for name in analysis.entities or ()
    ]
    return "".join(markup for _, _, markup in _runs(analysis, names))


def _frame(analysis: Sentence, frame: Frame) -> str:
    """The sentence from the frame's first phrase to its last, less any long stretch between."""
    runs = _runs(analysis, _phrases(frame, analysis.predicate_span(frame)))
    marked = [index for index, (is_marked, _, _) in enumerate(runs) if is_marked]
    return "".join(
        markup if is_marked or size <= _LONGEST_GAP else " … "
        for is_marked, size, markup in runs[marked[0] : marked[-1] + 1]
    )


def _phrases(frame: Frame, verb: tuple[int, int]) -> list[_Phrase]:
    """A phrase for each span, however many roles it has. The longest is first, the verb last."""
    kind, name = ("predicate negated", "negated") if frame.negated else ("predicate", "event")
    labels = {verb: [_label(name, frame.sense, frame.sense or "predicate", frame.prob)]}
    for task, tag in frame.tags.items():
        labels[verb].append(_label(None, tag.replace("_", " "), task, frame.probs.get(task)))
    kinds = {verb: kind + _unreal(frame.status) + _doubt(frame.prob)}
    for argument in frame.arguments or ():
        role, (first, last) = argument.role, argument.extent
        span = verb if verb[0] <= first <= last <= verb[1] else (first, last)
        if span == verb and frame.negated and _colour(role) == "negation":
            continue  # 没有 negates itself, and its label says so already
        code = None if role in glossary.ROLES else role  # the legend has the others
        label = _label(glossary.plain_role(role), code, role, argument.prob)
        labels.setdefault(span, []).append(label)
        kinds.setdefault(span, _colour(role) + _doubt(argument.prob))
    return [
        _Phrase(span, f'<mark class="{kinds[span]}">', "".join(labels[span]) + "</mark>")
        for span in sorted(labels, key=lambda span: (span == verb, span[0] - span[1]))
    ]


def _runs(analysis: Sentence, phrases: Sequence[_Phrase]) -> list[tuple[bool, int, str]]:
    """For each phrase, and each stretch between two: which it is, its length and its markup.

    Where phrases overlap, the later one keeps the words.
    """
    owners: list[_Phrase | None] = [None] * len(analysis.words)
    for phrase in phrases:
        first, last = phrase.span
        owners[first - 1 : last] = [phrase] * (last - first + 1)

    pieces = [text(word) + " " * space for word, space in zip(analysis.words, analysis.spaces)]
    runs = []
    for owner, indexes in groupby(range(len(pieces)), owners.__getitem__):
        own = [pieces[index] for index in indexes]
        markup = "".join(own)
        if owner:
            words = markup.rstrip(" ")
            markup = owner.before + words + owner.after + markup[len(words) :]
        runs.append((owner is not None, len(own), markup))
    return runs


def _label(plain: str | None, code: str | None, tip: str, prob: float | None) -> str:
    prob = 1.0 if prob is None else prob
    shown = [f"<b>{text(plain)}</b>"] if plain else []
    shown += [text(code)] if code else []
    shown += [f"{prob:.2f}"] if prob < _UNSURE else []
    return f'<small title="{text(tip)}, probability {prob:.2f}">{" ".join(shown)}</small>'


def _colour(role: str) -> str:
    return _COLOURS.get(glossary.standard_role(role), "adjunct")


def _unreal(status: str | None) -> str:
    return " unreal" if status in glossary.STATUSES and status != glossary.HAPPENED else ""


def _doubt(prob: float | None) -> str:
    return " unsure" if prob is not None and prob < _UNSURE else ""


def _legend() -> str:
    entries = [
        ("predicate", "event", "", "an event or a state that the text speaks of"),
        ("predicate negated", "negated", "", "an event with a word of negation"),
        *((_colour(role), plain, role, more) for role, (plain, more) in glossary.ROLES.items()),
        *(
            ("predicate" + _unreal(status), status.replace("_", " "), "", more)
            for status, more in glossary.STATUSES.items()
        ),
        ("unsure", "unsure", "", f"a probability below {_UNSURE}, which is shown"),
    ]
    samples = " ".join(f'<mark class="{kind}">{plain}</mark>' for kind, plain, _, _ in entries[:5])
    rows = "".join(
        f'<dt><mark class="{kind}">{plain}</mark></dt>'
        f"<dd>{f'<code>{role}</code> ' if role else ''}{more}</dd>"
        for kind, plain, role, more in entries
    )
    return (
        f'<details class="sshm legend"><summary>Legend: {samples} …</summary>'
        f"<dl>{rows}</dl></details>\n"
    )


STYLE = style("style.css")
LEGEND = _legend()
PAGE_START = page_start("Who did what to whom", STYLE) + LEGEND
