"""How often a prediction is right, against the probability that comes with it.

    python benchmarks/calibration.py runs/compact/model.tar.gz data/zh-gsd/dev.conll09

ECE is the expected calibration error over ten equal bins. A role's probability takes its predicate
for granted, so roles are measured on the corpus's own predicates.
"""

import argparse
from collections import defaultdict
from statistics import fmean

import sshm_allennlp
from sshm.formats import read_corpus

BANDS = ((0, 0.6), (0.6, 0.8), (0.8, 0.95), (0.95, 1.01))


def outcomes(analyser, sentences):
    """For each kind of prediction, a list of (probability, whether it is right)."""
    found = defaultdict(list)
    for gold, result in zip(sentences, analyser.stream({"tokens": s.words} for s in sentences)):
        for prob, tag, gold_tag in zip(result.probs["pos"], result.pos, gold.tags["pos"]):
            found["Tags"].append((prob, tag == gold_tag))
        for prob, head, gold_head in zip(result.probs["heads"], result.heads, gold.heads):
            found["Arcs"].append((prob, head == gold_head))
        if gold.frames is not None:
            predicates = {frame.predicate for frame in gold.frames}
            found["Predicates"] += [(f.prob, f.predicate in predicates) for f in result.frames]

    annotated = [sentence for sentence in sentences if sentence.frames]
    records = (
        {"tokens": s.words, "predicates": [f.predicate for f in s.frames]} for s in annotated
    )
    for gold, result in zip(annotated, analyser.stream(records)):
        for gold_frame, frame in zip(gold.frames, result.frames):
            for each in frame.arguments:
                found["Roles"].append((each.prob, (each.head, each.role) in gold_frame.arguments))
    return found


def calibration_error(pairs):
    gaps = defaultdict(float)
    for prob, right in pairs:
        gaps[min(int(10 * prob), 9)] += prob - right
    return sum(map(abs, gaps.values())) / len(pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model")
    parser.add_argument("corpus", help="annotated sentences that the model was not trained on")
    args = parser.parse_args()

    found = outcomes(sshm_allennlp.load(args.model), list(read_corpus(args.corpus)))
    bands = [f"Right at {low:g} to {min(high, 1):g}" for low, high in BANDS]
    print("| | Count | Mean probability | Right | ECE | " + " | ".join(bands) + " |")
    print("|---" * (5 + len(BANDS)) + "|")
    for name, pairs in filter(lambda item: item[1], found.items()):
        probs, rights = zip(*pairs)
        cells = [name, f"{len(pairs):,}", f"{fmean(probs):.3f}", f"{fmean(rights):.3f}"]
        cells.append(f"{calibration_error(pairs):.3f}")
        for low, high in BANDS:
            band = [right for prob, right in pairs if low <= prob < high]
            cells.append(f"{fmean(band):.2f} of {len(band):,}" if band else "none")
        print("| " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
