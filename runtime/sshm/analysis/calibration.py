"""How often a model is right, against the probabilities that it gives."""

from collections import defaultdict
from collections.abc import Sequence

from sshm.analysis.analyser import Analyser
from sshm.document import STATUS, Sentence

Outcomes = list[tuple[float, bool]]  # a probability, and whether the prediction was right


def outcomes(analyser: Analyser, sentences: Sequence[Sentence]) -> dict[str, Outcomes]:
    """Tags, arcs, predicates, roles and status, on given words, where `sentences` annotate them.

    A role's or a status's probability takes its predicate for granted, so they get the gold ones.
    """
    found: dict[str, Outcomes] = defaultdict(list)
    results = analyser([{"tokens": gold.words} for gold in sentences])
    for gold, result in zip(sentences, results):
        tags = zip(result.probs.get("pos", ()), result.pos or (), gold.tags.get("pos", ()))
        found["Tags"] += [(prob, ours == true) for prob, ours, true in tags]
        arcs = zip(result.probs.get("heads", ()), result.heads or (), gold.heads or ())
        found["Arcs"] += [(prob, ours == true) for prob, ours, true in arcs]
        if gold.frames is not None:
            true = {frame.predicate for frame in gold.frames}
            found["Predicates"] += [(f.prob, f.predicate in true) for f in result.frames or ()]

    annotated = [gold for gold in sentences if gold.frames and found["Predicates"]]
    records = [
        {"tokens": gold.words, "predicates": [frame.predicate for frame in gold.frames or ()]}
        for gold in annotated
    ]
    for gold, result in zip(annotated, analyser(records)):
        for true_frame, frame in zip(gold.frames or (), result.frames):
            for each in frame.arguments or ():
                is_right = (each.head, each.role) in true_frame.roles
                found["Roles"].append((each.prob, is_right))
            if frame.status and true_frame.status:
                found["Status"].append((frame.probs[STATUS], frame.status == true_frame.status))
    return {name: pairs for name, pairs in found.items() if pairs}


def calibration_error(pairs: Outcomes) -> float:
    """The expected calibration error, over ten equal bins."""
    gaps: dict[int, float] = defaultdict(float)
    for prob, right in pairs:
        gaps[min(int(10 * prob), 9)] += prob - right
    return sum(map(abs, gaps.values())) / len(pairs)
