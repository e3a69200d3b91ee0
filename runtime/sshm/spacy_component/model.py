"""The model that a pipeline's tokenizer and component share, and how it is saved and pickled."""

import os
import shutil
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from sshm.analysis.analyser import Analyser
from sshm.loading import load
from sshm.models import READY_MODELS
from sshm.results import Analysis


class PipelineModel:
    """An analyser, or the arguments of `load` that give one when it is first needed."""

    def __init__(
        self,
        source: Analyser | str,
        cuda_device: int = -1,
        settings: dict[str, Any] | None = None,
    ) -> None:
        self._analyser = source if isinstance(source, Analyser) else None
        self._cuda_device = cuda_device
        self._settings = settings or {}
        # Paths are made absolute now, since the folder may change before they are used again.
        self._paths: dict[str, str] = {}
        if isinstance(source, str):
            self._paths["model"] = source if source in READY_MODELS else _absolute(source)
        dictionary = (self._settings.get("segmenter") or {}).get("user_dictionary")
        if dictionary and isinstance(dictionary, str):
            self._paths["dictionary"] = _absolute(dictionary)
        # What the tokenizer has found, for as long as its documents live.
        self.analysed: WeakKeyDictionary[Doc, list[Analysis]] = WeakKeyDictionary()

    @property
    def analyser(self) -> Analyser:
        return self._analyser or self.load()

    def load(self) -> Analyser:
        settings = dict(self._settings)
        if dictionary := self._paths.get("dictionary"):
            settings["segmenter"] = {**settings["segmenter"], "user_dictionary": dictionary}
        self._analyser = load(self._paths["model"], self._cuda_device, **settings)
        return self._analyser

    def to_disk(self, folder: Path) -> None:
        """Copy the files, so that a saved pipeline still works when it or they are moved."""
        for kind, path in self._paths.items():
            copy = folder / kind / Path(path).name
            if path not in READY_MODELS and os.path.isfile(path):
                copy.parent.mkdir(parents=True, exist_ok=True)
                if not (copy.exists() and copy.samefile(path)):
                    shutil.copyfile(path, copy)

    def from_disk(self, folder: Path) -> None:
        if self._analyser is not None:  # the config was overridden, and names the model to use
            return
        for kind, path in self._paths.items():
            copy = folder / kind / Path(path).name
            if copy.is_file():
                self._paths[kind] = str(copy.absolute())
        self.load()

    def __getstate__(self) -> dict[str, Any]:
        # A running model cannot be pickled, so the other process loads its own.
        analyser = None if "model" in self._paths else self._analyser
        return {**vars(self), "_analyser": analyser, "analysed": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, analysed=WeakKeyDictionary())


def _absolute(name: str) -> str:
    path = os.path.expanduser(name)
    return os.path.abspath(path) if os.path.exists(path) else name
