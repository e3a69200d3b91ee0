"""Compare two systems' files on every figure that scoring one of them would give."""

import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

from sshm.document import Sentence
from sshm.io.files import PathLike, reusable
from sshm.scoring.figures import figures_from
from sshm.scoring.measures import Scores
from sshm.scoring.raw import raw_figures
from sshm.scoring.report import score_files, score_raw_files
from sshm.scoring.significance import SAMPLES, Counts, Difference, check_sampling, paired_bootstrap

logger = logging.getLogger(__name__)

_FEW_SENTENCES = 30


class Comparison(NamedTuple):
    sentences: int
    differences: dict[str, Difference]


def compare_files(
    gold: PathLike,
    a: PathLike,
    b: PathLike,
    *,
    raw: bool = False,
    samples: int = SAMPLES,
    seed: int = 0,
    **options: Any,
) -> Comparison:
    """`options` are those of `score_files`, or with `raw` those of `score_raw_files`."""
    check_sampling(samples, seed)
    count, figures = (_raw_counts, raw_figures) if raw else (_counts, figures_from)
    with reusable(gold) as gold:
        (names, first), (_, second) = (count(gold, system, options) for system in (a, b))
    if len(first) < _FEW_SENTENCES:
        logger.warning(
            "with only %d sentence(s), intervals and p-values are unreliable", len(first)
        )
    differences = paired_bootstrap(first, second, figures, samples, seed)
    return Comparison(len(first), {name: differences[name] for name in names})


def _raw_counts(
    gold: PathLike, system: PathLike, options: dict[str, Any]
) -> tuple[list[str], Sequence[Counts]]:
    scores = score_raw_files(gold, system, **options)
    return list(scores.figures()), scores.by_sentence


def _counts(
    gold: PathLike, system: PathLike, options: dict[str, Any]
) -> tuple[list[str], Sequence[Counts]]:
    """The figures that have a meaning here, and the counts of each sentence."""
    pairs: list[tuple[Sentence, Sentence]] = []
    report = score_files(gold, system, on_pair=lambda *pair: pairs.append(pair), **options)
    any_roles = any(wanted.frames is not None for wanted, _ in pairs)
    counts = []
    for wanted, found in pairs:
        scores = Scores(report.scores.punctuation, allow_mismatch=True)  # checked above
        scores.add(wanted, found)
        counts.append(scores.totals(with_roles=wanted.frames is not None or not any_roles))
    return list(report.figures), counts
