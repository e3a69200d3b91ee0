"""Joint tagging, parsing and semantic role labelling for AllenNLP.

Importing the package registers all of its components.
"""

from sshm_allennlp._install import require_allennlp, require_runtime

require_allennlp()
require_runtime()

from sshm import load  # noqa: E402
from sshm_allennlp import data, embedders, encoders, heads, predictor, training  # noqa: E402
from sshm_allennlp.encoders import SemiSharedHierarchicalEncoder  # noqa: E402
from sshm_allennlp.model import SemiSharedHierarchicalModel  # noqa: E402

__all__ = [
    "SemiSharedHierarchicalEncoder",
    "SemiSharedHierarchicalModel",
    "data",
    "embedders",
    "encoders",
    "heads",
    "load",
    "predictor",
    "training",
]
