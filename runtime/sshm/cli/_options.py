"""Options that several commands share."""

import argparse
from importlib.util import find_spec

from sshm.errors import InputError
from sshm.events import SHIPPED


def add_events(parser: argparse.ArgumentParser) -> None:
    shipped = ", ".join(SHIPPED)
    parser.add_argument("--events", metavar="FILE", help=f"event types: {shipped}, or a YAML file")


def add_encoding(parser: argparse.ArgumentParser, files: str = "IN") -> None:
    """Add `--encoding`. Apply it to a path with `sshm.io.with_encoding`."""
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help=f"of {files}, such as big5 or shift_jis (default: detect Unicode, GB18030 and Big5)",
    )


def add_wrapped(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wrapped",
        action=argparse.BooleanOptionalAction,
        help="sentences run on until a blank line, or end at every line (default: detected)",
    )


def need_server() -> None:
    if missing := [name for name in ("fastapi", "uvicorn") if find_spec(name) is None]:
        raise InputError(
            f"the server needs {' and '.join(missing)}. Run: pip install fastapi uvicorn "
            '(they are the extra in: pip install "./runtime[server]")'
        )
