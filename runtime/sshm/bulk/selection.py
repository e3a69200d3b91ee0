"""Which frames are written: `--min-prob`, `--status` and `--events`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sshm.document import STATUS, Frame
from sshm.errors import InputError
from sshm.events import Event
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
        if isinstance(result, Failure):
            return result
        if isinstance(result, Analysis):
            return self._selected(result)
        return Analyses([*map(self._selected, result)], result.text)

    def _selected(self, analysis: Analysis) -> Analysis:
        found = analysis.frames or ()
        if analysis.events is not None:
            events = [*filter(self._keeps, analysis.events)]
            matched = {predicate for event in events for predicate in event.predicates}
            kept = [each for each in found if each.predicate in matched]
            return replace(analysis, frames=kept, events=events, left_out=len(found) - len(kept))
        if not (found and (self.min_prob or self.status)):
            return analysis
        kept = [*filter(self._keeps, found)]
        return replace(analysis, frames=kept, left_out=len(found) - len(kept))

    def _keeps(self, told: Frame | Event) -> bool:
        is_likely = (told.prob or 0) >= self.min_prob
        return is_likely and (not self.status or told.status in self.status)
