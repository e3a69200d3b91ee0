"""Long requests share the model, and no client can hold the server."""

import asyncio
import json
import socket
import threading
from concurrent.futures import CancelledError
from contextlib import AsyncExitStack, closing
from http.client import HTTPConnection

import pytest
from starlette.responses import Response

from sshm.server import queues
from sshm.server.answers import Delivery
from sshm.server.app import create_app
from sshm.server.lanes import BusyError, Lane

MEDIUM, LONG = 3_000, 100_000  # bytes


def ask(port, text, size=0):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("POST", "/analyse", json.dumps({"text": text}).ljust(size))
    return closing(connection)


def status(port, text, size=0):
    with ask(port, text, size) as connection:
        return connection.getresponse().status


@pytest.mark.parametrize("size", [MEDIUM, LONG])
def test_requests_take_turns_and_work_stops_when_its_client_leaves(serve, parrot, size):
    port = serve(parrot)
    with ask(port, "spin", size):
        assert parrot.stalled.wait(60)
        assert [status(port, "a", each) for each in (0, MEDIUM, LONG)] == [200] * 3
        assert not parrot.dropped.is_set()
    assert parrot.dropped.wait(60)


def test_slices_are_small_give_the_same_result_and_can_be_the_last(ready):
    text, read = "小王昨天把窗户打破了。" * 60, []
    assert ready.in_slices(50, read.append)(text).rows() == ready(text).rows()
    assert sum(read) == len(text) and max(read) <= 75

    def stop(characters):
        if characters:
            raise CancelledError

    with pytest.raises(CancelledError):
        ready.in_slices(50, stop)(text)


def test_a_request_that_waits_for_a_seat_is_not_unpacked_and_waits_only_so_long(
    serve, parrot, monkeypatch
):
    port, seated = serve(parrot, timeout=1), threading.Event()
    parsed, parse = [], queues.parse_json

    def watch(body):
        parsed.append(body)
        if len(parsed) == 2:
            seated.set()
        return parse(body)

    monkeypatch.setattr(queues, "parse_json", watch)
    with ask(port, "spin", LONG), ask(port, "spin", LONG):
        assert seated.wait(60)
        assert status(port, "a", LONG) == 503 and len(parsed) == 2
    assert parrot.dropped.wait(60)


def test_a_short_request_waits_only_so_long_and_is_then_never_analysed(serve, parrot):
    port = serve(parrot, timeout=1)
    with ask(port, "stall"):
        assert parrot.stalled.wait(60)
        assert status(port, "a") == 503
        parrot.release.set()
    assert status(port, "b") == 200 and parrot.batches == [["stall"], ["b"]]


def test_a_full_lane_refuses_at_once_and_has_room_again_afterwards():
    async def fill():
        lane = Lane(seats=1, most_waiting=0)
        for _ in range(2):
            async with lane.seat(600):
                with pytest.raises(BusyError):
                    await lane.seat(600).__aenter__()

    asyncio.run(fill())


@pytest.mark.parametrize(
    "sent, answer",
    [
        (b"", b""),
        (b"POST /analyse HTTP/1.1\r\nHost: local", b""),
        (
            b"POST /analyse HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
            b"HTTP/1.1 408",
        ),
    ],
    ids=["nothing", "headers", "body"],
)
def test_a_half_sent_request_is_closed(serve, parrot, sent, answer):
    with socket.create_connection(("127.0.0.1", serve(parrot, timeout=0.3)), 60) as connection:
        connection.sendall(sent)
        with connection.makefile("rb") as stream:
            assert stream.read()[:12] == answer


def test_only_a_disconnect_is_taken_for_one(serve, parrot):
    def repeating(app):
        async def middleware(scope, receive, send):
            async def again():
                parrot.asked += 1
                if parrot.asked == 3:
                    parrot.release.set()
                return {"type": "http.request", "body": b'{"text": "stall"}'}

            await app(scope, again if scope["type"] == "http" else receive, send)

        return middleware

    parrot.asked = 0
    assert status(serve(parrot, repeating), "stall") == 200


def test_an_answer_that_is_not_read_gives_up_its_seat():
    async def deliver():
        lane, held, sent = Lane(seats=1, most_waiting=0), AsyncExitStack(), asyncio.Queue(2)
        await held.enter_async_context(lane.seat(600))
        await Delivery(Response(b" " * 70_000), held, 0.1)({}, None, sent.put)
        start, first = sent.get_nowait(), sent.get_nowait()
        assert start["status"] == 200 and first["more_body"]
        async with lane.seat(600):
            pass

    asyncio.run(deliver())


def test_bodies_that_are_half_read_take_bounded_room(parrot):
    async def flood():
        app, statuses = create_app(parrot, max_bytes=10_000), asyncio.Queue()
        scope = {"type": "http", "method": "POST", "path": "/analyse", "query_string": b""}

        async def half_sent():
            messages = asyncio.Queue()
            messages.put_nowait({"type": "http.request", "body": b" " * 9_999, "more_body": True})
            await app({**scope, "headers": []}, messages.get, statuses.put)

        clients = [asyncio.ensure_future(half_sent()) for _ in range(40)]
        assert (await statuses.get())["status"] == 503
        assert sum(not each.done() for each in clients) >= 32

    asyncio.run(flood())
