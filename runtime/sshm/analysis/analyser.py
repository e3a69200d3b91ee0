"""From words or raw text to finished results. Every other way to predict goes through here."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, overload

from sshm.analysis import raw
from sshm.analysis.assembly import Assembler
from sshm.analysis.backend import Backend, Output
from sshm.analysis.batching import plan_batches
from sshm.analysis.records import Query, input_key, tokens_query
from sshm.analysis.segmenting import LearnedSegmenter, check_settings, dictionary_segmenter
from sshm.errors import InputError
from sshm.layers import FRAMES, PREDICATES, SEGMENTS, TREE
from sshm.results import Analysis, Document, Failure, Result
from sshm.text.characters import Offsets
from sshm.text.segmenter import Segmenter
from sshm.text.sentences import divide

logger = logging.getLogger(__name__)

MAX_WORDS = 512
BATCH_WORDS = 1500
# A stream is sorted by length this many batches at a time, which bounds its memory.
_BATCHES_A_WINDOW = 12


class _Request(NamedTuple):
    queries: list[Query]
    is_document: bool = False
    error: str | None = None


class Analyser:
    """A trained model, ready for text. `sshm.load` makes one.

    # Parameters

    max_words: The longest sentence. Longer raw text is divided; longer `tokens` are refused.
    batch_words: The most words in one call to the model, padding included.
    segmenter: Settings for raw text, which override those in the reader's config. Its
        `user_dictionary` may also be the path of a file with a word on each line.
    """

    def __init__(
        self,
        backend: Backend,
        max_words: int = MAX_WORDS,
        batch_words: int = BATCH_WORDS,
        segmenter: dict[str, Any] | None = None,
    ) -> None:
        for name, value in (("max_words", max_words), ("batch_words", batch_words)):
            if not isinstance(value, int) or value < 1:
                raise InputError(f"{name} must be a positive whole number, not {value!r}")
        self.layers = list(backend.layers)
        self.max_words = max_words
        self._backend = backend
        self.batch_words = batch_words
        self._assembler = Assembler(self.layers)
        self._tasks = {layer.kind: layer.name for layer in self.layers}
        self._segmenter_settings = {**backend.segmenter_settings, **(segmenter or {})}
        check_settings(self._segmenter_settings)

    @property
    def wrapped(self) -> bool:
        """Whether sentences may run across single line breaks."""
        return bool(self._segmenter_settings.get("wrapped"))

    @cached_property
    def segmenter(self) -> Segmenter | LearnedSegmenter:
        """Built on first use, since it may take a second and segmented input never needs it."""
        settings = self._segmenter_settings
        is_own = settings.get("language", "zh") == "zh" and not settings.get("pipeline")
        if SEGMENTS in self._tasks and is_own:
            return LearnedSegmenter(self._find_words, settings)
        return dictionary_segmenter(self._backend.corpus_words(), settings)

    @overload
    def analyse(self, text: str) -> Document: ...  # type: ignore[overload-overlap]

    @overload
    def analyse(self, text: Mapping[str, Any]) -> Document | Analysis: ...  # type: ignore[overload-overlap]

    @overload
    def analyse(self, text: Iterable[str]) -> list[Document]: ...

    @overload
    def analyse(self, text: Iterable[Mapping[str, Any]]) -> list[Any]: ...

    def analyse(self, text: Any) -> Any:
        """Analyse a text or a record, or each one of a list. Raises `InputError` on bad input."""
        is_single = isinstance(text, (str, bytes, Mapping)) or not isinstance(text, Iterable)
        items = [text] if is_single else text
        records = (item if isinstance(item, Mapping) else {"text": item} for item in items)
        results = [_or_raise(result) for result in self.stream(records)]
        return results[0] if is_single else results

    __call__ = analyse

    def analyse_tokens(
        self,
        tokens: list[str],
        heads: list[int] | None = None,
        predicates: list[int] | None = None,
    ) -> Analysis:
        """Analyse one segmented sentence, with your own tree or predicates if you have them."""
        record = {"tokens": tokens, "heads": heads, "predicates": predicates}
        return _or_raise(next(self.stream([record])))

    def stream(self, records: Iterable[Any]) -> Iterator[Result]:
        """One result for each JSON record, in order, with a `Failure` in place of a bad one."""
        window: list[_Request] = []
        size = 0
        for record in records:
            window.append(self._request(record))
            size += max(1, sum(query.size for query in window[-1].queries))
            if size >= _BATCHES_A_WINDOW * self.batch_words:
                yield from self._answer(window)
                window, size = [], 0
        yield from self._answer(window)

    def _request(self, record: Any) -> _Request:
        try:
            key = input_key(record)
            if key == "tokens":
                return _Request([self._checked(tokens_query(record, self.max_words))])
        except InputError as error:
            return _Request([], error=str(error))

        segmenter = self.segmenter  # a wrong setting is no fault of this record, so it raises
        text, is_document = record[key], key == "text"
        if isinstance(segmenter, LearnedSegmenter):
            return _Request(segmenter.queries(text, is_document), is_document)
        try:
            sentences = segmenter.sentences(text) if is_document else [segmenter.words(text)]
        except InputError as error:  # such as a spaCy pipeline's own limit on length
            return _Request([], error=f"cannot segment the text: {error}")
        queries = [query for offsets in sentences for query in self._pieces(text, offsets)]
        return _Request(queries, is_document)

    def _checked(self, query: Query) -> Query:
        if query.heads is not None and TREE not in self._tasks:
            raise InputError('this model has no parser, so it cannot use "heads"')
        if query.predicates is not None and not {PREDICATES, FRAMES} & self._tasks.keys():
            raise InputError('this model labels no roles, so it cannot use "predicates"')
        return query

    def _pieces(self, text: str, offsets: list[Offsets]) -> Iterator[Query]:
        words = [text[start:end] for start, end in offsets]
        pieces = divide(words, self.max_words)
        for piece in pieces:
            part = slice(piece.start, piece.stop)
            yield Query(words[part], source=text, offsets=offsets[part], split=len(pieces) > 1)

    def _answer(self, requests: list[_Request]) -> Iterator[Result]:
        parts = [[list(raw.parts(query)) for query in request.queries] for request in requests]
        outputs = iter(self._predict([part for own in parts for each in own for part in each]))
        for request, sentences in zip(requests, parts):
            answered = [[(part, next(outputs)) for part in sentence] for sentence in sentences]
            try:
                analyses = [each for sentence in answered for each in self._analyses(sentence)]
            except _ModelError as error:
                yield Failure(str(error), internal=True)
                continue
            if request.error is not None:
                yield Failure(request.error)
            else:
                yield Document(analyses) if request.is_document or analyses[1:] else analyses[0]

    def _analyses(self, sentence: list[tuple[Query, Output | Failure]]) -> list[Analysis]:
        """One analysis, unless the sentence turns out to have too many words."""
        queries = [self._segmented(*part) for part in sentence]
        if len(queries) == 1 and len(queries[0].words) <= self.max_words:
            return [self._assembler(queries[0], _succeeded(sentence[0][1]))]
        offsets = [word for query in queries for word in query.offsets or ()]
        pieces = list(self._pieces(queries[0].source, offsets))
        return list(map(self._assembler, pieces, map(_succeeded, self._predict(pieces))))

    def _segmented(self, query: Query, output: Output | Failure) -> Query:
        if not query.characters:
            return query
        return raw.with_words(query, _succeeded(output)[f"{self._tasks[SEGMENTS]}_lengths"])

    def _find_words(self, queries: list[Query]) -> list[list[Offsets]]:
        parts = [list(raw.parts(query)) for query in queries]
        outputs = iter(self._predict([part for own in parts for part in own]))
        return [
            [word for part in own for word in self._segmented(part, next(outputs)).offsets or ()]
            for own in parts
        ]

    def _predict(self, queries: list[Query]) -> list[Output | Failure]:
        outputs: list[Output | Failure] = [
            {} if query.size else self._assembler.empty_output() for query in queries
        ]
        with_words = [index for index, query in enumerate(queries) if query.words]
        without = [index for index, query in enumerate(queries) if query.characters]
        for group in (with_words, without):
            for batch in plan_batches([queries[index].size for index in group], self.batch_words):
                indexes = [group[member] for member in batch]
                for index, output in zip(indexes, self._run([queries[i] for i in indexes])):
                    outputs[index] = output
        return outputs

    def _run(self, queries: list[Query]) -> list[Output | Failure]:
        try:
            return [*self._backend.predict(queries)]
        except Exception as error:  # whatever an indexer or a device raises, find whose it is
            if len(queries) > 1:
                return [output for query in queries for output in self._run([query])]
            logger.debug("The model failed on a sentence.", exc_info=True)
            start = queries[0].words[:8] or queries[0].characters[:16]
            return [Failure(f"the model failed on {start!r}: {error!r}", internal=True)]


class _ModelError(RuntimeError):
    """The model raised an error on valid input, which is no fault of the user's."""


def _succeeded(output: Output | Failure) -> Output:
    if isinstance(output, Failure):
        raise _ModelError(output.error)
    return output


def _or_raise(result: Result) -> Any:
    if isinstance(result, Failure):
        raise (_ModelError if result.internal else InputError)(result.error)
    return result
