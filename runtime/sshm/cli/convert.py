"""Convert a corpus to CoNLL-2009 or CoNLL-U.

The input's format and encoding are detected. Examples:

  sshm convert en_ewt-up-dev.conllu dev.conll09 --to conll09
  sshm convert 'ctb_7#test' test.conllu --to conllu
  sshm convert 'de_gsd-up-dev.conllup#de_gsd-ud-dev.conllu' dev.conll09 --to conll09
"""

import argparse
import sys
from collections.abc import Iterator

from sshm.cli._options import add_encoding
from sshm.document import Sentence
from sshm.formats import FORMATS, read_corpus, write_corpus
from sshm.formats.columns.blocks import read_blocks
from sshm.formats.conllu import Layout, find_layout
from sshm.formats.ctb.heads import HEAD_RULES
from sshm.formats.ctb.split import SPLITS
from sshm.formats.detect import format_of
from sshm.formats.locate import open_location
from sshm.formats.writing import OUTPUT_FORMATS
from sshm.io import CorpusError, refuse_overwrite, with_encoding
from sshm.io.encoding import encodings_note
from sshm.io.files import Source
from sshm.text.characters import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help="a file, a folder, a URL, or - for stdin")
    parser.add_argument("output", metavar="OUT", help="a file, or - for stdout")
    parser.add_argument("--to", choices=OUTPUT_FORMATS, required=True)
    parser.add_argument("--format", choices=FORMATS, help="the input's format, if not detected")
    add_encoding(parser)
    parser.add_argument("--split", choices=SPLITS, help="a part of a Chinese Treebank folder")
    parser.add_argument(
        "--head-rules", choices=HEAD_RULES, default="zhang_clark", help="for bracketed trees"
    )
    parser.add_argument("--treebank", metavar="FILE", help="the CoNLL-U file of a .conllup input")
    parser.add_argument(
        "--skip-bad", action="store_true", help="leave out malformed sentences, and count them"
    )


def run(args: argparse.Namespace) -> int:
    path = f"{args.input}#{args.split}" if args.split else args.input
    with open_location(with_encoding(path, args.encoding)) as source:
        if not _keeps_everything(source, args):
            refuse_overwrite(args.output, args.input, args.treebank)
        count = write_corpus(_sentences(source, args), args.output, args.to)
    note = encodings_note(source.encodings_met)
    if args.output != "-" or note:
        target = "standard output" if args.output == "-" else printable(args.output)
        print(f"Wrote {count:,} sentence(s) to {target}{note}", file=sys.stderr)
    return 0


def _keeps_everything(source: Source, args: argparse.Namespace) -> bool:
    """Whether this only tidies one file, which may then be done in place."""
    if source.path.is_dir() or source.treebank or args.treebank or args.skip_bad:
        return False
    if args.output == "-" or args.format not in (None, args.to):
        return False
    try:
        if format_of(source) != args.to:
            return False
    except CorpusError:
        return False
    # The layouts of Universal Propositions have markers that we do not write.
    return args.to == "conll09" or find_layout(read_blocks(source)) is Layout.PLAIN


def _sentences(source: Source, args: argparse.Namespace) -> Iterator[Sentence]:
    sentences = read_corpus(
        source,
        format=args.format,
        head_rules=args.head_rules,
        treebank=args.treebank,
        skip_bad=args.skip_bad,
    )
    if (first := next(sentences, None)) is None:
        raise CorpusError(args.input, None, "found no sentences")
    yield first
    yield from sentences
