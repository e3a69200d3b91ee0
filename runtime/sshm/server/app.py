"""The routes."""

from collections.abc import Collection

from fastapi import FastAPI, Request, Response

from sshm.analysis.analyser import Analyser
from sshm.server import MAX_BYTES, TIMEOUT, schema
from sshm.server.answers import as_json
from sshm.server.base import guarded_app, json_response
from sshm.server.page import add_pasting_page
from sshm.server.queues import Queues


def create_app(
    analyser: Analyser,
    max_bytes: int = MAX_BYTES,
    *,
    timeout: float = TIMEOUT,
    allowed_hosts: Collection[str] = (),
) -> FastAPI:
    """An ASGI application, to run or to mount in your own. The settings are `sshm serve`'s."""
    analyser("好。")  # a wrong setting shows now, and the first request finds everything built
    queues = Queues(analyser, max_bytes, timeout)
    app = guarded_app(allowed_hosts, title="sshm", description=schema.SUMMARY)
    add_pasting_page(app, queues, analyser)

    @app.post("/analyse", openapi_extra=schema.ANALYSE, response_class=Response)
    async def analyse(request: Request) -> Response:
        """A record gives its result. A list gives a list, with an error in place of a bad one."""
        return await queues.answer(request, as_json)

    @app.head("/health", include_in_schema=False)
    @app.get("/health", openapi_extra=schema.HEALTH, response_class=Response)
    async def health() -> Response:
        """Answers once the model is loaded, however busy it is."""
        return json_response({"status": "ok"})

    return app
