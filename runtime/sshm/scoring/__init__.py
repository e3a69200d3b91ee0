"""The official measures."""

from sshm.scoring.measures import Scores, score
from sshm.scoring.report import score_files

__all__ = ["Scores", "score", "score_files"]
