"""From each row's runs to means, spreads and a Markdown table."""

from dataclasses import dataclass
from statistics import fmean, stdev, variance
from typing import Any, Dict, List, NamedTuple, Optional, Sequence

from scipy.stats import t as student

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

    def minus(self, other: "Score") -> str:
        """The difference of the means, with Welch's 95% interval if both have several seeds."""
        difference, samples = self.mean - other.mean, (self.values, other.values)
        if self.spread is None or other.spread is None or not (self.spread or other.spread):
            return f"{difference:+.2f}"
        errors = [variance(values) / len(values) for values in samples]
        freedom = sum(errors) ** 2 / sum(e**2 / (len(v) - 1) for e, v in zip(errors, samples))
        margin = student.ppf(0.975, freedom) * sum(errors) ** 0.5
        return f"{difference:+.2f} ({difference - margin:+.2f} to {difference + margin:+.2f})"


@dataclass(frozen=True)
class RowResults:
    row: Row
    runs: List[Result]

    @property
    def parameters(self) -> int:
        return self.runs[0].parameters

    @property
    def reused(self) -> int:
        return self.runs[0].reused

    @property
    def seeds(self) -> List[int]:
        return [run.seed for run in self.runs]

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
    seeds = {result.row.label: ", ".join(map(str, result.seeds)) for result in results}
    seeds = {row.label: seeds.get(row.label, "none yet") for row in table.rows}
    by_row = "; ".join(f"{found} ({label})" for label, found in seeds.items())
    lines = [
        f"# {table.title}",
        "",
        f"Seeds: {by_row if len(set(seeds.values())) > 1 else seeds[results[0].row.label]}.",
        "Each score is the mean ± the standard deviation over seeds, in percent, at each run's",
        "best dev epoch. Parameters leave out the word vectors. Reused is the share of them that",
        "runs in more than one stage.",
    ]
    if any(result.row.paper_scores for result in results):
        lines.append("In brackets: the paper's figure, on its own corpus and at its own size.")
    headings = list(map(heading, table.metrics))
    for split in splits:
        rows = [_cells(result, results[0], split, table.metrics) for result in results]
        lines += _grid([split.capitalize(), "Parameters", "Size", "Reused", *headings], rows)
    if differences := _differences(table, results, splits[-1]):
        lines += ["", "Differences, with Welch's 95% interval where both rows have several seeds:"]
        lines += _grid([splits[-1].capitalize(), *headings], differences)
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
        "seeds": max((result.seeds for result in results), key=len),
        "rows": [
            {"name": result.row.name, "label": result.row.label, "parameters": result.parameters}
            | {"reused": result.reused, "seeds": result.seeds}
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
        f"{result.reused / result.parameters:.1%}",
        *(_beside(str(result.score(split, m) or "–"), result.paper(split, m)) for m in metrics),
    ]


def _grid(header: List[str], rows: List[List[str]]) -> List[str]:
    rule = ["---"] + ["---:"] * (len(header) - 1)
    return ["", *(f"| {' | '.join(cells)} |" for cells in [header, rule, *rows])]


def _differences(table: Table, results: List[RowResults], split: str) -> List[List[str]]:
    def cell(one: RowResults, other: RowResults, metric: str) -> str:
        a, b = one.score(split, metric), other.score(split, metric)
        return a.minus(b) if a and b else "–"

    found = {result.row.name: result for result in results}
    pairs = [(found[a], found[b]) for a, b in table.contrasts if a in found and b in found]
    return [
        [f"{a.row.label} minus {b.row.label}", *(cell(a, b, metric) for metric in table.metrics)]
        for a, b in pairs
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
    if any(score.spread is None for _, score in scores):
        return f"{verdict} One seed cannot show whether that is chance."
    close = [
        other
        for other, score in others
        if best.mean - score.mean <= (best.spread or 0) + (score.spread or 0)
    ]
    return f"{verdict} Within the two rows' spreads of it: {'; '.join(close) or 'none'}."
