"""What each layer of a model is to learn from a corpus, and what it is to keep."""

from dataclasses import dataclass
from typing import Any, Collection, Dict, List, Mapping, Optional

from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models.archival import Archive

from sshm.document import Sentence
from sshm.errors import InputError
from sshm.layers import FRAME_TAGS, FRAMES, SENSES, TAGS, TREE
from sshm.text.characters import printable
from sshm_allennlp.training.coverage import Coverage
from sshm_allennlp.tuning.labels import LabelUse
from sshm_allennlp.tuning.measuring import answers_to, instances, metrics
from sshm_allennlp.tuning.rehearsal import Kept

# Mistakes alone do not make a model disagree so much with a corpus, in labels that it lacks too.
_OTHER_CONVENTIONS = 0.3
_FEWEST_TO_JUDGE, _MOST_JUDGED = 50, 300  # labels, and sentences


@dataclass(frozen=True)
class Plan:
    coverage: Coverage
    supplied: List[str]  # the tasks that the corpus has labels for
    absent: List[str]
    idle: List[str]  # absent, and not built on a tree or predicates that may change
    followed: List[str]  # those that take the corpus's conventions
    kept: Dict[str, Kept]  # all others
    replaced: Dict[str, List[str]]  # old labels that new ones may take over
    added: Dict[str, Dict[str, int]]

    def describe(self, general: int, is_frozen: bool) -> str:
        lines = ["What each layer learns from:", *self.coverage.lines()]
        for task, labels in self.added.items():
            counted = ", ".join(f"{label} ({count:,})" for label, count in sorted(labels.items()))
            lines.append(printable(f"New labels in {task}: {counted}"))
        for task, old in self.replaced.items():
            lines.append(printable(f"In {task}, they may replace {', '.join(old)} on all text"))
        if self.followed:
            lines.append(
                f"Taking the corpus's conventions in {', '.join(self.followed)}, which will change "
                "on all text (--follow none keeps the model's)"
            )
        if not general:
            lines.append(
                "With no general text (--replay), the model may forget, and drift goes unmeasured"
                + (". The encoder stays as it is." if is_frozen else "")
            )
        elif self.kept:
            lines.append(f"Rehearsing {', '.join(self.kept)} on {general:,} general sentences")
        return "\n".join(lines)


def make_plan(
    archive: Archive,
    use: Mapping[str, LabelUse],
    sentences: List[Sentence],
    follow: Optional[Collection[str]],
    new_labels: Collection[str],
) -> Plan:
    """Raises `InputError` at a label that looks like a slip."""
    model: Any = archive.model
    coverage = Coverage(model)
    for batch in SimpleDataLoader(instances(archive, sentences), 64, vocab=model.vocab):
        coverage.add(batch)
    supplied = [task for task, count in coverage.sentences.items() if count]
    if not supplied:
        raise InputError(f"{sentences[0].place}: no sentence has a label for the model to learn")
    if follow is None:
        follow = _in_other_conventions(archive, use, sentences, supplied)
    if unknown := sorted(set(follow) - set(supplied)):
        raise InputError(f"--follow: {unknown[0]!r} is not among the corpus's layers, {supplied}")
    for task, labels in use.items():
        labels.check(new_labels, task in follow)
    absent = [layer for layer in model.layers if layer.name not in supplied]
    judged = sentences[:_MOST_JUDGED]
    answers = answers_to(archive, judged)
    kept = [layer for layer in model.layers if layer.name not in follow]
    replaced = {
        layer.name: old
        for layer in kept
        if layer.name in use and (old := use[layer.name].replaced(judged, answers))
    }
    return Plan(
        coverage,
        supplied,
        [layer.name for layer in absent],
        [layer.name for layer in absent if layer.kind not in (FRAMES, SENSES, FRAME_TAGS)],
        [task for task in supplied if task in follow],
        {
            each.name: Kept(
                len(each.labels), [*map(each.labels.index, replaced.get(each.name, ()))]
            )
            for each in kept
        },
        replaced,
        {task: labels.added for task, labels in use.items() if labels.added},
    )


def _in_other_conventions(
    archive: Archive, use: Mapping[str, LabelUse], sentences: List[Sentence], supplied: List[str]
) -> List[str]:
    """Every layer of another treebank, or none. Names stay: a new type replaces no old one."""
    model: Any = archive.model
    scores = metrics(archive, model, sentences[:_MOST_JUDGED])
    names = [task for task, labels in use.items() if labels.is_bio]
    for layer in model.layers:
        labels = use.get(layer.name)
        if not labels or not labels.added or labels.total < _FEWEST_TO_JUDGE or labels.is_bio:
            continue
        measure = {TREE: "las", TAGS: "accuracy"}.get(layer.kind)
        disagrees = 1 - scores.get(f"{layer.name}_{measure}", 1) > _OTHER_CONVENTIONS
        if disagrees or (layer.kind == FRAMES and 2 * sum(labels.added.values()) > labels.total):
            return [task for task in supplied if task not in names]
    return []
