"""Find the training configs and fixtures that ship with the package."""

from pathlib import Path, PurePath
from typing import List

from sshm.errors import InputError
from sshm.models import READY_MODELS

FOLDERS = ("training_configs", "fixtures")


def shipped_path(name: str) -> Path:
    """The absolute path of a shipped file or folder, named as in the repository.

    For example, `shipped_path("training_configs/demo.jsonnet")`. `zh` is the ready archive.
    """
    if name in READY_MODELS:
        if not READY_MODELS[name].has_archive:
            raise InputError(f"{name} ships only as an exported file, and this needs an archive")
        return Path(__file__).resolve().parent / "models" / f"{name}.tar.gz"
    parts = PurePath(name).parts
    path = _root() / name
    if parts and parts[0] in FOLDERS and ".." not in parts and path.exists():
        return path
    guesses = [file for file in shipped_files() if PurePath(file).stem == path.stem]
    advice = f"Did you mean {' or '.join(guesses)}?" if guesses else "`sshm path` lists what does."
    raise InputError(f"{name!r} does not ship with sshm-allennlp. {advice}")


def shipped_files() -> List[str]:
    """The name of every shipped file, as `shipped_path` takes it."""
    root = _root()
    return [
        path.relative_to(root).as_posix()
        for folder in FOLDERS
        for path in sorted((root / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ]


def _root() -> Path:
    # setup.py copies the folders into a wheel. In a checkout they lie beside the package.
    package = Path(__file__).resolve().parent
    return package / "_shipped" if (package / "_shipped").is_dir() else package.parent
