"""What `sshm tune` gains from 50 and 500 sentences, how long it takes, and what it forgets.

    python benchmarks/tuning.py zh zh_hk-ud-test.conllu dev.conllu

The sentences are drawn at random from the treebank, and scored on all its others with gold words.
The last argument is a corpus with the layers that the treebank lacks. Minutes are the whole
command's, on one thread.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sshm.formats import read_corpus, write_corpus


def run_tune(model, train, dev, folder):
    """The command's scores, and its minutes by the clock and on the processor."""
    command = [sys.executable, "-m", "sshm", "tune", model, train, folder, "--dev", dev]
    clock, used = time.monotonic(), processor_seconds()
    subprocess.run(
        command, check=True, stdout=subprocess.DEVNULL, env={**os.environ, "OMP_NUM_THREADS": "1"}
    )
    minutes = (time.monotonic() - clock) / 60, (processor_seconds() - used) / 60
    return json.loads((folder / "scores.json").read_bytes()), minutes


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def change(before, after):
    return f"{100 * before:.1f} → {100 * after:.1f} ({100 * (after - before):+.1f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model")
    parser.add_argument("treebank")
    parser.add_argument("other_layers")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 500])
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    from sshm_allennlp.training.console import headlines
    from sshm_allennlp.tuning import score

    sentences = list(read_corpus(args.treebank))
    random.Random(args.seed).shuffle(sentences)
    original = score(args.model, args.other_layers)
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            train, rest, out = (Path(scratch, name) for name in ("a.conllu", "b.conllu", "out"))
            write_corpus(sentences[:size], train, "conllu")
            write_corpus(sentences[size:], rest, "conllu")
            scores, minutes = run_tune(args.model, train, rest, out)
            tuned = score(out / "model.tar.gz", args.other_layers)
        absent = [name for name in headlines(original) if name not in scores["after"]]
        cells = [
            f"{size} | {len(sentences) - size}",
            change(scores["before"]["dep_las"], scores["after"]["dep_las"]),
            "{:.1f} | {:.1f}".format(*minutes),
            *(change(original[name], tuned[name]) for name in absent),
        ]
        if size == args.sizes[0]:
            titles = ["Tuned on", "Scored on", "LAS", "Minutes", "CPU minutes", *absent]
            print("|", " | ".join(titles), "|\n" + "|---" * len(titles) + "|")
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
