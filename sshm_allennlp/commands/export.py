"""Write an archive as one file that runs without torch.

Any command or call that takes a MODEL takes the result.
"""

import argparse

from sshm_allennlp.export import PRECISIONS, export_archive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("archive", metavar="ARCHIVE", help="a model.tar.gz, a training folder, or zh")
    add("target", metavar="OUT", help="the file to write, such as model.sshm")
    add("--precision", choices=PRECISIONS, default="int8", help="of the weights (%(default)s)")
    add("--sample", metavar="FILE", help="a few hundred typical lines, for a quicker int8 model")
    add("--trust", action="store_true", help="import the components that the archive names")


def run(args: argparse.Namespace) -> int:
    export_archive(args.archive, args.target, args.precision, args.trust, args.sample)
    return 0
