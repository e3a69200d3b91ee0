"""Listen on a port, and run an application there."""

import socket
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from sshm.errors import InputError
from sshm.server import TIMEOUT
from sshm.server.connections import Connection


def web_server(app: ASGIApp, timeout: float = TIMEOUT) -> uvicorn.Server:
    """Its `run([listener])` serves until Ctrl+C."""
    http: Any = partial(Connection, timeout=timeout)
    return uvicorn.Server(uvicorn.Config(app, http=http, ws="none", log_level="warning"))


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"--port is {port}; use 0 to 65535")
    if not host:  # an unset shell variable must not open the server to the network
        raise InputError("--host is empty; give an address, such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; choose another --host or --port"
        ) from None
    # Connections inherit this. Without it, each answer may wait 40 ms between its header and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
