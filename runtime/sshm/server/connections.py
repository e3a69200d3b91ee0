"""What an application cannot see or do: close the connections of clients that have gone quiet."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

_GRACE_SECONDS = 2  # after Ctrl+C, for the answers that are nearly ready


class Connection(H11Protocol):
    """uvicorn itself would wait for ever for a request's headers, and at exit for its answer."""

    def __init__(self, *arguments: Any, timeout: float, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._timeout = timeout
        self._alarm: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._set_alarm()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._set_alarm()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._alarm:
            self._alarm.cancel()

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(_GRACE_SECONDS, self.transport.abort)  # which drops its work

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self.loop.call_later(self._timeout, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete or self.transport.is_closing():
            self.transport.abort()
        else:  # the application has the request, and keeps its own time
            self._set_alarm()
