"""Answer records over HTTP, and show a page for pasting text.

POST /analyse takes a record or a list of them, GET /health says that the model is loaded, and
GET /openapi.json describes both. The server asks for no password, so it listens on loopback
unless you give --host.
"""

import argparse
import socket
import sys
from importlib.util import find_spec

from sshm.errors import InputError
from sshm.loading import load
from sshm.models import DEFAULT_MODEL
from sshm.server import MAX_BYTES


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
    add("--user-dictionary", metavar="FILE", help="words to keep whole, one on each line")
    add("--cuda-device", type=int, default=-1, metavar="N", help="for an archive (default: CPU)")
    add("--trust", action="store_true", help="let an archive import the code that it names")


def run(args: argparse.Namespace) -> int:
    if missing := [name for name in ("fastapi", "uvicorn") if find_spec(name) is None]:
        raise InputError(
            f"the server needs {' and '.join(missing)}. Run: pip install fastapi uvicorn "
            '(they are the extra in: pip install "./runtime[server]")'
        )
    if args.max_bytes < 1:
        raise InputError(f"--max-bytes is {args.max_bytes}; use 1 or more")
    import uvicorn

    from sshm.server.app import create_app

    # The port comes first, since a taken one should not cost the time of loading a model.
    with _listen(args.host, args.port) as listener:
        segmenter = {"user_dictionary": args.user_dictionary} if args.user_dictionary else {}
        analyser = load(args.model, args.cuda_device, trust=args.trust, segmenter=segmenter)
        app = create_app(analyser, args.max_bytes)
        host = f"[{args.host}]" if listener.family == socket.AF_INET6 else args.host
        address = f"http://{host}:{listener.getsockname()[1]}/"
        print(f"Serving {args.model} at {address} (Ctrl+C stops it)", file=sys.stderr, flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"--port is {port}; use 0 to 65535")
    if not host:  # an unset shell variable must not open the server to the network
        raise InputError("--host is empty; give an address, such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; choose another --host or --port"
        ) from None
    # Connections inherit this. Without it, each answer may wait 40 ms between its header and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
