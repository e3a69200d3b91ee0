"""The kinds of layer that a model can give. Prediction goes by these, never by a task's name."""

from typing import NamedTuple

SEGMENTS = "segments"  # words, from characters
TAGS = "tags"
ENTITIES = "entities"  # names, as BIO tags
TREE = "tree"
PREDICATES = "predicates"
FRAMES = "frames"  # the roles of each predicate
SENSES = "senses"

# The prefix under which readers supply each kind. It is also the task's name in shipped configs.
FIELD_PREFIXES = {SEGMENTS: "seg", TREE: "dep", PREDICATES: "pre", FRAMES: "srl", SENSES: "sense"}


class Layer(NamedTuple):
    name: str  # of its task
    kind: str
    labels: tuple[str, ...] = ()


def usual_kind(name: str) -> str:
    """The kind of a task whose head declares none."""
    return next((kind for kind, prefix in FIELD_PREFIXES.items() if prefix == name), TAGS)
