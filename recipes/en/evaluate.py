"""Score a model on the English Web Treebank, from the raw text of each sentence.

python -m recipes.en.evaluate EWT MODEL [dev|test] [--sentences N]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import sshm
from recipes.en.labelled import read_split, text_of
from sshm.datasets.en_ewt import FACTUAL
from sshm.decoding.tidying import for_propbank
from sshm.document import NAMES, Frame, Sentence
from sshm.labels import entity_spans, is_same_roleset
from sshm.languages import ENGLISH
from sshm.scoring import score_raw
from sshm.scoring.alignment import Word
from sshm.views.glossary import HAPPENED
from sshm.words.segmenter import Segmenter

_OFFICIAL = {"words": "Words", "upos": "UPOS", "xpos": "XPOS", "uas": "UAS", "las": "LAS"}
_OFFICIAL |= {"predicates": "Predicates", "arguments": "Roles by head word"}


def scores(gold: Sequence[Sentence], system: Sequence[Sentence]) -> dict[str, float]:
    """In percent. The two hold the same sentences, whose words are aligned as in CoNLL 2018."""
    raw = score_raw(gold, system)
    right: Counter[str] = Counter()
    out_of: Counter[str] = Counter()
    for wanted, found in zip(raw.gold.sentences, raw.system.sentences, strict=True):
        for name, (hits, total) in _counts(wanted, found):
            right[name] += hits
            out_of[name] += total
    official = {_OFFICIAL[key]: value for key, value in raw.figures().items() if key in _OFFICIAL}
    return official | {name: 100 * right[name] / total for name, total in out_of.items() if total}


def _counts(wanted: list[Word], found: list[Word]) -> Iterator[tuple[str, tuple[int, int]]]:
    """For an F1, both numbers count gold and the system together."""
    gold, system = wanted[0].sentence, found[0].sentence
    in_gold = {word.number: word.partner.number for word in found if word.partner}

    def f1(true: set[Any], ours: list[Any]) -> tuple[int, int]:
        """Each item is a label and then word numbers."""
        moved = {(label, *map(in_gold.get, words)) for label, *words in ours}
        return 2 * len(true & moved), len(true) + len(ours)

    lemmas = [(lemma, at) for at, lemma in enumerate(system.lemmas or (), 1)]
    yield "Lemmas", f1({(lemma, at) for at, lemma in enumerate(gold.lemmas or (), 1)}, lemmas)
    if NAMES in gold.tags:
        names = {(kind, *span) for kind, span in entity_spans(gold.tags[NAMES])}
        yield "Names", f1(names, [(each.type, *each.span) for each in system.entities or ()])
    if gold.frames is None:
        return
    spans = {(a.role, f.predicate, *a.extent) for f in gold.frames for a in f.arguments or ()}
    our_spans = [
        (each.role, frame.predicate, *for_propbank(each, system, ENGLISH))
        for frame in system.frames or ()
        for each in frame.arguments or ()
    ]
    yield "Roles by exact span", f1(spans, our_spans)
    ours = {in_gold.get(frame.predicate): frame for frame in system.frames or ()}
    for true in gold.frames:
        if true.predicate in ours:
            yield from _frame_counts(true, ours[true.predicate])


def _frame_counts(true: Frame, found: Frame) -> Iterator[tuple[str, tuple[int, int]]]:
    yield "Whole rolesets", (is_same_roleset(true.sense or "", found.sense or ""), 1)
    if found.status and FACTUAL in true.tags:
        yield "Happened or not", ((found.status == HAPPENED) == (true.tags[FACTUAL] == "yes"), 1)


def with_all_marks(result: Sentence, text: str) -> Sentence:
    """The treebank has bullets and rules as words. We drop them, which counts as wrong."""
    if not result.offsets:
        return Sentence([text])
    cuts = [0, *(end for _, end in result.offsets[:-1]), len(text)]
    return replace(result, words=[text[start:end].strip() for start, end in pairwise(cuts)])


def rule_scores(gold: Sequence[Sentence]) -> dict[str, float]:
    """Of the rules alone, on running text that has a line for each paragraph."""
    opens = (any(line.startswith("# newpar") for line in each.comments) for each in gold)
    text = "".join(" \n"[is_first] + text_of(each) for each, is_first in zip(gold, opens))
    found = Segmenter(language="en").sentences(text)
    figures = score_raw(gold, [Sentence([text[a:b] for a, b in s]) for s in found]).figures()
    return {"Sentences, in running text": figures["sentences"], "Words, in it": figures["words"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ewt", type=Path)
    parser.add_argument("model", help='or "-" for the rules alone')
    parser.add_argument("split", nargs="?", choices=["dev", "test"], default="dev")
    parser.add_argument("--sentences", type=int, help="for a trial")
    args = parser.parse_args()
    gold = read_split(args.ewt, args.split)[: args.sentences]
    figures = rule_scores(gold)
    if args.model != "-":
        texts = list(map(text_of, gold))
        results = sshm.load(args.model)([{"sentence": text} for text in texts])
        figures |= scores(gold, list(map(with_all_marks, results, texts)))
    for name, value in figures.items():
        print(f"{name}: {value:.1f}")


if __name__ == "__main__":
    main()
