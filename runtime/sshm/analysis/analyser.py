"""From words or raw text to finished results. Every other way to predict goes through here."""

import copy
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, cast, overload

from sshm.analysis.backend import Backend, Decoded, Query
from sshm.analysis.batching import windows
from sshm.analysis.calling import ModelError, predict, size_of, succeeded
from sshm.analysis.passes import Paragraph, Passes
from sshm.analysis.raw import Characters, place_in_source, without_pauses
from sshm.analysis.records import input_key
from sshm.analysis.request import Request, in_pieces, of_result, of_text, of_words
from sshm.analysis.segmenting import CharacterReader, check_settings
from sshm.analysis.user_names import UserNames
from sshm.document import Document, Frame, Json, Sentence
from sshm.errors import InputError
from sshm.events import EventTypes
from sshm.io.files import PathLike
from sshm.languages import language_of
from sshm.layers import FRAMES, PREDICATES, SEGMENTS, TREE, in_filling_order
from sshm.results import Analyses, Analysis, Failure, Result, sentences_of
from sshm.text.layout import PlainText
from sshm.text.scripts import is_foreign
from sshm.views.role_tags import as_allennlp
from sshm.words.segmenter import Segmenter

MAX_WORDS = 512
BATCH_WORDS = 1500
# A stream is sorted by length this many batches at a time, which bounds its memory.
_BATCHES_A_WINDOW = 12
# Each step of building results takes this many records, so that its code stays in the caches.
_RECORDS_A_STEP = 100
_RECORDS = (Mapping, Sentence, Document)

_Parts = list[tuple[Query, Decoded | Failure]]  # of one query, each with what the model said


class Analyser:
    """A trained model, ready for text. `sshm.load` makes one.

    # Parameters

    max_words: The longest sentence. Longer raw text is divided; longer `tokens` are refused.
    batch_words: The most words in one call to the model, padding included.
    segmenter: Settings for raw text, which override those in the reader's config. Its
        `user_dictionary` may also be the path of a file with a word on each line.
    events: Event types to find: a YAML file, or the name of a shipped one.
    """

    def __init__(
        self,
        backend: Backend,
        max_words: int = MAX_WORDS,
        batch_words: int = BATCH_WORDS,
        segmenter: dict[str, Any] | None = None,
        events: EventTypes | PathLike | None = None,
    ) -> None:
        for name, value in (("max_words", max_words), ("batch_words", batch_words)):
            if not isinstance(value, int) or value < 1:
                raise InputError(f"{name} must be a positive whole number, not {value!r}")
        self.layers = list(backend.layers)
        self.max_words = max_words
        self._backend = backend
        self.batch_words = batch_words
        self._filling = in_filling_order(self.layers)
        self._tasks = {layer.kind: layer.name for layer in self.layers}
        self._segmenter_settings = {**backend.segmenter_settings, **(segmenter or {})}
        check_settings(self._segmenter_settings)
        self.language = language_of(self._segmenter_settings.get("language"))
        self._passes = Passes(self.layers, self.language, events)
        self.event_types = self._passes.event_types
        self._between: Callable[[int], None] = _carry_on

    @property
    def wrapped(self) -> bool | None:
        """Whether sentences run across single line breaks. `None` leaves it to the text."""
        wrapped = self._segmenter_settings.get("wrapped")
        return None if wrapped is None else bool(wrapped)

    @cached_property
    def segmenter(self) -> Segmenter | CharacterReader:
        """Built on first use, since it may take a second and segmented input never needs it."""
        settings = {**self._segmenter_settings, "user_dictionary": self._names.words}
        settings.pop("wrapped", None)  # layout is gone before a segmenter sees the text
        trained_on = language_of(self._backend.segmenter_settings.get("language"))
        if SEGMENTS in self._tasks and self.language == trained_on and not settings.get("pipeline"):
            return CharacterReader(settings)
        return Segmenter(self._backend.corpus_words(), **settings)

    @cached_property
    def _names(self) -> UserNames:
        return UserNames(self._segmenter_settings.get("user_dictionary"), self.language)

    @overload
    def analyse(self, text: str) -> Analyses: ...  # type: ignore[overload-overlap]

    @overload
    def analyse(self, text: Mapping[str, Any]) -> Analyses | Analysis: ...  # type: ignore[overload-overlap]

    @overload
    def analyse(self, text: Sentence) -> Analysis: ...

    @overload
    def analyse(self, text: Document[Any]) -> Analyses: ...

    @overload
    def analyse(self, text: Iterable[str]) -> list[Analyses]: ...

    @overload
    def analyse(self, text: Iterable[Mapping[str, Any] | Sentence]) -> list[Any]: ...

    def analyse(self, text: Any) -> Any:
        """Analyse a text or a record, or each one of a list. Raises `InputError` on bad input."""
        is_single = isinstance(text, (str, bytes, *_RECORDS)) or not isinstance(text, Iterable)
        items = [text] if is_single else text
        records = (item if isinstance(item, _RECORDS) else {"text": item} for item in items)
        results = [_or_raise(result) for result in self.stream(records)]
        return results[0] if is_single else results

    __call__ = analyse

    def analyse_tokens(
        self,
        tokens: Sequence[str],
        heads: Sequence[int] | None = None,
        predicates: Sequence[int] | None = None,
    ) -> Analysis:
        """Analyse one segmented sentence, with your own tree or predicates if you have them."""
        record = {"tokens": tokens, "heads": heads, "predicates": predicates}
        return _or_raise(next(self.stream([record])))

    def label_roles(self, sentence: str | Sequence[str]) -> Json:
        """One sentence, or its words, with the output of AllenNLP's semantic role labeller."""
        record = {"sentence" if isinstance(sentence, str) else "tokens": sentence}
        return as_allennlp(sentences_of(_or_raise(next(self.stream([record])))), self.language)

    def stream(self, records: Iterable[Any]) -> Iterator[Result]:
        """One result for each record, in order, with a `Failure` in place of a bad one."""
        requests = map(self._request, records)
        for window in windows(requests, _total_size, _BATCHES_A_WINDOW * self.batch_words):
            outputs = self._outputs([query for request in window for query in request.queries])
            for first in range(0, len(window), _RECORDS_A_STEP):
                yield from self._answers(window[first : first + _RECORDS_A_STEP], outputs)

    def in_slices(self, batch_words: int, between: Callable[[int], None]) -> "Analyser":
        """The same model, calling `between` after each short step. It may wait, or raise to stop.

        It is given the number of characters that the model read in that step.
        """
        sliced = copy.copy(self)
        sliced.batch_words, sliced._between = min(batch_words, self.batch_words), between
        return sliced

    def _request(self, record: Any) -> Request:
        self._between(0)
        request = self._with_words_given(record) or self._with_raw_text(record)
        request.written = self._passes.date_of(record)
        request.memory = record.memory if isinstance(record, Paragraph) else None
        return request

    def _with_words_given(self, record: Any) -> Request | None:
        """Also for any record that is malformed."""
        try:
            if isinstance(record, (Sentence, Document)):
                request = of_result(record, self.max_words)
            elif (key := input_key(record)) in ("sentence", "text"):
                return None
            else:
                request = of_words(record, key, self.max_words)
            for sentence in request.queries:
                self._check(cast(Sentence, sentence))
        except InputError as error:
            return Request(error=str(error))
        return request

    def _with_raw_text(self, record: Mapping[str, Any]) -> Request:
        """A wrong setting of the segmenter is no fault of the record, so it raises."""
        wrapped = self.wrapped if record.get("wrapped") is None else record["wrapped"]
        if is_document := record.get("text") is not None:
            plain = PlainText(record["text"], wrapped)
        else:
            plain = PlainText(record["sentence"], wrapped is not False)
        return of_text(plain, is_document, self.segmenter, self._names, self.max_words)

    def _check(self, given: Sentence) -> None:
        if given.heads is not None and TREE not in self._tasks:
            raise InputError('this model has no parser, so it cannot use "heads"')
        if given.frames is not None and not {PREDICATES, FRAMES} & self._tasks.keys():
            raise InputError('this model labels no roles, so it cannot use "predicates"')

    def _answers(self, requests: list[Request], outputs: Iterator[_Parts]) -> list[Result]:
        found = [self._sentences(each, islice(outputs, len(each.queries))) for each in requests]
        self._passes([(each, own) for each, own in zip(requests, found) if isinstance(own, list)])
        return list(map(_result, requests, found))

    def _sentences(self, request: Request, outputs: Iterator[_Parts]) -> list[Analysis] | Failure:
        try:
            analyses = [each for parts in outputs for each in self._analyses(parts)]
        except ModelError as error:
            deque(outputs, maxlen=0)  # the next request's outputs come after these
            return Failure(str(error), internal=True)
        if request.plain:
            for analysis in analyses:
                place_in_source(analysis, request.plain)
        return analyses

    def _outputs(self, queries: list[Query]) -> Iterator[_Parts]:
        """One for each query. What the model says is never held for a whole book."""
        for window in windows(queries, size_of, 2 * _BATCHES_A_WINDOW * self.batch_words):
            parts = list(map(_parts, window))
            outputs = iter(self._predict([part for own in parts for part in own]))
            yield from ([(part, next(outputs)) for part in own] for own in parts)

    def _analyses(self, parts: _Parts) -> list[Analysis]:
        """One analysis, unless the sentence turns out to have too many words."""
        found = [self._with_words(query, succeeded(decoded)) for query, decoded in parts]
        if len(found) == 1 and len(found[0].words) <= self.max_words:
            analysis = self._filled(found[0], succeeded(parts[0][1]))
            return [without_pauses(analysis) if isinstance(parts[0][0], Characters) else analysis]
        found = list(map(without_pauses, found))
        offsets = [at for each in found for at in each.offsets or ()]
        pieces = in_pieces(found[0].source, offsets, self.max_words)
        return list(map(self._filled, pieces, map(succeeded, self._predict(pieces))))

    def _with_words(self, query: Query, decoded: Decoded) -> Sentence:
        if isinstance(query, Sentence):
            return query
        return query.cut(decoded[self._tasks[SEGMENTS]]["lengths"])

    def _filled(self, given: Sentence, decoded: Decoded) -> Analysis:
        self._between(0)
        analysis = Analysis(
            given.words,
            frames=given.frames
            and [Frame(f.predicate, None, None, prob=1.0) for f in given.frames],
            offsets=given.offsets,
            source=given.source,
            gaps=given.gaps,
            split=given.split,
            layers=self.layers,
        )
        for layer in self._filling:
            layer.fill(analysis, decoded[layer.name], self.language)
        if given.offsets:
            self._names.hold(analysis, given)
            if is_foreign(given.phrase((1, len(given.words))), self.language):
                analysis.foreign_to = self.language.name
        return analysis

    def _predict(self, queries: Sequence[Query]) -> list[Decoded | Failure]:
        queries = [
            self._names.in_words(each) if isinstance(each, Sentence) and each.offsets else each
            for each in queries
        ]
        return predict(self._backend, queries, self.batch_words, self._between)


def _carry_on(characters: int) -> None:
    pass


def _total_size(request: Request) -> int:
    return max(1, sum(map(size_of, request.queries)))


def _parts(query: Query) -> Sequence[Query]:
    return [query] if isinstance(query, Sentence) else query.parts()


def _result(request: Request, found: list[Analysis] | Failure) -> Result:
    if isinstance(found, Failure):
        return found
    if request.error is not None:
        return Failure(request.error)
    return Analyses(found, request.text) if request.is_document or found[1:] else found[0]


def _or_raise(result: Result) -> Any:
    if isinstance(result, Failure):
        raise (ModelError if result.internal else InputError)(result.error)
    return result
