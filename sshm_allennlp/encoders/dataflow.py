"""Which of the parent stage's two outputs each module reads (eq. 8-11)."""

from typing import Dict, NamedTuple, Tuple


class Dataflow(NamedTuple):
    private: Tuple[str, ...]
    shared: Tuple[str, ...]


DATAFLOWS: Dict[str, Dataflow] = {
    "straight": Dataflow(private=("private",), shared=("shared",)),
    "crossed": Dataflow(private=("private",), shared=("private",)),
    "semi_combined": Dataflow(private=("private",), shared=("private", "shared")),
    "full_combined": Dataflow(private=("private", "shared"), shared=("private", "shared")),
}
