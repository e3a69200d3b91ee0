"""Which names and pages a server answers. Every request goes to our own port on loopback."""

import asyncio
from contextlib import closing
from http.client import HTTPConnection

import pytest
from fastapi import FastAPI

from sshm.server.app import create_app


def status(port, method="POST", path="/analyse", **headers):
    headers = {name: value.format(port=port) for name, value in headers.items()}
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, b'{"text": "a"}' if method == "POST" else None, headers)
        return connection.getresponse().status


def test_its_own_names_and_its_own_page_are_answered(serve, parrot):
    port = serve(parrot)
    for host in (
        "127.0.0.1:{port}",
        "LocalHost:{port}",
        "[::1]:{port}",
        "localhost:9",
        "a.localhost",
    ):
        assert status(port, Host=host) == status(port, Host=host, Origin=f"http://{host}") == 200


def test_other_names_and_pages_are_refused_before_any_work(serve, parrot):
    port = serve(parrot)
    for host in ("site.example:{port}", "localhost.example", "127.0.0.1.example", "[", ""):
        assert status(port, Host=host, Origin=f"http://{host}") == 403
        assert status(port, "GET", "/", Host=host) == 403
    for origin in ("https://site.example", "null", "", "http://127.0.0.1:9", "http://localhost:9"):
        assert status(port, Origin=origin) == 403
    assert parrot.batches == []


def test_a_name_can_be_allowed(serve, parrot):
    port = serve(parrot, allowed_hosts=["Site.example"])
    assert status(port, Host="site.example:8080") == 200
    assert status(port, Origin="https://site.example") == 200
    assert status(port, Host="other.example") == status(port, Origin="null") == 403
    assert status(serve(parrot, allowed_hosts=["*"]), Host="other.example") == 200


def test_a_mounted_application_follows_its_hosts_rules(serve, parrot):
    def mounted(app):
        host = FastAPI()
        host.mount("/sshm", app)
        return host

    port = serve(parrot, mounted)
    assert status(port, path="/sshm/analyse", Host="a.example", Origin="http://b.example") == 200


@pytest.mark.parametrize("address, expected", [("192.0.2.1", 200), ("::ffff:127.0.0.1", 403)])
def test_only_loopback_is_guarded(parrot, address, expected):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": "/health", "query_string": b""}
    scope |= {"server": (address, 80), "headers": [(b"host", b"site.example")]}
    asyncio.run(create_app(parrot)(scope, asyncio.Queue().get, send))  # no socket is opened
    assert sent[0]["status"] == expected


def test_head_is_answered(serve, parrot):
    port = serve(parrot)
    assert status(port, "HEAD", "/health") == status(port, "HEAD", "/") == 200
