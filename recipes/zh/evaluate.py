"""Score a model from raw text, as the model card reports it.

python -m recipes.zh.evaluate DATA MODEL [dev|test]
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from opencc import OpenCC

import sshm
from recipes.zh.corpus import text_of
from recipes.zh.measures import label_scores, matched_frames
from recipes.zh.questions import DEV, TRAIN
from recipes.zh.robustness import kept_without_commas, names_as_objects
from recipes.zh.standoff import TRAINING, Labelled, offsets_of, read_labels
from recipes.zh.texts import sentences
from sshm.analysis.calibration import calibration_error, outcomes
from sshm.document import STATUS
from sshm.formats import read_corpus
from sshm.labels import entity_spans
from sshm.scoring import score_raw

Scores = dict[str, float]

_TO_TRADITIONAL = OpenCC("s2tw")


def analyse(analyser: sshm.Analyser, texts: list[str]) -> list[Any]:
    return analyser([{"sentence": text} for text in texts])


def treebank_scores(analyser: sshm.Analyser, path: Path, script: Any = str) -> Scores:
    """By the CoNLL 2018 rules, with gold sentence boundaries."""
    gold = list(read_corpus(path))
    results = analyse(analyser, [script(text_of(sentence)) for sentence in gold])
    system = []
    for sentence, result in zip(gold, results):  # back in the treebank's script, to be aligned
        words = tuple(text_of(sentence)[start:end] for start, end in result.offsets)
        system.append(replace(result.to_sentence(), words=words))
    figures = score_raw(gold, system).figures()
    return {name: figures[name] for name in ("words", "upos", "xpos", "uas", "las")}


def names_f1(analyser: sshm.Analyser, path: Path) -> float:
    """A name is right if its type and its characters are."""
    texts, gold = [], set()
    for number, block in enumerate(path.read_text("utf-8").strip().split("\n\n")):
        lines = block.splitlines()
        texts.append(next(line[9:] for line in lines if line.startswith("# text = ")))
        rows = [line.split("\t") for line in lines if line[0] != "#"]
        at = offsets_of([row[1] for row in rows], texts[-1])
        for kind, (first, last) in entity_spans(row[2] for row in rows):
            gold.add((number, kind, at[first - 1][0], at[last - 1][1]))
    found = {
        (
            number,
            each.type,
            result.offsets[each.span[0] - 1][0],
            result.offsets[each.span[1] - 1][1],
        )
        for number, result in enumerate(analyse(analyser, texts))
        for each in result.entities
    }
    return 200 * len(gold & found) / (len(gold) + len(found))


def on_labels(analyser: sshm.Analyser, labels: list[Labelled]) -> Scores:
    return label_scores(labels, analyse(analyser, [each.text for each in labels]))


def calibration(labels: list[Labelled], results: list[Any]) -> Scores:
    pairs = [
        (found.probs[STATUS], found.status == true[2])
        for labelled, result in zip(labels, results)
        for true, found in matched_frames(labelled, result)
        if found.status
    ]
    return {"Status calibration error": 100 * calibration_error(pairs)} if pairs else {}


def real_text(analyser: sshm.Analyser, data: Path) -> Iterator[tuple[str, Scores]]:
    labels = list(read_labels(data, "dev-real"))
    results = analyse(analyser, [each.text for each in labels])
    for kind, sources in DEV.items():
        own = [pair for pair in zip(labels, results) if pair[0].source in sources]
        yield kind.capitalize(), label_scores(*zip(*own))
    yield "All real text", {**label_scores(labels, results), **calibration(labels, results)}
    known = "".join(chain(*(sentences(data, source).values() for source in TRAIN)))
    known += "".join(each.text for each in read_labels(data, *TRAINING))
    yield "Full names", {"as objects": names_as_objects(analyser, known)}
    kept = kept_without_commas(analyser, [each.text for each in labels])
    yield "Frames", {"kept when commas become spaces": kept}


def sections(analyser: sshm.Analyser, data: Path, split: str) -> Iterator[tuple[str, Scores]]:
    treebank = data / f"ud/zh_gsdsimp-ud-{split}.conllu"
    names = data / f"entities/zh_gsdsimp-ud-{split}.iob2"
    yield f"GSDSimp {split}", treebank_scores(analyser, treebank)
    yield "The same in Traditional characters", treebank_scores(analyser, treebank, _traditional)
    arcs = outcomes(analyser, list(read_corpus(treebank)))["Arcs"]
    yield "Its arcs", {"calibration error": 100 * calibration_error(arcs)}
    yield f"Universal NER {split}", {"Names": names_f1(analyser, names)}
    if split == "test":
        yield "Held-out negations", on_labels(analyser, list(read_labels(data, "negation")))
    else:
        yield "Clean sentences", on_labels(analyser, list(read_labels(data, "dev")))
        yield from real_text(analyser, data)


def main(data: Path, model: str, split: str = "dev") -> None:
    for title, scores in sections(sshm.load(model), data, split):
        figures = ", ".join(f"{name} {value:.1f}" for name, value in scores.items())
        print(f"{title}: {figures}", flush=True)


def _traditional(text: str) -> str:
    converted = _TO_TRADITIONAL.convert(text)
    return converted if len(converted) == len(text) else text


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
