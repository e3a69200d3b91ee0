"""Words from the scores of characters."""

import numpy as np

from sshm.labels import MISSING

# A character is the beginning, middle or end of a word, or a word by itself.
PLACES = ("B", "M", "E", "S")


def word_starts(logits: np.ndarray, mask: np.ndarray, given: np.ndarray) -> np.ndarray:
    """(batch, characters): where words start. Entries of `given` that are 1 or 0 stand."""
    begin, middle, end, single = np.moveaxis(logits, -1, 0)
    # The characters on both sides of a gap vote on it, each with its log odds.
    odds = np.logaddexp(begin, single) - np.logaddexp(middle, end)
    odds[:, 1:] += (np.logaddexp(end, single) - np.logaddexp(begin, middle))[:, :-1]
    starts = np.where(given == MISSING, odds > 0, given == 1)
    starts[:, 0] = True
    return starts & mask


def word_bounds(starts: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """(batch, words, 2): each word's first character and the one after its last; 0 in padding."""
    ends = mask.copy()
    ends[:, :-1] &= starts[:, 1:] | ~mask[:, 1:]
    counts = starts.sum(1)
    bounds = np.zeros((len(starts), counts.max(), 2), dtype=np.int64)
    present = np.arange(counts.max()) < counts[:, None]
    bounds[present] = np.stack([starts.nonzero()[1], ends.nonzero()[1] + 1], axis=1)
    return bounds
