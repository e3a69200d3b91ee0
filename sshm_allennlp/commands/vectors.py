"""Train skip-gram word vectors on raw text, segmented text or a corpus.

A config loads the result as `pretrained_file`.
"""

import argparse
import sys

from sshm.bulk.reading import KINDS
from sshm.cli._options import add_encoding
from sshm.io import refuse_overwrite, with_encoding
from sshm_allennlp.vectors import SkipGram, read_words, train_vectors

_SETTINGS = {
    "dim": "the width of a vector, which must be the config's embedding_dim",
    "window": "how many words on each side are context",
    "negative": "negative samples for each word in context",
    "min_count": "leave out rarer words",
    "epochs": "passes over the text",
    "workers": "threads; only one gives the same vectors every time",
    "seed": "for the random numbers",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", metavar="IN", nargs="+", help="plain text, JSON lines or any corpus")
    add("target", metavar="OUT", help="the file to write; compressed if it ends in .gz")
    add(
        "--from",
        dest="kind",
        choices=KINDS,
        help="what IN holds (default: detected). tokens: a sentence on each line, with spaces "
        "between the words",
    )
    add_encoding(parser)
    add("--language", default="zh", metavar="CODE", help="of raw text (%(default)s)")
    add("--segment-like", metavar="CORPUS", help="cut raw Chinese as this corpus does")
    add("--fold", action="store_true", help="merge cases, widths and the two Chinese scripts")
    for name, meaning in _SETTINGS.items():
        option, default = "--" + name.replace("_", "-"), getattr(SkipGram, name)
        add(option, type=int, default=default, metavar="N", help=f"{meaning} (%(default)s)")


def run(args: argparse.Namespace) -> int:
    settings = SkipGram(**{name: getattr(args, name) for name in _SETTINGS})
    refuse_overwrite(args.target, *args.sources, args.segment_like)
    sources = [with_encoding(source, args.encoding) for source in args.sources]
    sentences = read_words(sources, args.kind, args.language, args.segment_like)
    summary = train_vectors(sentences, args.target, settings, args.fold)
    print(f"{summary.vectors:,} vectors from {summary.words_read:,} words", file=sys.stderr)
    return 0
