"""What every application of ours starts from: the guard, one form of error, and a page."""

import re
from base64 import b64encode
from collections.abc import Collection
from hashlib import sha256
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sshm.analysis import records
from sshm.server.guard import LoopbackGuard
from sshm.views.causes import in_chinese

_PAGE_ROUTES = ("/view", "/review")
_POLICY = (
    "default-src 'none'; script-src {scripts}; connect-src 'self'; style-src 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; frame-ancestors 'self'"
)


def guarded_app(allowed_hosts: Collection[str] = (), **settings: Any) -> FastAPI:
    """An application without routes. `settings` are FastAPI's."""
    # FastAPI's own documentation pages load their scripts from other sites.
    app = FastAPI(docs_url=None, redoc_url=None, **settings)
    app.add_middleware(LoopbackGuard, allowed_hosts=allowed_hosts)
    app.add_exception_handler(HTTPException, _refuse)
    app.add_exception_handler(ClientDisconnect, lambda request, error: Response(status_code=400))
    app.add_exception_handler(Exception, _apologise)
    return app


def add_page(app: FastAPI, markup: str) -> None:
    """Serve a page at the root. It may run only the scripts that it holds now, and ask only us."""
    scripts = re.findall("<script>(.*?)</script>", markup, re.DOTALL)
    hashes = [f"'sha256-{b64encode(sha256(each.encode()).digest()).decode()}'" for each in scripts]
    headers = {"Content-Security-Policy": _POLICY.format(scripts=" ".join(hashes) or "'none'")}

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> Response:
        return Response(markup, media_type="text/html", headers=headers)


def json_response(value: Any, status: int = 200) -> Response:
    return Response(records.format_line(value), status, media_type="application/json")


def page_error(cause: str, status: int) -> Response:
    """For a page, which shows it in its reader's language."""
    return json_response({"error": cause, "zh": in_chinese(cause)}, status)


def _error(request: Request, cause: str, status: int) -> Response:
    is_for_a_page = request.scope["path"].endswith(_PAGE_ROUTES)
    return page_error(cause, status) if is_for_a_page else json_response({"error": cause}, status)


def _refuse(request: Request, error: Any) -> Response:
    """Every error has the form that a bad record's has."""
    response = _error(request, error.detail, error.status_code)
    response.headers.update(getattr(error, "headers", None) or {})
    if error.status_code == 503:
        response.headers["Retry-After"] = "1"
    if error.status_code == 408:
        response.headers["Connection"] = "close"
    return response


def _apologise(request: Request, error: Exception) -> Response:
    return _error(request, "the server failed; its log has the cause", 500)
