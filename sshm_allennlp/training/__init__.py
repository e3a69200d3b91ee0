"""Parts for AllenNLP's trainer."""

from sshm_allennlp.training.averaging import RunAverage
from sshm_allennlp.training.batches import BatchLoader
from sshm_allennlp.training.checkpoints import WholeCheckpoints
from sshm_allennlp.training.console import Console
from sshm_allennlp.training.fixed_batches import FixedBatchLoader
from sshm_allennlp.training.muon import Muon
from sshm_allennlp.training.nadam import Nadam
from sshm_allennlp.training.schedules import EqualSchedules
from sshm_allennlp.training.transfer import ArchiveInitializer
from sshm_allennlp.training.transitions import TransitionCounts

__all__ = [
    "ArchiveInitializer",
    "BatchLoader",
    "Console",
    "EqualSchedules",
    "FixedBatchLoader",
    "Muon",
    "Nadam",
    "RunAverage",
    "TransitionCounts",
    "WholeCheckpoints",
]
