"""How good event types, values and names are on real text, and what they cost.

    python benchmarks/answers DATA [--model zh] [--only events who cost] [--dev]

DATA holds the public corpora, as for `make ready-model FROM=DATA`, and FewFC's test_base.json in
real-check/fewfc. Work on rules with `--dev`, which reads other text of the same kinds.
"""

import argparse
from pathlib import Path

import cost
import fewfc
import who

import sshm

PARTS = ("events", "who", "cost")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="zh")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--dev", action="store_true", help="the text for working on rules")
    args = parser.parse_args()

    if "events" in args.only:
        records = fewfc.read(args.data, args.dev)
        analyser = sshm.load(args.model, events="business")
        results = analyser([{"text": each["content"], "date": fewfc.WRITTEN} for each in records])
        report("FewFC", fewfc.score(records, results))
    if "who" in args.only:
        documents = who.read(args.data, args.dev)
        report("Who is meant", who.score(documents, sshm.load(args.model)(who.texts(documents))))
    if "cost" in args.only:
        print(
            f"Values and names add {cost.added_share(args.data, args.model):.1%} to sshm annotate"
        )


def report(title, outcomes):
    print(title)
    for name, each in outcomes.items():
        print(f"  {name}: {sum(each) / len(each):.1%} of {len(each)}", flush=True)


if __name__ == "__main__":
    main()
