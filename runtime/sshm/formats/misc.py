"""What CoNLL-U has no column for, and so keeps in MISC.

A word's tag is `NER=B-PER`. A frame is in its predicate's cell, where any one item will do:
`Roleset=吃.01|Roles=A0:2,A1:4|Spans=1-2,_|Frame.status=happened`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sshm.document import Argument, Frame, Sentence, Span
from sshm.formats.columns.cells import BLANK, escape, unescape
from sshm.formats.columns.table import Column, Table

_SEPARATORS = "|,="
_UNKNOWN = "?"
_FRAME_TAG = "Frame."
_OF_A_FRAME = re.compile(r"(?:^|\|)(?:Roleset|Roles|Spans|Frame\.[^=|]+)=")
# Other tools' keys are in mixed case, as SpaceAfter is.
_WORD_TAG = re.compile(r"(?:^|\|)([^\W\da-z][^\Wa-z]*)=([^|]*)")


def take_frames(table: Table, misc: Column) -> tuple[list[Frame], Column]:
    """The frames in a MISC column, and what is left of it."""
    frames, rest = [], list(misc)
    for word, cell in enumerate(misc, 1):
        if "=" in cell and _OF_A_FRAME.search(cell):
            items = cell.split("|")
            ours = dict(item.split("=", 1) for item in items if _OF_A_FRAME.match(item))
            frames.append(_frame(table, word, ours))
            rest[word - 1] = _cell(item for item in items if not _OF_A_FRAME.match(item))
    return frames, tuple(rest)


def take_tags(misc: Column) -> tuple[dict[str, list[str | None]], Column]:
    """The layers in a MISC column, and what is left of it."""
    tags: dict[str, list[str | None]] = {}
    rest = list(misc)
    for at, cell in enumerate(misc):
        if "=" in cell and (found := _WORD_TAG.findall(cell)):
            for key, tag in found:
                tags.setdefault(key.lower(), [None] * len(misc))[at] = unescape(tag)
            rest[at] = _cell(_WORD_TAG.sub("", cell).split("|"))
    return tags, tuple(rest)


def misc_layer(sentence: Sentence, name: str) -> Sequence[str | None] | None:
    """The tags that MISC gives under a key in any case. A word without one has `None`."""
    other = sentence.other_columns  # CoNLL-2009 has no MISC, so there we use PFEAT
    cells = other.get("misc") or other.get("pfeats", ())
    taken = sentence.tags.get(name) or sentence.tags.get(name.lower())
    item = re.compile(rf"(?:^|\|){re.escape(name)}=([^|]*)", re.IGNORECASE)
    matches = list(map(item.search, cells))
    if not any(matches):
        return taken
    return [
        unescape(match[1]) if match and tag is None else tag
        for match, tag in zip(matches, taken or [None] * len(cells))
    ]


def with_misc_layers(
    sentence: Sentence, word_tags: Iterable[str], frame_tags: Iterable[str] = ()
) -> Sentence:
    """The sentence with the named layers, where MISC has them in a spelling of the user's own."""
    found = {name: layer for name in word_tags if (layer := misc_layer(sentence, name))}
    frames = sentence.frames
    for name in frame_tags:
        if frames and (layer := misc_layer(sentence, name)):
            frames = [
                replace(frame, tags={name: tag, **frame.tags})
                if (tag := layer[frame.predicate - 1])
                else frame
                for frame in frames
            ]
    return replace(sentence, tags={**sentence.tags, **found}, frames=frames)


def with_layers(cells: Sequence[str] | None, sentence: Sentence, *placed: str) -> list[str]:
    """`cells`, with the sentence's tags added but for the layers that are `placed` elsewhere."""
    cells = list(cells or [BLANK] * len(sentence.words))
    for name, tags in sentence.word_tags.items():
        if name in placed or tuple(tags) in sentence.other_columns.values():
            continue
        prefix = escape(name.upper(), also=_SEPARATORS) + "="
        for at, (cell, tag) in enumerate(zip(cells, tags, strict=True)):
            kept = [item for item in cell.split("|") if not item.upper().startswith(prefix)]
            cells[at] = _cell(kept if tag is None else [*kept, prefix + escape(tag, also="|")])
    return cells


def with_frames(cells: Sequence[str], frames: Iterable[Frame]) -> list[str]:
    cells = list(cells)
    for frame in frames:
        cells[frame.predicate - 1] = _cell([cells[frame.predicate - 1], *_items(frame)])
    return cells


def parse_arguments(
    table: Table, word: int, cell: str, separator: str, spans: str = ""
) -> list[Argument] | None:
    """Read a list such as `A0:1|A1:4`. A question mark means that the roles are not given."""
    if cell in (BLANK, _UNKNOWN):
        return [] if cell == BLANK else None
    items = cell.split(separator)
    phrases = spans.split(separator) if spans else [BLANK] * len(items)
    if len(phrases) != len(items):
        raise table.error(word, f"there are {len(items)} role(s) but {len(phrases)} span(s)")
    arguments = []
    for item, phrase in dict(zip(items, phrases)).items():
        role, _, text = item.rpartition(":")
        head = table.position(text, word, "argument", lowest=1)
        if not role:
            raise table.error(word, f"argument {head} has no role; expected ROLE:{head}")
        span = None if phrase == BLANK else _span(table, word, phrase, head)
        arguments.append(Argument(head, unescape(role), span))
    return sorted(arguments, key=lambda argument: argument.head)


def _span(table: Table, word: int, text: str, head: int) -> Span:
    start, _, end = text.partition("-")
    first, last = (table.position(edge, word, "span edge", 1) for edge in (start, end or start))
    if not first <= head <= last:
        raise table.error(word, f"the span {text} does not hold its argument, word {head}")
    return first, last


def _frame(table: Table, word: int, items: dict[str, str]) -> Frame:
    sense = items.get("Roleset", _UNKNOWN)
    roles = items.get("Roles", BLANK if "Roleset" in items else _UNKNOWN)
    tags = {
        unescape(key.removeprefix(_FRAME_TAG)): unescape(tag)
        for key, tag in items.items()
        if key.startswith(_FRAME_TAG)
    }
    arguments = parse_arguments(table, word, roles, ",", items.get("Spans", ""))
    return Frame(word, None if sense == _UNKNOWN else unescape(sense), arguments, tags)


def _items(frame: Frame) -> list[str]:
    items = ["Roleset=" + escape(frame.sense or _UNKNOWN, _SEPARATORS)]
    if frame.arguments is None:
        items.append(f"Roles={_UNKNOWN}")
    elif arguments := frame.arguments:
        roles = (f"{escape(each.role, _SEPARATORS)}:{each.head}" for each in arguments)
        items.append("Roles=" + ",".join(roles))
        if any(each.span for each in arguments):
            spans = ("{}-{}".format(*each.span) if each.span else BLANK for each in arguments)
            items.append("Spans=" + ",".join(spans))
    for name, tag in frame.tags.items():
        items.append(f"{_FRAME_TAG}{escape(name, _SEPARATORS)}={escape(tag, '|')}")
    return items


def _cell(items: Iterable[str]) -> str:
    return "|".join(item for item in items if item not in ("", BLANK)) or BLANK
