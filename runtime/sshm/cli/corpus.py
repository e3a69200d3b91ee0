"""Prepare a public corpus for training.

zh-gsd is Traditional Chinese Wikipedia text with tags, trees, predicates and roles (6 MB to
download). en-ewt is English web text with lemmas, tags, trees, names, rolesets, roles and
factuality, all labelled by people. For a Universal Propositions 2.0 language, join its files with
`sshm convert`.
"""

import argparse
from pathlib import Path

from sshm.datasets import en_ewt, zh_gsd

_CORPORA = {"zh-gsd": zh_gsd, "en-ewt": en_ewt}
_COUNTS = {name: name for name in ("sentences", "words", "predicates", "arguments", "names")}
_COUNTS["judged"] = "frames with factuality"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=list(_CORPORA))
    parser.add_argument(
        "destination", metavar="DIR", type=Path, help="where to write the train, dev and test files"
    )
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument(
        "--from",
        dest="folder",
        metavar="FOLDER",
        type=Path,
        help="take the published files from here instead of downloading them",
    )
    origin.add_argument("--mirror", metavar="URL", help="download from here instead of GitHub")


def run(args: argparse.Namespace) -> int:
    corpus = _CORPORA[args.name]
    print(corpus.LICENCES, flush=True)
    parts = corpus.prepare(args.destination, folder=args.folder, mirror=args.mirror)
    for part, counts in parts.items():
        kept = (f"{counts[key]:,} {label}" for key, label in _COUNTS.items() if key in counts)
        summary = ", ".join(kept)
        if lost := [f"{counts[k]:,} {cause}" for k, cause in corpus.LEFT_OUT.items() if counts[k]]:
            summary += f" ({'; '.join(lost)})"
        print(f"{args.destination / part}.{corpus.FORMAT}: {summary}")
    return 0
