"""Labels in a chain, where each pair of neighbours has a score of its own.

`logits` is (sequences, words, labels), `transitions` is (from, to), and padding follows the words.
"""

import numpy as np

from sshm.decoding.arrays import picked, softmax


def best_tags(logits: np.ndarray, mask: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """Viterbi: the best labelling of each sequence, (sequences, words)."""
    stay = np.arange(len(transitions))
    best, sources = logits[:, 0], []
    for word in range(1, logits.shape[1]):
        scores, present = best[:, None, :] + transitions.T, mask[:, word, None]
        best = np.where(present, scores.max(-1) + logits[:, word], best)
        sources.append(np.where(present, scores.argmax(-1), stay))
    path = [best.argmax(-1)]
    for source in reversed(sources):
        path.append(picked(source, path[-1]))
    return np.stack(path[::-1], axis=1)


def marginals(logits: np.ndarray, mask: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """The probability of each label at each word, over all labellings."""
    before, after = logits.copy(), np.zeros_like(logits)
    for word in range(1, logits.shape[1]):
        before[:, word] += _log_matmul(before[:, word - 1], transitions)
    for word in range(logits.shape[1] - 1, 0, -1):
        step = _log_matmul(after[:, word] + logits[:, word], transitions.T)
        after[:, word - 1] = step * mask[:, word, None]
    return softmax(before + after)


def _log_matmul(scores: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    peak, column_peak = scores.max(-1, keepdims=True), transitions.max(0)
    return np.log(np.exp(scores - peak) @ np.exp(transitions - column_peak)) + peak + column_peak
