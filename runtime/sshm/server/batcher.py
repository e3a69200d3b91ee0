"""Run the model away from the event loop, on the short requests that arrived while it was busy."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

from sshm.analysis.analyser import Analyser
from sshm.results import Result
from sshm.server.lanes import BusyError


class _Job(NamedTuple):
    records: Sequence[Any]
    results: "Future[list[Result]]"


class Batcher:
    """A queue, and one thread that answers up to `together` of its requests at a time.

    It never waits for company, so a request to an idle server starts at once.
    """

    def __init__(self, analyser: Analyser, together: int, most_waiting: int) -> None:
        self._analyser = analyser
        self._together = together
        self._most_waiting = most_waiting
        self._waiting: list[_Job] = []
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "sshm")

    def submit(self, records: Sequence[Any]) -> "Future[list[Result]]":
        """A result for each record. Cancelling the future takes the request out of the queue."""
        job = _Job(records, Future())
        with self._lock:
            self._waiting = [each for each in self._waiting if not each.results.cancelled()]
            if len(self._waiting) >= self._most_waiting:
                raise BusyError
            self._waiting.append(job)
        self._thread.submit(self._take_turn)
        return job.results

    def _take_turn(self) -> None:
        with self._lock:
            jobs = self._waiting[: self._together]
            del self._waiting[: self._together]
        if wanted := [job for job in jobs if job.results.set_running_or_notify_cancel()]:
            self._answer(wanted)

    def _answer(self, jobs: list[_Job]) -> None:
        try:
            stream = self._analyser.stream(record for job in jobs for record in job.records)
            answers = [list(islice(stream, len(job.records))) for job in jobs]
        except Exception as error:  # find whose it is, so that the others still get their answers
            if len(jobs) == 1:
                jobs[0].results.set_exception(error)
            else:
                for job in jobs:
                    self._answer([job])
        else:
            for job, results in zip(jobs, answers):
                job.results.set_result(results)
