"""From results to the body of a response, and from there to the client."""

import asyncio
from base64 import b64encode
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from io import BytesIO
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from sshm.analysis import records
from sshm.bulk.workbook import Workbook
from sshm.document import Json
from sshm.results import Analyses, Analysis, Failure, Result, sentences_of
from sshm.server.base import json_response, page_error
from sshm.server.lanes import Pause
from sshm.views import html, page, rows

_PIECE_BYTES = 1 << 16
_SLOWEST_READER = 100_000  # bytes a second


def as_json(given: Any, results: Iterator[Result], pause: Pause) -> Response:
    """A record gives its result, and a list a list."""
    if not isinstance(given, list):
        result = next(results)
        body = b"".join([*_encoded(records.answer(given, result), pause), b"\n"])
        return Response(body, _status(result), media_type="application/json")
    pieces = bytearray(b"[")
    for number, (record, result) in enumerate(zip(given, results)):
        pause()
        pieces += b", " * bool(number) + b"".join(_encoded(records.answer(record, result), pause))
    pieces += b"]\n"
    return Response(bytes(pieces), media_type="application/json")


def _encoded(answer: Json, pause: Pause) -> Iterator[bytes]:
    """A sentence at a time, since no other thread can run during one call to `json`."""
    if not (sentences := answer.pop("sentences", None)):
        yield _json(answer if sentences is None else {**answer, "sentences": []})
        return
    yield _json({**answer, "sentences": []}).removesuffix(b"]}")
    for number, sentence in enumerate(sentences):
        pause()
        yield b", " * bool(number) + _json(sentence)
    yield b"]}"


def _json(value: Json) -> bytes:
    return records.format_line(value).rstrip("\n").encode()


def as_view(given: Any, results: Iterator[Result], pause: Pause) -> Response:
    """What the front page shows, and the table that it offers."""
    sentences: list[Analysis] = []
    for result in results:
        if isinstance(result, Failure):
            return page_error(result.error, _status(result))
        sentences += sentences_of(result)
    sections = []
    for sentence in sentences:
        pause()
        sections.append(html.render(sentence))
    table = Analyses(sentences).rows()
    markup = page.source("".join(sections))
    return json_response({"html": markup, "workbook": _workbook(table, pause) if table else ""})


def _workbook(table: list[rows.Row], pause: Pause) -> str:
    """In base64, for the page to save."""
    workbook, file = Workbook(list(table[0])), BytesIO()

    def lines() -> Iterator[bytes]:
        yield workbook.lines([workbook.columns]).encode()
        for row in table:
            pause()
            yield workbook.lines([[row[column] for column in workbook.columns]]).encode()

    workbook.pack(lines(), file)
    return b64encode(file.getvalue()).decode()


def _status(result: Result) -> int:
    return (500 if result.internal else 422) if isinstance(result, Failure) else 200


class Delivery(Response):
    """A response that is sent no faster than it is read, and keeps its request's seat till then.

    Sent at once, the answers that nobody reads would pile up in the web server's buffers.
    """

    def __init__(self, response: Response, held: AsyncExitStack, timeout: float) -> None:
        super().__init__(response.body, response.status_code, media_type=response.media_type)
        self._held = held
        self._timeout = timeout + len(self.body) / _SLOWEST_READER

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._held:
            with suppress(asyncio.TimeoutError):  # the web server then closes the connection
                await asyncio.wait_for(self._send(send), self._timeout)

    async def _send(self, send: Send) -> None:
        start = {"status": self.status_code, "headers": self.raw_headers}
        await send({"type": "http.response.start", **start})
        for at in range(0, len(self.body), _PIECE_BYTES):
            piece, more = self.body[at : at + _PIECE_BYTES], at + _PIECE_BYTES < len(self.body)
            await send({"type": "http.response.body", "body": piece, "more_body": more})
