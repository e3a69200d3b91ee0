"""Joint tagging, parsing and semantic role labelling for AllenNLP.

Importing the package registers all of its components.
"""

from sshm_allennlp._install import require_allennlp

require_allennlp()

from sshm_allennlp import _released, data, embedders, encoders, heads, training  # noqa: E402
from sshm_allennlp.encoders import SemiSharedHierarchicalEncoder  # noqa: E402
from sshm_allennlp.inference import load  # noqa: E402
from sshm_allennlp.model import SemiSharedHierarchicalModel  # noqa: E402

_released.restore_paths()

__all__ = [
    "SemiSharedHierarchicalEncoder",
    "SemiSharedHierarchicalModel",
    "data",
    "embedders",
    "encoders",
    "heads",
    "load",
    "training",
]
