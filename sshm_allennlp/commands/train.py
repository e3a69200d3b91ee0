"""Train a model from a config, or continue an interrupted run.

This is `allennlp train` with a line an epoch on the console and the full log in DIR/out.log. The
same command continues from the last whole checkpoint, and leaves a finished run alone. It uses
one thread unless OMP_NUM_THREADS is set.
"""

import argparse
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("config", metavar="CONFIG", help="a jsonnet file; ours read $SSHM_TRAIN and $SSHM_DEV")
    add("folder", metavar="DIR", type=Path, help="where the run and its model.tar.gz go")
    add("-o", "--overrides", metavar="JSON", default="", help="as in allennlp train")
    add("--cuda-device", metavar="N", type=int, help="default: the CPU")
    add("--force", action="store_true", help="delete the run in DIR and start afresh")
    add("--include-package", metavar="NAME", action="append", default=[], help="import this first")


def run(args: argparse.Namespace) -> int:
    from sshm_allennlp.training.running import ARCHIVE, import_packages, read_config, train

    import_packages(args.include_package)
    config = read_config(args.config, args.overrides)
    trained = train(config, args.folder, args.cuda_device, args.include_package, args.force)
    state = "Wrote" if trained else "Nothing to do (--force trains again). The finished model is"
    print(state, args.folder / ARCHIVE, file=sys.stderr)
    return 0
