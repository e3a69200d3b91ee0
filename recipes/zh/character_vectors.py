"""Start the student's character vectors from BERT's, reduced to their principal components.

python -m recipes.zh.character_vectors OUT
"""

import sys

from transformers import AutoTokenizer

from recipes.common.vectors import write_vectors
from sshm.features.folding import fold_characters

_BERT = "google-bert/bert-base-chinese"


def main(target: str) -> None:
    pieces = AutoTokenizer.from_pretrained(_BERT).get_vocab()
    characters = sorted(p for p in pieces if len(p) == 1 and p.strip() and fold_characters(p) == p)
    write_vectors(_BERT, {each: pieces[each] for each in characters}, target)


if __name__ == "__main__":
    main(sys.argv[1])
