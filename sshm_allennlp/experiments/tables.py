"""A table names the configs to compare, and holds the paper's figures for them."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Dict, List, Optional, Sequence

from sshm.errors import InputError
from sshm_allennlp.resources import shipped_path

SPLITS = ("dev", "test")
_FOLDER = "training_configs/ablations/tables"


@dataclass(frozen=True)
class Row:
    label: str
    config: Path
    shared_heads: Optional[int] = None  # the row's place on the plot's axis
    paper_size: Optional[float] = None  # as a multiple of the first row's
    paper_scores: Dict[str, Dict[str, float]] = field(default_factory=dict)  # by split and metric

    @property
    def name(self) -> str:
        """Names the row's runs, so that tables with a row in common train it once."""
        return self.config.stem


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    figure: str  # the name of the plot's file
    metrics: List[str]
    rows: List[Row]
    contrasts: Sequence[Sequence[str]] = ()  # pairs of rows, by name, whose difference matters

    def select(self, names: Sequence[str]) -> "Table":
        """The table with these rows alone."""
        known = [row.name for row in self.rows]
        for name in names:
            if name not in known:
                raise InputError(f"{self.name} has no row {name!r}; it has {', '.join(known)}")
        return replace(self, rows=[row for row in self.rows if row.name in names])


def table_names() -> List[str]:
    return sorted(path.stem for path in shipped_path(_FOLDER).glob("*.json"))


def load_table(name: str) -> Table:
    """A shipped table by its name, or the user's own by its path."""
    path = shipped_path(f"{_FOLDER}/{name}.json") if name in table_names() else Path(name)
    if not path.is_file():
        raise InputError(f"{name}: is no file, nor one of the tables {', '.join(table_names())}")
    try:
        entries = json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path}: is not JSON: {error}") from None
    metrics = _get(entries, "metrics", list, str(path))
    rows = [
        _row(entry, metrics, path.parent, f"{path}: rows.{index}")
        for index, entry in enumerate(_get(entries, "rows", list, str(path)))
    ]
    names = [row.name for row in rows]
    for index, row in enumerate(rows):
        if row.name in names[:index]:
            raise InputError(f"{path}: rows.{index}: an earlier config is also named {row.name!r}")
    title, figure = (str(entries.get(key, path.stem)) for key in ("title", "figure"))
    contrasts = _get(entries, "contrasts", list, str(path)) if "contrasts" in entries else []
    for index, pair in enumerate(contrasts):
        if not (isinstance(pair, list) and len(pair) == 2 and all(n in names for n in pair)):
            raise InputError(f"{path}: contrasts.{index}: expected two of {', '.join(names)}")
    return Table(path.stem, title, figure, [str(metric) for metric in metrics], rows, contrasts)


def _row(entry: Any, metrics: List[str], folder: Path, place: str) -> Row:
    config = (folder / _get(entry, "config", str, place)).resolve()
    if not config.is_file():
        raise InputError(f"{place}: the config {config} does not exist")
    paper = _get(entry, "paper", dict, place) if "paper" in entry else {}
    scores = {}
    for split in paper.keys() & SPLITS:
        figures = _get(paper, split, list, f"{place}.paper")
        if len(figures) != len(metrics) or not all(isinstance(f, (int, float)) for f in figures):
            raise InputError(f"{place}.paper.{split}: expected a number for each of the metrics")
        scores[split] = dict(zip(metrics, figures))
    label = str(entry.get("label", config.stem))
    return Row(label, config, entry.get("shared_heads"), paper.get("size"), scores)


def _get(entries: Any, key: str, kind: type, place: str) -> Any:
    value = entries.get(key) if isinstance(entries, dict) else None
    if not (isinstance(value, kind) and value):
        raise InputError(f"{place}: expected {key!r}, a {kind.__name__} that is not empty")
    return value
