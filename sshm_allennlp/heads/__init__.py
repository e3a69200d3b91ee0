"""One classifier for each task. No head knows the encoder, or another head."""

from sshm_allennlp.heads.base import TaskHead
from sshm_allennlp.heads.counts import Counts
from sshm_allennlp.heads.dependency import DependencyHead
from sshm_allennlp.heads.entities import EntityHead
from sshm_allennlp.heads.frame_tagger import FrameTaggerHead
from sshm_allennlp.heads.lemmas import LemmaHead
from sshm_allennlp.heads.role_pairs import PairRoleHead
from sshm_allennlp.heads.segments import SegmentHead
from sshm_allennlp.heads.sense import SenseHead
from sshm_allennlp.heads.srl import RoleHead
from sshm_allennlp.heads.tagger import PosHead, PredicateHead, TaggerHead

__all__ = [
    "Counts",
    "DependencyHead",
    "EntityHead",
    "FrameTaggerHead",
    "LemmaHead",
    "PairRoleHead",
    "PosHead",
    "PredicateHead",
    "RoleHead",
    "SegmentHead",
    "SenseHead",
    "TaggerHead",
    "TaskHead",
]
