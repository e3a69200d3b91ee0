"""The routes."""

import asyncio
from pathlib import Path
from string import Template
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sshm.analysis import records
from sshm.analysis.analyser import Analyser
from sshm.results import Analysis, Failure, Result, sentences_of
from sshm.server import MAX_BYTES, schema
from sshm.server.batcher import Batcher, BusyError
from sshm.server.bodies import parse_json, read_body
from sshm.views import html, rows

_SHORT_BYTES = 8_000  # longer requests have their own queue, so that they hold up no short one
_FOLDER = Path(__file__).parent
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'unsafe-inline'; img-src data:"
}


def create_app(analyser: Analyser, max_bytes: int = MAX_BYTES) -> FastAPI:
    """An ASGI application, to run or to mount in your own."""
    analyser("好。")  # a wrong setting shows now, and the first request finds everything built
    short = Batcher(analyser, together=64, most_waiting=1024)
    long = Batcher(analyser, together=1, most_waiting=64)
    page = Template((_FOLDER / "page.html").read_text("utf-8")).substitute(
        style=html.STYLE, legend=html.LEGEND
    )
    script = (_FOLDER / "page.js").read_bytes()

    # FastAPI's own documentation pages load their scripts from other sites.
    app = FastAPI(title="sshm", description=schema.SUMMARY, docs_url=None, redoc_url=None)
    app.add_exception_handler(HTTPException, _refuse)
    app.add_exception_handler(ClientDisconnect, lambda request, error: Response(status_code=400))
    app.add_exception_handler(Exception, _apologise)

    async def results_of(request: Request) -> tuple[Any, list[Result]]:
        body = await read_body(request, max_bytes)
        given = parse_json(body)
        batcher = short if len(body) <= _SHORT_BYTES else long
        return given, await _ask(batcher, given if isinstance(given, list) else [given], request)

    @app.post("/analyse", openapi_extra=schema.ANALYSE, response_class=Response)
    async def analyse(request: Request) -> Response:
        """A record gives its result. A list gives a list, with an error in place of a bad one."""
        return await run_in_threadpool(_answers, *await results_of(request))

    @app.get("/health", openapi_extra=schema.HEALTH, response_class=Response)
    async def health() -> Response:
        """Answers once the model is loaded, however busy it is."""
        return _json({"status": "ok"})

    @app.get("/", include_in_schema=False)
    async def front_page() -> Response:
        return Response(page, media_type="text/html", headers=_PAGE_HEADERS)

    @app.get("/page.js", include_in_schema=False)
    async def page_script() -> Response:
        return Response(script, media_type="text/javascript")

    @app.post("/view", include_in_schema=False)
    async def view(request: Request) -> Response:
        _, results = await results_of(request)
        return await run_in_threadpool(_view, results)

    return app


async def _ask(batcher: Batcher, given: list[Any], request: Request) -> list[Result]:
    """Wait for the results, but give up our place in the queue if the client leaves."""
    try:
        results = asyncio.wrap_future(batcher.submit(given))
    except BusyError:
        raise HTTPException(503, "too many requests are waiting; try again shortly") from None
    # Once the body is read, a disconnect is the only message left.
    departure: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([results, departure], return_when=asyncio.FIRST_COMPLETED)
        if not results.done():
            raise ClientDisconnect
        return results.result()
    finally:
        results.cancel()
        departure.cancel()


def _answers(given: Any, results: list[Result]) -> Response:
    if isinstance(given, list):
        return _json(list(map(records.answer, given, results)))
    return _json(records.answer(given, results[0]), _status(results[0]))


def _view(results: list[Result]) -> Response:
    """What the front page shows, and the table that it offers."""
    sentences: list[Analysis] = []
    for result in results:
        if isinstance(result, Failure):
            return _json(result.to_json(), _status(result))
        sentences += sentences_of(result)
    table = rows.frame_rows(sentences, sentences[0].layers if sentences else ())
    markup = "".join(map(html.render, sentences))
    counts = {"sentences": len(sentences), "events": len(table)}
    return _json({"html": markup, "csv": rows.to_csv(table), **counts})


def _status(result: Result) -> int:
    return (500 if result.internal else 422) if isinstance(result, Failure) else 200


def _json(value: Any, status: int = 200) -> Response:
    return Response(records.format_line(value), status, media_type="application/json")


def _refuse(request: Request, error: Any) -> Response:
    """Every error has the form that a bad record's has."""
    response = _json({"error": error.detail}, error.status_code)
    response.headers.update(getattr(error, "headers", None) or {})
    if error.status_code == 503:
        response.headers["Retry-After"] = "1"
    return response


def _apologise(request: Request, error: Exception) -> Response:
    return _json({"error": "the server failed; its log has the cause"}, 500)
