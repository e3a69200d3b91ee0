"""From words or raw text to finished results. Every other way to predict goes through here."""

import copy
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, cast, overload

from sshm.analysis.backend import Backend, Decoded, Query
from sshm.analysis.batching import windows
from sshm.analysis.calling import ModelError, predict, size_of, succeeded
from sshm.analysis.passes import Paragraph, Passes
from sshm.analysis.raw import Characters, place_in_source, sentence_at, without_pauses
from sshm.analysis.records import given_sentences, input_key
from sshm.analysis.segmenting import CharacterReader, check_settings
from sshm.analysis.user_names import UserNames
from sshm.document import Document, Frame, Json, Sentence
from sshm.errors import InputError
from sshm.events import EventTypes
from sshm.io.files import PathLike
from sshm.languages import language_of
from sshm.layers import FRAMES, PREDICATES, SEGMENTS, TREE, in_filling_order
from sshm.parties import Memory
from sshm.results import Analyses, Analysis, Failure, Result, sentences_of
from sshm.text.characters import Offsets, is_picture
from sshm.text.layout import PlainText
from sshm.text.scripts import is_foreign
from sshm.text.sentences import divide
from sshm.views.role_tags import as_allennlp
from sshm.words.segmenter import Segmenter

MAX_WORDS = 512
BATCH_WORDS = 1500
# A stream is sorted by length this many batches at a time, which bounds its memory.
_BATCHES_A_WINDOW = 12
_RECORDS = (Mapping, Sentence, Document)


class _Request(NamedTuple):
    queries: Sequence[Query]
    is_document: bool = False
    text: str = ""
    error: str | None = None
    plain: PlainText | None = None  # of raw text: what the queries' offsets point into
    written: date | None = None
    memory: Memory | None = None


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
        requests = (
            self._request(each)._replace(
                written=self._passes.date_of(each),
                memory=each.memory if isinstance(each, Paragraph) else None,
            )
            for each in records
        )
        for window in windows(requests, _total_size, _BATCHES_A_WINDOW * self.batch_words):
            yield from self._answer(window)

    def in_slices(self, batch_words: int, between: Callable[[int], None]) -> "Analyser":
        """The same model, calling `between` after each short step. It may wait, or raise to stop.

        It is given the number of characters that the model read in that step.
        """
        sliced = copy.copy(self)
        sliced.batch_words, sliced._between = min(batch_words, self.batch_words), between
        return sliced

    def _request(self, record: Any) -> _Request:
        self._between(0)
        text = record.text if isinstance(record, Document) else getattr(record, "source", "")
        earlier = [record] if isinstance(record, Sentence) else []
        if isinstance(record, (Sentence, Document)):
            earlier = earlier or list(cast(Document[Sentence], record))
            record = record.to_json()
        try:
            key = input_key(record)
            if key not in ("sentence", "text"):
                given = given_sentences(record, key, self.max_words)
                for sentence in given:
                    self._check(sentence)
                    sentence.source = text
                for sentence, old in zip(given, earlier):
                    sentence.gaps = old.gaps if sentence.offsets else None
                return _Request(given, key == "sentences", text)
        except InputError as error:
            return _Request([], error=str(error))

        segmenter = self.segmenter  # a wrong setting is no fault of this record, so it raises
        is_document = key == "text"
        wrapped = self.wrapped if record.get("wrapped") is None else record["wrapped"]
        plain = PlainText(record[key], wrapped if is_document else wrapped is not False)
        text = plain.text
        if isinstance(segmenter, CharacterReader):
            found = segmenter.sentences(text) if is_document else [segmenter.sentence(text)]
            named = map(self._names.in_characters, found)
            queries = [piece for each in named for piece in each.pieces(self.max_words)]
            return _Request(queries, is_document, plain.source, plain=plain)
        try:
            sentences = segmenter.sentences(text) if is_document else [segmenter.words(text)]
        except InputError as error:  # such as a spaCy pipeline's own limit on length
            return _Request([], error=f"cannot segment the text: {error}")
        pieces = [piece for offsets in sentences for piece in self._pieces(text, offsets)]
        return _Request(pieces, is_document, plain.source, plain=plain)

    def _check(self, given: Sentence) -> None:
        if given.heads is not None and TREE not in self._tasks:
            raise InputError('this model has no parser, so it cannot use "heads"')
        if given.frames is not None and not {PREDICATES, FRAMES} & self._tasks.keys():
            raise InputError('this model labels no roles, so it cannot use "predicates"')

    def _pieces(self, text: str, offsets: list[Offsets]) -> list[Sentence]:
        pieces = divide([text[start:end] for start, end in offsets], self.max_words)
        return [sentence_at(text, offsets[at.start : at.stop], len(pieces) > 1) for at in pieces]

    def _answer(self, requests: list[_Request]) -> Iterator[Result]:
        outputs = self._outputs([query for request in requests for query in request.queries])
        for request in requests:
            own = islice(outputs, len(request.queries))
            try:
                analyses = [each for sentence in own for each in self._analyses(sentence)]
            except ModelError as error:
                deque(own, maxlen=0)  # the next request's outputs come after these
                yield Failure(str(error), internal=True)
                continue
            if request.plain:
                for analysis in analyses:
                    place_in_source(analysis, request.plain)
            self._passes(analyses, request.written, request.memory)
            if request.error is not None:
                yield Failure(request.error)
            elif request.is_document or analyses[1:]:
                yield Analyses(analyses, request.text)
            else:
                yield analyses[0]

    def _outputs(self, queries: list[Query]) -> Iterator[list[tuple[Query, Decoded | Failure]]]:
        """Each query's parts with what the model said, which is never held for a whole book."""
        for window in windows(queries, size_of, 2 * _BATCHES_A_WINDOW * self.batch_words):
            parts = list(map(_parts, window))
            outputs = iter(self._predict([part for own in parts for part in own]))
            yield from ([(part, next(outputs)) for part in own] for own in parts)

    def _analyses(self, parts: list[tuple[Query, Decoded | Failure]]) -> list[Analysis]:
        """One analysis, unless the sentence turns out to have too many words."""
        found = [self._with_words(query, succeeded(decoded)) for query, decoded in parts]
        if len(found) == 1 and len(found[0].words) <= self.max_words:
            analysis = self._filled(found[0], succeeded(parts[0][1]))
            return [without_pauses(analysis) if isinstance(parts[0][0], Characters) else analysis]
        found = list(map(without_pauses, found))
        pieces = self._pieces(found[0].source, [at for each in found for at in each.offsets or ()])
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
        if analysis.frames and given.frames is None:
            words = analysis.words
            analysis.frames = [f for f in analysis.frames if not is_picture(words[f.predicate - 1])]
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


def _total_size(request: _Request) -> int:
    return max(1, sum(map(size_of, request.queries)))


def _parts(query: Query) -> Sequence[Query]:
    return [query] if isinstance(query, Sentence) else query.parts()


def _or_raise(result: Result) -> Any:
    if isinstance(result, Failure):
        raise (ModelError if result.internal else InputError)(result.error)
    return result
