"""Universal Propositions 2.0: CoNLL-U Plus files, whose first line names their columns.

The released files are stand-off. They hold only the roles, and are joined to their treebank.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from sshm.document import Frame, Sentence
from sshm.formats import conllu, misc
from sshm.formats.columns.blocks import Block, read_blocks
from sshm.formats.columns.cells import BLANK
from sshm.formats.columns.table import Table
from sshm.io.files import Source

HEADER = re.compile(r"\s*#\s*global\.columns\s*=(.*)")
_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=?\s*(\S+)")
_CONLLU_NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")


def column_names(source: Source) -> list[str]:
    first_line = next((line for line in source.lines() if line.strip()), "")
    header = HEADER.match(first_line)
    names = header[1].replace("UP:PREDS", "UP:PRED").split() if header else []
    if names[:1] != ["ID"]:
        raise source.error(1, "expected a first line such as '# global.columns = ID UP:PRED ...'")
    return names


def parse_merged(table: Table, names: list[str]) -> Sentence:
    """A sentence of a file that has its own words."""
    frames = _frames(table, names)
    places = [names.index(name) if name in names else None for name in _CONLLU_NAMES]

    def standard(row: list[str]) -> list[str]:
        return [BLANK if place is None or place >= len(row) else row[place] for place in places]

    block = replace(
        table.block,
        rows=[standard(row) for row in table.block.rows],
        comments=[line for line in table.block.comments if not HEADER.match(line)],
        other_rows=[(at, tuple(standard(list(row)))) for at, row in table.block.other_rows],
    )
    sentence = conllu.parse(Table(block))
    return sentence if frames is None else replace(sentence, frames=frames)


def pair_blocks(roles: Source, treebank: Source) -> Iterator[tuple[Block | None, Block]]:
    """Yield each treebank sentence with its roles, or with None where the role file skips it.

    Sentences are matched by `sent_id` where both files have one, and otherwise by order.
    """
    trees = read_blocks(treebank)
    by_order = False
    for block in read_blocks(roles):
        wanted = _sentence_id(block)
        for tree in trees:
            found = _sentence_id(tree)
            by_order = None in (wanted, found)
            if by_order or wanted == found:
                yield block, tree
                break
            yield None, tree
        else:
            name = f"sentence {wanted}" if wanted else "this sentence"
            raise roles.error(block.start, f"{name} is not in {treebank.name}, or not in order")
    for tree in trees:
        if by_order:
            raise treebank.error(tree.start, f"{roles.name} ends before this sentence")
        yield None, tree


def join(table: Table, names: list[str], tree: Sentence) -> Sentence:
    """Give a treebank's sentence the roles in `table`."""
    if table.length != len(tree.words):
        raise table.error(
            1,
            f"the sentence has {table.length} words here but {len(tree.words)} at {tree.place}; "
            "the roles were made for another release of the treebank",
        )
    return replace(tree, frames=_frames(table, names))


def _frames(table: Table, names: list[str]) -> tuple[Frame, ...] | None:
    if table.width != len(names):
        raise table.error(1, f"row has {table.width} column(s), but the header names {len(names)}")
    if "UP:PRED" not in names:
        return None
    senses = table.senses(names.index("UP:PRED") + 1)
    if "UP:ARGHEADS" not in names:
        return tuple(Frame(word, sense, None) for word, sense in senses.items())
    frames = []
    for word, cell in enumerate(table.cells(names.index("UP:ARGHEADS") + 1), 1):
        if word in senses:
            frames.append(Frame(word, senses[word], misc.parse_arguments(table, word, cell, "|")))
        elif cell != BLANK:
            raise table.error(word, "this word has arguments but no roleset")
    return tuple(frames)


def _sentence_id(block: Block) -> str | None:
    return next((match[1] for line in block.comments if (match := _SENTENCE_ID.match(line))), None)
