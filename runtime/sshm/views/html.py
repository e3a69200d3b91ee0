"""An analysis as HTML: the sentence, its frames as highlighted text, and its tree a click away.

The markup needs no script, font or other file.
"""

import json
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

import regex

from sshm.document import STATUS, Frame, Sentence
from sshm.layers import FRAME_TAGS, FRAMES, Layer
from sshm.text.characters import printable
from sshm.views import glossary, tree
from sshm.views.causes import in_chinese
from sshm.views.glossary import Term, Wording
from sshm.views.markup import say, style, text
from sshm.views.terminal import FOREIGN_NOTE, SPLIT_NOTE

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


def render(analysis: Sentence, left_out: int = 0) -> str:
    """`left_out` counts the frames that were found, but that the user's options removed."""
    parts = [f"<h2>{_sentence(analysis)}</h2>", _names(analysis)]
    if analysis.split:
        parts.append(_note(f"This is {SPLIT_NOTE}.", "原句过长，这是其中的一段。"))
    if analysis.foreign_to:
        note = f"This is {FOREIGN_NOTE.format(analysis.foreign_to)}."
        parts.append(_note(note, "这句话不是本模型所用的语言，分析结果不可靠。"))
    parts += [_frame(analysis, frame) for frame in analysis.frames or ()]
    if left_out:
        events = f"{left_out} event{'s' * (left_out > 1)}"
        parts.append(
            _note(
                f"The command's filter left out {events}.",
                f"命令中的筛选条件略去了 {left_out} 个事件。",
            )
        )
    elif analysis.words and analysis.frames == []:
        parts.append(_note("No event was found.", "未发现事件。"))
    if analysis.words:
        drawing = tree.draw(analysis.words, analysis.heads, analysis.deprels, analysis.tags)
        summary = say("Tree", "句法树") if analysis.heads else say("Words", "词语")
        parts.append(
            # Without frames, this is all there is to see.
            ('<details open="">' if analysis.frames is None else "<details>")
            + f"<summary>{summary}</summary><figure>{drawing}</figure></details>"
        )
    names = _for_filter(name.text for name in analysis.entities or ())
    body = "\n".join(filter(None, parts))
    return f'<section class="sshm"{language(analysis.text)}{names}>\n{body}\n</section>\n'


def render_failure(message: str) -> str:
    cause = say(message, in_chinese(message))
    return f'<section class="sshm failure">{say("Failed: ", "未能分析：")}{cause}</section>\n'


def language(sentence: str) -> str:
    """The attribute without which a browser may draw Chinese with Japanese glyphs."""
    is_chinese = _HAN.search(sentence) and not _JAPANESE_OR_KOREAN.search(sentence)
    return ' lang="zh"' if is_chinese else ""


def _note(en: str, zh: str) -> str:
    return f'<p class="note">{say(en, zh)}</p>'


def _for_filter(names: Iterable[str]) -> str:
    listed = list(dict.fromkeys(map(printable, names)))
    return f' data-names="{escape(json.dumps(listed, ensure_ascii=False))}"' if listed else ""


def _sentence(analysis: Sentence) -> str:
    names = [
        _Phrase(each.span, '<span class="name">', "</span>") for each in analysis.entities or ()
    ]
    return "".join(markup for _, _, markup in _runs(analysis, names))


def _names(analysis: Sentence) -> str:
    names = dict.fromkeys(
        f"<span>{text(name.text)} <small>{say(*glossary.plain_name(name.type))}</small></span>"
        for name in analysis.entities or ()
    )
    return f'<p class="names">{" ".join(names)}</p>' if names else ""


def _frame(analysis: Sentence, frame: Frame) -> str:
    """The sentence from the frame's first phrase to its last, less any long stretch between."""
    runs = _runs(analysis, _phrases(analysis, frame))
    marked = [index for index, (is_marked, _, _) in enumerate(runs) if is_marked]
    line = "".join(
        markup if is_marked or size <= _LONGEST_GAP else " … "
        for is_marked, size, markup in runs[marked[0] : marked[-1] + 1]
    )
    implied = frame.implied or {}
    for role, name in implied.items():
        plain = glossary.plain_role(role) or (role, role)
        line += f' <small class="meant">{say(*plain)} = {text(name)}</small>'
    meant = [each.name for each in frame.arguments or () if each.name]
    names = _for_filter([*meant, *implied.values()])
    status = f' data-status="{text(frame.status)}"' if frame.status else ""
    return f'<p class="frame"{status}{names}>{line}</p>'


def _phrases(analysis: Sentence, frame: Frame) -> list[_Phrase]:
    """A phrase for each span, however many roles it has. The longest is first, the verb last."""
    verb = analysis.predicate_span(frame)
    kind = "predicate negated" if frame.negated else "predicate"
    name = (glossary.NEGATED if frame.negated else glossary.EVENT).name
    labels = {verb: [_label(name, frame.sense, frame.sense or "predicate", frame.prob)]}
    for task, tag in frame.tags.items():
        plain = glossary.plain_status(tag) if task == STATUS else None
        labels[verb].append(_label(plain, None if plain else tag, task, frame.probs.get(task)))
    kinds = {verb: kind + _unreal(frame.status) + _doubt(frame.prob)}
    for argument in frame.arguments or ():
        role, (first, last) = argument.role, argument.extent
        span = verb if verb[0] <= first <= last <= verb[1] else (first, last)
        if span == verb and frame.negated and role_colour(role) == "negation":
            continue  # 没有 negates itself, and its label says so already
        code = None if role in glossary.ROLES else role  # the legend has the others
        label = _label(glossary.plain_role(role), code, role, argument.prob)
        if argument.name and argument.name not in analysis.argument_text(argument):
            label += f' <span class="meant">= {text(argument.name)}</span>'
        labels.setdefault(span, []).append(label)
        kinds.setdefault(span, role_colour(role) + _doubt(argument.prob))
    return [
        _Phrase(
            span,
            f'<span class="phrase"><mark class="{kinds[span]}">',
            f"</mark><small>{' · '.join(labels[span])}</small></span>",
        )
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


def _label(plain: Wording | None, code: str | None, tip: str, prob: float | None) -> str:
    prob = 1.0 if prob is None else prob
    shown = [say(*plain)] if plain else []
    shown += [text(code)] if code else []
    shown += [f"{prob:.2f}"] if prob < _UNSURE else []
    return f'<span title="{text(tip)}, p = {prob:.2f}">{" ".join(shown)}</span>'


def role_colour(role: str) -> str:
    return _COLOURS.get(glossary.standard_role(role), "adjunct")


def _unreal(status: str | None) -> str:
    return " unreal" if status in glossary.STATUSES and status != glossary.HAPPENED else ""


def _doubt(prob: float | None) -> str:
    return " unsure" if prob is not None and prob < _UNSURE else ""


def legend(layers: Sequence[Layer]) -> str:
    """Of the roles and statuses that a model with these layers can give."""
    roles = [label for each in layers if each.kind == FRAMES for label in each.labels]
    codes = {glossary.standard_role(role): role for role in sorted(roles, key=len, reverse=True)}
    taggers = (each for each in layers if (each.kind, each.name) == (FRAME_TAGS, STATUS))
    statuses = {label for each in taggers for label in each.labels}
    unsure = Term(
        Wording("unsure", "把握不大"),
        Wording(
            f"a probability below {_UNSURE}, which is shown", f"概率低于 {_UNSURE}，并标出概率"
        ),
    )
    entries = [
        ("predicate", "", glossary.EVENT),
        *[("predicate negated", "", glossary.NEGATED)] * ("AM-NEG" in codes),
        *(
            (role_colour(role), f"<code>{text(codes[role])}</code> ", term)
            for role, term in glossary.ALL_ROLES.items()
            if role in codes
        ),
        *(
            ("predicate" + _unreal(each), "", term)
            for each, term in glossary.STATUSES.items()
            if each in statuses
        ),
        ("unsure", "", unsure),
    ]
    marks = [f'<mark class="{kind}">{say(*term.name)}</mark>' for kind, _, term in entries]
    rows = "".join(
        f"<dt>{mark}</dt><dd>{code}{say(*term.meaning)}</dd>"
        for mark, (_, code, term) in zip(marks, entries)
    )
    summary = f"{say('Legend: ', '图例：')}{' '.join(marks[:4])} …"
    return f'<details class="sshm legend"><summary>{summary}</summary><dl>{rows}</dl></details>\n'


STYLE = style("style.css")
