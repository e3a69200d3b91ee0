"""Measure how fast corpora are read, and whether time is linear and memory flat.

    python benchmarks/reading.py data/zh-gsd/train.conll09 [MORE_FILES ...]

Each file is read as it is and repeated ten times. Times are CPU seconds, the best of three.
"""

import argparse
import tempfile
import time
import tracemalloc
from pathlib import Path

from sshm.formats import detect_format, read_corpus


def count_words(path: Path) -> int:
    return sum(len(sentence.words) for sentence in read_corpus(path))


def cpu_seconds(path: Path) -> float:
    start = time.process_time()
    count_words(path)
    return time.process_time() - start


def words_and_peak_bytes(path: Path) -> tuple[int, int]:
    """Python's own allocations: the process's peak would only show the size of the imports."""
    tracemalloc.start()
    try:
        return count_words(path), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    files = parser.parse_args().files

    print("| File | Format | Copies | Words | Seconds | Words a second | Peak memory |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            for copies in (1, 10):
                path = Path(folder, file.name)
                path.write_bytes(file.read_bytes() * copies)
                seconds = min(cpu_seconds(path) for _ in range(3))
                words, peak = words_and_peak_bytes(path)
                print(
                    f"| {file.name} | {detect_format(path)} | {copies} | {words:,} | {seconds:.2f} "
                    f"| {words / seconds:,.0f} | {peak / 1e6:.1f} MB |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
