"""PropBank's `.gold_skel` files, which have rolesets and spans but no words, joined to trees."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sshm.document import Argument, Frame, Sentence, Span

Rows = list[list[str]]  # the cells of each word of one sentence

_TAG, _ROLESET, _FIRST_ROLE = 4, 7, 8
# Of equal length, two sentences are the same one if the treebanks mostly agree on its tags.
_LEAST_AGREEMENT = 0.5


def skeletons(text: str) -> list[Rows]:
    blocks = re.split(r"\n\s*\n", text.strip())
    return [[line.split() for line in block.splitlines()] for block in blocks]


def fits(rows: Rows, sentence: Sentence) -> bool:
    agreed = sum(row[_TAG] == tag for row, tag in zip(rows, sentence.pos or ()))
    return len(rows) == len(sentence.words) and agreed >= int(_LEAST_AGREEMENT * len(rows))


def frames(rows: Rows, sentence: Sentence, counts: Counter[str]) -> list[Frame]:
    """Each predicate has a column, in word order."""
    rolesets = {at: row[_ROLESET] for at, row in enumerate(rows, 1) if row[_ROLESET] != "-"}
    columns = zip(*(row[_FIRST_ROLE:] for row in rows), strict=True)
    return [
        Frame(predicate, roleset, _arguments(column, sentence, counts))
        for (predicate, roleset), column in zip(rolesets.items(), columns, strict=True)
    ]


def _arguments(column: Sequence[str], sentence: Sentence, counts: Counter[str]) -> list[Argument]:
    """A continued part takes its argument's role, and a pronoun gives way to its antecedent."""
    spans = list(_spans(column))
    labels = {label for label, _ in spans}
    arguments: list[Argument] = []
    for label, span in spans:
        whole = re.sub("^[RC]-", "", label)
        if whole == "V":
            continue
        if label.startswith("R-") and whole in labels:
            counts["referring"] += 1
            continue
        role = whole.removesuffix("-DSP").replace("ARG", "A")
        last = arguments[-1] if arguments and label.startswith("C-") else None
        if last and last.role == role and last.extent[1] + 1 == span[0]:
            span = arguments.pop().extent[0], span[1]
        arguments.append(Argument(0, role, span))
    return [replace(each, head=head_of(each.extent, sentence)) for each in arguments]


def _spans(column: Sequence[str]) -> Iterator[tuple[str, Span]]:
    label, first = "", 0
    for word, cell in enumerate(column, 1):
        if cell.startswith("("):
            label, first = cell.strip("(*)"), word
        if cell.endswith(")"):
            yield label, (first, word)


def head_of(span: Span, sentence: Sentence) -> int:
    """The word that heads most of a span. A span need not be one whole subtree."""
    heads, relations = sentence.heads or (), sentence.relations or ()
    first, last = span

    def top(word: int) -> int:
        while first <= heads[word - 1] <= last:
            word = heads[word - 1]
        return word

    sizes = Counter(map(top, range(first, last + 1)))
    marks = ("punct", "case", "mark", "cc", "det", "aux", "cop")
    return max(sizes, key=lambda word: (relations[word - 1] not in marks, sizes[word], word))
