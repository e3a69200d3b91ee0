"""The settings for raw text, and its sentences for a model that finds the words itself."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from sshm.analysis.raw import Characters
from sshm.errors import InputError
from sshm.text.sentences import sentence_spans
from sshm.words.constraints import WordConstraints

_SETTINGS: dict[str, tuple[Any, str]] = {
    "language": (str, "a language code"),
    "pipeline": (str | os.PathLike | None, "a name or a folder"),
    "user_dictionary": (Iterable | os.PathLike | None, "a list of words or a file"),
    "wrapped": (int | None, "true or false"),
}


class CharacterReader:
    """Finds the sentences of a text, and leaves their words to the model."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._constraints = WordConstraints(settings["user_dictionary"])

    def sentence(self, text: str) -> Characters:
        """All of `text`, taken as one sentence."""
        return Characters.within(text, (0, len(text)), self._constraints)

    def sentences(self, text: str) -> list[Characters]:
        spans = sentence_spans(text, self._constraints.dictionary.find(text))
        found = (Characters.within(text, span, self._constraints) for span in spans)
        return [each for each in found if each.text]


def check_settings(settings: Mapping[str, Any]) -> None:
    for key, value in settings.items():
        if key not in _SETTINGS:
            raise InputError(f"segmenter.{key} is not a setting; choose from {list(_SETTINGS)}")
        kind, described = _SETTINGS[key]
        if not isinstance(value, kind):
            raise InputError(f"segmenter.{key} must be {described}, not {value!r}")
