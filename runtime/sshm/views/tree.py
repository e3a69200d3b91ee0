"""A dependency tree as SVG. Words run down the page, so no sentence is too long for a phone."""

from collections.abc import Container, Mapping, Sequence

from sshm.text.characters import display_width, printable
from sshm.views.markup import text

# In pixels
_ROW = 24
_LEVEL = 9
_ARROW = 16
_CELL = 8  # the width of a Latin letter, and half that of a Chinese character
_GAP = 12
_WIDEST_ARCS = 120

_LONGEST_CELL = 16


def draw(
    words: Sequence[str],
    heads: Sequence[int] | None,
    relations: Sequence[str] | None,
    tags: Mapping[str, Sequence[str]],
    wrong: Container[int] = (),
) -> str:
    """A row for each word, with an arrow from its head. Words in `wrong`, from 1, stand out."""
    arcs = [(head, word) for word, head in enumerate(heads or (), 1) if head and head != word]
    levels = _levels(arcs, len(words))
    deepest = max(levels.values(), default=0)
    step = min(_LEVEL, _WIDEST_ARCS / max(deepest, 1))
    edge = round(_ARROW + step * deepest) if arcs else 0

    columns = [("relation", relations)] if relations else []
    columns += [("word", words), *(("tag", layer) for layer in tags.values())]
    rows = [""] * len(words)
    x = edge + _GAP // 2
    for kind, values in columns:
        cells = [_shorten(printable(value)) for value in values]
        for index, cell in enumerate(cells):
            rows[index] += f'<tspan class="{kind}" x="{x}">{text(cell)}</tspan>'
        x += _CELL * max(map(display_width, cells), default=0) + _GAP

    def mark(word: int) -> str:
        return ' class="wrong"' if word in wrong else ""

    shapes = []
    for (head, word), level in levels.items():
        turn = round(edge - _ARROW + _LEVEL - step * level)
        line = f"M{edge} {_middle(head) + 4}H{turn}V{_middle(word) - 1}H{edge}"
        shapes.append(f'<path{mark(word)} d="{line}m-5 -3l5 3l-5 3"/>')
    shapes += [
        f'<text{mark(word)} y="{_middle(word) + 5}">{row}</text>'
        for word, row in enumerate(rows, 1)
    ]
    size = f'width="{x}" height="{_ROW * len(words)}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(shapes)}</svg>'


def _levels(arcs: list[tuple[int, int]], length: int) -> dict[tuple[int, int], int]:
    """How far out each arc runs: beyond every shorter one that it passes."""
    taken = [0] * (length + 1)  # for the gap below each word
    levels = {}
    for arc in sorted(arcs, key=lambda arc: abs(arc[0] - arc[1])):
        top, bottom = sorted(arc)
        levels[arc] = max(taken[top:bottom]) + 1
        taken[top:bottom] = [levels[arc]] * (bottom - top)
    return levels


def _middle(word: int) -> int:
    return word * _ROW - _ROW // 2


def _shorten(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 1] + "…"
