"""The joint model. It alternates between encoder stages and heads, and names no task."""

import logging
import re
from contextlib import nullcontext
from statistics import fmean
from typing import Any, Callable, ContextManager, Dict, List, Mapping, Optional, Set

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from allennlp.nn.util import get_text_field_mask
from torch import Tensor, nn

from sshm.layers import KINDS, LEMMAS, SEGMENTS, SENSES
from sshm_allennlp.encoders.characters import CharacterStage
from sshm_allennlp.encoders.single_stage import SingleStage
from sshm_allennlp.encoders.staged import EncoderState, Feedback, StagedEncoder
from sshm_allennlp.heads.base import TaskHead
from sshm_allennlp.nn.precision import has_fast_bfloat16
from sshm_allennlp.nn.weights import is_trained
from sshm_allennlp.tasks import (
    Task,
    build_heads,
    check_heads,
    check_macro,
    check_order,
    head_arguments,
)

logger = logging.getLogger(__name__)

_PRECISIONS = ("float32", "bfloat16", "auto")

RunHead = Callable[[Any, Tensor, Tensor, Dict[str, Any]], Dict[str, Any]]


@Model.register("sshm")
class SemiSharedHierarchicalModel(Model):
    """Runs each task's stage and head in turn. Gold fields reach the heads alone.

    # Parameters

    text_field_embedder: Makes the word vectors.
    encoder: `sshm_semi_shared`, or any other encoder, whose one output all tasks then read.
    tasks: The tasks, in the order in which they run.
    macro: The metrics whose mean is `macro`. When the data has none of them, all metrics count.
    precision: What the embedder and encoder compute in on a CPU: `float32`, `bfloat16`, or
        `auto` for bfloat16 where the processor is faster in it. Heads use float32.
    skip_idle_sentences: Run a last stage only on the sentences that its heads will look at.
    initializer: AllenNLP's initializer, applied last.
    characters: A stage below the encoder, for a model that segments. `text_field_embedder` then
        embeds characters, and the first task must have the head `sshm_seg`.
    """

    default_predictor = "sshm"

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        tasks: List[Task],
        macro: Optional[List[str]] = None,
        precision: str = "float32",
        skip_idle_sentences: bool = False,
        initializer: Optional[InitializerApplicator] = None,
        characters: Optional[Lazy[CharacterStage]] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        if precision not in _PRECISIONS:
            raise ConfigurationError(
                f"precision: {precision!r} is not one of {', '.join(_PRECISIONS)}"
            )
        if not tasks:
            raise ConfigurationError("tasks: at least one task is needed")
        if characters is not None and any(task.kind in (LEMMAS, SENSES) for task in tasks):
            raise ConfigurationError(
                "characters: lemmas and senses are looked up by word, so they need words"
            )
        if (characters is not None) != (tasks[0].kind == SEGMENTS):
            raise ConfigurationError(
                "characters: it needs a first task with sshm_seg, and the reverse"
            )
        widths = text_field_embedder.get_output_dim(), encoder.get_input_dim()
        stage = None
        if characters is not None:
            stage = characters.construct(input_dim=widths[0], output_dim=widths[1])
        else:
            check_dimensions_match(
                *widths, "the output of text_field_embedder", "encoder.input_dim"
            )
        for name in macro or ():
            if not name.startswith(tuple(f"{task.name}_" for task in tasks)):
                raise ConfigurationError(f"macro: {name!r} is the metric of no task")
        if not isinstance(encoder, StagedEncoder):
            encoder = SingleStage(encoder, [t.stage_name for t in tasks if t.kind != SEGMENTS])
        check_order(tasks, encoder)
        heads = build_heads(tasks, vocab, encoder.get_output_dim(), stage.width if stage else 0)
        check_heads(tasks, heads, encoder)
        check_macro(macro or [], tasks, strict=not is_trained(self.serialization_dir))

        self._tasks = [task for task in tasks if task.name in heads]
        left_out = [task for task in tasks if task.name not in heads]
        in_use = {name for task in self._tasks for name in (task.name, task.stage_name)}
        encoder.remove({name for t in left_out for name in (t.name, t.stage_name)} - in_use)
        encoder.ignore({task.name for task in left_out})

        self._data_names = {task.name: task.data_name(vocab) for task in self._tasks}
        for name, data_name in self._data_names.items():
            encoder.fit_labels(name, vocab.get_vocab_size(f"{data_name}_labels"))
        self.layers = [
            KINDS[task.kind](
                task.name,
                labels=tuple(getattr(heads[task.name], "labels", ())),
                selected_by=task.sources.get("selected", (None,))[0],
            )
            for task in self._tasks
        ]
        self._segmenting = self._tasks.pop(0) if stage else None  # the others read words

        self.text_field_embedder = text_field_embedder
        self.characters = stage
        self.encoder = encoder
        self.heads: Any = nn.ModuleDict(heads)  # torch cannot say that these are heads
        self.precision = precision
        self._arguments = {name: head_arguments(head) for name, head in heads.items()}
        self._macro = macro or []
        self._unmeasured: Set[str] = set()
        self._skip_idle_sentences = skip_idle_sentences
        if initializer is not None:
            self.initialize(initializer)

    def initialize(self, initializer: InitializerApplicator) -> None:
        """Apply it to the parameters and, where it can fill them, to the buffers."""
        initializer(self)
        for pattern, each in initializer._initializers:
            for name, buffer in self.named_buffers():
                if hasattr(each, "fill_buffer") and re.search(pattern, name):
                    each.fill_buffer(buffer, name)

    @property
    def task_names(self) -> List[str]:
        return list(self.heads)

    def data_name(self, name: str) -> str:
        """The prefix of the batch fields that a task learns from."""
        return self._data_names[name]

    def forward(  # type: ignore[override]
        self, tokens: TextFieldTensors, **fields: Any
    ) -> Dict[str, Any]:
        mask = get_text_field_mask(tokens)
        outputs: Dict[str, Dict[str, Any]] = {}
        with self._autocast(mask.device):
            vectors = self.text_field_embedder(tokens)
        if self.characters is not None and (task := self._segmenting):
            with self._autocast(mask.device):
                states = self.characters(vectors, mask)
            inputs = self._head_inputs(task, fields, outputs)
            outputs[task.name] = self.heads[task.name](states, mask, **inputs)
            bounds = outputs[task.name]["bounds"]
            with self._autocast(mask.device):
                vectors, mask = self.characters.words(states, bounds), bounds[..., 1] > 0
        outputs.update(self.run_tasks(vectors, mask, fields, _forward))

        tasks = filter(None, [self._segmenting, *self._tasks])
        losses = [t.weight * outputs[t.name]["loss"] for t in tasks if "loss" in outputs[t.name]]
        result = {
            f"{name}_{key}": value
            for name, output in outputs.items()
            for key, value in output.items()
            if key not in Feedback._fields
        }
        return {**result, "loss": sum(losses)} if losses else result  # eq. 17

    def run_tasks(
        self, vectors: Tensor, mask: Tensor, fields: Mapping[str, Any], run_head: RunHead
    ) -> Dict[str, Dict[str, Any]]:
        """Climb the hierarchy from the word vectors. For export, `run_head` only scores."""
        with self._autocast(mask.device):
            state = self.encoder.start(vectors, mask)
        outputs: Dict[str, Dict[str, Any]] = {}
        feedback: Dict[str, Feedback] = {}
        for task in self._tasks:
            inputs = self._head_inputs(task, fields, outputs)
            if task.stage_name not in state.outputs:
                with self._autocast(mask.device):
                    self._run_stage(task, state, feedback, inputs)
            states = state.outputs[task.stage_name].float()
            outputs[task.name] = output = run_head(self.heads[task.name], states, mask, inputs)
            feedback[task.name] = Feedback(*map(output.get, Feedback._fields))
        return outputs

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        """Plain Python values without padding, one entry for each sentence."""
        readable = {}
        for name, head in self.heads.items():
            prefix = f"{name}_"
            own = {k.removeprefix(prefix): v for k, v in output.items() if k.startswith(prefix)}
            own.pop("loss", None)
            for key, value in head.make_output_human_readable(own).items():
                readable[prefix + key] = value
        return readable

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        metrics = {
            f"{name}_{key}": value
            for name, head in self.heads.items()
            for key, value in head.get_metrics(reset).items()
        }
        if metrics and not self.training:  # heads may skip their decoding while training
            if reset:
                self._check_measured(metrics)
            chosen = [metrics[name] for name in self._macro if name in metrics]
            metrics["macro"] = fmean(chosen or metrics.values())
        return metrics

    def _check_measured(self, metrics: Mapping[str, float]) -> None:
        """For heads that declare no `metric_names`, a misspelling shows only now."""
        for name in set(self._macro) - metrics.keys() - self._unmeasured:
            task = max((t for t in self.heads if name.startswith(f"{t}_")), key=len, default=None)
            if task and (own := [each for each in metrics if each.startswith(f"{task}_")]):
                logger.warning("macro: %r is left out, because %s gave only %s", name, task, own)
                self._unmeasured.add(name)

    def _head_inputs(
        self, task: Task, fields: Mapping[str, Any], outputs: Mapping[str, Mapping[str, Any]]
    ) -> Dict[str, Any]:
        """The batch fields with the task's prefix, and what earlier heads supply."""
        inputs = {
            argument: fields[name]
            for argument in self._arguments[task.name]
            for prefix in (self._data_names[task.name], task.name)
            if (name := f"{prefix}_{argument}") in fields
        }
        for argument, (source, key) in task.sources.items():
            if key in outputs.get(source, ()):
                inputs[argument] = outputs[source][key]
        return inputs

    def _run_stage(
        self,
        task: Task,
        state: EncoderState,
        feedback: Mapping[str, Feedback],
        inputs: Mapping[str, Any],
    ) -> None:
        stage = task.stage_name
        needed = self._sentences_needed(task, inputs)
        if needed is None or needed.all():
            state.outputs[stage] = self.encoder.run_stage(stage, state, feedback)
            return
        needed[0] |= ~needed.any()  # one sentence keeps the stage's weights in the graph
        rows = needed.nonzero().flatten()
        few = self.encoder.run_stage(
            stage, state.select(rows), {name: f.select(rows) for name, f in feedback.items()}
        )
        state.outputs[stage] = few.new_zeros(len(needed), *few.shape[1:]).index_copy(0, rows, few)

    def _sentences_needed(self, task: Task, inputs: Mapping[str, Any]) -> Optional[Tensor]:
        head, stage = self.heads[task.name], task.stage_name
        if not (self._skip_idle_sentences and isinstance(head, TaskHead)) or torch.jit.is_tracing():
            return None
        readers = sum(other.stage_name == stage for other in self._tasks)
        if readers > 1 or stage in self.encoder.parents().values():
            return None
        return head.sentences_needed(**inputs)

    def _autocast(self, device: torch.device) -> ContextManager:
        wanted = self.precision == "bfloat16" or (self.precision == "auto" and has_fast_bfloat16())
        if wanted and device.type == "cpu":
            return torch.autocast("cpu", dtype=torch.bfloat16)
        return nullcontext()  # on a GPU, the trainer's `use_amp` decides


def _forward(head: Any, states: Tensor, mask: Tensor, inputs: Dict[str, Any]) -> Dict[str, Any]:
    return head(states, mask, **inputs)
