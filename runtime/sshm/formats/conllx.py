"""CoNLL-X and Malt-TAB, the two formats that Penn2Malt writes."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from sshm.document import Sentence
from sshm.formats.columns.blocks import Block
from sshm.formats.columns.table import Table

FORM, LEMMA, CPOSTAG, POSTAG, FEATS, HEAD, DEPREL, PHEAD, PDEPREL = range(2, 11)
_OTHER = {"cpos": CPOSTAG, "feats": FEATS, "phead": PHEAD, "pdeprel": PDEPREL}


def parse(table: Table) -> Sentence:
    if not DEPREL <= table.width <= PDEPREL:
        raise table.error(1, f"CoNLL-X has 8 to 10 columns, but this row has {table.width}")
    return Sentence(
        words=table.words(FORM),
        tags=table.layers({"pos": POSTAG}) or table.layers({"pos": CPOSTAG}),
        heads=table.heads(HEAD),
        relations=table.layer(DEPREL),
        lemmas=table.layer(LEMMA),
        comments=tuple(table.block.comments),
        other_columns=table.layers(_OTHER),
        place=table.place,
    )


def malt_width(blocks: Iterable[Block]) -> int:
    """The usual width at the top of a file. With no IDs, only that tells a row from a title."""
    widths = Counter(len(row) for block in islice(blocks, 20) for row in block.rows)
    return max(widths, key=widths.__getitem__, default=0)


def parse_malt(table: Table, file_width: int) -> Sentence:
    """FORM and POSTAG, then perhaps HEAD and DEPREL."""
    if table.width != file_width:
        raise table.error(1, f"row has {table.width} column(s), but the file has {file_width}")
    if not 2 <= table.width <= 4:
        raise table.error(1, f"Malt-TAB has 2 to 4 columns, but this row has {table.width}")
    return Sentence(
        words=table.words(1),
        tags=table.layers({"pos": 2}),
        heads=table.heads(3),
        relations=table.layer(4),
        place=table.place,
    )
