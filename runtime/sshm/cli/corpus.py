"""Prepare a public corpus for training.

zh-gsd is Traditional Chinese Wikipedia text with tags, trees, predicates and roles (6 MB to
download). For another Universal Propositions 2.0 language, join its files with `sshm convert`.
"""

import argparse
from pathlib import Path

from sshm.datasets import zh_gsd

_COUNTS = ("sentences", "words", "predicates", "arguments")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=["zh-gsd"])
    parser.add_argument(
        "destination", metavar="DIR", type=Path, help="where to write {train,dev,test}.conll09"
    )
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument(
        "--from",
        dest="folder",
        metavar="FOLDER",
        type=Path,
        help="take the six published files from here instead of downloading them",
    )
    origin.add_argument(
        "--mirror", metavar="URL", default=zh_gsd.GITHUB, help="download from here (%(default)s)"
    )


def run(args: argparse.Namespace) -> int:
    print(zh_gsd.LICENCES, flush=True)
    parts = zh_gsd.prepare(args.destination, folder=args.folder, mirror=args.mirror)
    for part, counts in parts.items():
        summary = ", ".join(f"{counts[name]:,} {name}" for name in _COUNTS)
        if counts["left_out"]:
            summary += (
                f" ({counts['left_out']} left out: the two sources tokenise them differently)"
            )
        print(f"{args.destination / part}.conll09: {summary}")
    return 0
