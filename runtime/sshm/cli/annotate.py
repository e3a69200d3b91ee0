"""Analyse a file of text, JSON lines or annotated sentences with a trained model.

The output keeps the input's order. A record that cannot be analysed is reported and the rest go
on; the exit status is then 1.
"""

import argparse
import json
import sys
from pathlib import PurePath
from typing import Any, Dict

from sshm.analysis.analyser import BATCH_WORDS, MAX_WORDS
from sshm.bulk.annotate import annotate_file
from sshm.bulk.inputs import KINDS
from sshm.bulk.outputs import FORMATS
from sshm.loading import load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a model.tar.gz")
    add("source", metavar="IN", help="plain text, JSON lines or any corpus; - for standard input")
    add("target", metavar="OUT", help="the file to write; - for standard output")
    add("--to", choices=FORMATS, help="the output format (default: OUT's extension, else jsonl)")
    add(
        "--from",
        dest="kind",
        choices=KINDS,
        help="what IN holds (default: detected). sentences: one on each line; "
        "tokens: the same with spaces between the words",
    )
    add("--use-predicates", action="store_true", help="label the corpus's own predicates")
    add("--use-heads", action="store_true", help="find roles from the corpus's own trees")
    add("--user-dictionary", metavar="FILE", help="words to keep whole, one on each line")
    add(
        "--segmenter",
        type=_json_object,
        default={},
        metavar="JSON",
        help='settings for raw text, such as \'{"language": "en", "wrapped": true}\'',
    )
    add("--max-words", type=int, default=MAX_WORDS, metavar="N", help="a sentence (%(default)s)")
    add("--batch-words", type=int, default=BATCH_WORDS, metavar="N", help="a batch (%(default)s)")
    add("--cuda-device", type=int, default=-1, metavar="N", help="a GPU's number (default: CPU)")
    add("--overrides", type=_json_object, default={}, metavar="JSON", help="changes to the config")
    add(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a progress bar (default: in a terminal, when OUT is a file)",
    )


def run(args: argparse.Namespace) -> int:
    segmenter = dict(args.segmenter)
    if args.user_dictionary:
        segmenter["user_dictionary"] = args.user_dictionary
    analyser = load(
        args.model,
        cuda_device=args.cuda_device,
        overrides=args.overrides,
        max_words=args.max_words,
        batch_words=args.batch_words,
        segmenter=segmenter,
    )
    is_watched = sys.stderr.isatty() and args.target != "-"
    summary = annotate_file(
        analyser,
        args.source,
        args.target,
        format=args.to or _format_of(args.target),
        kind=args.kind,
        use_predicates=args.use_predicates,
        use_heads=args.use_heads,
        progress=is_watched if args.progress is None else args.progress,
    )
    print(summary, file=sys.stderr)
    return 1 if summary.failed else 0


def _format_of(target: str) -> str:
    extension = PurePath(target.removesuffix(".gz")).suffix.lstrip(".")
    return extension if extension in FORMATS else "jsonl"


def _json_object(text: str) -> Dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise argparse.ArgumentTypeError(f"{text!r} is not a JSON object")
    return value
