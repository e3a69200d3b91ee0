"""The paper's encoder: one shared module, reused at every stage beside a private one."""

from typing import Collection, Dict, List, Mapping, Optional, Sequence, cast

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn

from sshm_allennlp.encoders.dataflow import DATAFLOWS
from sshm_allennlp.encoders.stage import (
    Stage,
    check_stages,
    deaf_to,
    deepest,
    warn_of_idle_depths,
    without,
)
from sshm_allennlp.encoders.staged import EncoderState, Feedback, Need, StagedEncoder
from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.positions import add_sinusoids
from sshm_allennlp.nn.transformer import LayerStyle, Stack
from sshm_allennlp.nn.weights import is_trained


@Seq2SeqEncoder.register("sshm_semi_shared")
class SemiSharedHierarchicalEncoder(StagedEncoder):
    """A hierarchy of stages, each of which outputs its private states, then its shared ones.

    The defaults are the paper's.

    # Parameters

    input_dim: The width of the word vectors.
    stages: The hierarchy, parents first. Unset, a chain of two plain stages.
    num_heads: Attention heads in the two modules together.
    shared_heads: How many of those belong to the shared module (eq. 7).
    head_dim: The width of one head. The output is `num_heads * head_dim` wide.
    shared_layers: The depth of the shared module.
    feedforward_dims: The hidden layers of every feed-forward block. Unset, `[800, 800]`.
    dataflow: `straight`, `crossed`, `semi_combined` or `full_combined` (eq. 8-11).
    parse_mixing: How the parse changes the shared input: `replace` (eq. 16) or `add`. Unset,
        `replace` while a private module exists.
    label_dim: The width of a label vector (eq. 4).
    dropout: The rate inside the layers.
    attention_dropout: The rate on attention weights. Unset, the same as `dropout`.
    shortcut_dropout: The rate on word and label vectors, wherever a stage reads them.
    per_sentence_dropout: Drop the same units at every word of a sentence.
    pre_norm: Normalise before each sublayer instead of after it.
    positions: `sinusoidal`, added to the first stage's input, or `rotary`, in every attention.
    neighbour_mixing: Mix each word with its two neighbours before every feed-forward block.
    recurrent_layers: How many layers of each module, from the bottom, begin with a BiLSTM.
    shared_copies: Give each stage its own copy of the shared module. The wiring and the work stay
        the same, and no weight is reused, which tells the effect of sharing from that of size.
    detach_feedback: Stop gradients at the predictions that a stage reads (eq. 4 and 15-16).
    """

    def __init__(
        self,
        input_dim: int,
        stages: Optional[List[Stage]] = None,
        num_heads: int = 8,
        shared_heads: int = 1,
        head_dim: int = 25,
        shared_layers: int = 3,
        feedforward_dims: Optional[List[int]] = None,
        dataflow: str = "full_combined",
        parse_mixing: Optional[str] = None,
        label_dim: int = 25,
        dropout: float = 0.1,
        attention_dropout: Optional[float] = None,
        shortcut_dropout: float = 0.2,
        per_sentence_dropout: bool = False,
        pre_norm: bool = False,
        positions: str = "sinusoidal",
        neighbour_mixing: bool = False,
        recurrent_layers: int = 0,
        vocab: Optional[Vocabulary] = None,
        serialization_dir: Optional[str] = None,
        shared_copies: bool = False,
        detach_feedback: bool = False,
    ) -> None:
        super().__init__()
        if stages is None:
            stages = [Stage("lower"), Stage("upper", parent="lower", word_shortcut=True)]
        hidden_dims = (800, 800) if feedforward_dims is None else tuple(feedforward_dims)
        attention_dropout = dropout if attention_dropout is None else attention_dropout
        private_heads = num_heads - shared_heads
        parse_mixing = parse_mixing or ("replace" if private_heads else "add")

        _check_positive(input_dim=input_dim, num_heads=num_heads, head_dim=head_dim)
        _check_positive(shared_layers=shared_layers, label_dim=label_dim)
        _check_positive(feedforward_dims=min(hidden_dims, default=0))
        _check_rates(
            dropout=dropout, attention_dropout=attention_dropout, shortcut_dropout=shortcut_dropout
        )
        _check_choice("dataflow", dataflow, list(DATAFLOWS))
        _check_choice("parse_mixing", parse_mixing, ["replace", "add"])
        _check_choice("positions", positions, ["sinusoidal", "rotary"])
        _check_sharing(num_heads, shared_heads, dataflow, parse_mixing)
        if positions == "rotary" and head_dim % 2:
            raise ConfigurationError("encoder.head_dim: rotary positions need an even number")
        check_stages(stages, shared_layers)
        if not is_trained(serialization_dir):
            warn_of_idle_depths(stages, private_heads, shared_heads)

        self._input_dim = input_dim
        self._private_heads = private_heads
        self._shared_heads, self._shared_layers = shared_heads, shared_layers
        self._shared_copies, self._detach_feedback = shared_copies, detach_feedback
        self._widths = {"private": private_heads * head_dim, "shared": shared_heads * head_dim}
        self._dataflow = DATAFLOWS[dataflow]
        self._parse_mixing = parse_mixing
        self._label_dim = label_dim
        self._stages = {stage.name: stage for stage in stages}
        self._style = LayerStyle(
            head_dim=head_dim,
            feedforward_dims=hidden_dims,
            dropout=dropout,
            attention_dropout=attention_dropout,
            per_sentence_dropout=per_sentence_dropout,
            pre_norm=pre_norm,
            rotary=positions == "rotary",
            neighbour_mixing=neighbour_mixing,
            recurrent_layers=recurrent_layers,
        )

        depth = deepest(stages, shared_layers)
        is_reused = shared_heads and not shared_copies
        self.shared = Stack(depth, shared_heads, self._style) if is_reused else None
        self.stages = nn.ModuleDict({stage.name: self._build(stage) for stage in stages})
        self.label_vectors = nn.ModuleDict(
            {task: _label_table(task, label_dim, vocab) for s in stages for task in s.label_tasks}
        )
        self.shortcut_dropout = Dropout(shortcut_dropout, per_sentence_dropout)

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return sum(self._widths.values())

    def is_bidirectional(self) -> bool:
        return False  # to AllenNLP this means "the second half of the output reads backwards"

    def parents(self) -> Dict[str, Optional[str]]:
        return {name: stage.parent for name, stage in self._stages.items()}

    def needs(self, name: str) -> List[Need]:
        return self._stages[name].needs()

    def reused_parameters(self) -> int:
        depths = sorted(stage.shared_depth(self._shared_layers) for stage in self._stages.values())
        if self.shared is None or len(depths) < 2:
            return 0
        reused = [self.shared.norm, *list(self.shared.layers)[: depths[-2]]]
        return sum(weight.numel() for part in reused for weight in part.parameters())

    def remove(self, names: Collection[str]) -> None:
        self._keep(without(list(self._stages.values()), names))

    def ignore(self, tasks: Collection[str]) -> None:
        self._keep([deaf_to(stage, tasks) for stage in self._stages.values()])

    def _keep(self, stages: List[Stage]) -> None:
        remaining = {stage.name: stage for stage in stages}
        for name, stage in self._stages.items():
            if name not in remaining:
                del self.stages[name]
            elif remaining[name] != stage:
                self.stages[name] = self._build(remaining[name])
        self._stages = remaining
        if self.shared is not None:
            del self.shared.layers[deepest(remaining.values(), len(self.shared.layers)) :]
        read = {task for stage in remaining.values() for task in stage.label_tasks}
        for task in set(self.label_vectors) - read:
            del self.label_vectors[task]

    def fit_labels(self, task: str, count: int) -> None:
        if task in self.label_vectors and self.label_vectors[task].num_embeddings != count:
            self.label_vectors[task] = nn.Embedding(count, self._label_dim)

    def forward(self, inputs: Tensor, mask: Optional[Tensor] = None) -> Tensor:
        """Run all stages as a plain encoder, and return the output of the last."""
        if mask is None:
            mask = torch.ones(inputs.shape[:2], dtype=torch.bool, device=inputs.device)
        state = self.start(inputs, mask.bool())
        return [self.run_stage(name, state, {}) for name in self._stages][-1]

    def run_stage(self, name: str, state: EncoderState, feedback: Mapping[str, Feedback]) -> Tensor:
        stage, modules = self._stages[name], cast(nn.ModuleDict, self.stages[name])
        for need in stage.needs():
            if getattr(feedback.get(need.task), need.field, None) is None:
                raise ConfigurationError(
                    f"encoder.stages: stage {name!r} reads task {need.task!r} ({need.setting}), "
                    "so it runs only inside the sshm model, beside that task's head"
                )
        if self._detach_feedback:
            feedback = {task: each.detach() for task, each in feedback.items()}
        arc_probs = feedback[stage.attend_to].arc_probs if stage.attend_to else None

        shortcuts = [state.inputs] if stage.reads_words else []
        for task in stage.label_tasks:
            probs, vectors = feedback[task].label_probs, self.label_vectors[task].weight
            shortcuts.append(cast(Tensor, probs) @ cast(Tensor, vectors))  # eq. 4
        shortcuts = [self.shortcut_dropout(shortcut) for shortcut in shortcuts]

        def module_input(module: str) -> Tensor:  # eq. 5 and 8-11
            projection = modules[f"{module}_projection"]
            if stage.parent is None:
                projected = projection(_joined(shortcuts))
                return projected if self._style.rotary else add_sinusoids(projected)
            below = self._halves(state.outputs[stage.parent])
            sources = [below[each] for each in getattr(self._dataflow, module) if each in below]
            return projection(_joined(sources + shortcuts))

        outputs = []
        if self._private_heads:
            outputs.append(modules["private"](module_input("private"), state.mask, arc_probs))
        if self._shared_heads:
            shared = modules["shared"] if self.shared is None else self.shared
            inputs = module_input("shared")
            if arc_probs is not None:
                mixed = arc_probs.to(inputs.dtype) @ inputs  # eq. 16
                inputs = inputs + mixed if self._parse_mixing == "add" else mixed
            outputs.append(shared(inputs, state.mask, num_layers=stage.shared_layers))
        state.outputs[name] = _joined(outputs)  # eq. 6
        return state.outputs[name]

    def _halves(self, output: Tensor) -> Dict[str, Tensor]:
        """A stage's output, by the module that made it."""
        widths = {module: width for module, width in self._widths.items() if width}
        halves = output.split(list(widths.values()), dim=-1) if len(widths) > 1 else [output]
        return dict(zip(widths, halves))

    def _build(self, stage: Stage) -> nn.ModuleDict:
        """The weights that belong to one stage alone."""
        shortcut_dim = stage.reads_words * self._input_dim
        shortcut_dim += len(stage.label_tasks) * self._label_dim
        modules = nn.ModuleDict()
        for module, width in self._widths.items():
            if width:
                sources = getattr(self._dataflow, module) if stage.parent else ()
                source_dim = sum(self._widths[source] for source in sources)
                modules[f"{module}_projection"] = nn.Linear(source_dim + shortcut_dim, width)
        if self._private_heads:
            modules["private"] = Stack(
                stage.private_layers, self._private_heads, self._style, stage.attend_to is not None
            )
        if self._shared_heads and self._shared_copies:
            depth = stage.shared_depth(self._shared_layers)
            modules["shared"] = Stack(depth, self._shared_heads, self._style)
        return modules


def _joined(parts: List[Tensor]) -> Tensor:
    return torch.cat(parts, dim=-1) if parts[1:] else parts[0]  # `cat` would copy a lone part


def _label_table(task: str, label_dim: int, vocab: Optional[Vocabulary]) -> nn.Embedding:
    if vocab is None:
        raise ConfigurationError("encoder.stages: label_shortcuts need the model's vocabulary")
    return nn.Embedding(vocab.get_vocab_size(f"{task}_labels"), label_dim)


def _check_positive(**settings: int) -> None:
    for key, value in settings.items():
        if value < 1:
            raise ConfigurationError(f"encoder.{key}: must be at least 1, not {value}")


def _check_rates(**settings: float) -> None:
    for key, value in settings.items():
        if not 0 <= value < 1:
            raise ConfigurationError(f"encoder.{key}: must be at least 0 and below 1, not {value}")


def _check_choice(key: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise ConfigurationError(f"encoder.{key}: {value!r} is not one of {', '.join(choices)}")


def _check_sharing(num_heads: int, shared_heads: int, dataflow: str, parse_mixing: str) -> None:
    if not 0 <= shared_heads <= num_heads:
        raise ConfigurationError(
            f"encoder.shared_heads: {shared_heads} is outside 0 to num_heads ({num_heads})"
        )
    if shared_heads == num_heads and dataflow == "crossed":
        raise ConfigurationError(
            "encoder.dataflow: 'crossed' passes on private states only, and there are none "
            "when shared_heads equals num_heads"
        )
    if shared_heads == num_heads and parse_mixing == "replace":
        raise ConfigurationError(
            "encoder.parse_mixing: 'replace' makes words with the same head indistinguishable "
            "when shared_heads equals num_heads; use 'add'"
        )
