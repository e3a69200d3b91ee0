"""The settings of one task, and the checks that tasks, heads and stages fit together."""

import inspect
import logging
from dataclasses import dataclass
from typing import Dict, List, Mapping, Optional, Tuple

from allennlp.common import FromParams, Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head

from sshm.document import FRAME_KEYS
from sshm.layers import FRAME_TAGS, KINDS, LEMMAS, SEGMENTS, SENSES, usual_kind
from sshm_allennlp.encoders.staged import StagedEncoder
from sshm_allennlp.heads.base import UnannotatedTaskError

logger = logging.getLogger(__name__)


@dataclass
class Task(FromParams):
    """One thing to predict.

    # Parameters

    name: The prefix of the task's batch fields, label namespace, outputs and metrics.
    head: The classifier.
    weight: The factor on the task's loss (eq. 17).
    stage: The encoder stage to read. Unset, the one with the task's name.
    inputs: Arguments of the head that earlier heads supply, each as `task.output`.
    optional: Leave the task out, with a warning, when no training sentence annotates it.
    """

    name: str
    head: Lazy[Head]
    weight: float = 1.0
    stage: Optional[str] = None
    inputs: Optional[Dict[str, str]] = None
    optional: bool = False

    @property
    def stage_name(self) -> str:
        return self.stage or self.name

    @property
    def kind(self) -> str:
        """The kind of layer that the head declares, read before the head is built."""
        return getattr(self.head_class, "kind", None) or usual_kind(self.name)

    @property
    def head_class(self) -> type:
        name = self.head._params.get("type", None)
        return self.head._constructor if name is None else Head.resolve_class_name(name)[0]  # type: ignore[return-value]

    def data_name(self, vocab: Vocabulary) -> str:
        """The prefix of its fields and labels: its own name, or else its head's or kind's."""
        if vocab.get_vocab_size(f"{self.name}_labels"):
            return self.name
        declared = getattr(self.head_class, "field_prefix", None)
        return declared or KINDS[self.kind].prefix or self.name

    @property
    def sources(self) -> Dict[str, Tuple[str, str]]:
        """`inputs`, with each value split into task and output."""
        parts = {name: source.partition(".") for name, source in (self.inputs or {}).items()}
        return {name: (task, output) for name, (task, _, output) in parts.items()}


def check_order(tasks: List[Task], encoder: StagedEncoder) -> None:
    """Everything that a task or its stage reads must come before it."""
    parents = encoder.parents()
    for name in parents.keys() - {task.stage_name for task in tasks}:
        raise ConfigurationError(f"encoder.stages: no entry of tasks reads the stage {name!r}")
    lemmas = next((f"{task.name}.lemmas" for task in tasks if task.kind == LEMMAS), None)
    for index, task in enumerate(tasks):
        key, stage = f"tasks.{index}", task.stage_name
        earlier = [other.name for other in tasks[:index]]
        if not task.name.isidentifier():
            raise ConfigurationError(f"{key}.name: {task.name!r} must be letters, digits and _")
        if task.name in earlier:
            raise ConfigurationError(f"{key}.name: {task.name!r} is used twice")
        if task.kind not in KINDS:
            raise ConfigurationError(f"{key}.head: its kind must be one of {', '.join(KINDS)}")
        if task.kind == FRAME_TAGS and task.name in (*FRAME_KEYS, "sentence", "error"):
            raise ConfigurationError(f"{key}.name: results already use the name {task.name!r}")
        if lemmas and task.kind == SENSES and (task.inputs or {}).get("lemmas") != lemmas:
            raise ConfigurationError(f"{key}.inputs.lemmas: must be {lemmas!r}, the model's own")
        if task.weight < 0:
            raise ConfigurationError(f"{key}.weight: {task.weight} is negative")
        if task.kind == SEGMENTS:
            if index:
                raise ConfigurationError(f"{key}: the task that segments must come first")
            continue
        if stage not in parents:
            raise ConfigurationError(f"{key}: encoder.stages has no stage named {stage!r}")
        if parents[stage] not in [None, *(other.stage_name for other in tasks[:index])]:
            raise ConfigurationError(
                f"{key}: its stage's parent, {parents[stage]!r}, must come earlier in tasks"
            )
        for argument, (source, output) in task.sources.items():
            if source not in earlier or not output:
                raise ConfigurationError(
                    f"{key}.inputs.{argument}: expected 'task.output' with one of the earlier "
                    f"tasks, {earlier}, not {(task.inputs or {})[argument]!r}"
                )
        for need in encoder.needs(stage):
            if need.task not in earlier:
                raise ConfigurationError(
                    f"encoder.stages.{list(parents).index(stage)}.{need.setting}: "
                    f"{need.task!r} is not among the earlier tasks, {earlier}"
                )


def build_heads(
    tasks: List[Task], vocab: Vocabulary, input_dim: int, character_dim: int = 0
) -> Dict[str, Head]:
    """The heads of all tasks but the optional ones that have nothing to learn from."""
    heads = {}
    for index, task in enumerate(tasks):
        namespace = f"{task.data_name(vocab)}_labels"
        try:
            heads[task.name] = task.head.construct(
                vocab=vocab,
                input_dim=character_dim if task.kind == SEGMENTS else input_dim,
                label_namespace=namespace,
            )
        except ConfigurationError as error:
            # Any other empty namespace is one that the config mistyped.
            unannotated = isinstance(error, UnannotatedTaskError) and error.namespace == namespace
            if not (task.optional and unannotated):
                raise ConfigurationError(f"tasks.{index}.head ({task.name}): {error}") from error
            logger.warning("No training sentence annotates %r, so the model lacks it", task.name)
    if not heads:
        raise ConfigurationError("tasks: no training sentence annotates any of them")
    return heads


def check_heads(tasks: List[Task], heads: Mapping[str, Head], encoder: StagedEncoder) -> None:
    """Each head must take what it is given, and offer what is read from it."""
    for index, task in enumerate(tasks):
        if task.name not in heads or task.kind == SEGMENTS:
            continue
        for argument, (source, output) in task.sources.items():
            key = f"tasks.{index}.inputs.{argument}"
            if argument not in head_arguments(heads[task.name]):
                raise ConfigurationError(f"{key}: the head takes no such argument")
            if source in heads and output not in getattr(heads[source], "offers", ()):
                raise ConfigurationError(f"{key}: the head of {source!r} offers no {output!r}")
        for need in encoder.needs(task.stage_name):
            if need.task in heads and need.field not in getattr(heads[need.task], "offers", ()):
                raise ConfigurationError(
                    f"encoder.stages.{list(encoder.parents()).index(task.stage_name)}."
                    f"{need.setting}: the head of {need.task!r} offers no {need.field}"
                )


def check_macro(macro: List[str], tasks: List[Task], strict: bool) -> None:
    """Each name must be a metric of some task. An archive that misspells one must still load."""
    for name in macro:
        owners = [task for task in tasks if name.startswith(f"{task.name}_")]
        declared = [(task.name, _metric_names(task.head_class)) for task in owners]
        known = [f"{task}_{metric}" for task, metrics in declared for metric in metrics or ()]
        if strict and name not in known and all(metrics is not None for _, metrics in declared):
            raise ConfigurationError(f"macro: {name!r} is not one of {', '.join(known)}")


def _metric_names(head: type) -> Optional[Tuple[str, ...]]:
    """What the class that defines `get_metrics` declares. Its parents cannot know."""
    owner = next(
        (each for each in getattr(head, "__mro__", ()) if "get_metrics" in vars(each)), None
    )
    return vars(owner).get("metric_names") if owner else None


def head_arguments(head: Head, method: str = "forward") -> List[str]:
    """What a head takes beside the encoded text and its mask."""
    return list(inspect.signature(getattr(head, method)).parameters)[2:]
