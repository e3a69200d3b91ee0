"""Parts for AllenNLP's trainer."""

from sshm_allennlp.training.averaging import RunAverage
from sshm_allennlp.training.muon import Muon
from sshm_allennlp.training.nadam import Nadam
from sshm_allennlp.training.schedules import EqualSchedules
from sshm_allennlp.training.transfer import ArchiveInitializer
from sshm_allennlp.training.transitions import TransitionCounts

__all__ = [
    "ArchiveInitializer",
    "EqualSchedules",
    "Muon",
    "Nadam",
    "RunAverage",
    "TransitionCounts",
]
