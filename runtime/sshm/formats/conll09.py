"""CoNLL-2009: 12 columns, 13 in a blind file, or 14 and one more for each predicate."""

from collections import defaultdict
from collections.abc import Sequence

from sshm.document import Frame, Sentence
from sshm.formats.columns.blocks import Block
from sshm.formats.columns.cells import BLANK, escape, escape_column
from sshm.formats.columns.table import NO_VALUE, Table
from sshm.formats.misc import with_layers

FORM, LEMMA, PLEMMA, POS, PPOS, FEAT, PFEAT, HEAD, PHEAD, DEPREL, PDEPREL, FILLPRED, PRED = range(
    2, 15
)
_OTHER = {
    "plemma": PLEMMA,
    "ppos": PPOS,
    "feats": FEAT,
    "pfeats": PFEAT,
    "phead": PHEAD,
    "pdeprel": PDEPREL,
}
# The format cannot say "this sentence was not annotated for roles". We say it in FILLPRED, which
# the official scorer never reads.
UNANNOTATED = "?"


def shows_roles(block: Block) -> bool:
    """Whether this sentence proves that its file is annotated for predicates."""
    return any(
        row[FILLPRED - 1] in ("Y", UNANNOTATED)
        or (len(row) >= PRED and row[PRED - 1] not in NO_VALUE)
        for row in block.rows
        if len(row) >= FILLPRED
    )


def parse(table: Table, file_has_roles: bool) -> Sentence:
    if table.width < PDEPREL:
        raise table.error(1, f"CoNLL-2009 has at least 12 columns, but this row has {table.width}")
    if table.cells(FEAT)[0].isdigit() and not table.cells(HEAD)[0].isdigit():
        raise table.error(1, "the head is in column 7, as in CoNLL-U; CoNLL-2009 has it in 9")
    other = table.layers(_OTHER)
    lemmas = table.layer(LEMMA)
    if lemmas is None and "plemma" in other:
        lemmas, other["lemma"] = other["plemma"], table.cells(LEMMA)  # written back as blanks
    return Sentence(
        words=table.words(FORM),
        tags=table.layers({"pos": POS}),
        heads=table.heads(HEAD),
        relations=table.layer(DEPREL),
        frames=_frames(table, file_has_roles),
        lemmas=lemmas,
        comments=tuple(table.block.comments),
        other_columns=other,
        place=table.place,
    )


def _frames(table: Table, file_has_roles: bool) -> tuple[Frame, ...] | None:
    if table.width < FILLPRED:
        return None
    senses = table.senses(PRED)
    if senses or table.width > PRED:
        frames = table.frames(senses or table.marked(FILLPRED), after=PRED)
        if senses or any(frame.arguments for frame in frames):  # else blind, with columns to fill
            return frames
    if not file_has_roles or UNANNOTATED in table.cells(FILLPRED):
        return None
    return tuple(Frame(word, arguments=None) for word in table.marked(FILLPRED))


def render(sentence: Sentence, mark_unannotated: bool = False) -> str:
    length = len(sentence.words)
    other = sentence.other_columns
    layers = [
        range(1, length + 1),
        sentence.words,
        other.get("lemma", sentence.lemmas),
        other.get("plemma"),
        sentence.tags.get("pos"),
        other.get("ppos"),
        other.get("feats"),
        with_layers(other.get("pfeats"), sentence, "pos", "upos"),
        sentence.heads,
        other.get("phead"),
        sentence.relations,
        other.get("pdeprel"),
    ]
    columns = [escape_column(layer, length) for layer in layers]
    if sentence.frames is None and mark_unannotated:
        columns += [[UNANNOTATED] * length, [BLANK] * length]
    else:
        columns += _frame_columns(sentence)
    return "".join("\t".join(row) + "\n" for row in zip(*columns)) + "\n"


def _frame_columns(sentence: Sentence) -> list[Sequence[str]]:
    length = len(sentence.words)
    frames = sorted(sentence.frames or (), key=lambda frame: frame.predicate)
    marks, senses = [BLANK] * length, [BLANK] * length
    for frame in frames:
        marks[frame.predicate - 1] = "Y"
    if all(frame.arguments is None for frame in frames):
        return [marks, senses]
    for frame in frames:
        senses[frame.predicate - 1] = escape(frame.sense or _default_sense(sentence, frame))
    return [marks, senses, *(_role_column(frame, length) for frame in frames)]


def _default_sense(sentence: Sentence, frame: Frame) -> str:
    """The scorer sees a predicate only where PRED is filled, and a sense only after a lone dot."""
    lemma = (sentence.lemmas or sentence.words)[frame.predicate - 1]
    return lemma.replace(".", "_") + ".01"


def _role_column(frame: Frame, length: int) -> list[str]:
    roles = defaultdict(list)
    for head, role in frame.roles:
        roles[head].append(escape(role, also="|"))
    return ["|".join(roles[word]) if word in roles else BLANK for word in range(1, length + 1)]
