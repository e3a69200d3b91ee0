"""A whole table, from its configs to its report."""

import importlib.util
import json
import logging
from pathlib import Path
from typing import Callable, List, Optional, Sequence

from sshm.errors import InputError
from sshm.io import atomic_output
from sshm_allennlp.experiments.plots import write_plot
from sshm_allennlp.experiments.runs import Corpora, Run
from sshm_allennlp.experiments.summary import RowResults, as_json, as_markdown
from sshm_allennlp.experiments.tables import SPLITS, Table
from sshm_allennlp.training.running import import_packages

logger = logging.getLogger(__name__)


def run_experiment(
    table: Table,
    corpora: Corpora,
    folder: Path,
    seeds: Sequence[int] = (1, 2, 3),
    overrides: str = "",
    packages: Sequence[str] = (),
    progress: Callable[[str], None] = logger.info,
    cuda_device: Optional[int] = None,
    report_only: bool = False,
) -> str:
    """Finish every run that `folder` lacks, report there after each, and return the table."""
    if not seeds or len(set(seeds)) < len(seeds) or not all(0 <= seed < 2**32 for seed in seeds):
        raise InputError(f"seeds: expected different numbers from 0 to 2^32 - 1, not {list(seeds)}")
    import_packages(packages)
    can_plot = importlib.util.find_spec("matplotlib") is not None
    if not can_plot:
        logger.warning("There will be no plot without matplotlib: pip install matplotlib")

    # Plan every run first, so that a wrong setting shows now and not after a day of training.
    corpora = corpora.checked()
    checksums = corpora.checksums()
    runs = {
        (row.name, seed): Run.plan(row.config, overrides, corpora, checksums, seed, folder)
        for seed in seeds  # so that every row has a first result before any has a second
        for row in table.rows
    }
    finished = {key: result for key, run in runs.items() if (result := run.result())}

    def report() -> str:
        results = [
            RowResults(row, found)
            for row in table.rows
            if (found := [finished[row.name, s] for s in seeds if (row.name, s) in finished])
        ]
        return _report(table, results, SPLITS if corpora.test else SPLITS[:1], folder, can_plot)

    for number, (key, run) in enumerate(runs.items(), 1):
        if key in finished:
            progress(f"[{number}/{len(runs)}] Found {run.figures}")
        elif not report_only:
            progress(f"[{number}/{len(runs)}] Running {run.folder}")
            finished[key] = run.finish(packages, cuda_device)
            report()
    if not finished:
        raise InputError(f"{folder} holds no finished run of {table.name}")
    return report()


def _report(
    table: Table, results: List[RowResults], splits: Sequence[str], folder: Path, plot: bool
) -> str:
    markdown = as_markdown(table, results, splits)
    with atomic_output(folder / f"{table.name}.md") as file:
        file.write(markdown)
    with atomic_output(folder / f"{table.name}.results.json") as file:
        json.dump(as_json(table, results, splits), file, indent=2)
    if plot:
        with atomic_output(folder / f"{table.figure}.svg") as file:
            write_plot(table, results, splits[-1], file)
    return markdown
