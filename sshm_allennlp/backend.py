"""A model and its reader, behind the analyser."""

from typing import Any, Dict, List, Optional

import torch
from allennlp.data import DatasetReader, Instance
from allennlp.data.dataset_readers import ShardedDatasetReader
from allennlp.models import Model

from sshm.analysis import analyser
from sshm.analysis.analyser import BATCH_WORDS, MAX_WORDS
from sshm.analysis.backend import Output, readable
from sshm.analysis.records import Query
from sshm.errors import InputError
from sshm_allennlp.data.reader import CorpusReader
from sshm_allennlp.model import SemiSharedHierarchicalModel


class ArchiveBackend:
    """Runs the model's own `forward`, so that users' indexers, embedders and heads all work."""

    def __init__(self, model: Model, reader: DatasetReader) -> None:
        if isinstance(reader, ShardedDatasetReader):
            reader = reader.reader
        if not (
            isinstance(model, SemiSharedHierarchicalModel) and isinstance(reader, CorpusReader)
        ):
            raise InputError(
                "prediction needs an sshm model and reader, not "
                f"{type(model).__name__} and {type(reader).__name__}"
            )
        self.model = model
        self.reader = reader
        self.layers = model.layers
        self.segmenter_settings = reader.segmenter

    def corpus_words(self) -> List[str]:
        words = self.model.vocab.get_index_to_token_vocabulary("corpus_words")
        return [words[index] for index in range(len(words))]

    def predict(self, queries: List[Query]) -> List[Output]:
        with torch.inference_mode():
            return self.model.forward_on_instances([self._instance(query) for query in queries])

    def _instance(self, query: Query) -> Instance:
        if query.characters:
            instance = self.reader.characters_to_instance(query.characters, query.starts)
        else:
            instance = self.reader.text_to_instance(
                readable(query.words),
                lemmas=query.lemmas,
                given_heads=query.heads,
                given_predicates=query.predicates,
            )
        self.reader.apply_token_indexers(instance)
        return instance


class Analyser(analyser.Analyser):
    """`sshm.Analyser` for an AllenNLP model, which stays at hand as `model`."""

    def __init__(
        self,
        model: Model,
        reader: DatasetReader,
        max_words: int = MAX_WORDS,
        batch_words: int = BATCH_WORDS,
        segmenter: Optional[Dict[str, Any]] = None,
    ) -> None:
        backend = ArchiveBackend(model, reader)
        super().__init__(backend, max_words, batch_words, segmenter)
        self.model = backend.model
