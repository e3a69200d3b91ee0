"""Correct a model's output in a local page, for `sshm tune` to learn from.

  sshm review zh complaints.xlsx corrections.jsonl --column 内容

The sentences that the model is least sure of come first. Every change is saved at once, and the
same command goes on where it was.
"""

import argparse
import sys

from sshm.bulk.opening import Reading, open_input
from sshm.bulk.reading import KINDS
from sshm.cli._options import (
    add_allow_host,
    add_encoding,
    add_segmenter,
    add_table,
    need_server,
    segmenter_of,
)
from sshm.errors import InputError
from sshm.io import refuse_overwrite, with_encoding
from sshm.loading import load
from sshm.models import model_file
from sshm.review import MOST_SENTENCES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a name, an exported file or an archive")
    add("source", metavar="IN", help="anything that `sshm annotate` reads")
    add("target", metavar="CORRECTIONS", help="the .jsonl file to write, or to go on with")
    add("--from", dest="kind", choices=KINDS, help="what IN holds (default: detected)")
    add_table(parser)
    add_encoding(parser)
    add_segmenter(parser)
    add(
        "--limit",
        type=int,
        default=MOST_SENTENCES,
        metavar="N",
        help="choose among the first N sentences that are not yet reviewed (%(default)s)",
    )
    add("--port", type=int, default=8001, metavar="N", help="0 takes a free one (%(default)s)")
    add_allow_host(parser)
    add("--trust", action="store_true", help="let an archive import the code that it names")


def run(args: argparse.Namespace) -> int:
    need_server()
    if args.limit < 1:
        raise InputError(f"--limit is {args.limit}; use 1 or more")
    from sshm.review.app import create_app
    from sshm.review.choosing import least_sure_first
    from sshm.review.corrections import open_corrections
    from sshm.review.session import Session
    from sshm.server.running import address_of, listen, web_server

    refuse_overwrite(args.target, args.source, model_file(args.model), args.user_dictionary)
    with open_corrections(args.target) as file, listen("127.0.0.1", args.port) as listener:
        segmenter = segmenter_of(args)
        analyser = load(args.model, trust=args.trust, segmenter=segmenter)
        reading = Reading(
            args.kind,
            args.column,
            args.sheet,
            wrapped=analyser.wrapped,
            has_header=not args.no_header,
        )
        done = {entry.text for entry in file.entries.values()}
        with open_input(with_encoding(args.source, args.encoding), reading) as opened:
            print("Finding the sentences that the model is least sure of", file=sys.stderr)
            candidates = least_sure_first(analyser, opened.items(), done, args.limit)
        if not (candidates or done):
            raise InputError(f"{args.source}: there is no sentence in it to review")
        session = Session(analyser, file, candidates)
        app = create_app(session, analyser.language.code, args.allow_host)
        print(f"Review at {address_of(listener)} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        web_server(app).run([listener])
    return 0
