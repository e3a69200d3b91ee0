"""Run one function on several cores, in order and in bounded memory."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_TASKS_A_WORKER = 3  # in hand at once, so that none waits while a slower one finishes

_function: Callable[[Any], Any] | None = None  # in a worker


def in_order(
    build: Callable[[], Callable[[Task], Outcome]], tasks: Iterable[Task | None], workers: int
) -> Generator[Outcome, None, None]:
    """Each worker calls `build` once, and gives tasks to the function that it returns.

    `None` among the tasks says that the next may be long in coming, so all before it are finished.
    """
    import multiprocessing  # slow to import, and most runs never need it
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A forked copy of a process that has run a model can hang on its thread pool, or lose its GPU.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    pending: deque[Future[Outcome]] = deque()
    try:
        for task in tasks:
            if task is not None:
                pending.append(pool.submit(_run, build, task))
            while len(pending) > (0 if task is None else _TASKS_A_WORKER * workers):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise ChildProcessError("a worker was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # for torch, which would take every core
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(build: Callable[[], Callable[[Any], Any]], task: Any) -> Any:
    # Built here and not at the start, so that an error reaches the parent as itself.
    global _function
    _function = _function or build()
    return _function(task)
