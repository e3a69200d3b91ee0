"""The ready models, which a short name opens. Each has a card in its package."""

import importlib.util
import os
from dataclasses import dataclass
from pathlib import Path

from sshm.errors import InputError


@dataclass(frozen=True)
class ReadyModel:
    name: str
    package: str = __name__  # which holds NAME.sshm, and the card with the weights' terms
    install: str = "pip install ./runtime"  # what adds that package, in a clone
    has_archive: bool = True  # the plugin holds NAME.tar.gz, for tuning and for a GPU

    @property
    def file(self) -> Path:
        spec = importlib.util.find_spec(self.package)
        file = Path(spec.origin).with_name(f"{self.name}.sshm") if spec and spec.origin else None
        if file is None or not file.is_file():
            raise InputError(
                f"the model {self.name} is not installed. "
                f"In a clone of sshm-allennlp, run: {self.install}"
            )
        return file


READY_MODELS = {
    model.name: model
    for model in (
        ReadyModel("zh"),
        ReadyModel("en"),
        ReadyModel("zh-large", "sshm_zh_large", "pip install ./models/zh-large", has_archive=False),
    )
}
DEFAULT_MODEL = "zh"


def model_file(model: str | os.PathLike[str]) -> Path:
    """The file that holds a model, given its short name, its path or its training folder."""
    if model in READY_MODELS:
        return READY_MODELS[str(model)].file
    path = Path(os.path.expanduser(model))
    return path / "model.tar.gz" if os.path.isdir(path) else path
