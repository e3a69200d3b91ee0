"""Turn the model's output for one sentence into an `Analysis`."""

from typing import Any, Dict, Iterable, List, Optional, Sequence, Tuple

from sshm_allennlp.inference.phrases import PhraseFinder
from sshm_allennlp.inference.records import Query
from sshm_allennlp.inference.results import Analysis, Argument, Frame
from sshm_allennlp.labels import PREDICATE
from sshm_allennlp.text.characters import join_words

Output = Dict[str, Any]

# These tasks make up the tree and the frames. Any other task with a label a word is a tagger.
_STRUCTURED_TASKS = ("dep", "pre", "srl", "sense")
_DIGITS = 4


def assemble(query: Query, output: Output, task_names: Sequence[str]) -> Analysis:
    taggers = [
        name for name in task_names if name not in _STRUCTURED_TASKS and f"{name}_labels" in output
    ]
    probs = {
        name: _rounded(output[f"{name}_confidences"])
        for name in taggers
        if f"{name}_confidences" in output
    }
    if "dep_heads" in output:
        probs["heads"] = _rounded(output["dep_confidences"])
    return Analysis(
        words=query.words,
        offsets=query.offsets,
        tags={name: output[f"{name}_labels"] for name in taggers},
        heads=output.get("dep_heads"),
        deprels=output.get("dep_labels"),
        probs=probs,
        frames=_frames(query, output),
        split=query.split,
    )


def empty_output(task_names: Sequence[str]) -> Output:
    """What the model would say about a sentence without words."""
    keys = {"dep": ["heads", "labels", "confidences"], "srl": ["frames"], "sense": ["rolesets"]}
    return {
        f"{name}_{key}": []
        for name in task_names
        for key in keys.get(name, ["labels", "confidences"])
    }


def _frames(query: Query, output: Output) -> Optional[List[Frame]]:
    if "srl_frames" in output:
        roles = {frame["predicate"]: frame["arguments"] for frame in output["srl_frames"]}
    elif "pre_labels" in output:
        marked = [word for word, label in enumerate(output["pre_labels"], 1) if label == PREDICATE]
        roles = dict.fromkeys(marked if query.predicates is None else query.predicates)
    else:
        return None

    finder = None
    if "dep_heads" in output and any(roles.values()):
        finder = PhraseFinder(query.words, output["dep_heads"], output.get("pos_labels"))
    senses = output.get("sense_rolesets")
    confidences = output.get("pre_confidences") if query.predicates is None else None
    return [
        Frame(
            predicate=predicate,
            sense=senses[predicate - 1] if senses else None,
            prob=round(confidences[predicate - 1], _DIGITS) if confidences else 1.0,
            arguments=found and _arguments(query, predicate, found, finder),
        )
        for predicate, found in roles.items()
    ]


def _arguments(
    query: Query, predicate: int, found: List[Output], finder: Optional[PhraseFinder]
) -> List[Argument]:
    heads = [argument["head"] for argument in found]
    spans = finder.spans(predicate, heads) if finder else {head: (head, head) for head in heads}
    return [
        Argument(role, head, spans[head], _text(query, spans[head]), round(each["prob"], _DIGITS))
        for head, each in zip(heads, found)
        for role in each["role"].split("|")  # one word may fill two roles
    ]


def _text(query: Query, span: Tuple[int, int]) -> str:
    first, last = span
    if query.offsets is None:
        return join_words(query.words[first - 1 : last])
    return query.source[query.offsets[first - 1][0] : query.offsets[last - 1][1]]


def _rounded(probs: Iterable[float]) -> List[float]:
    return [round(prob, _DIGITS) for prob in probs]
