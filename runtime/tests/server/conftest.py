import copy
import socket
import threading
from contextlib import ExitStack

import pytest

import sshm
from sshm.languages import CHINESE
from sshm.server.app import create_app
from sshm.server.running import web_server


@pytest.fixture(scope="session")
def ready():
    return sshm.load()


@pytest.fixture
def serve():
    """Start a real server on loopback, and give its port."""
    with ExitStack() as stack:

        def start(analyser, wrap=lambda app: app, **settings):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            server = web_server(wrap(create_app(analyser, **settings)), settings.get("timeout", 60))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return listener.getsockname()[1]

        yield start


class Parrot:
    """An analyser that repeats each text and notes its batches.

    It stalls on "stall", and on "spin" it works in slices until it is released or dropped.
    """

    language = CHINESE
    layers = ()

    def __init__(self):
        self.batches = []
        self.stalled = threading.Event()
        self.release = threading.Event()
        self.dropped = threading.Event()

    def __call__(self, text):
        pass

    def in_slices(self, batch_words, between):
        sliced = copy.copy(self)
        sliced.between = between
        return sliced

    def spin(self):
        self.stalled.set()
        try:
            while not self.release.wait(0.01):
                self.between(1)
        except Exception:
            self.dropped.set()
            raise

    def stream(self, records):
        texts = [record["text"].strip() for record in records]
        self.batches.append(texts)
        if "stall" in texts:
            self.stalled.set()
            self.release.wait(60)
        if "spin" in texts:
            self.spin()
        if "crash" in texts:
            raise RuntimeError("a private detail")
        for text in texts:
            yield sshm.Failure("no", internal=True) if text == "fail" else sshm.Analysis([text])


@pytest.fixture
def parrot(serve):  # after `serve`, so that it lets go before the server stops
    parrot = Parrot()
    yield parrot
    parrot.release.set()
