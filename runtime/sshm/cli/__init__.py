"""The `sshm` command.

Every public module in this package is a subcommand. It has a docstring, whose first line is its
summary, `add_arguments(parser)` and `run(args) -> int`. Slow imports belong inside `run`.
The subcommands that need torch have the same form, in `sshm_allennlp.commands`.
"""

import argparse
import importlib
import io
import logging
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sshm.errors import InputError
from sshm.plugin import plugin_module, warn_if_installed_twice
from sshm.text.characters import printable

_LOGGERS = ("sshm", "sshm_allennlp")
_FAILING = ("strict", "surrogateescape")  # on a character that the console's encoding lacks
_PLUGIN_COMMANDS = {
    "experiments": "Train every row of one of the paper's tables over several seeds.",
    "export": "Write an archive as one file that runs without torch.",
    "path": "Print where a shipped training config or fixture is installed.",
    "train": "Train a model from a config, or continue an interrupted run.",
    "tune": "Adapt a model to a small corpus.",
    "vectors": "Train skip-gram word vectors.",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    command = words[0] if words else ""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors in _FAILING:
        sys.stdout.reconfigure(errors="backslashreplace")  # help and scores; data is always UTF-8
    try:
        args = _make_parser(command).parse_args(words)
        with _warnings_on_stderr(), _tidy_on_termination():
            warn_if_installed_twice()
            return args.run_subcommand(args)
    except BrokenPipeError:
        _abandon_standard_output()  # the reader (`head`, say) has had enough
        return 141
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if not _is_users_to_fix(error):
            raise
        if getattr(error, "filename", None) == "standard output":
            _abandon_standard_output()
        print(f"sshm {command}: error: {_one_line(_describe(error))}", file=sys.stderr)
        return 1


def _make_parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sshm", description="Tags, dependencies and semantic roles from one small model."
    )
    subparsers = parser.add_subparsers(dest="subcommand", metavar="COMMAND", required=True)
    own = [name for _, name, _ in pkgutil.iter_modules(__path__) if not name.startswith("_")]
    for name in sorted([*own, *_PLUGIN_COMMANDS]):
        if name in own:
            module = importlib.import_module(f"{__name__}.{name}")
        elif name == command:
            module = plugin_module(f"commands.{name}", "this command")
        else:  # listing a command must not import torch
            subparsers.add_parser(name, help=_PLUGIN_COMMANDS[name])
            continue
        description = (module.__doc__ or "").strip()
        subparser = subparsers.add_parser(
            name,
            help=description.partition("\n")[0].replace("%", "%%"),
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(subparser)
        subparser.set_defaults(run_subcommand=module.run)
    return parser


@contextmanager
def _tidy_on_termination() -> Iterator[None]:
    """Let `kill` and a closed terminal unwind the stack, which removes unfinished files."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    ours = [each for each in numbers if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for number in ours:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)


def _abandon_standard_output() -> None:
    """Keep the flush at exit from complaining a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _WarningFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"sshm: warning: {_one_line(record.getMessage())}"


@contextmanager
def _warnings_on_stderr() -> Iterator[None]:
    """Show our own warnings once, whatever handlers the libraries have installed."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setLevel(logging.WARNING)
    handler.setFormatter(_WarningFormatter())
    propagates = {each: each.propagate for each in map(logging.getLogger, _LOGGERS)}
    for logger in propagates:
        logger.addHandler(handler)
        logger.propagate = False
    try:
        yield
    finally:
        for logger, propagate in propagates.items():
            logger.removeHandler(handler)
            logger.propagate = propagate


def _is_users_to_fix(error: Exception) -> bool:
    # If AllenNLP was never imported, it raised nothing.
    checks = sys.modules.get("allennlp.common.checks")
    from_allennlp = checks is not None and isinstance(error, checks.ConfigurationError)
    return from_allennlp or isinstance(error, (InputError, OSError))


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def _one_line(message: str) -> str:
    """A message may quote a file, whose content must not steer the terminal."""
    return printable(" ".join(line.strip() for line in message.strip().split("\n")))
