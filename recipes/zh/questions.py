"""Choose sentences to label: a dev set at random, and the rest mostly where a model is unsure.

python -m recipes.zh.questions DATA MODEL OUT
"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sshm
from recipes.zh.held_out import HeldOut
from recipes.zh.texts import is_chinese, sentences

DEV = {
    "news": {"news": 110, "finance": 40},
    "law": {"judgments": 120, "statutes": 30},
    "reviews": {"restaurants": 75, "phones": 75},
    "speech": {"meetings": 90, "kdconv": 30, "crosswoz": 30},
}
TRAIN = {
    "news": 3500,
    "finance": 1300,
    "companies": 400,
    "judgments": 1400,
    "statutes": 250,
    "restaurants": 650,
    "phones": 700,
    "posts": 450,
    "medicine": 400,
    "stories": 500,
    "meetings": 650,
    "kdconv": 50,
    "crosswoz": 50,
}
_LENGTHS = range(6, 141)  # in characters
_AT_RANDOM = 0.25  # of each source's sentences
_CHOICES = 3  # each of the others is the most doubtful of so many, of about one length

Question = dict[str, Any]


def _is_usable(text: str) -> bool:
    return len(text) in _LENGTHS and is_chinese(text)


def _questions(model: sshm.Analyser, source: str, texts: list[str]) -> Iterator[Question]:
    for text, found in zip(texts, model([{"sentence": text} for text in texts])):
        result = found.to_json()
        frames = result["frames"]
        decisions = [*frames, *(each for frame in frames for each in frame["arguments"])]
        probs = [each["prob"] for each in decisions] + result["probs"]["heads"]
        doubt = 1 - sum(probs) / len(probs)
        yield {"source": source, "text": text, "offsets": result["offsets"], "doubt": doubt}


def _doubtful(questions: list[Question], count: int) -> Iterator[Question]:
    at_random = round(count * _AT_RANDOM)
    yield from questions[:at_random]
    others = sorted(questions[at_random:], key=lambda question: len(question["text"]))
    for start in range(0, len(others), _CHOICES):
        yield max(others[start : start + _CHOICES], key=lambda question: question["doubt"])


def main(data: Path, model_name: str, folder: Path) -> None:
    model, rng, held_out = sshm.load(model_name), random.Random(0), HeldOut(data)
    pools = {}
    for source in TRAIN:
        pools[source] = [text for text in sentences(data, source).values() if _is_usable(text)]
        rng.shuffle(pools[source])

    def draw(source: str, count: int) -> list[str]:
        texts: list[str] = []
        while pools[source] and len(texts) < count:
            if (text := pools[source].pop()) not in held_out:
                texts.append(text)
                held_out.add(text)  # so that no formula is labelled twice
        return texts

    dev = [
        question
        for counts in DEV.values()
        for source, count in counts.items()
        for question in _questions(model, source, draw(source, count))
    ]
    train = []
    for source, count in TRAIN.items():
        texts = draw(source, round(count * (_AT_RANDOM + (1 - _AT_RANDOM) * _CHOICES)))
        train += list(_doubtful(list(_questions(model, source, texts)), count))
    rng.shuffle(train)
    for name, questions in (("dev", dev), ("train", train)):
        lines = (json.dumps(question, ensure_ascii=False) + "\n" for question in questions)
        (folder / f"{name}.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
