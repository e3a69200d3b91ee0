"""The one way from this package to the AllenNLP plugin, which may not be installed."""

import importlib
import importlib.util
import logging
from pathlib import Path
from types import ModuleType

from sshm.errors import InputError

logger = logging.getLogger(__name__)


def warn_if_installed_twice() -> None:
    """Uninstalling either distribution removes this package, and then nothing can say why."""
    folder = Path(__file__).parents[1]
    if all(any(folder.glob(f"sshm_{name}-*.dist-info")) for name in ("runtime", "allennlp")):
        logger.warning(
            "sshm-runtime and sshm-allennlp are both installed, and uninstalling either breaks "
            "the other. In a clone of sshm-allennlp, run: "
            "pip uninstall sshm-runtime && pip install --force-reinstall --no-deps ."
        )


def plugin_module(name: str, purpose: str) -> ModuleType:
    """Import a module of `sshm_allennlp`, or say what to install for `purpose`."""
    if importlib.util.find_spec("sshm_allennlp") is None:
        raise InputError(
            f"{purpose} needs the AllenNLP plugin, and this environment has the runtime alone. "
            "In a clone of sshm-allennlp, run: pip uninstall sshm-runtime && pip install . && "
            "pip install --no-deps allennlp==2.10.1"
        )
    try:
        return importlib.import_module(f"sshm_allennlp.{name}")
    except ImportError as error:
        if error.name != "allennlp":
            raise
        raise InputError(str(error)) from None  # it gives the command that adds AllenNLP
