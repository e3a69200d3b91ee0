"""An analysis as plain text, with columns that line up in a terminal."""

from collections.abc import Sequence

from sshm.document import Sentence
from sshm.text.characters import display_width, printable

SPLIT_NOTE = "one piece of a sentence that was too long"
FOREIGN_NOTE = "not in {}, the language of this model, so the analysis means little"


def render(analysis: Sentence) -> str:
    columns = [
        ["#", *(str(number) for number in range(1, len(analysis.words) + 1))],
        ["word", *analysis.words],
        *([["lemma", *analysis.lemmas]] if analysis.lemmas else []),
        *([name, *tags] for name, tags in analysis.tags.items()),
    ]
    if analysis.heads is not None and analysis.deprels is not None:
        columns += [["head", *map(str, analysis.heads)], ["relation", *analysis.deprels]]

    frame_rows = []
    for frame in analysis.frames or ():
        notes = [frame.sense, "(negated)" if frame.negated else "", *frame.tags.values()]
        verb = analysis.predicate_text(frame)
        frame_rows.append([verb, _prob(frame.prob), "predicate", " ".join(filter(None, notes))])
        frame_rows += [
            ["", _prob(each.prob), each.role, analysis.argument_text(each)]
            for each in frame.arguments or ()
        ]

    lines = [printable(analysis.text) + (f"  ({SPLIT_NOTE})" if analysis.split else "")]
    if analysis.foreign_to:
        lines.append(f"This is {FOREIGN_NOTE.format(analysis.foreign_to)}.")
    lines += _align(list(zip(*columns)))
    if frame_rows:
        lines += ["", *_align(frame_rows)]
    if analysis.entities:
        lines += ["", *_align([[name.text, name.type] for name in analysis.entities])]
    return "\n".join(lines) + "\n"


def _prob(prob: float | None) -> str:
    return "" if prob is None else f"{prob:.2f}"


def _align(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [[printable("_" if cell is None else cell) for cell in row] for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*cells)]
    return [
        "".join(
            "  " + cell + " " * (width - display_width(cell)) for cell, width in zip(row, widths)
        ).rstrip()
        for row in cells
    ]
