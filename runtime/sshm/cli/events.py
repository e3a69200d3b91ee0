"""Print a file of event types, having checked it.

sshm events business > mine.yaml    # copy a shipped one
sshm events mine.yaml               # check your own
"""

import argparse
import sys

from sshm.events import SHIPPED, EventTypes, file_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="FILE", help=f"{', '.join(SHIPPED)}, or a file of your own")


def run(args: argparse.Namespace) -> int:
    EventTypes.load(args.name)
    sys.stdout.buffer.write(file_of(args.name).read_bytes())
    return 0
