"""The two ways to words: the model's own lowest stage, or a dictionary."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from sshm.analysis.dictionary_file import read_dictionary
from sshm.analysis.raw import character_query
from sshm.analysis.records import Query
from sshm.errors import InputError
from sshm.text.characters import Offsets
from sshm.text.constraints import WordConstraints
from sshm.text.segmenter import Segmenter
from sshm.text.sentences import sentence_spans

_SETTINGS: dict[str, tuple[Any, str]] = {
    "language": (str, "a language code"),
    "pipeline": (str | os.PathLike | None, "a name or a folder"),
    "user_dictionary": (Iterable | os.PathLike | None, "a list of words or a file"),
    "wrapped": (int | None, "true or false"),
}


class LearnedSegmenter:
    """The calls of `Segmenter`, answered by a model through `find_words`."""

    def __init__(
        self,
        find_words: Callable[[list[Query]], list[list[Offsets]]],
        settings: Mapping[str, Any],
    ) -> None:
        self._find_words = find_words
        self._constraints = WordConstraints(_user_words(settings))
        self._wrapped = bool(settings.get("wrapped"))

    def words(self, text: str) -> list[Offsets]:
        """The words of `text`, taken as one sentence."""
        return self._find_words(self.queries(text, is_document=False))[0]

    def sentences(self, text: str) -> list[list[Offsets]]:
        """The words of each sentence of `text`."""
        return self._find_words(self.queries(text, is_document=True))

    def queries(self, text: str, is_document: bool) -> list[Query]:
        spans = [(0, len(text))]
        if is_document:
            spans = sentence_spans(text, self._wrapped, self._constraints.dictionary.find(text))
        queries = [character_query(text, span, self._constraints) for span in spans]
        return [
            query if query.characters else Query([], source=text, offsets=[])
            for query in queries
            if query.characters or not is_document
        ]


def dictionary_segmenter(corpus_words: Sequence[str], settings: Mapping[str, Any]) -> Segmenter:
    return Segmenter(corpus_words, **{**settings, "user_dictionary": _user_words(settings)})


def check_settings(settings: Mapping[str, Any]) -> None:
    for key, value in settings.items():
        if key not in _SETTINGS:
            raise InputError(f"segmenter.{key} is not a setting; choose from {list(_SETTINGS)}")
        kind, described = _SETTINGS[key]
        if not isinstance(value, kind):
            raise InputError(f"segmenter.{key} must be {described}, not {value!r}")


def _user_words(settings: Mapping[str, Any]) -> Sequence[str]:
    entries = settings.get("user_dictionary") or ()
    return read_dictionary(entries) if isinstance(entries, (str, os.PathLike)) else list(entries)
