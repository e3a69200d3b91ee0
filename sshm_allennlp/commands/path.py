"""Print where a shipped training config or fixture is installed."""

import argparse

from sshm_allennlp.resources import shipped_files, shipped_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        nargs="?",
        metavar="NAME",
        help="a file or folder, such as training_configs/demo.jsonnet; leave it out for a list",
    )


def run(args: argparse.Namespace) -> int:
    print("\n".join(shipped_files()) if args.name is None else shipped_path(args.name))
    return 0
