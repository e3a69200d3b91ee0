"""Score a model from raw text, as the model card reports it.

python -m recipes.zh.evaluate DATA MODEL [dev|test]
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from opencc import OpenCC

import sshm
from recipes.zh.corpus import text_of
from recipes.zh.measures import frames_of, role_scores
from recipes.zh.standoff import offsets_of, read_labels
from sshm.analysis.calibration import calibration_error, outcomes
from sshm.formats import read_corpus
from sshm.labels import entity_spans
from sshm.scoring import score_raw

_TO_TRADITIONAL = OpenCC("s2tw")


def analyse(analyser: sshm.Analyser, texts: list[str]) -> list[Any]:
    return analyser([{"sentence": text} for text in texts])


def treebank_scores(analyser: sshm.Analyser, path: Path, script: Any = str) -> dict[str, float]:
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


def label_scores(analyser: sshm.Analyser, data: Path, name: str) -> dict[str, float]:
    labels = list(read_labels(data, name))
    results = analyse(analyser, [each.text for each in labels])
    return role_scores([each.frames for each in labels], map(frames_of, results))


def agreement(data: Path) -> dict[str, float]:
    first = list(read_labels(data, "dev"))
    second = {each.text: each.frames for each in read_labels(data, "dev-second")}
    return role_scores([each.frames for each in first], [second[each.text] for each in first])


def main(data: Path, model: str, split: str = "dev") -> None:
    analyser = sshm.load(model)
    treebank = data / f"ud/zh_gsdsimp-ud-{split}.conllu"
    sections = {
        f"GSDSimp {split}": treebank_scores(analyser, treebank),
        "The same in Traditional characters": treebank_scores(analyser, treebank, _traditional),
        f"Universal NER {split}": {
            "Names F1": names_f1(analyser, data / f"entities/zh_gsdsimp-ud-{split}.iob2")
        },
        "Role dev set": label_scores(analyser, data, "dev"),
        "Its two labellings, against each other": agreement(data),
    }
    if split == "test":
        sections["Held-out negations"] = label_scores(analyser, data, "negation")
    for title, scores in sections.items():
        print(f"{title}: " + ", ".join(f"{name} {value:.1f}" for name, value in scores.items()))
    arcs = outcomes(analyser, list(read_corpus(treebank)))["Arcs"]
    print(f"Calibration error of arcs on {split}: {calibration_error(arcs):.3f}")


def _traditional(text: str) -> str:
    converted = _TO_TRADITIONAL.convert(text)
    return converted if len(converted) == len(text) else text


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
