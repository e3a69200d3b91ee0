"""Adapt a model to a small corpus.

TRAIN may have any of the model's layers, in whole or in part, and new words and labels. The model
keeps what it knew. OUT receives model.tar.gz, model.sshm, scores.json and the full log.
"""

import argparse
from pathlib import Path

from sshm.cli._options import add_encoding
from sshm.io import with_encoding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a ready model, or an archive")
    add("train", metavar="TRAIN", help="a corpus in any format")
    add("folder", metavar="OUT", type=Path, help="the folder to write")
    add(
        "--dev", metavar="FILE", help="a corpus to score on (default: a fifth of TRAIN, in a trial)"
    )
    add(
        "--replay",
        metavar="TEXT",
        help="general text on which the model rehearses what it knows (default: for Chinese "
        "and English, sentences that come with the package)",
    )
    add_encoding(parser, "TRAIN, --dev and --replay")
    add(
        "--follow",
        metavar="LAYERS",
        type=lambda text: [] if text == "none" else text.split(","),
        help="let these take TRAIN's conventions and forget their own: dep,upos or none "
        "(default: those of a treebank that differs much from the model)",
    )
    add(
        "--new-label",
        metavar="LABEL",
        action="append",
        default=[],
        help="add this label though it looks like a slip; may be repeated",
    )
    add("--whole", action="store_true", help="train the encoder even with no text to rehearse on")
    add("--cuda-device", metavar="N", type=int, default=-1, help="default: the CPU")
    add("--trust", action="store_true", help="let the archive import the code that it names")


def run(args: argparse.Namespace) -> int:
    from sshm_allennlp.tuning import tune

    train, dev, replay = (
        path and with_encoding(path, args.encoding) for path in (args.train, args.dev, args.replay)
    )
    options = args.cuda_device, args.trust, args.whole, args.follow, args.new_label
    scores = tune(args.model, train, args.folder, dev, replay, *options)
    print(f"Scores on {scores.measured_on}.")
    if scores.drift:
        print(f"Drift: how much of its old output changed, on {scores.drift_on} general sentences.")
    print(f"\n{'':18}before   after  change" + "   drift" * bool(scores.drift))
    for name in {**scores.drift, **scores.after}:
        before, after = 100 * scores.before.get(name, 0), 100 * scores.after.get(name, 0)
        gain = f"{before:8.2f}{after:8.2f}{after - before:+8.2f}" if name in scores.after else ""
        drift = f"{100 * scores.drift[name]:8.2f}" if name in scores.drift else ""
        print(f"{name:16}{gain:24}{drift}".rstrip())
    print("\nWrote", " and ".join(map(str, sorted(args.folder.glob("model.*")))))
    return 0
