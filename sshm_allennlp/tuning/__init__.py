"""Adapting a trained model to a small corpus."""

from sshm_allennlp.tuning.tune import Scores, score, tune

__all__ = ["Scores", "score", "tune"]
