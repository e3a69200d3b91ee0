import socket
import threading
from contextlib import ExitStack

import pytest
import uvicorn

import sshm
from sshm.server.app import create_app


@pytest.fixture(scope="session")
def ready():
    return sshm.load()


@pytest.fixture
def serve():
    """Start a real server on loopback, and give its port."""
    with ExitStack() as stack:

        def start(analyser, **settings):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            config = uvicorn.Config(create_app(analyser, **settings), log_config=None)
            server = uvicorn.Server(config)
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return listener.getsockname()[1]

        yield start


class Parrot:
    """An analyser that repeats each text, stalls on "stall", and notes its batches."""

    def __init__(self):
        self.batches = []
        self.stalled = threading.Event()
        self.release = threading.Event()

    def __call__(self, text):
        pass

    def stream(self, records):
        texts = [record["text"].strip() for record in records]
        self.batches.append(texts)
        if "stall" in texts:
            self.stalled.set()
            self.release.wait(60)
        if "crash" in texts:
            raise RuntimeError("a private detail")
        for text in texts:
            yield sshm.Failure("no", internal=True) if text == "fail" else sshm.Analysis([text])


@pytest.fixture
def parrot(serve):  # after `serve`, so that it lets go before the server stops
    parrot = Parrot()
    yield parrot
    parrot.release.set()
