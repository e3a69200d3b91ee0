"""How often a prediction is right, against the probability that comes with it.

    python benchmarks/calibration.py runs/compact/model.tar.gz data/zh-gsd/dev.conll09

ECE is the expected calibration error over ten equal bins. A role's probability takes its predicate
for granted, so roles are measured on the corpus's own predicates.
"""

import argparse
from statistics import fmean

import sshm
from sshm.analysis.calibration import calibration_error, outcomes
from sshm.formats import read_corpus

BANDS = ((0, 0.6), (0.6, 0.8), (0.8, 0.95), (0.95, 1.01))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model")
    parser.add_argument("corpus", help="annotated sentences that the model was not trained on")
    args = parser.parse_args()

    found = outcomes(sshm.load(args.model), list(read_corpus(args.corpus)))
    bands = [f"Right at {low:g} to {min(high, 1):g}" for low, high in BANDS]
    print("| | Count | Mean probability | Right | ECE | " + " | ".join(bands) + " |")
    print("|---" * (5 + len(BANDS)) + "|")
    for name, pairs in found.items():
        probs, rights = zip(*pairs)
        cells = [name, f"{len(pairs):,}", f"{fmean(probs):.3f}", f"{fmean(rights):.3f}"]
        cells.append(f"{calibration_error(pairs):.3f}")
        for low, high in BANDS:
            band = [right for prob, right in pairs if low <= prob < high]
            cells.append(f"{fmean(band):.2f} of {len(band):,}" if band else "none")
        print("| " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
