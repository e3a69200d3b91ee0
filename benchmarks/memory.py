"""Peak memory while predicting: over a long stream, and for the worst batch.

    python benchmarks/memory.py zh
    python benchmarks/memory.py runs/compact/model.tar.gz --only batch

Each case runs in a fresh process, and reports resident memory. Linux only.
"""

import argparse
import multiprocessing
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path


def annotate_text(analyser, count, text):
    """Raw text to JSON. Every sentence has a new word, as a cache would fill on real text."""
    from sshm.bulk.annotate import annotate_file

    lines = cycle(Path(text).read_text("utf-8").splitlines())
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.txt")
        with open(source, "w", encoding="utf-8") as file:
            file.writelines(f"第{number}条：{next(lines)}\n" for number in range(count))
        summary = annotate_file(analyser, source, Path(folder, "out.jsonl"))
    assert summary.sentences >= count and not summary.failed


def predict_worst_batch(analyser, count, _):
    """One sentence of the greatest length, every word of it a predicate, among short ones."""
    words = (["我们", "继续", "走"] * analyser.max_words)[: analyser.max_words]
    longest = {"tokens": words, "predicates": list(range(1, len(words) + 1))}
    results = list(analyser.stream([longest] + [{"tokens": ["好", "。"]}] * (count - 1)))
    assert len(results[0].frames) == len(words)


def measure(args, work, count):
    """Megabytes with the model loaded, and at the peak."""
    import sshm  # here, so that the parent process stays small

    analyser = sshm.load(args.model, overrides=args.overrides)
    loaded = megabytes("VmRSS")
    work(analyser, count, args.text)
    return loaded, megabytes("VmHWM")


def megabytes(name):
    status = Path("/proc/self/status").read_text()
    return int(re.search(rf"{name}:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def cases(counts):
    for count in counts:
        yield "stream", f"{count:,} sentences of raw text", annotate_text, count
    yield "batch", "64 sentences, one of 512 words and 512 predicates", predict_worst_batch, 64


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model")
    parser.add_argument("--only", choices=["stream", "batch"])
    parser.add_argument("--text", default="recipes/zh/text/news.txt", help="a sentence a line")
    parser.add_argument("--sentences", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--overrides", default="", help="for an archive's config, as JSON")
    args = parser.parse_args()

    print("| Input | Model loaded, MB | Peak, MB | Difference, MB |\n|---|---|---|---|")
    for group, name, work, count in cases(args.sentences):
        if args.only in (None, group):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                loaded, peak = pool.submit(measure, args, work, count).result()
            print(f"| {name} | {loaded:,.0f} | {peak:,.0f} | {peak - loaded:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
