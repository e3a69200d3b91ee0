"""Start the student's character vectors from BERT's, reduced to their principal components.

python -m recipes.zh.character_vectors OUT
"""

import sys

import torch
from transformers import AutoModel, AutoTokenizer

from sshm.features.folding import fold_characters
from sshm.io import atomic_output

_BERT = "google-bert/bert-base-chinese"
_WIDTH = 128
_SPREAD = 0.4


def main(target: str) -> None:
    pieces = AutoTokenizer.from_pretrained(_BERT).get_vocab()
    characters = sorted(p for p in pieces if len(p) == 1 and p.strip() and fold_characters(p) == p)
    table = AutoModel.from_pretrained(_BERT).get_input_embeddings().weight.detach()
    vectors = table[[pieces[character] for character in characters]]
    left, strengths, _ = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    reduced = left[:, :_WIDTH] * strengths[:_WIDTH].sqrt()  # the first few would drown the rest
    with atomic_output(target) as file:
        for character, vector in zip(characters, (reduced * _SPREAD / reduced.std()).tolist()):
            file.write(" ".join([character, *(f"{number:.4f}" for number in vector)]) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
