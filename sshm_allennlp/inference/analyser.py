"""From words or raw text to finished results. Every other way to predict goes through here."""

import inspect
import logging
import os
import tarfile
import zlib
from functools import cached_property
from typing import Any, Dict, Iterable, Iterator, List, NamedTuple, Optional, Union, overload

import torch
from allennlp.common.checks import check_for_gpu
from allennlp.data import DatasetReader
from allennlp.data.dataset_readers import ShardedDatasetReader
from allennlp.models import Model
from allennlp.models.archival import load_archive

from sshm_allennlp.corpus import read_lines
from sshm_allennlp.data.reader import CorpusReader
from sshm_allennlp.errors import InputError
from sshm_allennlp.inference.assembly import Output, assemble, empty_output
from sshm_allennlp.inference.batching import plan_batches
from sshm_allennlp.inference.records import Query, input_key, tokens_query
from sshm_allennlp.inference.results import Analysis, Document, Failure, Result
from sshm_allennlp.model import SemiSharedHierarchicalModel
from sshm_allennlp.text.characters import Offsets, encodable
from sshm_allennlp.text.segmenter import Segmenter
from sshm_allennlp.text.sentences import divide

logger = logging.getLogger(__name__)

MAX_WORDS = 512
BATCH_WORDS = 1500
# A stream is sorted by length this many batches at a time, which bounds its memory.
_BATCHES_A_WINDOW = 12
# The model reads both ends of a longer word, or one blob of base64 would pad a whole batch.
_LONGEST_WORD = 100


class _Request(NamedTuple):
    queries: List[Query]
    is_document: bool = False
    error: Optional[str] = None


class Analyser:
    """A trained model, ready for text. `load` makes one from an archive.

    # Parameters

    max_words: The longest sentence. Longer raw text is divided; longer `tokens` are refused.
    batch_words: The most words in one call to the model, padding included.
    segmenter: Arguments of `Segmenter`, which override those in the reader's config. Its
        `user_dictionary` may also be the path of a file with a word on each line.
    """

    def __init__(
        self,
        model: Model,
        reader: DatasetReader,
        max_words: int = MAX_WORDS,
        batch_words: int = BATCH_WORDS,
        segmenter: Optional[Dict[str, Any]] = None,
    ) -> None:
        if isinstance(reader, ShardedDatasetReader):
            reader = reader.reader
        if not (
            isinstance(model, SemiSharedHierarchicalModel) and isinstance(reader, CorpusReader)
        ):
            raise InputError(
                "prediction needs an sshm model and reader, not "
                f"{type(model).__name__} and {type(reader).__name__}"
            )
        for name, value in (("max_words", max_words), ("batch_words", batch_words)):
            if not isinstance(value, int) or value < 1:
                raise InputError(f"{name} must be a positive whole number, not {value!r}")
        self.model = model
        self.max_words = max_words
        self._reader = reader
        self._batch_words = batch_words
        self._task_names = list(model.task_names)
        self._segmenter_settings = {**reader.segmenter, **(segmenter or {})}
        known = list(inspect.signature(Segmenter).parameters)[1:]
        for key in self._segmenter_settings:
            if key not in known:
                raise InputError(f"segmenter.{key} is not a setting; choose from {known}")

    @property
    def wrapped(self) -> bool:
        """Whether sentences may run across single line breaks."""
        return bool(self._segmenter_settings.get("wrapped"))

    @cached_property
    def segmenter(self) -> Segmenter:
        """Built on first use, since it takes a second and segmented input never needs it."""
        settings = dict(self._segmenter_settings)
        if isinstance(path := settings.get("user_dictionary"), (str, os.PathLike)):
            # jieba's own files add a frequency and a tag after the word.
            settings["user_dictionary"] = [
                line.split()[0] for line in read_lines(path) if line.split()
            ]
        words = self.model.vocab.get_index_to_token_vocabulary("corpus_words")
        return Segmenter([words[index] for index in range(len(words))], **settings)

    @overload
    def analyse(self, text: str) -> Document: ...  # type: ignore[overload-overlap]

    @overload
    def analyse(self, text: Iterable[str]) -> List[Document]: ...

    def analyse(self, text: Union[str, Iterable[str]]) -> Union[Document, List[Document]]:
        """Analyse a text, or each text of a list. Raises `InputError` on bad input."""
        texts = [text] if isinstance(text, str) else text
        documents = [_or_raise(result) for result in self.stream({"text": t} for t in texts)]
        return documents[0] if isinstance(text, str) else documents

    __call__ = analyse

    def analyse_tokens(
        self,
        tokens: List[str],
        heads: Optional[List[int]] = None,
        predicates: Optional[List[int]] = None,
    ) -> Analysis:
        """Analyse one segmented sentence, with your own tree or predicates if you have them."""
        record = {"tokens": tokens, "heads": heads, "predicates": predicates}
        return _or_raise(next(self.stream([record])))

    def stream(self, records: Iterable[Any]) -> Iterator[Result]:
        """One result for each JSON record, in order, with a `Failure` in place of a bad one."""
        window: List[_Request] = []
        size = 0
        for record in records:
            window.append(self._request(record))
            size += max(1, sum(len(query.words) for query in window[-1].queries))
            if size >= _BATCHES_A_WINDOW * self._batch_words:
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
        text = record[key]
        try:
            sentences = segmenter.sentences(text) if key == "text" else [segmenter.words(text)]
        except ValueError as error:  # such as a spaCy pipeline's own limit on length
            return _Request([], error=f"cannot segment the text: {error}")
        queries = [query for offsets in sentences for query in self._pieces(text, offsets)]
        return _Request(queries, is_document=key == "text" or len(queries) > 1)

    def _checked(self, query: Query) -> Query:
        if query.heads is not None and "dep" not in self._task_names:
            raise InputError('this model has no parser, so it cannot use "heads"')
        if query.predicates is not None and not {"pre", "srl"} & set(self._task_names):
            raise InputError('this model labels no roles, so it cannot use "predicates"')
        return query

    def _pieces(self, text: str, offsets: List[Offsets]) -> Iterator[Query]:
        words = [text[start:end] for start, end in offsets]
        pieces = divide(words, self.max_words)
        for piece in pieces:
            part = slice(piece.start, piece.stop)
            yield Query(words[part], source=text, offsets=offsets[part], split=len(pieces) > 1)

    def _answer(self, requests: List[_Request]) -> Iterator[Result]:
        answers = iter(self._run([query for request in requests for query in request.queries]))
        for request in requests:
            results = [next(answers) for _ in request.queries]
            sentences = [result for result in results if isinstance(result, Analysis)]
            if request.error is not None:
                yield Failure(request.error)
            elif len(sentences) < len(results):
                yield next(result for result in results if isinstance(result, Failure))
            else:
                yield Document(sentences) if request.is_document else sentences[0]

    def _run(self, queries: List[Query]) -> List[Union[Analysis, Failure]]:
        filled = [index for index, query in enumerate(queries) if query.words]
        lengths = [len(queries[index].words) for index in filled]
        results: Dict[int, Union[Analysis, Failure]] = {}
        for batch in plan_batches(lengths, self._batch_words):
            indices = [filled[member] for member in batch]
            results.update(zip(indices, self._run_batch([queries[index] for index in indices])))
        return [
            results.get(index) or assemble(query, empty_output(self._task_names), self._task_names)
            for index, query in enumerate(queries)
        ]

    def _run_batch(self, queries: List[Query]) -> List[Union[Analysis, Failure]]:
        try:
            outputs = self._forward(queries)
        except Exception as error:  # whatever an indexer or a device raises, find whose it is
            if len(queries) > 1:
                return [result for query in queries for result in self._run_batch([query])]
            logger.debug("The model failed on a sentence.", exc_info=True)
            return [Failure(f"the model failed on {queries[0].words[:8]}: {error!r}")]
        return [assemble(*pair, self._task_names) for pair in zip(queries, outputs)]

    def _forward(self, queries: List[Query]) -> List[Output]:
        instances = []
        for query in queries:
            instance = self._reader.text_to_instance(
                _for_the_model(query.words),
                lemmas=query.lemmas,
                given_heads=query.heads,
                given_predicates=query.predicates,
            )
            self._reader.apply_token_indexers(instance)
            instances.append(instance)
        with torch.inference_mode():
            return self.model.forward_on_instances(instances)


def load(
    archive: Union[str, "os.PathLike[str]"],
    cuda_device: int = -1,
    overrides: Union[str, Dict[str, Any]] = "",
    **settings: Any,
) -> Analyser:
    """Load a `model.tar.gz`, its URL or a training folder. `settings` go to `Analyser`."""
    name = os.fspath(archive)
    if "://" not in name and not os.path.exists(name := os.path.expanduser(name)):
        raise InputError(f"{name}: no such model")
    check_for_gpu(cuda_device)
    try:
        loaded = load_archive(name, cuda_device=cuda_device, overrides=overrides)
    except (OSError, EOFError, ValueError, tarfile.TarError, zlib.error) as error:
        raise InputError(f"{name}: cannot load the model: {error}") from error
    return Analyser(loaded.model.eval(), loaded.validation_dataset_reader, **settings)


def _for_the_model(words: List[str]) -> List[str]:
    joined = "".join(words)
    if encodable(joined) == joined and max(map(len, words)) <= _LONGEST_WORD:
        return words
    half = _LONGEST_WORD // 2
    return [encodable(word[:half] + word[half:][-half:]) for word in words]


def _or_raise(result: Result) -> Any:
    if isinstance(result, Failure):
        raise InputError(result.error)
    return result
