"""Distillation: a teacher labels plain text, and whatever layers a corpus lacks."""

import hashlib
import json
import logging
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Iterable, Iterator, List, Optional, Union

from allennlp.common.checks import ConfigurationError
from allennlp.data import DataLoader, DatasetReader, Instance
from allennlp.data.data_loaders import MultiProcessDataLoader
from more_itertools import chunked

import sshm
from sshm.document import NAMES, Json, Sentence, tag_key
from sshm.errors import InputError
from sshm.io import atomic_output, read_lines
from sshm.layers import ENTITIES, TAGS, TREE
from sshm.models import model_file
from sshm_allennlp.data.reader import CorpusReader

logger = logging.getLogger(__name__)

_CHUNK = 1000  # records; a kill loses at most so many


class Teacher:
    """A model whose answers are kept in the folder `cache`, so that it gives each only once."""

    def __init__(self, model: Union[str, sshm.Analyser], cache: Optional[str] = None) -> None:
        self._model = model
        self._cache = cache

    def label(self, lines: Iterable[str]) -> Iterator[Sentence]:
        """Every sentence of some plain text, with all of the teacher's layers."""
        for chunk in chunked(filter(str.strip, lines), _CHUNK):
            for answer in self._answers([{"text": line} for line in chunk]):
                yield from (self._sentence(each) for each in answer["sentences"])

    def complete(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """The same sentences. A layer that they have stays, and guides the teacher if it can."""
        for chunk in chunked(sentences, _CHUNK):
            for own, answer in zip(chunk, self._answers([self._record(each) for each in chunk])):
                taught = self._sentence(answer)
                tree = own if own.heads is not None else taught
                yield replace(
                    own,
                    tags={**taught.tags, **own.word_tags},
                    lemmas=own.lemmas or taught.lemmas,
                    heads=tree.heads,
                    relations=tree.relations,
                    frames=own.frames if own.frames is not None else taught.frames,
                )

    def lessons(
        self, corpora: Iterable[Iterable[Sentence]], texts: List[str]
    ) -> Iterator[Sentence]:
        """Each corpus completed, and then each file of plain text labelled."""
        labelled = (self.label(read_lines(path)) for path in texts)
        return chain.from_iterable(chain(map(self.complete, corpora), labelled))

    @cached_property
    def _analyser(self) -> sshm.Analyser:
        return sshm.load(self._model) if isinstance(self._model, str) else self._model

    @cached_property
    def _fingerprint(self) -> bytes:
        file = model_file(str(self._model))
        return hashlib.sha256(
            file.read_bytes() if file.is_file() else str(self._model).encode()
        ).digest()

    def _record(self, sentence: Sentence) -> Json:
        has_parser = any(layer.kind == TREE for layer in self._analyser.layers)
        is_tree = has_parser and sentence.heads is not None and sentence.heads.count(0) == 1
        return {"tokens": sentence.words, "heads": sentence.heads if is_tree else None}

    def _answers(self, records: List[Json]) -> List[Json]:
        key = hashlib.sha256(self._fingerprint + json.dumps(records).encode()).hexdigest()
        file = Path(self._cache, f"{key[:24]}.json") if self._cache else None
        if file and file.exists():
            return json.loads(file.read_bytes())
        logger.info("The teacher labels %d more records", len(records))
        answers = [result.to_json() for result in self._analyser.stream(records)]
        for answer in answers:
            if "error" in answer:
                raise InputError(f"the teacher, {self._model}, failed: {answer['error']}")
        if file:
            with atomic_output(file) as output:
                json.dump(answers, output)
        return answers

    def _sentence(self, answer: Json) -> Sentence:
        """Its tags are by task, as a reader has them, with the names among them."""
        found = Sentence.from_json(answer)
        tags = {
            layer.name: found.word_tags[NAMES if layer.kind == ENTITIES else tag_key(layer.name)]
            for layer in self._analyser.layers
            if layer.kind in (TAGS, ENTITIES)
        }
        return Sentence(found.words, tags, found.heads, found.relations, found.frames, found.lemmas)


@DatasetReader.register("sshm_distil")
class DistillingReader(CorpusReader):
    """`sshm_conllu` with a teacher, as earlier archives name it, or for another data loader.

    It needs a plain `validation_dataset_reader`, which is then the one that prediction reads.

    # Parameters

    teacher: `zh`, an archive or an exported model, which is quicker. Prediction never needs it.
    text: Files of plain text to train on beside the corpus.
    cache: A folder for the teacher's labels. With one, labelling resumes after a kill.
    """

    def __init__(
        self,
        teacher: str,
        text: Optional[List[str]] = None,
        cache: Optional[str] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._teacher = teacher
        self._text = text or []
        self._cache = cache

    def sentences(self, paths: List[Any]) -> Iterator[Sentence]:
        teacher = Teacher(self._teacher, self._cache)
        return teacher.lessons(map(self._sentences, paths), self._text)


@DataLoader.register("sshm_distil")
class DistillingLoader(MultiProcessDataLoader):
    """AllenNLP's default loader, with a teacher that fills in absent layers and labels plain text.

    Give the config a plain `validation_data_loader`, or the teacher would label the dev set too.

    # Parameters

    teacher: `zh`, an archive or an exported model, which is quicker. Prediction never needs it.
    text: Files of plain text to train on beside the corpus.
    cache: A folder for the teacher's labels. With one, labelling resumes after a kill.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: str,
        teacher: str,
        text: Optional[List[str]] = None,
        cache: Optional[str] = None,
        **kwargs: Any,
    ) -> None:
        if not isinstance(reader, CorpusReader):
            raise ConfigurationError("the data loader sshm_distil needs a reader like sshm_conllu")
        super().__init__(_Taught(reader, teacher, text or [], cache), data_path, **kwargs)


class _Taught(DatasetReader):
    def __init__(
        self, reader: CorpusReader, teacher: str, text: List[str], cache: Optional[str]
    ) -> None:
        super().__init__(
            reader.max_instances,
            manual_distributed_sharding=True,
            manual_multiprocess_sharding=True,
        )
        self._reader, self._teacher, self._text, self._cache = reader, teacher, text, cache

    def _read(self, file_path: Any) -> Iterator[Instance]:
        paths = file_path if isinstance(file_path, list) else [file_path]
        teacher = Teacher(self._teacher, self._cache)  # its model is let go after the reading
        lessons = teacher.lessons((self._reader.sentences([p]) for p in paths), self._text)
        return map(self._reader.sentence_to_instance, self.shard_iterable(lessons))

    def apply_token_indexers(self, instance: Instance) -> None:
        self._reader.apply_token_indexers(instance)
