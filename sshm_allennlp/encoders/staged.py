"""The contract between the model and an encoder that runs one stage for each task."""

from dataclasses import dataclass, field
from typing import Collection, Dict, List, Mapping, NamedTuple, Optional

from allennlp.modules import Seq2SeqEncoder
from torch import Tensor


class Feedback(NamedTuple):
    """What a head tells later stages about its predictions."""

    label_probs: Optional[Tensor] = None  # (batch, words, labels); eq. 4
    arc_probs: Optional[Tensor] = None  # (batch, dependent, head); eq. 15-16

    def select(self, rows: Tensor) -> "Feedback":
        return Feedback(*(None if probs is None else probs[rows] for probs in self))

    def detach(self) -> "Feedback":
        return Feedback(*(None if probs is None else probs.detach() for probs in self))


class Need(NamedTuple):
    """A field of some task's `Feedback` that a stage reads, and the setting that asks for it."""

    task: str
    field: str
    setting: str


@dataclass
class EncoderState:
    """One batch on its way up the hierarchy. The encoder itself keeps nothing between calls."""

    inputs: Tensor  # (batch, words, input_dim)
    mask: Tensor  # (batch, words)
    outputs: Dict[str, Tensor] = field(default_factory=dict)  # of the finished stages

    def select(self, rows: Tensor) -> "EncoderState":
        outputs = {name: output[rows] for name, output in self.outputs.items()}
        return EncoderState(self.inputs[rows], self.mask[rows], outputs)


class StagedEncoder(Seq2SeqEncoder):
    """An encoder that pauses after each stage, so that a head's predictions can enter the next."""

    def parents(self) -> Dict[str, Optional[str]]:
        """Each stage's name, with the name of the stage that it builds on."""
        raise NotImplementedError

    def needs(self, name: str) -> List[Need]:
        """The feedback that a stage reads."""
        raise NotImplementedError

    def reused_parameters(self) -> int:
        """How many weights run in more than one stage."""
        return 0

    def remove(self, names: Collection[str]) -> None:
        """Do without the stages and the feedback of these names."""
        raise NotImplementedError

    def ignore(self, tasks: Collection[str]) -> None:
        """Do without the feedback of these tasks, whose stages other tasks may still read."""

    def fit_labels(self, task: str, count: int) -> None:
        """Be ready for so many labels from `task`, whose namespace may have another name."""

    def start(self, inputs: Tensor, mask: Tensor) -> EncoderState:
        return EncoderState(inputs, mask)

    def run_stage(self, name: str, state: EncoderState, feedback: Mapping[str, Feedback]) -> Tensor:
        """Return the stage's output, (batch, words, output_dim), and record it in `state`."""
        raise NotImplementedError
