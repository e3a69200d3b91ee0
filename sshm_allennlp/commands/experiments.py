"""Train every row of one of the paper's tables over several seeds, and report them.

TABLE is table2, table3, table4, table5, table7, table8, sharing, compact_sharing, narrow_sharing,
or a JSON file of your own. After an interruption, give the same command again. A run whose figures
are in DIR/results is not repeated. Tables may share DIR, and then share runs.
"""

import argparse
import os
import sys
from pathlib import Path

from sshm.io import atomic_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE")
    parser.add_argument("folder", metavar="DIR", type=Path, help="where runs and reports go")
    for name in ("train", "dev", "test"):
        variable = f"SSHM_{name.upper()}"
        default = os.environ.get(variable) or None
        parser.add_argument(
            f"--{name}",
            metavar="CORPUS",
            default=default,
            required=name != "test" and default is None,
            help=f"default: ${variable}",
        )
    parser.add_argument(
        "--seeds", metavar="N", type=int, nargs="+", default=[1, 2, 3], help="default: 1 2 3"
    )
    parser.add_argument("--rows", metavar="NAME", nargs="+", help="only the rows of these configs")
    parser.add_argument(
        "-o", "--overrides", metavar="JSON", default="", help="as in allennlp train, for every row"
    )
    parser.add_argument(
        "--report-only", action="store_true", help="train nothing, and report the finished runs"
    )
    parser.add_argument("--cuda-device", metavar="N", type=int, help="default: the CPU")
    parser.add_argument(
        "--include-package", metavar="NAME", action="append", default=[], help="import this first"
    )


def run(args: argparse.Namespace) -> int:
    from sshm_allennlp.experiments import Corpora, load_table, run_experiment

    table = load_table(args.table)
    report = run_experiment(
        table.select(args.rows) if args.rows else table,
        Corpora(args.train, args.dev, args.test),
        args.folder,
        args.seeds,
        args.overrides,
        args.include_package,
        progress=lambda line: print(line, file=sys.stderr, flush=True),
        cuda_device=args.cuda_device,
        report_only=args.report_only,
    )
    with atomic_output("-") as output:
        output.write(report)
    return 0
