"""From counts to the figures of `eval09.pl` and `eval.pl`.

The arithmetic follows the scripts' order of operations, which can decide the last digit.
"""

from collections import defaultdict
from collections.abc import Mapping


def figures_from(totals: Mapping[str, float]) -> dict[str, float]:
    """Every measure, as an unrounded percentage, from `Scores.totals`."""
    counts: dict[str, float] = defaultdict(float, totals)
    words = counts["words"]
    las, uas, label_accuracy = (
        100 - counts[errors] * 100 / words if words else 0.0
        for errors in ("wrong_either", "wrong_head", "wrong_label")
    )
    gold = counts["gold_predicates"] + counts["gold_arguments"]
    system = counts["system_predicates"] + counts["system_arguments"]
    predicates = counts["system_predicates"], counts["gold_predicates"]
    # For each kind: the semantic dependencies right, the attachment score, the words right.
    kinds = {
        "labeled": (counts["senses"] + counts["arguments"], las, words - counts["wrong_either"]),
        "unlabeled": (counts["predicates"] + counts["heads"], uas, words - counts["wrong_head"]),
    }

    groups = {kind: precision_recall(kinds[kind][0], system, gold) for kind in kinds}
    groups["proposition"] = precision_recall(counts["propositions"], *predicates)
    for kind, (right, attachment, words_right) in kinds.items():
        precision, recall = groups[kind]["precision"], groups[kind]["recall"]
        groups[f"{kind}_macro"] = _with_f1(
            0.5 * precision + 0.5 * attachment, 0.5 * recall + 0.5 * attachment
        )
        groups[f"{kind}_micro"] = precision_recall(
            right + words_right, system + words, gold + words
        )
    groups["sense_free"] = precision_recall(
        counts["predicates"] + counts["arguments"], system, gold
    )
    groups["predicate"] = precision_recall(counts["predicates"], *predicates)
    groups["argument"] = precision_recall(
        counts["arguments"], counts["system_arguments"], counts["gold_arguments"]
    )
    return {
        "labeled_attachment_score": las,
        "unlabeled_attachment_score": uas,
        "label_accuracy_score": label_accuracy,
        "exact_syntactic_match": _percent(counts["exact"], counts["trees"]),
        "exact_semantic_match": _percent(counts["exact_roles"], counts["sentences"]),
        "exact_overall_match": _percent(counts["exact_overall"], counts["sentences"]),
        **{f"{group}_{name}": groups[group][name] for group in groups for name in groups[group]},
        "sense_accuracy": _percent(counts["senses"], counts["predicates"]),
        "roleset_accuracy": _percent(counts["rolesets"], counts["predicates"]),
        "paper_macro": (las + groups["sense_free"]["f1"]) / 2,
        "pos_accuracy": _percent(counts["right_tags"], counts["tags"]),
    }


def _percent(part: float, whole: float) -> float:
    return part * 100 / whole if whole else 0.0


def precision_recall(correct: float, system: float, gold: float) -> dict[str, float]:
    return _with_f1(_percent(correct, system), _percent(correct, gold))


def _with_f1(precision: float, recall: float) -> dict[str, float]:
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {"precision": precision, "recall": recall, "f1": f1}
