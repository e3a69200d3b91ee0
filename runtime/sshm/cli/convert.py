"""Convert a corpus to CoNLL-2009 or CoNLL-U.

The input's format and encoding are detected. Examples:

  sshm convert en_ewt-up-dev.conllu dev.conll09 --to conll09
  sshm convert 'ctb_7#test' test.conllu --to conllu
  sshm convert 'de_gsd-up-dev.conllup#de_gsd-ud-dev.conllu' dev.conll09 --to conll09
"""

import argparse
import sys
from typing import Iterator

from sshm.formats import FORMATS, read_corpus, write_corpus
from sshm.formats.ctb.heads import HEAD_RULES
from sshm.formats.ctb.split import SPLITS
from sshm.formats.writing import OUTPUT_FORMATS
from sshm.io import CorpusError
from sshm.sentence import Sentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help="a file, a folder, a URL, or - for stdin")
    parser.add_argument("output", metavar="OUT", help="a file, or - for stdout")
    parser.add_argument("--to", choices=OUTPUT_FORMATS, required=True)
    parser.add_argument("--format", choices=FORMATS, help="the input's format, if not detected")
    parser.add_argument("--split", choices=SPLITS, help="a part of a Chinese Treebank folder")
    parser.add_argument(
        "--head-rules", choices=HEAD_RULES, default="zhang_clark", help="for bracketed trees"
    )
    parser.add_argument("--treebank", metavar="FILE", help="the CoNLL-U file of a .conllup input")
    parser.add_argument(
        "--skip-bad", action="store_true", help="leave out malformed sentences, and count them"
    )


def run(args: argparse.Namespace) -> int:
    count = write_corpus(_sentences(args), args.output, args.to)
    if args.output != "-":
        print(f"Wrote {count:,} sentence(s) to {args.output}", file=sys.stderr)
    return 0


def _sentences(args: argparse.Namespace) -> Iterator[Sentence]:
    sentences = read_corpus(
        f"{args.input}#{args.split}" if args.split else args.input,
        format=args.format,
        head_rules=args.head_rules,
        treebank=args.treebank,
        skip_bad=args.skip_bad,
    )
    if (first := next(sentences, None)) is None:
        raise CorpusError(args.input, None, "found no sentences")
    yield first
    yield from sentences
