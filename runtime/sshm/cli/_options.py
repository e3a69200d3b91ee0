"""Options that several commands share."""

import argparse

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
