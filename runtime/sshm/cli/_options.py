"""Options that several commands share."""

import argparse
from importlib.util import find_spec
from typing import Any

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


def add_table(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--column", metavar="NAME", help="the column of a table that holds the text, or its number")
    add("--no-header", action="store_true", help="the table's first row is text too")
    add("--sheet", metavar="NAME", help="of a workbook (default: all with that column)")


def add_segmenter(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--user-dictionary", metavar="FILE", help="words to keep whole: WORD or WORD,ORG"
    )
    parser.add_argument(
        "--wrapped",
        action=argparse.BooleanOptionalAction,
        help="sentences run on until a blank line, or end at every line (default: detected)",
    )


def segmenter_of(args: argparse.Namespace) -> dict[str, Any]:
    """The settings that the options of `add_segmenter` give."""
    settings = {"user_dictionary": args.user_dictionary or None, "wrapped": args.wrapped}
    return {name: value for name, value in settings.items() if value is not None}


def add_allow_host(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="on loopback, also answer to this name and its pages; may be repeated",
    )


def need_server() -> None:
    if missing := [name for name in ("fastapi", "uvicorn") if find_spec(name) is None]:
        raise InputError(
            f"the server needs {' and '.join(missing)}. Run: pip install fastapi uvicorn "
            '(they are the extra in: pip install "./runtime[server]")'
        )
