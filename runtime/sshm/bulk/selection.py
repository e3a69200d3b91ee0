"""Which frames are written: `--min-prob` and `--status`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sshm.document import STATUS, Frame
from sshm.errors import InputError
from sshm.layers import FRAME_TAGS, Layer
from sshm.results import Analyses, Analysis, Failure, Result


@dataclass(frozen=True)
class Selection:
    min_prob: float = 0.0
    status: Collection[str] | None = None

    def check(self, layers: Sequence[Layer]) -> None:
        """A misspelt status would otherwise give an empty table."""
        if not 0 <= self.min_prob <= 1:
            raise InputError(f"--min-prob is a probability from 0 to 1, not {self.min_prob}")
        known = {each.name: each.labels for each in layers if each.kind == FRAME_TAGS}.get(STATUS)
        for label in self.status or ():
            if known is None:
                raise InputError("--status: this model does not say whether an event happened")
            if label not in known:
                raise InputError(f"--status: {label!r} is not one of {', '.join(sorted(known))}")

    def __call__(self, result: Result) -> Result:
        if isinstance(result, Failure) or not (self.min_prob or self.status):
            return result
        if isinstance(result, Analysis):
            return self._selected(result)
        return Analyses([*map(self._selected, result)], result.text)

    def _selected(self, analysis: Analysis) -> Analysis:
        return replace(analysis, frames=analysis.frames and [*filter(self._keeps, analysis.frames)])

    def _keeps(self, frame: Frame) -> bool:
        is_likely = (frame.prob or 0) >= self.min_prob
        return is_likely and (not self.status or frame.status in self.status)
