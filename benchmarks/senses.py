"""Score a model's senses on given predicates, beside the most frequent sense of each lemma.

python benchmarks/senses.py model.tar.gz TRAIN TEST
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Dict, List

from sshm.bulk.annotate import annotate_file
from sshm.document import Frame, Sentence
from sshm.formats import read_corpus
from sshm.scoring import score
from sshm_allennlp import load


def lemma(sentence: Sentence, frame: Frame) -> str:
    return (sentence.lemmas or sentence.words)[frame.predicate - 1].lower()


def with_most_frequent_senses(train: List[Sentence], system: List[Sentence]) -> List[Sentence]:
    counts: Dict[str, Counter] = defaultdict(Counter)
    for sentence in train:
        for frame in sentence.frames or ():
            counts[lemma(sentence, frame)][frame.sense] += 1

    def guess(sentence: Sentence, frame: Frame) -> Frame:
        key = lemma(sentence, frame)
        return replace(
            frame, sense=counts[key].most_common(1)[0][0] if key in counts else f"{key}.01"
        )

    return [replace(s, frames=tuple(guess(s, frame) for frame in s.frames or ())) for s in system]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("archive", "train", "test"):
        parser.add_argument(name)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        output = str(Path(folder, "system.conll09"))
        annotate_file(load(args.archive), args.test, output, format="conll09", use_predicates=True)
        system = list(read_corpus(output))
    gold = list(read_corpus(args.test))
    baseline = with_most_frequent_senses(list(read_corpus(args.train)), system)

    print("| Senses | Sense accuracy | Official labelled F1 |\n|---|--:|--:|")
    for name, sentences in {"Most frequent": baseline, "Predicted": system}.items():
        figures = score(gold, sentences).figures()
        print(f"| {name} | {figures['sense_accuracy']:.1f} | {figures['labeled_f1']:.1f} |")


if __name__ == "__main__":
    main()
