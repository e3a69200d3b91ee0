"""A table as a picture, in the manner of the paper's Figures 5 and 6."""

from typing import Any, List, Optional, Sequence, TextIO

from sshm_allennlp.experiments.summary import RowResults, Score, heading
from sshm_allennlp.experiments.tables import Table

_OURS, _PAPER = "#1f5fa8", "#777777"


def write_plot(table: Table, results: List[RowResults], split: str, file: TextIO) -> None:
    """An SVG with a panel for each metric. The paper's scores get panels of their own."""
    import matplotlib
    from matplotlib.figure import Figure

    metrics = table.metrics
    has_paper = any(split in result.row.paper_scores for result in results)
    figure = Figure(
        figsize=(2.5 * len(metrics) + 1, 3.4 + 2.2 * has_paper), constrained_layout=True
    )
    panels = figure.subplots(1 + has_paper, len(metrics), sharex=True, squeeze=False)
    for column, metric in enumerate(metrics):
        panels[0, column].set_title(heading(metric))
        _draw(panels[0, column], results, [r.score(split, metric) for r in results], _OURS)
        if has_paper:
            figures = [result.paper(split, metric) for result in results]
            scores = [None if value is None else Score([value]) for value in figures]
            _draw(panels[1, column], results, scores, _PAPER)
    for panel, name in zip(panels[:, 0], ("These runs", "The paper")):
        panel.set_ylabel(f"{name}, {split} (%)")
    figure.suptitle(table.title)
    # Without a date or random ids, the same results give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "sshm", "svg.fonttype": "none"}):
        figure.savefig(file, format="svg", metadata={"Date": None})


def _draw(
    panel: Any, results: List[RowResults], scores: Sequence[Optional[Score]], colour: str
) -> None:
    """Rows with a ratio make a curve, and the rest its baselines. Without any, rows are points."""
    rows = [result.row for result in results]
    by_ratio = any(row.shared_heads is not None for row in rows)
    places = [row.shared_heads if by_ratio else index for index, row in enumerate(rows)]
    curve = []
    for row, place, score in zip(rows, places, scores):
        if score is not None and place is None:
            panel.axhline(score.mean, color=colour, linestyle="--", linewidth=1)
            along_the_line = {
                "transform": panel.get_yaxis_transform(),
                "ha": "right",
                "va": "bottom",
            }
            panel.text(0.9, score.mean, row.label, color=colour, size="small", **along_the_line)
        elif score is not None:
            panel.errorbar(place, score.mean, score.spread, color=colour, marker="o", capsize=3)
            curve.append((place, score.mean))
    if by_ratio:
        panel.plot(*zip(*sorted(curve)), color=colour)
    ticks = [(place, row.label) for place, row in zip(places, rows) if place is not None]
    slant = {} if by_ratio else {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    panel.set_xticks(*zip(*ticks), fontsize="small", **slant)
    panel.grid(axis="y", alpha=0.3)
