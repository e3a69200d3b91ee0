"""Traditional characters to Simplified, as OpenCC 1.4.2 converts them.

The table is ours to keep, since OpenCC's changes between releases and stored models cannot.
"""

from functools import cache
from importlib.resources import files

import regex

# ⿰金馬 draws a character from its parts, which must stay as they are.
_DRAWING = regex.compile(
    r"(?(DEFINE)((?R)|[^⿰-\u2fff]))(?:[⿲⿳](?1){3}|[⿰⿱⿴-\u2ffd](?1){2}|[\u2ffe\u2fff](?1))"
)
_LONGEST_DRAWING = 64  # characters


def simplified(word: str) -> str:
    """Replace the longest entry of the table at each place, from the left."""
    table, longest = _table()
    pieces = []
    at = 0
    while at < len(word):
        drawing = "⿰" <= word[at] <= "\u2fff" and _DRAWING.match(word, at, at + _LONGEST_DRAWING)
        piece = drawing[0] if drawing else word[at : at + longest.get(word[at], 1)]
        while not drawing and len(piece) > 1 and piece not in table:
            piece = piece[:-1]
        pieces.append(table.get(piece, piece))
        at += len(piece)
    return "".join(pieces)


@cache
def _table() -> tuple[dict[str, str], dict[str, int]]:
    """The entries, and the length of the longest that starts with each character."""
    lines = files("sshm.features").joinpath("simplified.tsv").read_text("utf-8").splitlines()
    table = dict(line.split("\t") for line in lines if line[0] != "#")
    return table, {key[0]: len(key) for key in sorted(table, key=len)}
