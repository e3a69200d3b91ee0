"""Start the student's word vectors from RoBERTa's, for the words that are one piece to it.

python -m recipes.en.word_vectors OUT
"""

import re
import sys

from transformers import AutoTokenizer

from recipes.common.vectors import write_vectors

_ROBERTA = "FacebookAI/roberta-base"


def main(target: str) -> None:
    rows: dict[str, int] = {}  # each word's commonest spelling, which has the lowest number
    pieces = AutoTokenizer.from_pretrained(_ROBERTA).get_vocab()
    for piece in sorted(pieces, key=pieces.get):
        if re.fullmatch("Ġ[A-Za-z]+", piece):  # Ġ is the space before a word
            rows.setdefault(piece[1:].lower(), pieces[piece])
    write_vectors(_ROBERTA, rows, target)


if __name__ == "__main__":
    main(sys.argv[1])
