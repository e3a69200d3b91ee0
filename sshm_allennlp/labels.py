"""Conventions about labels that readers, heads and the scorer share."""

MISSING = -1  # the index of padding, and of anything not annotated or not given
UNSEEN = -2  # the index of a label that training never saw: no loss, and always a miss

NO_LABEL = "_"  # a word that is no predicate, or no argument
PREDICATE = "Y"

LEXICON_SEPARATOR = "\t"  # between the folded word and the roleset, in a sense lexicon entry


def sense_of(roleset: str) -> str:
    """What eval09.pl compares: the part after a lone dot, and as a number if it is one."""
    parts = roleset.split(".")
    sense = parts[1] if len(parts) == 2 and all(parts) else roleset
    return (sense.lstrip("0") or "0") if sense.isascii() and sense.isdigit() else sense


def sibling_namespace(label_namespace: str, kind: str) -> str:
    """Where a task keeps facts about its labels: `dep_labels`, `root` -> `dep_root_labels`."""
    return f"{label_namespace.removesuffix('_labels')}_{kind}_labels"
