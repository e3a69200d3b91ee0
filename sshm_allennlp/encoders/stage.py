"""The settings of one stage, and the rules for a list of them."""

import logging
from dataclasses import dataclass, replace
from typing import Collection, List, Optional

from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from sshm_allennlp.encoders.staged import Need

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage(FromParams):
    """One step of the hierarchy.

    # Parameters

    name: The task that reads this stage's output.
    parent: The earlier stage to build on. Without one, the stage reads the word vectors.
    num_layers: The depth of the private module. Unset, `default_layers`.
    shared_layers: Run only this many of the shared module's layers. Unset, all of them.
    word_shortcut: Read the word vectors again (eq. 5).
    label_shortcuts: Earlier tasks whose averaged label vectors to read (eq. 4-5).
    attend_to: The earlier task whose arc probabilities guide this stage (eq. 15-16).
    default_layers: A private depth that may go unused without a warning. A fully shared config
        sets this one, so that it is still right when `shared_heads` is overridden.
    """

    name: str
    parent: Optional[str] = None
    num_layers: Optional[int] = None
    shared_layers: Optional[int] = None
    word_shortcut: bool = False
    label_shortcuts: Optional[List[str]] = None
    attend_to: Optional[str] = None
    default_layers: int = 2

    @property
    def private_layers(self) -> int:
        return self.default_layers if self.num_layers is None else self.num_layers

    @property
    def label_tasks(self) -> List[str]:
        return list(self.label_shortcuts or ())

    @property
    def reads_words(self) -> bool:
        return self.parent is None or self.word_shortcut

    def shared_depth(self, all_layers: int) -> int:
        return all_layers if self.shared_layers is None else self.shared_layers

    def needs(self) -> List[Need]:
        needs = [Need(task, "label_probs", "label_shortcuts") for task in self.label_tasks]
        return needs + ([Need(self.attend_to, "arc_probs", "attend_to")] if self.attend_to else [])


def check_stages(stages: List[Stage], shared_layers: int) -> None:
    if not stages:
        raise ConfigurationError("encoder.stages: at least one stage is needed")
    earlier: List[str] = []
    for index, stage in enumerate(stages):
        key = f"encoder.stages.{index}"
        if not stage.name.isidentifier():
            raise ConfigurationError(f"{key}.name: {stage.name!r} must be letters, digits and _")
        if stage.name in earlier:
            raise ConfigurationError(f"{key}.name: {stage.name!r} is used twice")
        if stage.parent is not None and stage.parent not in earlier:
            raise ConfigurationError(
                f"{key}.parent: {stage.parent!r} is not among the earlier stages, {earlier}"
            )
        if stage.private_layers < (1 if stage.attend_to else 0):
            raise ConfigurationError(f"{key}.num_layers: {stage.num_layers} is too few")
        if not 0 <= (stage.shared_layers or 0) <= shared_layers:
            raise ConfigurationError(
                f"{key}.shared_layers: {stage.shared_layers} is outside 0 to {shared_layers}, "
                "the depth of the shared module"
            )
        earlier.append(stage.name)


def warn_of_idle_depths(stages: List[Stage], private_heads: int, shared_heads: int) -> None:
    """Only a warning, since overriding `shared_heads` alone is how one compares ratios."""
    if not private_heads and any(stage.num_layers is not None for stage in stages):
        logger.warning(
            "encoder.stages: num_layers does nothing when every head is shared, since there is no "
            "private module. shared_layers sets the depth."
        )
    if not shared_heads and any(stage.shared_layers is not None for stage in stages):
        logger.warning(
            "encoder.stages: shared_layers does nothing when no head is shared, since there is no "
            "shared module. num_layers sets the depth."
        )


def deepest(stages: Collection[Stage], shared_layers: int) -> int:
    """How many shared layers some stage runs. Distributed training forbids idle weights."""
    return max(stage.shared_depth(shared_layers) for stage in stages)


def without(stages: List[Stage], names: Collection[str]) -> List[Stage]:
    """The other stages, each built on its nearest remaining ancestor."""
    parents = {stage.name: stage.parent for stage in stages}
    remaining = []
    for stage in stages:
        if stage.name in names:
            continue
        parent = stage.parent
        while parent is not None and parent in names:
            parent = parents[parent]
        remaining.append(replace(deaf_to(stage, names), parent=parent))
    return remaining


def deaf_to(stage: Stage, tasks: Collection[str]) -> Stage:
    """The same stage, without the feedback of these tasks."""
    labels = stage.label_shortcuts and [task for task in stage.label_tasks if task not in tasks]
    attend_to = None if stage.attend_to in tasks else stage.attend_to
    return replace(stage, label_shortcuts=labels, attend_to=attend_to)
