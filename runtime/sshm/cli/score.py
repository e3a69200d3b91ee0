"""Score a system's output against gold, as the official CoNLL scripts do.

CoNLL-2009 and CoNLL-U gold follow eval09.pl, which scores punctuation. CoNLL-X, Malt-TAB and
bracketed gold follow eval.pl, which leaves it out. The two files may differ in format.
"""

import argparse
import json
from dataclasses import asdict
from typing import Any, Dict, Iterator

from sshm.formats.ctb.heads import HEAD_RULES
from sshm.io import atomic_output
from sshm.scoring import score_files
from sshm.scoring.measures import PUNCTUATION_RULES
from sshm.scoring.report import Report

_MEASURES = ("precision", "recall", "f1")
_SINGLE_FIGURES = {
    "pos_accuracy": "POS accuracy *",
    "labeled_attachment_score": "Labeled attachment (LAS)",
    "unlabeled_attachment_score": "Unlabeled attachment (UAS)",
    "label_accuracy_score": "Label accuracy",
    "exact_syntactic_match": "Exact syntactic match",
    "exact_semantic_match": "Exact semantic match",
    "exact_overall_match": "Exact overall match",
    "sense_accuracy": "Sense accuracy *",
    "paper_macro": "Mean of LAS and sense-free F1 *",
}
_FIGURE_GROUPS = {
    "labeled": "Semantic, labeled",
    "unlabeled": "Semantic, unlabeled",
    "proposition": "Whole propositions",
    "labeled_macro": "Macro, labeled",
    "unlabeled_macro": "Macro, unlabeled",
    "labeled_micro": "Micro, labeled",
    "unlabeled_micro": "Micro, unlabeled",
    "sense_free": "Sense-free (the paper's SRL) *",
    "predicate": "Predicates alone *",
    "argument": "Arguments alone *",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a corpus in any format")
    parser.add_argument("system", metavar="SYSTEM", help="the same sentences, in the same order")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--by-label", action="store_true", help="add each tag, relation and role")
    punctuation = parser.add_mutually_exclusive_group()
    punctuation.add_argument(
        "--punctuation",
        choices=PUNCTUATION_RULES,
        help="exclude goes by Unicode category, as the scripts do; exclude-by-tag by PU or PUNCT",
    )
    punctuation.add_argument(
        "-p",
        dest="punctuation",
        action="store_const",
        const="opposite",
        help="reverse the default for punctuation, like the scripts' own -p",
    )
    parser.add_argument(
        "--allow-mismatch",
        action="store_true",
        help="go on where eval.pl stops because words or column-4 tags differ",
    )
    parser.add_argument(
        "--head-rules", choices=HEAD_RULES, default="zhang_clark", help="for bracketed trees"
    )
    parser.add_argument(
        "--skip-bad", action="store_true", help="leave out malformed gold that SYSTEM lacks too"
    )


def run(args: argparse.Namespace) -> int:
    report = score_files(
        args.gold,
        args.system,
        punctuation=args.punctuation,
        head_rules=args.head_rules,
        allow_mismatch=args.allow_mismatch,
        skip_bad_gold=args.skip_bad,
    )
    with atomic_output("-") as output:
        if args.json:
            print(json.dumps(_as_json(report, args.by_label), indent=2), file=output)
        else:
            print(*_summary(report), sep="\n", file=output)
            if args.by_label:
                print(*_breakdown(report), sep="\n", file=output)
    return 0


def _as_json(report: Report, by_label: bool) -> Dict[str, Any]:
    result = _rounded(report.figures)
    if by_label:
        result["by_label"] = {
            layer: {name: asdict(row) | _rounded(row.measures()) for name, row in labels.items()}
            for layer, labels in report.scores.by_label().items()
        }
    return result


def _rounded(figures: Dict[str, float]) -> Dict[str, Any]:
    return {name: round(value, 2) for name, value in figures.items()}


def _summary(report: Report) -> Iterator[str]:
    scores, figures = report
    yield f"{scores.sentences:,} sentence(s); punctuation: {scores.punctuation}\n"
    for name, title in _SINGLE_FIGURES.items():
        if name in figures:
            yield f"{title:32}{figures[name]:10.2f}"
    if "labeled_f1" in figures:
        yield f"\n{'':32}{'Precision':>10}{'Recall':>10}{'F1':>10}"
        for group, title in _FIGURE_GROUPS.items():
            yield f"{title:32}" + "".join(f"{figures[f'{group}_{m}']:10.2f}" for m in _MEASURES)
    yield "\n* not a figure of the official scripts"


def _breakdown(report: Report) -> Iterator[str]:
    headings = ("Gold", "System", "Correct", "Precision", "Recall", "F1")
    for layer, labels in report.scores.by_label().items():
        yield f"\n{layer.capitalize():16}" + "".join(f"{heading:>10}" for heading in headings)
        for name, row in labels.items():
            measures = "".join(f"{value:10.2f}" for value in row.measures().values())
            yield f"{name:16}{row.gold:10}{row.system:10}{row.correct:10}{measures}"
