"""Compare two systems, with a paired bootstrap interval and p-value for each difference.

Each is scored as `sshm score` would score it. Differences are B minus A.
"""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from sshm.cli import _scoring
from sshm.cli._scoring import FIGURE_GROUPS, FOOTNOTE, RAW_FIGURES, SINGLE_FIGURES
from sshm.io import atomic_output
from sshm.scoring.comparison import Comparison, compare_files
from sshm.scoring.significance import SAMPLES, Difference

# The table leaves precision and recall to --json.
_TITLES = {
    **SINGLE_FIGURES,
    **{f"{group}_f1": f"F1: {title}" for group, title in FIGURE_GROUPS.items()},
    **RAW_FIGURES,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a corpus in any format")
    parser.add_argument("a", metavar="A", help="one system's output")
    parser.add_argument("b", metavar="B", help="the other's")
    _scoring.add_options(parser)
    parser.add_argument(
        "--samples",
        type=int,
        default=SAMPLES,
        metavar="N",
        help="how often to resample the sentences (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the resampling")


def run(args: argparse.Namespace) -> int:
    settings = {"raw": args.raw, "samples": args.samples, "seed": args.seed}
    gold, a, b = _scoring.files(args, args.a, args.b)
    comparison = compare_files(gold, a, b, **settings, **_scoring.options(args))
    with atomic_output("-") as output:
        if args.json:
            figures = {name: _as_json(each) for name, each in comparison.differences.items()}
            print(json.dumps(figures, indent=2), file=output)
        else:
            print(*_table(comparison, args.samples), sep="\n", file=output)
    return 0


def _as_json(figure: Difference) -> dict[str, Any]:
    return {
        "a": _rounded(figure.a),
        "b": _rounded(figure.b),
        "difference": _rounded(figure.difference),
        "interval": [_rounded(end) for end in figure.interval],
        "p_value": float(f"{figure.p_value:.4g}"),
    }


def _table(comparison: Comparison, samples: int) -> Iterator[str]:
    titles = {name: title for name, title in _TITLES.items() if name in comparison.differences}
    width = max(map(len, titles.values()))
    yield f"{comparison.sentences:,} sentence(s), resampled {samples:,} times\n"
    yield f"{'':{width}}{'A':>8}{'B':>8}{'B - A':>9}{'95% interval':>20}{'p':>9}"
    for name, title in titles.items():
        a, b, difference, (low, high), p_value = comparison.differences[name]
        interval = f"[{_rounded(low):+.2f}, {_rounded(high):+.2f}]"
        p = f"{p_value:.4f}" if p_value >= 0.0001 else "<0.0001"
        yield f"{title:{width}}{a:8.2f}{b:8.2f}{_rounded(difference):+9.2f}{interval:>20}{p:>9}"
    if any(title.endswith("*") for title in titles.values()):
        yield f"\n{FOOTNOTE}"


def _rounded(value: float) -> float:
    return round(value, 2) + 0.0  # -0.0 becomes 0.0
