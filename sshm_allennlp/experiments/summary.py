"""From each row's runs to means, spreads and a Markdown table."""

from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, Dict, List, NamedTuple, Optional, Sequence

from sshm_allennlp.experiments.runs import Result
from sshm_allennlp.experiments.tables import Row, Table

_HEADINGS = {
    "pos_accuracy": "POS",
    "dep_las": "LAS",
    "dep_uas": "UAS",
    "pre_accuracy": "PRE",
    "pre_f1": "Predicate F1",
    "srl_f1": "SRL",
    "srl_argument_f1": "Argument F1",
    "macro": "Macro",
}


class Score(NamedTuple):
    """One metric under each seed, in percent."""

    values: List[float]

    @property
    def mean(self) -> float:
        return fmean(self.values)

    @property
    def spread(self) -> Optional[float]:
        """The sample standard deviation, which one seed does not give."""
        return stdev(self.values) if len(self.values) > 1 else None

    def __str__(self) -> str:
        return f"{self.mean:.2f}" + ("" if self.spread is None else f" ± {self.spread:.2f}")


@dataclass(frozen=True)
class RowResults:
    row: Row
    runs: List[Result]

    @property
    def parameters(self) -> int:
        return self.runs[0].parameters

    def score(self, split: str, metric: str) -> Optional[Score]:
        """`None` if the corpus or the model lacks the task."""
        if not all(metric in run.scores[split] for run in self.runs):
            return None
        return Score([100 * run.scores[split][metric] for run in self.runs])

    def paper(self, split: str, metric: str) -> Optional[float]:
        return self.row.paper_scores.get(split, {}).get(metric)


def heading(metric: str) -> str:
    return _HEADINGS.get(metric, metric)


def as_markdown(table: Table, results: List[RowResults], splits: Sequence[str]) -> str:
    seeds = ", ".join(str(run.seed) for run in results[0].runs)
    lines = [
        f"# {table.title}",
        "",
        f"Seeds: {seeds}. Each score is the mean ± the standard deviation over seeds, in percent,",
        "at each run's best dev epoch. Parameters leave out the word vectors.",
    ]
    if any(result.row.paper_scores for result in results):
        lines.append("In brackets: the paper's figure, on its own corpus and at its own size.")
    for split in splits:
        header = [split.capitalize(), "Parameters", "Size", *map(heading, table.metrics)]
        rows = [_cells(result, results[0], split, table.metrics) for result in results]
        rule = ["---"] + ["---:"] * (len(header) - 1)
        lines += ["", *(f"| {' | '.join(cells)} |" for cells in [header, rule, *rows])]
    if verdict := _verdict(results):
        lines += ["", verdict]
    return "\n".join(lines) + "\n"


def as_json(table: Table, results: List[RowResults], splits: Sequence[str]) -> Dict[str, Any]:
    def entry(result: RowResults, split: str, metric: str) -> Dict[str, Any]:
        score = result.score(split, metric)
        ours = score and {"mean": score.mean, "spread": score.spread, "values": score.values}
        return {**(ours or {}), "paper": result.paper(split, metric)}

    return {
        "title": table.title,
        "seeds": [run.seed for run in results[0].runs],
        "rows": [
            {"name": result.row.name, "label": result.row.label, "parameters": result.parameters}
            | {split: {m: entry(result, split, m) for m in table.metrics} for split in splits}
            for result in results
        ],
    }


def _cells(result: RowResults, first: RowResults, split: str, metrics: List[str]) -> List[str]:
    own, unit = result.row.paper_size, first.row.paper_size
    paper_size = own / unit if own and unit else None
    return [
        result.row.label,
        f"{result.parameters:,}",
        _beside(f"{result.parameters / first.parameters:.2f}", paper_size),
        *(_beside(str(result.score(split, m) or "–"), result.paper(split, m)) for m in metrics),
    ]


def _beside(ours: str, paper: Optional[float]) -> str:
    return ours if paper is None else f"{ours} ({paper:.2f})"


def _verdict(results: List[RowResults]) -> Optional[str]:
    """Which row the dev corpus selects, and which others it cannot tell from that one."""
    scores = [(r.row.label, score) for r in results if (score := r.score("dev", "macro"))]
    if len(scores) < 2:
        return None
    (label, best), *others = sorted(scores, key=lambda entry: -entry[1].mean)
    verdict = f"Best by dev macro: {label}."
    if best.spread is None:
        return f"{verdict} One seed cannot show whether that is chance."
    close = [
        other
        for other, score in others
        if best.mean - score.mean <= best.spread + (score.spread or 0)
    ]
    return f"{verdict} Within the two rows' spreads of it: {'; '.join(close) or 'none'}."
