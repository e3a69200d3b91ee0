"""Write the text that the teacher labels, and the student's dictionary.

python -m recipes.zh.unlabelled DATA OUT
"""

import importlib.metadata
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from recipes.zh.standoff import read_labels
from recipes.zh.texts import sentences
from sshm.features.folding import fold_characters
from sshm.io import atomic_output

# Every how-manyth sentence to take. The dialogues repeat themselves.
_STEPS = {"ntrex": 1, "cfl": 1, "drcd": 1, "cmrc": 1, "kdconv": 3, "crosswoz": 10}
_USUAL, _LONG = range(4, 81), range(81, 201)  # lengths in characters
_OVERLAP = 12  # a sentence that shares so many characters in a row with a held-out one is dropped


def _runs(text: str) -> set[str]:
    plain = re.sub(r"\W", "", fold_characters(text))
    return {plain[at : at + _OVERLAP] for at in range(max(1, len(plain) - _OVERLAP + 1))}


def _is_chinese(text: str) -> bool:
    return len(re.findall("[一-鿿]", text)) > len(text) / 2


def training_text(data: Path) -> Iterator[tuple[str, list[str]]]:
    held_out = [
        text for split in ("gsd-dev", "gsd-test") for text in sentences(data, split).values()
    ]
    held_out += [labelled.text for labelled in read_labels(data, "dev", "negation")]
    forbidden = set().union(*map(_runs, held_out))

    def usable(texts: Iterable[str], lengths: range) -> list[str]:
        return [
            text
            for text in texts
            if len(text) in lengths and _is_chinese(text) and forbidden.isdisjoint(_runs(text))
        ]

    own = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("text/*.txt"))]
    yield "own", usable(dict.fromkeys("\n".join(own).splitlines()), _USUAL)
    public = [list(sentences(data, source).values())[::step] for source, step in _STEPS.items()]
    yield "public", usable(chain(*public), _USUAL)
    yield "long", usable(chain(*public), _LONG)


def dictionary() -> Iterator[str]:
    """jieba's words, each classed by its tag and by how common it is."""
    file = Path(str(importlib.metadata.distribution("jieba").locate_file("jieba/dict.txt")))
    for word, count, tag in map(str.split, file.read_text("utf-8").splitlines()):
        # Most of its rarest long entries are phrases.
        if int(count) >= (3 if len(word) == 2 else 4):
            yield f"{word} {tag}-{sum(int(count) >= least for least in (10, 200))}"


def main(data: Path, folder: Path) -> None:
    for name, lines in [*training_text(data), ("dictionary", list(dictionary()))]:
        with atomic_output(folder / f"{name}.txt") as file:
            file.writelines(line + "\n" for line in lines)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
