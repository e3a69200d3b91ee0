"""The two ways to words: the model's own lowest stage, or a dictionary."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sshm.analysis.raw import character_query
from sshm.analysis.records import Query
from sshm.errors import InputError
from sshm.io import read_lines
from sshm.text.characters import Offsets
from sshm.text.constraints import WordConstraints
from sshm.text.segmenter import Segmenter
from sshm.text.sentences import sentence_spans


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
        spans = sentence_spans(text, self._wrapped) if is_document else [(0, len(text))]
        queries = [character_query(text, span, self._constraints) for span in spans]
        return [
            query if query.characters else Query([], source=text, offsets=[])
            for query in queries
            if query.characters or not is_document
        ]


def dictionary_segmenter(corpus_words: Sequence[str], settings: Mapping[str, Any]) -> Segmenter:
    return Segmenter(corpus_words, **{**settings, "user_dictionary": _user_words(settings)})


def check_settings(settings: Mapping[str, Any]) -> None:
    known = list(inspect.signature(Segmenter).parameters)[1:]
    for key in settings:
        if key not in known:
            raise InputError(f"segmenter.{key} is not a setting; choose from {known}")


def _user_words(settings: Mapping[str, Any]) -> Sequence[str]:
    entries = settings.get("user_dictionary") or ()
    if isinstance(entries, (str, os.PathLike)):
        # jieba's own files add a frequency and a tag after the word.
        return [line.split()[0] for line in read_lines(entries) if line.split()]
    return entries
