"""Whether a model is being built in order to take saved weights."""

from pathlib import Path
from typing import Optional


def is_trained(serialization_dir: Optional[str]) -> bool:
    """If so, it is too late to object to its settings."""
    return serialization_dir is not None and any(Path(serialization_dir).glob("*.th"))
