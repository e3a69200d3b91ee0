"""Measure how an epoch's time and a training's memory grow with the corpus.

    python benchmarks/scale.py data/zh-gsd/train.conll09

It trains compact.jsonnet for --batches steps on the corpus and on ten copies of it, each in a fresh
process, and extends the time of those steps to a whole epoch.
"""

import argparse
import json
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context

from allennlp.commands.train import TrainModel
from allennlp.common import Params

from sshm_allennlp.resources import shipped_path


def measure(corpus: str, copies: int, batches: int) -> str:
    overrides = {"train_data_path": [corpus] * copies, "validation_data_path": None}
    params = Params.from_file(
        shipped_path("training_configs/compact.jsonnet"),
        json.dumps(overrides),
        ext_vars={"SSHM_TRAIN": corpus, "SSHM_DEV": corpus},
    )
    start = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        trainer = TrainModel.from_params(params, serialization_dir=folder, local_rank=0).trainer
        words = sum(len(instance["tokens"]) for instance in trainer.data_loader.iter_instances())
        epoch = iter(trainer.data_loader)
        next(epoch)  # sorting the corpus belongs to the start-up
        ready, seen = time.process_time(), 0
        for batch in islice(epoch, batches):
            trainer.optimizer.zero_grad()
            trainer.model(**batch)["loss"].backward()
            trainer.optimizer.step()
            seen += int((batch["dep_punctuation"] >= 0).sum())
    rate = seen / (time.process_time() - ready)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # Linux counts kilobytes
    return f"| {words:,} | {ready - start:.0f} | {rate:,.0f} | {words / rate:.0f} | {peak:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--batches", type=int, default=30)
    args = parser.parse_args()
    rows = []
    for copies in (1, 10):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            rows.append(process.submit(measure, args.corpus, copies, args.batches).result())
    print("| Words | Start-up, s | Words a second | An epoch, s | Peak memory, GB |")
    print("|--:|--:|--:|--:|--:|", *rows, sep="\n")


if __name__ == "__main__":
    main()
