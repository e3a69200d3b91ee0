"""A model and its reader, behind the analyser."""

from dataclasses import replace
from typing import Any, List, Sequence

import torch
from allennlp.data import DatasetReader, Instance
from allennlp.data.dataset_readers import ShardedDatasetReader
from allennlp.models import Model

from sshm.analysis import analyser
from sshm.analysis.backend import Decoded, Query, readable
from sshm.document import Sentence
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

    def predict(self, queries: Sequence[Query]) -> List[Decoded]:
        with torch.inference_mode():
            outputs = self.model.forward_on_instances([self._instance(each) for each in queries])
        return [
            {
                layer.name: {
                    key: output[name]
                    for key in layer.outputs
                    if (name := f"{layer.name}_{key}") in output
                }
                for layer in self.layers
            }
            for output in outputs
        ]

    def _instance(self, query: Query) -> Instance:
        if isinstance(query, Sentence):
            instance = self.reader.given_to_instance(replace(query, words=readable(query.words)))
        else:
            instance = self.reader.characters_to_instance(query.text, query.starts)
        self.reader.apply_token_indexers(instance)
        return instance


class Analyser(analyser.Analyser):
    """`sshm.Analyser` for an AllenNLP model, which stays at hand as `model`."""

    def __init__(self, model: Model, reader: DatasetReader, *args: Any, **settings: Any) -> None:
        backend = ArchiveBackend(model, reader)
        super().__init__(backend, *args, **settings)
        self.model = backend.model
