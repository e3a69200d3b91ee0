"""A ready model beside spaCy's pipeline: speed from raw text to JSON, and start-up.

    python benchmarks/ready.py TEXT [--model en --spacy en_core_web_sm]

TEXT has a sentence on each line. Both run on one thread and take turns, and each one's best round
counts. The last two tables are for `sshm annotate --workers`, and for where our time goes.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"  # before NumPy starts its own

import argparse
import cProfile
import json
import pstats
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import spacy

import sshm

PARTS = {
    "onnxruntime": "The network",
    "sshm/decoding": "Decoding",
    "numpy": "Decoding",
    "sshm/text": "Text and look-ups",
    "sshm/exported": "Text and look-ups",
    "regex": "Text and look-ups",
    "json": "JSON",
}


def race(title: str, runners: dict[str, Callable[[], object]], rounds: int) -> None:
    seconds = dict.fromkeys(runners, float("inf"))
    for _ in range(rounds):
        for name, run in runners.items():
            start = time.perf_counter()
            run()
            seconds[name] = min(seconds[name], time.perf_counter() - start)
    first = next(iter(seconds.values()))
    print(f"\n| {title} | Seconds | Time, as a ratio | Speed, as a ratio |\n|---|--:|--:|--:|")
    for name, taken in seconds.items():
        print(f"| {name} | {taken:.2f} | {taken / first:.2f} | {first / taken:.2f} |", flush=True)


def python(*arguments: object) -> Callable[[], object]:
    command = [sys.executable, *map(str, arguments)]
    return partial(subprocess.run, command, check=True, capture_output=True)


def show_shares(run: Callable[[], object]) -> None:
    with cProfile.Profile() as profile:
        run()
    shares: Counter[str] = Counter()
    for place, (_, _, own_time, *_) in pstats.Stats(profile).stats.items():
        part = next((name for key, name in PARTS.items() if key in str(place)), "Results")
        shares[part] += own_time
    print("\n| Part, under the profiler | Share |\n|---|--:|")
    for part, seconds in shares.most_common():
        print(f"| {part} | {seconds / shares.total():.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", default="zh")
    parser.add_argument("--spacy", default="zh_core_web_sm", help="its name or folder")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--copies", type=int, default=20, help="of TEXT, for the workers")
    args = parser.parse_args()

    lines = args.text.read_text("utf-8").splitlines()
    nlp, analyser = spacy.load(args.spacy), sshm.load(args.model)

    def ours() -> list[str]:
        results = analyser.stream({"text": line} for line in lines)
        return [json.dumps(result.to_json(), ensure_ascii=False) for result in results]

    def theirs() -> list[str]:
        return [json.dumps(doc.to_json(), ensure_ascii=False) for doc in nlp.pipe(lines)]

    race(f"{sum(map(len, lines)):,} characters", {"spaCy": theirs, "sshm": ours}, args.rounds)
    # spaCy imports torch wherever that is installed, which would flatter us.
    plain = "import sys; sys.modules['torch'] = None; import spacy"
    starts = {
        "spaCy": python("-c", f"{plain}; spacy.load({args.spacy!r})({lines[0]!r})"),
        "sshm": python("-c", f"import sshm; sshm.load({args.model!r})({lines[0]!r})"),
    }
    race("Start to first result", starts, args.rounds)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.txt")
        source.write_text("\n".join(lines * args.copies), "utf-8")
        target = Path(folder, "out.jsonl")
        command = ["-m", "sshm", "annotate", args.model, source, target, "--workers"]
        race("Workers", {str(count): python(*command, count) for count in (1, 2)}, 1)
    show_shares(ours)


if __name__ == "__main__":
    main()
