"""Write more text like the treebank's: RoBERTa guesses some words of each sentence afresh.

python -m recipes.en.rewording WORK [--cuda-device N]

The open plain text is news and fiction, so the student would meet little e-mail and few reviews.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from recipes.common import files
from recipes.en import labelled, unlabelled
from recipes.en.word_vectors import ROBERTA, WHOLE_WORD

_COPIES = 4  # of a share of the treebank, in each part
_HIDDEN = 0.3  # the share of words
_BATCH = 128  # sentences
_LENGTHS = range(3, 81)  # in words


class Reworder:
    def __init__(self, device: torch.device) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(ROBERTA, add_prefix_space=True)
        self._model = AutoModelForMaskedLM.from_pretrained(ROBERTA).to(device)
        pieces = self._tokenizer.get_vocab()
        whole = sorted(piece for piece in pieces if re.fullmatch(WHOLE_WORD, piece))
        self._words = [piece[1:] for piece in whole]
        self._rows = torch.tensor([pieces[piece] for piece in whole], device=device)

    def __call__(self, sentences: list[list[str]], random: Random) -> Iterator[list[str]]:
        mask = self._tokenizer.mask_token
        hidden = [
            [mask if word.isalpha() and random.random() < _HIDDEN else word for word in words]
            for words in sorted(sentences, key=len)
        ]
        for start in range(0, len(hidden), _BATCH):
            batch = hidden[start : start + _BATCH]
            guesses = self._guesses(batch)
            yield from ([next(guesses) if w == mask else w for w in words] for words in batch)

    @torch.no_grad()
    def _guesses(self, batch: list[list[str]]) -> Iterator[str]:
        """A word drawn for each mask, in order."""
        inputs = self._tokenizer(batch, is_split_into_words=True, padding=True, return_tensors="pt")
        inputs = inputs.to(self._rows.device)
        states = self._model.roberta(**inputs).last_hidden_state
        logits = self._model.lm_head(states[inputs["input_ids"] == self._tokenizer.mask_token_id])
        drawn = logits[:, self._rows].softmax(-1).multinomial(1)
        return (self._words[row] for row in drawn.flatten().tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--cuda-device", type=int, default=-1)
    args = parser.parse_args()
    reworder = Reworder(torch.device("cpu" if args.cuda_device < 0 else args.cuda_device))
    for part in range(unlabelled.PARTS):
        target = args.work / f"reworded/{part}.jsonl"
        if not target.exists():
            torch.manual_seed(part)
            gold = files.read_sentences(args.work / f"labelled/{part % labelled.PARTS}.jsonl")
            own = [list(each.words) for each in gold if len(each.words) in _LENGTHS]
            files.write_lines(reworder(own * _COPIES, Random(part)), target)


if __name__ == "__main__":
    main()
