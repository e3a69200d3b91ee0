"""The paired bootstrap: is one system better than another, or was it the choice of sentences?"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sshm.errors import InputError

SAMPLES = 10_000
MOST_SAMPLES = 1_000_000

Counts = Mapping[str, float]


class Difference(NamedTuple):
    """One figure of two systems, in percent."""

    a: float
    b: float
    difference: float  # b - a
    interval: tuple[float, float]  # 95%, of the difference
    p_value: float  # two-sided


def paired_bootstrap(
    a: Sequence[Counts],
    b: Sequence[Counts],
    figures: Callable[[Counts], dict[str, float]],
    samples: int = SAMPLES,
    seed: int = 0,
) -> dict[str, Difference]:
    """Compare two systems on resampled sentences, the same ones for both.

    Args:
        a, b: the counts of each sentence.
        figures: makes the scores from counts that were added up.
    """
    import numpy as np  # slow to import, and no other scoring needs it

    check_sampling(samples, seed)
    keys = sorted({key for counts in (*a, *b) for key in counts})
    tables = np.array(
        [[[row.get(key, 0) for key in keys] for row in rows] for rows in (a, b)], float
    )

    def scores(weights: np.ndarray) -> np.ndarray:
        totals = (dict(zip(keys, row)) for row in (weights @ tables).tolist())
        return np.array([list(figures(each).values()) for each in totals])

    names = list(figures({}))
    size = len(a)
    random = np.random.default_rng(seed)
    differences = np.empty((samples, len(names)))
    for row in differences:
        first, second = scores(np.bincount(random.integers(size, size=size), minlength=size))
        row[:] = second - first
    differences = differences.round(9)  # a tie must not be lost to floating point

    lows, highs = np.percentile(differences, [2.5, 97.5], axis=0).tolist()
    # How far an interval would have to reach to take in 0. The 1s keep it from claiming p = 0.
    beyond = np.minimum((differences <= 0).sum(axis=0), (differences >= 0).sum(axis=0))
    p_values = np.minimum(1, 2 * (beyond + 1) / (samples + 1)).tolist()
    return {
        name: Difference(first, second, second - first, (low, high), p_value)
        for name, first, second, low, high, p_value in zip(
            names, *scores(np.ones(size)).tolist(), lows, highs, p_values
        )
    }


def check_sampling(samples: int, seed: int) -> None:
    if not 1 <= samples <= MOST_SAMPLES:
        raise InputError(f"samples is {samples}; use 1 to {MOST_SAMPLES:,}")
    if seed < 0:
        raise InputError(f"seed is {seed}; use 0 or more")
