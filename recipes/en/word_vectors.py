"""Start the student's word vectors from RoBERTa's, for the words that are one piece to it.

python -m recipes.en.word_vectors OUT
"""

import re
import sys

import torch
from transformers import AutoModel, AutoTokenizer

from sshm.io import atomic_output

_ROBERTA = "FacebookAI/roberta-base"
_WIDTH = 128  # as en.jsonnet has it
_SPREAD = 0.4


def main(target: str) -> None:
    rows: dict[str, int] = {}  # each word's commonest spelling, which has the lowest number
    pieces = AutoTokenizer.from_pretrained(_ROBERTA).get_vocab()
    for piece in sorted(pieces, key=pieces.get):
        if re.fullmatch("Ġ[A-Za-z]+", piece):  # Ġ is the space before a word
            rows.setdefault(piece[1:].lower(), pieces[piece])
    table = AutoModel.from_pretrained(_ROBERTA).get_input_embeddings().weight.detach()
    vectors = table[list(rows.values())]
    left, strengths, _ = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    reduced = left[:, :_WIDTH] * strengths[:_WIDTH].sqrt()  # the first few would drown the rest
    with atomic_output(target) as file:
        for word, vector in zip(rows, (reduced * _SPREAD / reduced.std()).tolist()):
            file.write(" ".join([word, *(f"{number:.4f}" for number in vector)]) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
