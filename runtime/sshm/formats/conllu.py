"""CoNLL-U, and the two layouts in which Universal Propositions 1.0 adds roles to it.

We write ten columns, as the standard demands, and keep a frame in its predicate's MISC:
`Roleset=吃.01|Roles=A0:1,A1:4`.
"""

from dataclasses import replace
from enum import Enum
from typing import Dict, Iterable, List, Optional, Sequence, Tuple

from sshm.formats.blocks import Block
from sshm.formats.cells import (
    BLANK,
    escape,
    escape_column,
    escape_keeping_spaces,
    unescape,
)
from sshm.formats.table import Column, Table
from sshm.io.files import is_undecodable
from sshm.sentence import Argument, Frame, Sentence

FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(2, 11)
PREDICATE_MARKERS = ("V", "C-V")  # written among the roles, but not arguments

_NO_PREDICATES = "# predicates = none"  # without it, a sentence with no frames is not annotated
_MISC_SEPARATORS = "|,="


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
    frames, last["misc"] = _take_frames_from_misc(table, last["misc"])
    sentence = _parse_tree(table, last)
    if frames or _NO_PREDICATES in sentence.comments:
        comments = tuple(line for line in sentence.comments if line != _NO_PREDICATES)
        return replace(sentence, frames=frames, comments=comments)
    return sentence


def _parse_tree(table: Table, last_columns: Dict[str, Column]) -> Sentence:
    other = table.layers({"upos": UPOS, "feats": FEATS})
    other.update((name, cells) for name, cells in last_columns.items() if set(cells) != {BLANK})
    tags = table.layers({"pos": XPOS})
    if not tags and "upos" in other:
        tags["pos"], other["xpos"] = other["upos"], table.cells(XPOS)  # written back as blanks
    return Sentence(
        words=table.words(FORM),
        tags=tags,
        heads=table.heads(HEAD),
        relations=table.layer(DEPREL),
        lemmas=table.layer(LEMMA),
        comments=tuple(table.block.comments),
        other_columns=other,
        other_rows=tuple((before, _ten_cells(row)) for before, row in table.block.other_rows),
        place=table.place,
    )


def _ten_cells(row: Tuple[str, ...]) -> Tuple[str, ...]:
    return (*(cell or BLANK for cell in row), *[BLANK] * MISC)[:MISC]


def _take_frames_from_misc(table: Table, misc: Column) -> Tuple[Tuple[Frame, ...], Column]:
    frames, rest = [], list(misc)
    for word, cell in enumerate(misc, 1):
        if "Roleset=" not in cell:
            continue
        items = cell.split("|")
        ours = dict(item.split("=", 1) for item in items if _is_ours(item))
        if "Roleset" not in ours:
            continue
        sense = None if ours["Roleset"] == "?" else unescape(ours["Roleset"])
        arguments = parse_arguments(table, word, ours.get("Roles", BLANK), ",")
        frames.append(Frame(word, sense, arguments))
        rest[word - 1] = "|".join(item for item in items if not _is_ours(item)) or BLANK
    return tuple(frames), tuple(rest)


def misc_layer(sentence: Sentence, name: str) -> Optional[Column]:
    """The tags that MISC holds as `NAME=tag`, if every word has one."""
    prefix = f"{name.upper()}="
    other = sentence.other_columns  # CoNLL-2009 has no MISC, so there we use PFEAT
    cells = [cell.split("|") for cell in other.get("misc") or other.get("pfeats", ())]
    tags = [item[len(prefix) :] for items in cells for item in items if item.startswith(prefix)]
    return tuple(map(unescape, tags)) if len(tags) == len(sentence.words) else None


def with_misc_layers(sentence: Sentence, names: Iterable[str]) -> Sentence:
    """The sentence, with those of the named layers among its tags that MISC holds."""
    found = {name: layer for name in names if (layer := misc_layer(sentence, name))}
    return replace(sentence, tags={**sentence.tags, **found}) if found else sentence


def with_layers(cells: Optional[Sequence[str]], sentence: Sentence, *placed: str) -> List[str]:
    """Add to `cells` as `NAME=tag` the layers that have no column. `misc_layer` reads them back."""
    cells = list(cells or [BLANK] * len(sentence.words))
    for name, tags in sentence.tags.items():
        if name in placed or tags in sentence.other_columns.values():
            continue
        prefix = escape(name.upper(), also=_MISC_SEPARATORS) + "="
        for word, (cell, tag) in enumerate(zip(cells, tags, strict=True)):
            kept = [
                item for item in cell.split("|") if item != BLANK and not item.startswith(prefix)
            ]
            cells[word] = "|".join([*kept, prefix + escape(tag, also="|")])
    return cells


def _is_ours(misc_item: str) -> bool:
    return misc_item.startswith(("Roleset=", "Roles="))


def parse_arguments(
    table: Table, word: int, cell: str, separator: str
) -> Optional[Tuple[Argument, ...]]:
    """Read a list such as `A0:1|A1:4`. A question mark means that the roles are not given."""
    if cell in (BLANK, "?"):
        return () if cell == BLANK else None
    arguments = []
    for item in dict.fromkeys(cell.split(separator)):
        role, _, head = item.rpartition(":")
        position = table.position(head, word, "argument", lowest=1)
        if not role:
            raise table.error(word, f"argument {position} has no role; expected ROLE:{position}")
        arguments.append(Argument(position, unescape(role)))
    return tuple(sorted(arguments, key=lambda argument: argument.head))


def render(sentence: Sentence) -> str:
    length = len(sentence.words)
    other = sentence.other_columns
    upos, xpos = _tag_layers(sentence)
    layers = [upos, xpos, other.get("feats"), sentence.heads, sentence.relations]
    columns = [
        escape_column(range(1, length + 1), length),
        [escape_keeping_spaces(word) for word in sentence.words],
        [escape_keeping_spaces(lemma) for lemma in sentence.lemmas or [BLANK] * length],
        *(escape_column(layer, length) for layer in layers),
        other.get("deps", [BLANK] * length),
        _misc_with_frames(sentence),
    ]
    rows = list(zip(*columns, strict=True))
    for words_before, row in reversed(sentence.other_rows):
        rows.insert(words_before, row)

    lines = [_comment_line(comment) for comment in sentence.comments]
    if sentence.frames == ():
        lines.append(_NO_PREDICATES)
    lines += ["\t".join(row) for row in rows]
    return "\n".join(lines) + "\n\n"


def _tag_layers(sentence: Sentence) -> Tuple[Optional[Sequence[str]], Optional[Sequence[str]]]:
    """UPOS and XPOS. The tags go back to the column that they came from."""
    other, tags = sentence.other_columns, sentence.tags.get("pos")
    if "upos" in sentence.tags:
        return sentence.tags["upos"], None if "xpos" in other else tags
    if "xpos" in other:
        return tags, None
    coarse = other.get("cpos")  # CoNLL-X often just repeats the tag there
    return other.get("upos", coarse if coarse != tags else None), tags


def _misc_with_frames(sentence: Sentence) -> List[str]:
    misc = with_layers(sentence.other_columns.get("misc"), sentence, "pos", "upos")
    for frame in sentence.frames or ():
        cell = misc[frame.predicate - 1]
        items = [] if cell == BLANK else [cell]
        items.append("Roleset=" + escape(frame.sense or "?", also=_MISC_SEPARATORS))
        if frame.arguments is None:
            items.append("Roles=?")
        elif frame.arguments:
            roles = (f"{escape(role, _MISC_SEPARATORS)}:{head}" for head, role in frame.arguments)
            items.append("Roles=" + ",".join(roles))
        misc[frame.predicate - 1] = "|".join(items)
    return misc


def _comment_line(comment: str) -> str:
    line = escape(comment) if is_undecodable(comment) else comment
    line = " ".join(line.splitlines())
    return line if line.startswith("#") else f"# {line}"
