"""Start the student's word vectors from RoBERTa's, for the words that are one piece to it.

python -m recipes.en.word_vectors OUT
"""

import re
import sys

from transformers import AutoTokenizer

from recipes.common.vectors import write_vectors

_ROBERTA = "FacebookAI/roberta-base"


def commonest_spellings() -> dict[str, int]:
    """With their rows. Of a word's spellings, the commonest has the lowest."""
    first: dict[str, tuple[str, int]] = {}
    pieces = AutoTokenizer.from_pretrained(_ROBERTA).get_vocab()
    for piece in sorted(pieces, key=pieces.get):
        if re.fullmatch("Ġ[A-Za-z]+", piece):  # Ġ is the space before a word
            first.setdefault(piece[1:].lower(), (piece[1:], pieces[piece]))
    return dict(first.values())


def main(target: str) -> None:
    rows = {word.lower(): row for word, row in commonest_spellings().items()}
    write_vectors(_ROBERTA, rows, target)


if __name__ == "__main__":
    main(sys.argv[1])
