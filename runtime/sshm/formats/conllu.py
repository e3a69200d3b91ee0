"""CoNLL-U, and the two layouts in which Universal Propositions 1.0 adds roles to it.

We write ten columns, as the standard demands, and keep frames and further tags in MISC.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum

from sshm.document import Sentence, Tags
from sshm.formats import misc
from sshm.formats.columns.blocks import Block
from sshm.formats.columns.cells import (
    BLANK,
    escape,
    escape_column,
    escape_keeping_spaces,
)
from sshm.formats.columns.table import Column, Table
from sshm.io.files import is_undecodable

FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(2, 11)
PREDICATE_MARKERS = ("V", "C-V")  # written among the roles, but not arguments

_NO_PREDICATES = "# predicates = none"  # without it, a sentence with no frames is not annotated


class Layout(Enum):
    PLAIN = "CoNLL-U"
    UP = "Y in column 9 and the roleset in 10, in place of DEPS and MISC"
    UP_ENGLISH = "the roleset in column 11"


def find_layout(blocks: Iterable[Block]) -> Layout:
    """Decide for a whole file: a sentence without predicates can look like plain CoNLL-U."""
    for block in blocks:
        if "Y" in [row[DEPS - 1] for row in block.rows if len(row) >= DEPS]:
            return Layout.UP
        if min(map(len, block.rows), default=0) > MISC:
            return Layout.UP_ENGLISH
    return Layout.PLAIN


def parse(table: Table, layout: Layout = Layout.PLAIN) -> Sentence:
    if table.width < MISC or (layout is Layout.PLAIN and table.width > MISC):
        raise table.error(1, f"CoNLL-U has 10 columns, but this row has {table.width}")
    if table.cells(DEPS)[0].isdigit() and table.width > MISC and not table.layer(HEAD):
        raise table.error(1, "the head is in column 9, as in CoNLL-2009; CoNLL-U has it in 7")
    if layout is Layout.UP:
        senses = {**table.marked(DEPS), **table.senses(MISC)}
        frames = table.frames(dict(sorted(senses.items())), MISC, ignore=PREDICATE_MARKERS)
        return replace(_parse_tree(table, {}), frames=frames)

    # MISC stays as written: its own separators may be escaped inside it.
    last = {name: table.cells(number) for name, number in (("deps", DEPS), ("misc", MISC))}
    if table.width > MISC:
        frames = table.frames(table.senses(MISC + 1), MISC + 1, ignore=PREDICATE_MARKERS)
        return replace(_parse_tree(table, last), frames=frames)
    # The English sentences marked `# propbank = no-up` come here too, and get no frames.
    in_misc, last["misc"] = misc.take_frames(table, last["misc"])
    sentence = _parse_tree(table, last)
    if in_misc or _NO_PREDICATES in sentence.comments:
        sentence.comments = tuple(line for line in sentence.comments if line != _NO_PREDICATES)
        sentence.frames = in_misc
    return sentence


def _parse_tree(table: Table, last_columns: dict[str, Column]) -> Sentence:
    in_misc, rest = misc.take_tags(last_columns.get("misc", ()))
    other = table.layers({"feats": FEATS})
    for name, cells in {**last_columns, "misc": rest}.items():
        if set(cells) - {BLANK}:
            other[name] = cells
    tags: dict[str, Tags] = {
        name: [None if tag == BLANK else tag for tag in layer]
        for name, layer in table.layers({"pos": XPOS, "upos": UPOS}).items()
    }
    if "pos" not in tags and "upos" in tags:
        tags["pos"], other["xpos"] = tags["upos"], table.cells(XPOS)  # written back as blanks
    return Sentence(
        words=table.words(FORM),
        tags={**tags, **{name: layer for name, layer in in_misc.items() if name not in tags}},
        heads=table.heads(HEAD),
        relations=table.layer(DEPREL),
        lemmas=table.layer(LEMMA),
        comments=tuple(table.block.comments),
        other_columns=other,
        other_rows=tuple((before, _ten_cells(row)) for before, row in table.block.other_rows),
        place=table.place,
    )


def _ten_cells(row: tuple[str, ...]) -> tuple[str, ...]:
    return (*(cell or BLANK for cell in row), *[BLANK] * MISC)[:MISC]


def render(sentence: Sentence) -> str:
    length = len(sentence.words)
    other = sentence.other_columns
    upos, xpos = _tag_layers(sentence)
    cells = misc.with_layers(other.get("misc"), sentence, "pos", "upos")
    layers = [upos, xpos, other.get("feats"), sentence.heads, sentence.relations]
    columns = [
        escape_column(range(1, length + 1), length),
        [escape_keeping_spaces(word) for word in sentence.words],
        [escape_keeping_spaces(lemma) for lemma in sentence.lemmas or [BLANK] * length],
        *(escape_column(layer, length) for layer in layers),
        other.get("deps", [BLANK] * length),
        misc.with_frames(cells, sentence.frames or ()),
    ]
    rows = list(zip(*columns, strict=True))
    for words_before, row in reversed(sentence.other_rows):
        rows.insert(words_before, row)

    lines = [_comment_line(comment) for comment in sentence.comments]
    if sentence.frames is not None and not sentence.frames:
        lines.append(_NO_PREDICATES)
    lines += ["\t".join(row) for row in rows]
    return "\n".join(lines) + "\n\n"


def _tag_layers(sentence: Sentence) -> tuple[Tags | None, Tags | None]:
    """UPOS and XPOS. The tags go back to the column that they came from."""
    pos, upos = sentence.pos, sentence.upos
    if "xpos" in sentence.other_columns and upos in (None, pos):
        return pos, None
    coarse = list(sentence.other_columns.get("cpos", ()))  # CoNLL-X often repeats the tag there
    return upos or (coarse if coarse and coarse != pos else None), pos


def _comment_line(comment: str) -> str:
    line = escape(comment) if is_undecodable(comment) else comment
    line = " ".join(line.splitlines())
    return line if line.startswith("#") else f"# {line}"
