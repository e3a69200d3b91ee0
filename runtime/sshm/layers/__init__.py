"""The kinds of layer that a model can give, one file for each.

The reader, both back ends, export and the tables go by these, and never by a task's name.
"""

from collections.abc import Sequence

from sshm.layers.base import Layer
from sshm.layers.entities import Entities
from sshm.layers.frame_tags import FrameTags
from sshm.layers.lemmas import Lemmas
from sshm.layers.predicates import Predicates
from sshm.layers.roles import Roles
from sshm.layers.senses import Senses
from sshm.layers.tags import Tags
from sshm.layers.tree import Tree
from sshm.layers.words import Words

# In the order in which they fill a sentence in: each may read what those before it wrote.
KINDS: dict[str, type[Layer]] = {
    each.kind: each
    for each in (Words, Tags, Lemmas, Entities, Tree, Predicates, Roles, Senses, FrameTags)
}

# What a head declares as its `kind`.
SEGMENTS, TAGS, LEMMAS, ENTITIES, TREE, PREDICATES, FRAMES, SENSES, FRAME_TAGS = KINDS


def usual_kind(name: str) -> str:
    """The kind of a task whose head declares none."""
    return next((kind for kind, each in KINDS.items() if each.prefix == name), TAGS)


def in_filling_order(layers: Sequence[Layer]) -> list[Layer]:
    """Those that reach a result. A sentence has one tree, say, so the first parser gives it."""
    chosen = []
    for kind in KINDS.values():
        own = [layer for layer in layers if layer.kind == kind.kind]
        chosen += own if kind.is_named else own[:1]
    return chosen
