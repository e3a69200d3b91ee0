"""Tell the user how to add AllenNLP, which pip cannot install as our dependency."""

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
