"""The official measures, and whether a difference between two systems is real."""

from sshm.scoring.comparison import compare_files
from sshm.scoring.measures import Scores, score
from sshm.scoring.raw import RawScores, score_raw
from sshm.scoring.report import score_files, score_raw_files

__all__ = [
    "RawScores",
    "Scores",
    "compare_files",
    "score",
    "score_files",
    "score_raw",
    "score_raw_files",
]
