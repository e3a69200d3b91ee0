"""Analyse text, a table, JSON records or annotated sentences with a trained model.

  sshm annotate zh complaints.csv events.xlsx --column 内容

The output keeps the input's order. A record that cannot be analysed is reported and the rest go
on; the exit status is then 1. After an interruption, the same command goes on from where it was.
"""

import argparse
import json
import os
import sys
from functools import partial
from typing import Any

from sshm.analysis.analyser import BATCH_WORDS, MAX_WORDS
from sshm.bulk.annotate import annotate_file
from sshm.bulk.fingerprints import recipe_of
from sshm.bulk.reading import KINDS
from sshm.bulk.writing import FORMATS, format_of
from sshm.cli._options import add_encoding, add_events, add_segmenter, add_table, segmenter_of
from sshm.events import file_of
from sshm.io import refuse_overwrite
from sshm.loading import load
from sshm.models import READY_MODELS, model_file

_NOT_SETTINGS = ("model", "source", "target", "workers", "progress", "run_subcommand")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help=f"{', '.join(READY_MODELS)}, an exported file or an archive")
    add("source", metavar="IN", help="text, CSV, a workbook, JSON, a corpus, a folder; - for stdin")
    add("target", metavar="OUT", help="the file to write; - for standard output")
    add("--to", choices=FORMATS, help="the output format (default: OUT's extension, else jsonl)")
    add(
        "--from",
        dest="kind",
        choices=KINDS,
        help="what IN holds (default: detected). sentences: one on each line; "
        "tokens: the same with spaces between the words",
    )
    add_table(parser)
    add("--date-column", metavar="NAME", help="when each text was written, for 昨天 and the like")
    add_encoding(parser)
    add_events(parser)
    add("--min-prob", type=float, default=0.0, metavar="P", help="leave out less likely frames")
    add("--status", type=_labels, metavar="LIST", help="keep only such frames: happened,planned")
    add("--workers", type=int, default=1, metavar="N", help="how many cores to use (%(default)s)")
    add("--use-predicates", action="store_true", help="label the corpus's own predicates")
    add("--use-heads", action="store_true", help="find roles from the corpus's own trees")
    add_segmenter(parser)
    add(
        "--segmenter",
        type=_json_object,
        default={},
        metavar="JSON",
        help='settings for raw text, such as \'{"language": "en"}\'',
    )
    add("--max-words", type=int, default=MAX_WORDS, metavar="N", help="a sentence (%(default)s)")
    add("--batch-words", type=int, default=BATCH_WORDS, metavar="N", help="a batch (%(default)s)")
    add("--cuda-device", type=int, default=-1, metavar="N", help="a GPU's number (default: CPU)")
    add("--overrides", type=_json_object, default={}, metavar="JSON", help="changes to the config")
    add("--trust", action="store_true", help="let an archive import the components that it names")
    add(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a progress bar (default: in a terminal, when OUT is a file)",
    )


def run(args: argparse.Namespace) -> int:
    segmenter = args.segmenter | segmenter_of(args)
    format = args.to or format_of(args.target)
    dictionary = segmenter.get("user_dictionary")
    is_a_file = isinstance(dictionary, str)
    events = None if args.events is None else file_of(args.events)
    refuse_overwrite(args.target, model_file(args.model), events, dictionary if is_a_file else None)
    load_model = partial(
        load,
        args.model,
        trust=args.trust,
        cuda_device=args.cuda_device,
        overrides=args.overrides,
        max_words=args.max_words,
        batch_words=args.batch_words,
        segmenter=segmenter,
        events=events,
    )
    is_watched = sys.stderr.isatty() and args.target != "-"
    summary = annotate_file(
        load_model(),
        args.source,
        args.target,
        format=format,
        kind=args.kind,
        use_predicates=args.use_predicates,
        use_heads=args.use_heads,
        progress=is_watched if args.progress is None else args.progress,
        column=args.column,
        sheet=args.sheet,
        has_header=not args.no_header,
        date_column=args.date_column,
        encoding=args.encoding,
        min_prob=args.min_prob,
        status=args.status,
        workers=args.workers,
        load=load_model,
        recipe=_recipe(args, segmenter),
    )
    print(summary, file=sys.stderr)
    return 1 if summary.failed else 0


def _recipe(args: argparse.Namespace, segmenter: dict[str, Any]) -> str | None:
    """Every setting that can change the results, and the content of each file that one names."""
    model = model_file(args.model)
    if not model.exists():  # what a URL holds may have changed
        return None
    settings = {name: value for name, value in vars(args).items() if name not in _NOT_SETTINGS}
    names = (each for each in (*settings.values(), *segmenter.values()) if isinstance(each, str))
    files = list(filter(os.path.isfile, map(os.path.expanduser, names)))
    files += [str(file_of(args.events))] if args.events else []
    pipeline = segmenter.get("pipeline")  # which may be a folder
    return recipe_of([model, *files, *([pipeline] if pipeline else [])], settings)


def _labels(text: str) -> list[str]:
    return [label.strip() for label in text.split(",")]


def _json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise argparse.ArgumentTypeError(f"{text!r} is not a JSON object")
    return value
