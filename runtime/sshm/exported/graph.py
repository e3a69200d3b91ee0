"""One graph on ONNX Runtime."""

import ctypes
import os
from collections.abc import Mapping
from functools import partial
from typing import Any
from weakref import WeakSet

import numpy as np

# Some builds would otherwise report usage to their maker, and leave a file in the temporary folder.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

# The key under which a tensor names a file to take its values from, after the last byte of its
# length, which protobuf lets a writer pad.
_FILE_KEYS = (b"\x08location", b"\x00location")


class GraphError(ValueError):
    """The graph cannot be run, or must not be."""


class Graph:
    def __init__(self, content: bytes, threads: int = 1) -> None:
        if any(key in content for key in _FILE_KEYS):
            raise GraphError("a graph in it names external data, and so could read a local file")
        self._session = _start(content, threads)
        if threads != 1:
            self._restart = partial(_start, content, threads)
            _THREADED.add(self)
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._outputs = [each.name for each in self._session.get_outputs()]

    def __call__(self, arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Arrays that the graph has no use for are left aside."""
        self._session = self._session or self._restart()
        results = self._session.run(None, {name: arrays[name] for name in self._inputs})
        return dict(zip(self._outputs, results))

    def abandon(self) -> None:
        """After a fork its threads are gone. Freeing the session would wait for them, or crash."""
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._session))
        self._session = None


def _start(content: bytes, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
    options.log_severity_level = 4  # errors reach the caller as exceptions
    try:
        return onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        raise GraphError(f"ONNX Runtime rejects a graph in it: {error}") from None


def _after_fork() -> None:
    for graph in _THREADED:
        graph.abandon()


_THREADED: WeakSet[Graph] = WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
