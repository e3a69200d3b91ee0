"""Open a model of any kind: a ready one, an exported file or an AllenNLP archive."""

import os
from typing import Any

from sshm.analysis.analyser import Analyser
from sshm.errors import InputError
from sshm.models import DEFAULT_MODEL, READY_MODELS
from sshm.plugin import plugin_module


def load(
    model: str | os.PathLike[str] = DEFAULT_MODEL,
    cuda_device: int = -1,
    overrides: str | dict[str, Any] = "",
    *,
    threads: int = 1,
    trust: bool = False,
    **settings: Any,
) -> Analyser:
    """Load a ready model, an exported file, or an archive (its URL or training folder will do).

    Args:
        cuda_device: the GPU on which to run an archive.
        overrides: changes to an archive's config.
        threads: how many cores one call to an exported model may use.
        trust: let an archive import the components that its config names by dotted path.
        settings: the arguments of `Analyser`.
    """
    name = os.path.expanduser(model)
    needs_torch = cuda_device >= 0 or bool(overrides)
    ready = READY_MODELS.get(model) if isinstance(model, str) else None
    if ready and not needs_torch:
        name = str(ready.file)
    if not is_exported(name):
        if not ready and "://" not in name and not os.path.exists(name):
            raise InputError(f"{name}: no such model")
        archives = plugin_module("archives", f"{name}: opening an archive")
        return archives.load_analyser(name, cuda_device, overrides, trust=trust, **settings)
    if needs_torch:
        raise InputError(f"{name}: cuda_device and overrides need an archive, not an exported file")

    from sshm.exported.backend import open_exported  # slow to import, and seldom needed by tools

    return Analyser(open_exported(name, threads), **settings)


def is_exported(name: str) -> bool:
    if not os.path.isfile(name):
        return False
    # By how it starts: `is_zipfile` looks at the end, and can find an archive's weights there.
    with open(name, "rb") as file:
        return name.endswith(".sshm") or file.read(2) == b"PK"
