"""Adapt a model to a small corpus.

TRAIN may have any of the model's layers, and new words and labels. The layers that it lacks are
kept. OUT receives model.tar.gz, model.sshm, scores.json and the full log.
"""

import argparse
from pathlib import Path

from sshm.cli._options import add_encoding
from sshm.io import with_encoding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="zh, or an archive")
    add("train", metavar="TRAIN", help="a corpus in any format")
    add("folder", metavar="OUT", type=Path, help="the folder to write")
    add(
        "--dev", metavar="FILE", help="a corpus to score on (default: a fifth of TRAIN, in a trial)"
    )
    add(
        "--replay",
        metavar="TEXT",
        help="plain text on which to rehearse the layers that TRAIN lacks (default: for Chinese, "
        "sentences that come with the package)",
    )
    add_encoding(parser, "TRAIN, --dev and --replay")
    add("--whole", action="store_true", help="train the encoder even if TRAIN lacks some layers")
    add("--cuda-device", metavar="N", type=int, default=-1, help="default: the CPU")
    add("--trust", action="store_true", help="let the archive import the code that it names")


def run(args: argparse.Namespace) -> int:
    from sshm_allennlp.tuning import tune

    train, dev, replay = (
        path and with_encoding(path, args.encoding) for path in (args.train, args.dev, args.replay)
    )
    scores = tune(
        args.model, train, args.folder, dev, replay, args.cuda_device, args.trust, args.whole
    )
    print(f"Scores on {scores.measured_on}\n\n{'':18}before   after  change")
    for name, after in scores.after.items():
        before = scores.before.get(name, 0.0)
        print(f"{name:16}{100 * before:8.2f}{100 * after:8.2f}{100 * (after - before):+8.2f}")
    print("\nWrote", " and ".join(map(str, sorted(args.folder.glob("model.*")))))
    return 0
