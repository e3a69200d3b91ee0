"""Write rows of a transformer's table as short vectors, from which a student starts."""

from collections.abc import Mapping

import torch
from transformers import AutoModel

from sshm.io import atomic_output

_WIDTH = 128  # as the students' configs have it
_SPREAD = 0.4


def write_vectors(transformer: str, rows: Mapping[str, int], target: str) -> None:
    """Each word's row, reduced to its principal components."""
    table = AutoModel.from_pretrained(transformer).get_input_embeddings().weight.detach()
    vectors = table[list(rows.values())]
    left, strengths, _ = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    reduced = left[:, :_WIDTH] * strengths[:_WIDTH].sqrt()  # the first few would drown the rest
    with atomic_output(target) as file:
        for word, vector in zip(rows, (reduced * _SPREAD / reduced.std()).tolist()):
            file.write(" ".join([word, *(f"{number:.4f}" for number in vector)]) + "\n")
