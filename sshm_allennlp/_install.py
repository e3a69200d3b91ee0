"""Say how to mend an environment that pip can leave incomplete."""

import importlib.util
import shlex
import sys


def require_allennlp() -> None:
    """Raise `ImportError`, with the command that mends it, if AllenNLP is not installed."""
    if importlib.util.find_spec("allennlp") is None:
        raise ImportError(
            "sshm-allennlp needs AllenNLP, which is not installed. Add it with:\n\n"
            f"    {shlex.quote(sys.executable)} -m pip install --no-deps allennlp==2.10.1\n\n"
            "Keep --no-deps: AllenNLP declares an old torch but runs on the current one, and "
            "everything that it needs came with sshm-allennlp.",
            name="allennlp",
        )


def require_runtime() -> None:
    """The same for `sshm`, which both our distributions hold, and uninstalling either removes."""
    spec = importlib.util.find_spec("sshm")
    if spec is None or spec.origin is None:  # an empty folder may be left
        raise ImportError(
            "The package sshm is gone, as happens when sshm-runtime is uninstalled from beside "
            "sshm-allennlp. Restore it with this, in a clone of sshm-allennlp:\n\n"
            f"    {shlex.quote(sys.executable)} -m pip install --force-reinstall --no-deps .",
            name="sshm",
        )
