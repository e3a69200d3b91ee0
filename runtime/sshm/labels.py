"""Conventions about labels that readers, heads and the scorer share."""

from collections.abc import Iterable, Sequence

MISSING = -1  # the index of padding, and of anything not annotated or not given
UNSEEN = -2  # the index of a label that training never saw: no loss, and always a miss

NO_LABEL = "_"  # a word that is no predicate, or no argument
PREDICATE = "Y"
NEGATIONS = frozenset({"AM-NEG", "ARGM-NEG"})
UNIVERSAL_TAGS = {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "CONJ", "DET", "INTJ", "NOUN", "NUM", "PART"}
UNIVERSAL_TAGS |= {"PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X", NO_LABEL}

# A sentence with this comment teaches its other layers, but not its word boundaries.
UNCHECKED_WORDS = "# words = automatic"
# A tag layer that says what nobody has checked about a word, as in `UNCHECKED=word,predicate`:
# its boundaries, that it is no predicate, or that its frame has no roles beyond those listed.
UNCHECKED = "unchecked"
ITS_EDGES, IS_PREDICATE, ITS_ROLES = "word", "predicate", "roles"
PARTLY = 2  # among a role head's predicates: only the words that its frame lists are annotated

LEXICON_SEPARATOR = "\t"  # between the folded word and the roleset, in a sense lexicon entry


def sense_of(roleset: str) -> str:
    """What eval09.pl compares: the part after a lone dot, and as a number if it is one."""
    parts = roleset.split(".")
    sense = parts[1] if len(parts) == 2 and all(parts) else roleset
    return (sense.lstrip("0") or "0") if sense.isascii() and sense.isdigit() else sense


def is_same_roleset(one: str, other: str) -> bool:
    """The lemma counts too: `buy.01` is `buy.1`, but not `bought.01`."""
    return one.rpartition(".")[0] == other.rpartition(".")[0] and sense_of(one) == sense_of(other)


def sibling_namespace(label_namespace: str, kind: str) -> str:
    """Where a task keeps facts about its labels: `dep_labels`, `root` -> `dep_root_labels`."""
    return f"{label_namespace.removesuffix('_labels')}_{kind}_labels"


def entity_spans(tags: Iterable[str | None]) -> list[tuple[str, tuple[int, int]]]:
    """The type, first word and last word of each name in BIO tags. Words count from 1."""
    spans: list[tuple[str, tuple[int, int]]] = []
    for word, tag in enumerate(tags, 1):
        if tag is None or tag == "O":
            continue
        if tag[:2] == "I-" and spans and (spans[-1][0], spans[-1][1][1]) == (tag[2:], word - 1):
            spans[-1] = (tag[2:], (spans[-1][1][0], word))
        elif tag[:2] in ("B-", "I-"):
            spans.append((tag[2:], (word, word)))
    return spans


def entity_tags(spans: Sequence[tuple[str, tuple[int, int]]], length: int) -> list[str]:
    """The reverse of `entity_spans`."""
    tags = ["O"] * length
    for kind, (first, last) in spans:
        tags[first - 1 : last] = [f"B-{kind}", *[f"I-{kind}"] * (last - first)]
    return tags
