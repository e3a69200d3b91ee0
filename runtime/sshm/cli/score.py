"""Score a system's output against gold, as the official CoNLL scripts do.

CoNLL-2009 and CoNLL-U gold follow eval09.pl, which scores punctuation. CoNLL-X, Malt-TAB and
bracketed gold follow eval.pl, which leaves it out. The two files may differ in format.
With --raw they may also differ in their words and sentences, as in the CoNLL 2018 task.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from sshm.cli import _scoring
from sshm.cli._scoring import FIGURE_GROUPS, FOOTNOTE, RAW_FIGURES, SINGLE_FIGURES
from sshm.document import Sentence
from sshm.errors import InputError
from sshm.io import atomic_output, refuse_overwrite
from sshm.scoring import RawScores, score_files, score_raw_files
from sshm.scoring.mistakes import Mistakes
from sshm.scoring.report import Report
from sshm.text.characters import printable
from sshm.views import mistakes as page
from sshm.views.glossary import Wording

_MEASURES = ("precision", "recall", "f1")
_HEADINGS = f"{'':32}{'Precision':>10}{'Recall':>10}{'F1':>10}"
_IN_CHINESE = {
    "Words": "分词",
    "Tokens": "词形",
    "Sentences": "分句",
    "Predicates": "谓词",
    "Arguments": "论元",
}


def _f1_of(title: str) -> Wording:
    return Wording(f"{title} F1", f"{_IN_CHINESE.get(title, title)} F1")


_ON_THE_PAGE = {
    "pos_accuracy": Wording("POS accuracy", "词性准确率"),
    "unlabeled_attachment_score": Wording("UAS", "UAS"),
    "labeled_attachment_score": Wording("LAS", "LAS"),
    "labeled_f1": Wording("Semantic F1, labeled", "语义 F1（带标签）"),
    "predicate_f1": Wording("Predicates F1", "谓词 F1"),
    "argument_f1": Wording("Arguments F1", "论元 F1"),
    **{name: _f1_of(title.removesuffix(" *")) for name, title in RAW_FIGURES.items()},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a corpus in any format")
    parser.add_argument("system", metavar="SYSTEM", help="the same sentences, in the same order")
    _scoring.add_options(parser)
    parser.add_argument("--by-label", action="store_true", help="add each tag, relation and role")
    parser.add_argument("--errors", metavar="PAGE", help="also write an HTML page of the errors")


def run(args: argparse.Namespace) -> int:
    if args.errors == "-":
        raise InputError("--errors needs a file name, since the scores go to standard output")
    if args.errors:
        refuse_overwrite(args.errors, args.gold, args.system)
    lines = _score_raw(args) if args.raw else _score(args)
    with atomic_output("-") as output:
        print(*lines, sep="\n", file=output)
    return 0


def _score(args: argparse.Namespace) -> list[str]:
    pairs: list[tuple[Sentence, Sentence]] = []
    keep = (lambda *pair: pairs.append(pair)) if args.errors else None
    gold, system = _scoring.files(args, args.system)
    report = score_files(gold, system, on_pair=keep, **_scoring.options(args))
    if args.errors:
        _write_page(args, Mistakes.of_pairs(pairs, report.scores.punctuation), report.figures)
    if args.json:
        return [json.dumps(_as_json(report, args.by_label), indent=2)]
    return [*_summary(report), *(_breakdown(report) if args.by_label else ())]


def _score_raw(args: argparse.Namespace) -> list[str]:
    if args.by_label:
        raise InputError("--by-label needs gold's own words; with --raw, use --errors PAGE")
    gold, system = _scoring.files(args, args.system)
    scores = score_raw_files(gold, system, **_scoring.options(args))
    if args.errors:
        _write_page(args, Mistakes.of_raw(scores), scores.figures())
    if args.json:
        return [json.dumps(_rounded(scores.figures()), indent=2)]
    return list(_raw_summary(scores))


def _write_page(args: argparse.Namespace, mistakes: Mistakes, figures: dict[str, float]) -> None:
    shown = {title: figures[name] for name, title in _ON_THE_PAGE.items() if name in figures}
    with atomic_output(args.errors) as file:
        file.write(page.render(mistakes, args.gold, args.system, shown))


def _as_json(report: Report, by_label: bool) -> dict[str, Any]:
    result = _rounded(report.figures)
    if by_label:
        result["by_label"] = {
            layer: {name: asdict(row) | _rounded(row.measures()) for name, row in labels.items()}
            for layer, labels in report.scores.by_label().items()
        }
    return result


def _rounded(figures: dict[str, float]) -> dict[str, Any]:
    return {name: round(value, 2) for name, value in figures.items()}


def _summary(report: Report) -> Iterator[str]:
    scores, figures = report
    yield f"{scores.sentences:,} sentence(s); punctuation: {scores.punctuation}\n"
    for name, title in SINGLE_FIGURES.items():
        if name in figures:
            yield f"{title:32}{figures[name]:10.2f}"
    if "labeled_f1" in figures:
        yield f"\n{_HEADINGS}"
        for group, title in FIGURE_GROUPS.items():
            yield f"{title:32}" + "".join(f"{figures[f'{group}_{m}']:10.2f}" for m in _MEASURES)
    yield f"\n{FOOTNOTE}"


def _raw_summary(scores: RawScores) -> Iterator[str]:
    totals, figures = scores.totals(), scores.figures()
    yield f"{len(scores.by_sentence):,} gold sentence(s); the CoNLL 2018 rules\n"
    yield _HEADINGS
    for name, f1 in figures.items():
        correct, system, gold = (totals[f"{name}_{part}"] for part in ("correct", "system", "gold"))
        shares = [100 * (correct / whole) if whole else 0 for whole in (system, gold)]
        yield f"{RAW_FIGURES[name]:32}" + "".join(f"{value:10.2f}" for value in (*shares, f1))
    if "predicates" in figures:
        yield f"\n{FOOTNOTE}"


def _breakdown(report: Report) -> Iterator[str]:
    headings = ("Gold", "System", "Correct", "Precision", "Recall", "F1")
    for layer, labels in report.scores.by_label().items():
        yield f"\n{layer.capitalize():16}" + "".join(f"{heading:>10}" for heading in headings)
        for name, row in labels.items():
            measures = "".join(f"{value:10.2f}" for value in row.measures().values())
            yield f"{printable(name):16}{row.gold:10}{row.system:10}{row.correct:10}{measures}"
