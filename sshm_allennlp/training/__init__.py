"""Parts for AllenNLP's trainer."""

from sshm_allennlp.training.muon import Muon
from sshm_allennlp.training.nadam import Nadam
from sshm_allennlp.training.transitions import TransitionCounts

__all__ = ["Muon", "Nadam", "TransitionCounts"]
