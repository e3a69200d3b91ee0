"""Long requests take turns at the model, a slice at a time, and can be dropped between slices."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

T = TypeVar("T")
Pause = Callable[[], None]

_SLICE_SECONDS = 0.02  # at least; a slice ends at the first pause after this


class BusyError(RuntimeError):
    """Too many requests are waiting already, or this one has waited too long."""


class Lane:
    """Requests of about one size. Only those with a seat are unpacked, which bounds memory."""

    def __init__(self, seats: int, most_waiting: int) -> None:
        self._seats = asyncio.Semaphore(seats)
        self._room = seats + most_waiting
        self._threads = ThreadPoolExecutor(seats, "sshm")
        self._turns = _Turns()

    @asynccontextmanager
    async def seat(self, timeout: float) -> AsyncIterator[None]:
        if not self._room:
            raise BusyError
        self._room -= 1
        try:
            try:
                await asyncio.wait_for(self._seats.acquire(), timeout)
            except asyncio.TimeoutError:
                raise BusyError from None
            try:
                yield
            finally:
                self._seats.release()
        finally:
            self._room += 1

    async def run(self, work: Callable[[Pause], T]) -> T:
        """`work` calls its argument often. Once this is cancelled, that call raises."""
        dropped = threading.Event()
        try:
            return await asyncio.wrap_future(self._threads.submit(self._in_slices, work, dropped))
        finally:
            dropped.set()

    def _in_slices(self, work: Callable[[Pause], T], dropped: threading.Event) -> T:
        def pause() -> None:
            if not dropped.is_set():
                self._turns.pass_on()
            if dropped.is_set():
                raise CancelledError

        self._turns.take()
        try:
            pause()
            return work(pause)
        finally:
            self._turns.give_up()


class _Turns:
    """A lock that goes to whoever has waited longest, which `threading.Lock` does not promise."""

    def __init__(self) -> None:
        self._queue: deque[int] = deque()  # the first thread has the turn
        self._changed = threading.Condition()
        self._since = 0.0

    def take(self) -> None:
        with self._changed:
            self._queue.append(own := threading.get_ident())
            self._changed.wait_for(lambda: self._queue[0] == own)
            self._since = time.monotonic()

    def give_up(self) -> None:
        with self._changed:
            self._queue.popleft()
            self._changed.notify_all()

    def pass_on(self) -> None:
        if len(self._queue) > 1 and time.monotonic() - self._since >= _SLICE_SECONDS:
            self.give_up()
            self.take()
