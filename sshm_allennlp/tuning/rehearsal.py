"""A loss that holds a model to its own old answers, wherever no label says otherwise."""

import copy
from typing import Any, Collection, Dict, Iterator, Mapping, NamedTuple, Optional, Sequence, Tuple

import torch
from allennlp.models import Model
from torch import Tensor

from sshm.decoding.edges import EDGES, possible_edges
from sshm.labels import MISSING, NO_LABEL, PARTLY
from sshm_allennlp.heads.dependency import DependencyHead
from sshm_allennlp.heads.frame_tagger import FrameTaggerHead
from sshm_allennlp.heads.frames import FrameHead
from sshm_allennlp.heads.lemmas import LemmaHead
from sshm_allennlp.heads.segments import SegmentHead
from sshm_allennlp.heads.sense import SenseHead
from sshm_allennlp.heads.tagger import TaggerHead

Batch = Mapping[str, Any]

_GENERAL_WEIGHT = 4.0
_UNLABELLED_WEIGHT = 0.3  # on the new kind of text, the old answers are a poor guide
_TEMPERATURE = 2.0  # it brings out how nearly a word is a name, which the best label hides
_RULED_OUT = -1e4


class Kept(NamedTuple):
    """What to hold a task to."""

    known: int  # its old labels; those after them are new, and are held to be unlikely
    replaced: Sequence[int]  # where it gave one of these, it is free to change

    def divergence(self, new: Tensor, old: Tensor, where: Tensor) -> Tensor:
        old, free = old[..., : self.known], where.new_tensor(self.replaced, dtype=torch.long)
        return _divergence(new, old, where & ~torch.isin(old.argmax(-1), free))


class _Seen(NamedTuple):
    """What a head read, and what it gave."""

    states: Tensor
    mask: Tensor
    output: Dict[str, Any]


class _Run(NamedTuple):
    model: Any
    output: Dict[str, Any]
    seen: Dict[str, _Seen]

    def logits(self, task: str) -> Tensor:
        return self.model.heads[task].scores(*self.seen[task][:2])["logits"]

    def offered(self, key: str) -> Optional[Tensor]:
        return next((each.output[key] for each in self.seen.values() if key in each.output), None)


class Rehearsing(Model):
    """Trains `model` on labels, while the tasks in `kept` give the probabilities they give now."""

    def __init__(self, model: Model, kept: Mapping[str, Kept], supplied: Collection[str]) -> None:
        super().__init__(model.vocab)
        self.model: Any = model
        self._kept, self._supplied = kept, supplied
        original = copy.deepcopy(model, {id(model.vocab): model.vocab}).requires_grad_(False)
        self._original = (original,)  # in a tuple, torch leaves it untrained

    def forward(self, new: Batch, general: Optional[Batch] = None) -> Dict[str, Any]:
        ours = _run(self.model.train(), new)
        loss = ours.output["loss"]
        for task, drift in self._drifts(ours, new):
            loss = loss + drift * (_UNLABELLED_WEIGHT if task in self._supplied else 1)
        if general is not None:
            # Without dropout, nothing pulls on the model here until it has begun to drift.
            drifts = self._drifts(_run(_without_dropout(self.model), general), general)
            loss = loss + _GENERAL_WEIGHT * sum(drift for _, drift in drifts)
        return {"loss": loss}

    def _drifts(self, ours: _Run, batch: Batch) -> Iterator[Tuple[str, Tensor]]:
        if not self._kept:
            return
        original = self._original[0].to(next(self.model.parameters()).device)
        inputs = {k: v for k, v in batch.items() if not k.endswith(("_labels", "_starts"))}
        with torch.no_grad():
            theirs = _run(_without_dropout(original), inputs)
        for task, kept in self._kept.items():
            yield task, _drift(task, kept, ours, theirs, batch)


def _without_dropout(model: Any) -> Any:
    """The heads still count as training, which spares them their decoding."""
    model.eval()
    for module in model.modules():
        if isinstance(module, torch.nn.RNNBase):  # on a GPU, it has no gradient otherwise
            module.train(not module.dropout or next(module.parameters()).is_cuda)
    for head in model.heads.values():
        head.training = True
    return model


def _run(model: Any, batch: Batch) -> _Run:
    seen: Dict[str, _Seen] = {}

    def watch(task: str) -> Any:
        def record(head: Any, inputs: Tuple[Tensor, ...], output: Dict[str, Any]) -> None:
            seen[task] = _Seen(inputs[0], inputs[1], output)

        return model.heads[task].register_forward_hook(record)

    hooks = [watch(task) for task in model.heads]
    try:
        return _Run(model, model(**batch), seen)
    finally:
        for hook in hooks:
            hook.remove()


def _drift(task: str, kept: Kept, ours: _Run, theirs: _Run, batch: Batch) -> Tensor:
    """How far a task has moved, for each word, at the places that have no gold label."""
    head, mask = ours.model.heads[task], ours.seen[task].mask
    prefix = task if isinstance(head, SegmentHead) else ours.model.data_name(task)

    def unlabelled(key: str) -> Tensor:
        gold = batch.get(f"{prefix}_{key}")
        return mask & (gold == MISSING) if gold is not None and gold.shape == mask.shape else mask

    predicates = theirs.offered("positives")
    if isinstance(head, SegmentHead):
        total = _divergence(ours.logits(task), theirs.logits(task), unlabelled("starts"))
    elif isinstance(head, (TaggerHead, LemmaHead)):
        total = kept.divergence(ours.logits(task), theirs.logits(task), unlabelled("labels"))
    elif isinstance(head, DependencyHead):
        total = _tree_divergence(task, kept, ours, theirs, unlabelled("heads"))
    elif isinstance(head, FrameTaggerHead) and predicates is not None:
        new, old = (run.model.heads[task].rescore(run.seen[task].states) for run in (ours, theirs))
        total = kept.divergence(new, old, unlabelled("labels") & predicates)
    elif isinstance(head, FrameHead) and predicates is not None:
        gold = (batch.get(f"{prefix}_{key}") for key in ("predicates", "labels"))
        total = _role_divergence(task, kept, ours, theirs, predicates & mask, *gold)
    elif isinstance(head, SenseHead) and predicates is not None:
        total = _sense_divergence(task, ours, theirs, predicates & mask, batch, prefix)
    else:  # of any other head we know only what it reads
        total = (ours.seen[task].states - theirs.seen[task].states)[mask].square().mean(-1).sum()
    return total / mask.sum()


def _tree_divergence(task: str, kept: Kept, ours: _Run, theirs: _Run, where: Tensor) -> Tensor:
    new, old = (run.model.heads[task].scores(*run.seen[task][:2]) for run in (ours, theirs))
    relations = ours.model.heads[task].relations_at(new, old["arcs"].argmax(-1))
    arcs = _divergence(new["arcs"], old["arcs"], where)
    return arcs + kept.divergence(relations, old["relations"], where)


def _sense_divergence(
    task: str, ours: _Run, theirs: _Run, predicates: Tensor, batch: Batch, prefix: str
) -> Tensor:
    """Among the rolesets of each lemma, at the original's predicates that have no gold one."""
    lemmas, gold = batch[f"{prefix}_lemmas"], batch.get(f"{prefix}_rolesets")
    places = predicates.nonzero().tolist()
    candidates = ours.model.heads[task].decoder.candidates([lemmas[s][w] for s, w in places])
    new, old = (
        run.model.heads[task].rescore(
            run.seen[task].states[predicates], torch.tensor(candidates, device=predicates.device)
        )
        for run in (ours, theirs)
    )
    return _divergence(
        new, old, predicates.new_tensor([not (gold and gold[s][w]) for s, w in places])
    )


def _role_divergence(
    task: str,
    kept: Kept,
    ours: _Run,
    theirs: _Run,
    predicates: Tensor,
    flags: Optional[Tensor],
    labels: Optional[Tensor],
) -> Tensor:
    """Of the roles of the original's predicates, and of the edges of their phrases."""
    head, mask = ours.model.heads[task], ours.seen[task].mask
    if flags is not None:
        predicates = (predicates & (flags == MISSING)) | (flags == PARTLY)
    places = predicates.nonzero()
    new, old = (_role_logits(task, run, places) for run in (ours, theirs))
    words = where = mask[places[:, 0]]
    if labels is not None:
        where = words & (head.gold_tags(predicates, labels, MISSING) == MISSING)
    total = kept.divergence(new[..., : len(head.labels)], old, where)
    if new.size(-1) == len(head.labels):
        return total
    is_argument = where & (old[..., : kept.known].argmax(-1) != head.labels.index(NO_LABEL))
    rows, heads = is_argument.nonzero().unbind(1)
    numbers = torch.arange(mask.size(1), device=mask.device)
    allowed = torch.stack(possible_edges(numbers, heads[:, None], places[rows, 1:]), dim=1)
    allowed = allowed & words[rows, None]  # (arguments, EDGES, words)
    new, old = (
        each[rows, :, -EDGES:].transpose(1, 2).masked_fill(~allowed, _RULED_OUT)
        for each in (new, old)
    )
    return total + _divergence(new, old, allowed.any(-1))


def _role_logits(task: str, run: _Run, places: Tensor) -> Tensor:
    head = run.model.heads[task]
    scores = head.scores(*run.seen[task][:2], run.offered("arc_probs"))
    return head.rescore(**scores, places=places)


def _divergence(new: Tensor, old: Tensor, where: Tensor) -> Tensor:
    """Kullback-Leibler, summed over `where`. `new` may have labels beyond the last of `old`."""
    new, old = ((each[where] / _TEMPERATURE).log_softmax(-1) for each in (new, old.detach()))
    return (old.exp() * (old - new[:, : old.size(-1)])).sum() * _TEMPERATURE**2
