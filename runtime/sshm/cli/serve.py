"""Answer records over HTTP, and show a page for pasting text.

POST /analyse takes a record or a list of them, GET /health says that the model is loaded, and
GET /openapi.json describes both. The server asks for no password, so it listens on loopback
unless you give --host.
"""

import argparse
import math
import sys

from sshm.cli._options import add_allow_host, add_events, add_segmenter, need_server, segmenter_of
from sshm.errors import InputError
from sshm.loading import load
from sshm.models import DEFAULT_MODEL
from sshm.server import MAX_BYTES, TIMEOUT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "model",
        metavar="MODEL",
        nargs="?",
        default=DEFAULT_MODEL,
        help="a name or a file (%(default)s)",
    )
    add("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    add("--port", type=int, default=8000, metavar="N", help="0 takes a free one (%(default)s)")
    add("--max-bytes", type=int, default=MAX_BYTES, metavar="N", help="a request (%(default)s)")
    add(
        "--timeout",
        type=float,
        default=TIMEOUT,
        metavar="SECONDS",
        help="for a request to arrive, to get its turn, or to be read (%(default)g)",
    )
    add_allow_host(parser)
    add_segmenter(parser)
    add_events(parser)
    add("--cuda-device", type=int, default=-1, metavar="N", help="for an archive (default: CPU)")
    add("--trust", action="store_true", help="let an archive import the code that it names")


def run(args: argparse.Namespace) -> int:
    need_server()
    if args.max_bytes < 1:
        raise InputError(f"--max-bytes is {args.max_bytes}; use 1 or more")
    if not 0 < args.timeout < math.inf:
        raise InputError(f"--timeout is {args.timeout:g}; use a positive number of seconds")
    from sshm.server.app import create_app
    from sshm.server.running import address_of, listen, web_server

    # The port comes first, since a taken one should not cost the time of loading a model.
    with listen(args.host, args.port) as listener:
        segmenter = segmenter_of(args)
        analyser = load(
            args.model, args.cuda_device, trust=args.trust, segmenter=segmenter, events=args.events
        )
        app = create_app(
            analyser, args.max_bytes, timeout=args.timeout, allowed_hosts=args.allow_host
        )
        address = address_of(listener)
        print(f"Serving {args.model} at {address} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        web_server(app, args.timeout).run([listener])
    return 0
