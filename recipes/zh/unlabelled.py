"""Write the text that the teacher labels, and the student's dictionary and vocabulary.

python -m recipes.zh.unlabelled DATA WORK
"""

import importlib.metadata
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random

from allennlp.data import Vocabulary

from recipes.common.files import write_lines
from recipes.zh.held_out import HeldOut
from recipes.zh.standoff import HELD_OUT, read_labels
from recipes.zh.texts import is_chinese, sentences
from recipes.zh.variation import with_commas
from sshm.features.folding import fold_characters
from sshm.features.lookups import bigrams
from sshm.io import atomic_output

PARTS = 60  # as zh_student.jsonnet has it

# How often each source's sentences come: thin kinds of text more, and repetitive ones less.
_WEIGHTS = {
    **dict.fromkeys(("news", "judgments", "statutes", "drcd", "cmrc", "cfl", "ntrex"), 1.0),
    **dict.fromkeys(("companies", "posts", "stories", "kdconv"), 1.0),
    **dict.fromkeys(("finance", "phones", "meetings"), 2.0),
    "restaurants": 3.0,
    "medicine": 0.7,
    "crosswoz": 0.3,
    "own": 2.0,
}
_LONGEST = 200  # characters; a longer sentence is cut at commas
_EXCERPTS = 0.25  # the share of sentences of which a few clauses also come alone
_BIGRAMS = 160_000
_SAMPLE = 600  # sentences, for export


def _pieces(text: str, random: Random) -> Iterator[str]:
    clauses = re.findall("[^，；,;]+[，；,;]*", text)
    piece = ""
    for clause in clauses:
        if len(piece + clause) > _LONGEST:
            yield piece
            piece = ""
        piece += clause
    yield piece
    if clauses[1:] and random.random() < _EXCERPTS:
        first = random.randrange(len(clauses))
        excerpt = "".join(clauses[first : first + random.choice((1, 1, 2))])
        yield excerpt.rstrip("，；,;。") + random.choice(("。", ""))


def training_text(data: Path, random: Random) -> Iterator[str]:
    held_out = HeldOut(data, read_labels(data, *HELD_OUT))
    own = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("text/*.txt"))]
    for source, weight in _WEIGHTS.items():
        texts = "\n".join(own).splitlines() if source == "own" else sentences(data, source).values()
        usable = [text for text in texts if is_chinese(text) and text not in held_out]
        print(f"{source}: {round(sum(map(len, usable)) * min(weight, 1)):,} characters")
        chosen = usable * int(weight) + random.sample(usable, int(len(usable) * (weight % 1)))
        pieces = (piece for text in chosen for piece in _pieces(with_commas(text), random))
        yield from (piece for piece in pieces if 3 < len(piece) <= _LONGEST and is_chinese(piece))


def wikipedia(data: Path) -> list[str]:
    held_out = HeldOut(data, read_labels(data, *HELD_OUT))
    texts = chain(sentences(data, "drcd").values(), sentences(data, "cmrc").values())
    return [t for t in texts if len(t) <= _LONGEST and is_chinese(t) and t not in held_out]


def companies(data: Path) -> list[str]:
    (path,) = data.glob("labelled/Company-Names-Corpus/*.txt")
    return re.findall("^[一-鿿]{2,8}$", path.read_text("utf-8-sig"), re.MULTILINE)


def dictionary() -> Iterator[str]:
    """jieba's words, each classed by its tag and by how common it is."""
    file = Path(str(importlib.metadata.distribution("jieba").locate_file("jieba/dict.txt")))
    for word, count, tag in map(str.split, file.read_text("utf-8").splitlines()):
        # Most of its rarest long entries are phrases.
        if int(count) >= (3 if len(word) == 2 else 4):
            yield f"{word} {tag}-{sum(int(count) >= least for least in (10, 200))}\n"


def vocabulary(texts: list[str]) -> Vocabulary:
    """Counting here spares training a pass over the whole corpus."""
    folded = [fold_characters("".join(text.split())) for text in dict.fromkeys(texts)]
    counts = {
        "characters": Counter(chain.from_iterable(folded)),
        "bigrams": Counter(chain.from_iterable(map(bigrams, folded))),
    }
    return Vocabulary(counts, {"characters": 3}, {"bigrams": _BIGRAMS})  # type: ignore[arg-type]


def main(data: Path, work: Path) -> None:
    random = Random(0)
    texts, names = list(training_text(data, random)), companies(data)
    for name, lines in (("text", texts), ("companies", names)):
        random.shuffle(lines)
        for part in range(PARTS):
            write_lines(lines[part::PARTS], work / f"{name}/{part}.jsonl")
    write_lines(wikipedia(data), work / "wikipedia.jsonl")
    vocabulary(texts).save_to_files(str(work / "vocabulary"))
    with atomic_output(work / "sample.txt") as file:
        file.writelines(f"{text}\n" for text in texts[:_SAMPLE])
    with atomic_output(work / "dictionary.txt") as file:
        file.writelines(dictionary())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
