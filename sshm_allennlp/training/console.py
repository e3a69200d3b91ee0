"""A progress bar and a line an epoch, in place of AllenNLP's log."""

import logging
import math
import os
import sys
import time
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any, Dict, Iterator, List, Mapping, Optional, TextIO

import torch
from allennlp.training import GradientDescentTrainer, TrainerCallback
from tqdm import tqdm

from sshm_allennlp.training.coverage import Coverage

_terminals: List[TextIO] = []  # what standard error was before `quiet` hid it


def terminal() -> TextIO:
    return _terminals[0] if _terminals else sys.stderr


def say(line: str) -> None:
    print(line, file=terminal(), flush=True)


def headlines(metrics: Mapping[str, float]) -> Dict[str, float]:
    """One metric for each task, in percent, and `macro`."""
    chosen: Dict[str, str] = {}
    for ending in ("accuracy", "uas", "las", "f1", "macro"):  # a later one wins
        for name in metrics:
            task, _, measure = name.rpartition("_")
            if measure.lower() == ending and not task.endswith("_argument"):
                chosen[task] = name
    return {name: 100 * value for name, value in metrics.items() if name in chosen.values()}


@TrainerCallback.register("sshm_console")
class Console(TrainerCallback):
    """Shows a bar and a line an epoch, and hides AllenNLP's bars. `sshm train` adds it."""

    _bar: Optional[tqdm] = None

    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        self._hidden = ExitStack()
        self._hidden.enter_context(_hidden_output())  # a distributed worker is outside `quiet`
        self._started = time.monotonic()
        self._coverage: Optional[Coverage] = None
        if is_primary and (done := trainer._start_after_epochs_completed):
            say(f"Continuing after epoch {done}")

    def on_batch(  # type: ignore[override]
        self,
        trainer: GradientDescentTrainer,
        batch_inputs: Any,
        batch_outputs: Any,
        batch_metrics: Dict[str, Any],
        epoch: int,
        batch_number: int,
        is_training: bool,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        if not (is_primary and is_training):
            return
        if epoch == 0 and batch_number == 1:  # not when a run continues in mid-epoch
            self._coverage = Coverage(trainer.model)
        if self._coverage is not None:
            for batch in batch_inputs:
                self._coverage.add(batch)
        if self._bar is None:
            self._bar = tqdm(
                desc=_epoch_name(trainer, epoch),
                total=_count_steps(trainer),
                initial=batch_number - 1,
                file=terminal(),
                leave=False,
                disable=None,  # unless it is a terminal
            )
        self._bar.update()

    def on_epoch(
        self,
        trainer: GradientDescentTrainer,
        metrics: Dict[str, Any],
        epoch: int,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        self._close_bar()
        if not is_primary:
            return
        if self._coverage is not None and (lines := self._coverage.lines()):
            whose = " on the first worker" if trainer._distributed else ""
            say("\n".join([f"What each layer learns from{whose}:", *lines]))
        self._coverage = None
        prefix = "validation_"
        dev = {
            name.removeprefix(prefix): v for name, v in metrics.items() if name.startswith(prefix)
        }
        parts = [_epoch_name(trainer, epoch), f"{time.monotonic() - self._started:.0f}s"]
        if "training_loss" in metrics:  # not after resuming at an epoch's last batch
            parts.append(f"loss {metrics['training_loss']:.3f}")
        parts += [f"{name} {value:.1f}" for name, value in headlines(dev).items()]
        if dev and metrics["best_epoch"] == epoch:
            parts.append("best")
        say("  ".join(parts))
        self._started = time.monotonic()

    def on_end(self, trainer: GradientDescentTrainer, *args: Any, **kwargs: Any) -> None:
        self._close_bar()
        self._hidden.close()

    def _close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


@contextmanager
def quiet(on_cpu: bool = True) -> Iterator[None]:
    """Run AllenNLP as our commands do, and afterwards undo what it does to the process.

    Its output goes to the run's log alone. It gets one thread unless OMP_NUM_THREADS is set,
    because threads that wait for each other on a busy machine are many times slower than one.
    """
    with ExitStack() as stack:
        if not os.environ.get("OMP_NUM_THREADS"):
            stack.enter_context(_variable("OMP_NUM_THREADS", "1"))  # for distributed workers
            stack.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(1)
        if on_cpu:  # AllenNLP asks any GPU that it sees for its memory, which fails on a broken one
            stack.callback(setattr, torch.cuda, "is_available", torch.cuda.is_available)
            torch.cuda.is_available = lambda: False
            stack.enter_context(_variable("CUDA_VISIBLE_DEVICES", ""))
        stack.enter_context(_hidden_output())
        stack.enter_context(_own_logging())
        yield


@contextmanager
def _hidden_output() -> Iterator[None]:
    _terminals.append(sys.stderr)
    try:
        with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
            yield
    finally:
        _terminals.pop()


@contextmanager
def _own_logging() -> Iterator[None]:
    """Let AllenNLP set up logging for the run, with our warnings and Python's in it."""
    loggers = [logging.getLogger(name) for name in ("", "tqdm", "sshm", "sshm_allennlp")]
    before = [(each.level, each.handlers[:], each.propagate) for each in loggers]
    excepthook = sys.excepthook
    loggers[0].handlers.clear()
    for ours in loggers[2:]:
        ours.propagate = True
    logging.captureWarnings(True)
    try:
        yield
    except Exception:
        logging.getLogger("allennlp").exception("The run failed")  # for the log, not the console
        raise
    finally:
        logging.captureWarnings(False)
        sys.excepthook = excepthook
        for each, (level, handlers, propagate) in zip(loggers, before):
            for added in set(each.handlers) - set(handlers):
                added.close()
            each.setLevel(level)
            each.handlers[:], each.propagate = handlers, propagate


@contextmanager
def _variable(name: str, value: str) -> Iterator[None]:
    before, os.environ[name] = os.environ.get(name), value
    try:
        yield
    finally:
        del os.environ[name]
        if before is not None:
            os.environ[name] = before


def _epoch_name(trainer: GradientDescentTrainer, epoch: int) -> str:
    total = str(trainer._num_epochs)
    return f"epoch {epoch + 1:{len(total)}}/{total}"


def _count_steps(trainer: GradientDescentTrainer) -> Optional[int]:
    try:
        return math.ceil(len(trainer.data_loader) / trainer._num_gradient_accumulation_steps)
    except TypeError:  # a lazy loader
        return None
