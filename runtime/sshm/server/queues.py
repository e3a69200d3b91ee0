"""Send each request to the queue for its size, and drop its work if its client leaves."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from sshm.analysis.analyser import Analyser
from sshm.results import Result
from sshm.server.answers import Delivery
from sshm.server.batcher import Batcher
from sshm.server.bodies import SHORT_BYTES, BodyReader, parse_json
from sshm.server.lanes import BusyError, Lane, Pause

Render = Callable[[Any, Iterator[Result], Pause], Response]
Report = Callable[[int], None]  # is told of so many more characters that the model has read

_SHORT_CHARACTERS = 250  # the model's time goes by characters, however they are encoded
_MEDIUM_BYTES = 64_000
_SLICE_WORDS = 300


class Queues:
    """One for each size of request, with threads of its own, so none waits for a much longer."""

    def __init__(self, analyser: Analyser, max_bytes: int, timeout: float) -> None:
        self._analyser = analyser
        self._timeout = timeout
        self._bodies = BodyReader(max_bytes, timeout)
        self._short = Batcher(analyser, together=32, most_waiting=1024)
        self._medium = Lane(seats=8, most_waiting=256)
        self._long = Lane(seats=2, most_waiting=64)

    async def answer(
        self, request: Request, render: Render, report: Report = lambda characters: None
    ) -> Response:
        body = await self._bodies.read(request)
        if len(body) <= SHORT_BYTES and len(str(given := parse_json(body))) <= _SHORT_CHARACTERS:
            work = self._in_a_batch(given, render)
        else:
            work = self._in_slices(body, render, report)
        try:
            return await _while_connected(request, work)
        except BusyError:
            raise HTTPException(503, "too many requests are waiting; try again shortly") from None

    async def _in_a_batch(self, given: Any, render: Render) -> Response:
        answered = asyncio.wrap_future(self._short.submit(_records(given)))
        try:
            results = await asyncio.wait_for(answered, self._timeout)
        except asyncio.TimeoutError:
            raise BusyError from None
        return await run_in_threadpool(render, given, iter(results), lambda: None)

    async def _in_slices(self, body: bytes, render: Render, report: Report) -> Response:
        def work(pause: Pause) -> Response:
            def between(characters: int) -> None:
                report(characters)
                pause()

            given = parse_json(body)  # only now, since its objects can take thirty times the room
            analyser = self._analyser.in_slices(_SLICE_WORDS, between)
            return render(given, analyser.stream(_records(given)), pause)

        lane = self._medium if len(body) <= _MEDIUM_BYTES else self._long
        async with AsyncExitStack() as held:
            await held.enter_async_context(lane.seat(self._timeout))
            return Delivery(await lane.run(work), held.pop_all(), self._timeout)


def _records(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [given]


async def _while_connected(request: Request, work: Awaitable[Response]) -> Response:
    answer, departure = asyncio.ensure_future(work), asyncio.ensure_future(_departure(request))
    try:
        await asyncio.wait([answer, departure], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise ClientDisconnect
        return answer.result()
    finally:
        answer.cancel()
        departure.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        await asyncio.sleep(0.1)  # a middleware may repeat the body's last message without end
