"""A dependency tree as SVG. Words run down the page, so no sentence is too long for a phone."""

from collections.abc import Container, Mapping, Sequence

from sshm.text.characters import display_width, printable
from sshm.views.markup import text

# In pixels
_ROW = 24
_LEVEL = 13
_WIDEST_ARCS = 130
_LABEL_CELL = 7.3  # the width of a Latin letter, and half that of a Chinese character
_WORD_CELL = 8
_GAP = 10

_LONGEST_CELL = 16


def draw(
    words: Sequence[str],
    heads: Sequence[int] | None,
    relations: Sequence[str] | None,
    tags: Mapping[str, Sequence[str]],
    wrong: Container[tuple[int, str]] = (),
) -> str:
    """A row for each word, with an arrow from its head.

    `wrong` makes parts stand out: a word's number, with "heads", "relations", "words" or a key
    of `tags`.
    """
    shapes, x = _arcs(heads or (), wrong)
    rows = [""] * len(words)
    for name, values in [("relations", relations), ("words", words), *tags.items()]:
        cells = [_shorten(printable(value or "_")) for value in values or ()]
        for index, cell in enumerate(cells):
            kinds = ["word"] * (values is words) + ["wrong"] * ((index + 1, name) in wrong)
            kind = f' class="{" ".join(kinds)}"' if kinds else ""
            rows[index] += f'<tspan{kind} x="{x}">{text(cell)}</tspan>'
        if cells:
            width = _WORD_CELL if values is words else _LABEL_CELL
            x += round(width * max(map(display_width, cells))) + _GAP
    shapes += [f'<text y="{_middle(word) + 5}">{row}</text>' for word, row in enumerate(rows, 1)]
    size = f'width="{x}" height="{_ROW * len(words)}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(shapes)}</svg>'


def _arcs(heads: Sequence[int], wrong: Container[tuple[int, str]]) -> tuple[list[str], int]:
    """Each head has an upright line, from which arrows lead to its dependents. Also their width."""
    reaches: dict[int, list[int]] = {}
    for word, head in enumerate(heads, 1):
        if head not in (0, word):
            reaches.setdefault(head, [head]).append(word)
    if not reaches:
        return [], 0
    levels = _levels(reaches, heads)
    deepest = max(levels.values())
    step = min(_LEVEL, _WIDEST_ARCS / deepest)

    def x(word: int) -> int:
        return 1 + round(step * (deepest - levels.get(word, 0)))

    lines: list[str] = []
    wrong_lines: list[str] = []
    for head, rows in reaches.items():
        lines.append(f"M{x(head)} {_middle(min(rows))}V{_middle(max(rows))}")
        lines.append(f"M{x(head)} {_middle(head)}H{x(0)}")
        for word in rows[1:]:
            arrow = f"M{x(head)} {_middle(word)}H{x(word)}m-5 -3l5 3l-5 3"
            (wrong_lines if (word, "heads") in wrong else lines).append(arrow)
    shapes = [f'<path d="{"".join(lines)}"/>']
    if wrong_lines:
        shapes.append(f'<path class="wrong" d="{"".join(wrong_lines)}"/>')
    return shapes, x(0) + _GAP // 2


def _levels(reaches: dict[int, list[int]], heads: Sequence[int]) -> dict[int, int]:
    """How far out each head's line stands: beyond those of the deeper heads that it passes."""

    def depth(word: int) -> int:
        above = set()  # a system's output may hold a cycle
        while word and word not in above:
            above.add(word)
            word = heads[word - 1]
        return len(above)

    taken = [0] * (len(heads) + 1)
    levels = {}
    for head in sorted(reaches, key=depth, reverse=True):
        top, bottom = min(reaches[head]), max(reaches[head]) + 1
        levels[head] = max(taken[top:bottom]) + 1
        taken[top:bottom] = [levels[head]] * (bottom - top)
    return levels


def _middle(word: int) -> int:
    return word * _ROW - _ROW // 2


def _shorten(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 1] + "…"
