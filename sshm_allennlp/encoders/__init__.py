"""Encoders that run in stages, one for each task."""

from sshm_allennlp.encoders.backbone import EncoderBackbone
from sshm_allennlp.encoders.characters import CharacterStage
from sshm_allennlp.encoders.semi_shared import SemiSharedHierarchicalEncoder
from sshm_allennlp.encoders.stage import Stage
from sshm_allennlp.encoders.staged import EncoderState, Feedback, Need, StagedEncoder

__all__ = [
    "CharacterStage",
    "EncoderBackbone",
    "EncoderState",
    "Feedback",
    "Need",
    "SemiSharedHierarchicalEncoder",
    "Stage",
    "StagedEncoder",
]
