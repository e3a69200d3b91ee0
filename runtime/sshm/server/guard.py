"""Keep the web pages that the user visits away from a server on loopback.

A page can send a request to 127.0.0.1, and the browser then names the page in `Origin`. It can
also point its own name at 127.0.0.1 and read the answers, and that name is then in `Host`.
"""

from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

ANY_HOST = "*"


class LoopbackGuard:
    def __init__(self, app: ASGIApp, allowed_hosts: Collection[str]) -> None:
        self._app = app
        self._allowed = set(map(_name_in, allowed_hosts)) - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._applies(scope) and (cause := self._objection(Headers(scope=scope))):
            advice = "if it is yours, start the server with --allow-host NAME"
            await JSONResponse({"error": f"{cause}; {advice}"}, 403)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _applies(self, scope: Scope) -> bool:
        is_mounted = "router" in scope  # ours has not run yet, so that is another application's
        if scope["type"] != "http" or is_mounted or ANY_HOST in self._allowed:
            return False
        return is_loopback((scope.get("server") or [""])[0])

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "localhost"), headers.get("origin")
        name = _name_in(host)
        is_local = name.rpartition(".")[2] == "localhost" or _address(name) is not None
        if not is_local and name not in self._allowed:
            return f"the server does not answer to the name {host!r}"
        site = (origin or "").partition("://")[2]
        if origin is None or site.lower() == host.lower() or _name_in(site) in self._allowed:
            return None
        return f"the server does not answer pages from {origin!r}"


def is_loopback(text: str) -> bool:
    address = _address(text)
    address = getattr(address, "ipv4_mapped", None) or address
    return address is not None and address.is_loopback


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None


def _name_in(site: str) -> str:
    """Without a scheme or a port, in lower case. Empty if there is none."""
    try:
        return (urlsplit(site if "://" in site else f"//{site}").hostname or "").rstrip(".")
    except ValueError:
        return ""
