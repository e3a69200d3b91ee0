"""What every kind of layer says about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from sshm.checked import unchecked
from sshm.decoding.arrays import unpadded
from sshm.document import Sentence
from sshm.labels import IS_PREDICATE, MISSING
from sshm.languages import Language
from sshm.layers.targets import Numbers, Targets

Arrays = dict[str, np.ndarray]
Output = Mapping[str, Any]  # what one task decoded for one sentence, as plain values
Outputs = dict[str, Sequence[Any]]  # the same keys for a batch, with a value for each sentence

_DIGITS = 4
_STEPS = 10**_DIGITS


@dataclass(frozen=True)
class Layer:
    """One task of a model. A subclass is a kind of layer, and follows it from corpus to result."""

    name: str
    labels: tuple[str, ...] = ()
    selected_by: str | None = None  # the task that chooses the predicates to label

    kind: ClassVar[str]  # as exported files have it
    prefix: ClassVar[str | None] = None  # of its fields in a batch, where that is not its name
    is_named: ClassVar[bool] = False  # results keep it under its name, so there may be several
    outputs: ClassVar[tuple[str, ...]] = ("labels", "confidences")  # the keys of its `Output`
    kept: ClassVar[tuple[str, ...]] = ("logits",)  # the scores of its head that export keeps
    decoder: ClassVar[Any] = None  # the class of its head's decoder

    def given(self, sentence: Sentence) -> Targets:
        """What a user has supplied. The key `x` reaches the head's `forward` as its `x`."""
        return {}

    def targets(self, sentence: Sentence) -> Targets:
        """What the loss and metrics need. Every sentence gets every key, annotated or not."""
        raise NotImplementedError

    def example(self, scores: Arrays) -> Arrays | None:
        """For a head that scores again after a decision: arguments to trace its `rescore` with."""
        return None

    def decode(self, decoder: Any, batch: "ScoredBatch") -> Outputs:
        """In an exported model, what the head's `make_output_human_readable` is in an archive."""
        raise NotImplementedError

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        """Write the task's output into a sentence, whichever back end gave it."""
        raise NotImplementedError

    def names(self, indexes: np.ndarray, mask: np.ndarray) -> list[list[str]]:
        return unpadded(np.array(self.labels, dtype=object)[indexes], mask)


@dataclass
class ScoredBatch:
    """A batch on its way through an exported model."""

    arrays: Arrays  # "mask", "given_heads", "given_predicates", and scores as "{task}.{key}"
    graphs: Mapping[str, Callable[[Arrays], Arrays]]
    words: Sequence[Sequence[str]]
    lemmas: Sequence[Sequence[str]]  # those found, else those given, else the words

    @property
    def mask(self) -> np.ndarray:
        return self.arrays["mask"]

    def scores(self, layer: Layer) -> Arrays:
        return {key: self.arrays[f"{layer.name}.{key}"] for key in layer.kept}

    def rescore(self, layer: Layer, **inputs: np.ndarray) -> np.ndarray:
        return self.graphs[f"{layer.name}.again"](inputs)["logits"]

    def predicates(self, layer: Layer) -> np.ndarray:
        """The words to label: those given, else those that an earlier layer selected."""
        given = self.arrays["given_predicates"]
        selected = self.arrays.get(f"{layer.selected_by}.positives", False)
        return np.where(given == MISSING, selected, given == 1) & self.mask


def predicate_flags(sentence: Sentence) -> Numbers:
    """1 at each predicate and 0 elsewhere, unless the predicates are unknown."""
    if sentence.frames is None:
        return Numbers(None)
    flags = [0] * len(sentence.words)
    for frame in sentence.frames:
        flags[frame.predicate - 1] = 1
    return Numbers(flags)


def checked_predicates(sentence: Sentence) -> list[int]:
    """`predicate_flags`, with `MISSING` at each word that may or may not be a predicate."""
    flags = predicate_flags(sentence).values or [MISSING] * len(sentence.words)
    return [
        MISSING if is_open and flag == 0 else flag
        for flag, is_open in zip(flags, unchecked(sentence, IS_PREDICATE))
    ]


def rounded(prob: float) -> float:
    return (prob * _STEPS + 0.5) // 1 / _STEPS  # `round` goes by way of digits, which is slow


def all_rounded(probs: Sequence[float]) -> list[float]:
    return np.array(probs, float).round(_DIGITS).tolist()
