"""The predictor behind `allennlp predict`."""

import codecs
import locale
from typing import Any, Dict, List, Optional, cast

from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor

from sshm.analysis import records
from sshm.analysis.analyser import BATCH_WORDS, MAX_WORDS
from sshm.document import Json
from sshm.errors import InputError
from sshm.labels import MISSING
from sshm.results import Failure, sentences_of
from sshm.views.role_tags import as_allennlp
from sshm_allennlp.backend import Analyser
from sshm_allennlp.data.reader import CorpusReader


@Predictor.register("sshm")
class SshmPredictor(Predictor):
    """Answers `tokens`, `sentence` and `text` records; a bad one gets `{"error": ...}`.

    # Parameters

    frozen: Put the model in evaluation mode.
    max_words: The longest sentence. Longer raw text is divided; longer `tokens` are refused.
    batch_words: The most words in one call to the model, padding included.
    segmenter: Settings for raw text, which override those in the reader's config.
    """

    def __init__(
        self,
        model: Model,
        dataset_reader: DatasetReader,
        frozen: bool = True,
        max_words: int = MAX_WORDS,
        batch_words: int = BATCH_WORDS,
        segmenter: Optional[Dict[str, Any]] = None,
    ) -> None:
        super().__init__(model, dataset_reader, frozen)
        self.analyser = Analyser(model, dataset_reader, max_words, batch_words, segmenter)

    def predict_json(self, inputs: Json) -> Json:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: List[Json]) -> List[Json]:
        return list(map(records.answer, inputs, self.analyser.stream(inputs)))

    def predict_instance(self, instance: Instance) -> Json:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: List[Instance]) -> List[Json]:
        return self.predict_batch_json([_record_of(instance) for instance in instances])

    def load_line(self, line: str) -> Json:
        """A line of JSON, or else one sentence of plain text."""
        line = line.removeprefix("\ufeff").rstrip("\r\n")
        return records.parse_line(line) if records.looks_like_json(line) else {"sentence": line}

    def dump_line(self, outputs: Json) -> str:
        # AllenNLP writes in the locale's encoding, so Chinese is legible only where that is UTF-8.
        encoding = codecs.lookup(locale.getpreferredencoding(False)).name
        return records.format_line(outputs, ascii_only=encoding != "utf-8")


@Predictor.register("sshm_semantic_role_labeling")
class RolePredictor(SshmPredictor):
    """Answers as AllenNLP's `semantic_role_labeling` predictor does, with `words` and `verbs`."""

    def predict(self, sentence: str) -> Json:
        return self.analyser.label_roles(sentence)

    def predict_tokenized(self, tokenized_sentence: List[str]) -> Json:
        return self.analyser.label_roles(tokenized_sentence)

    def predict_batch_json(self, inputs: List[Json]) -> List[Json]:
        return [
            records.answer(record, result)
            if isinstance(result, Failure)
            else as_allennlp(sentences_of(result), self.analyser.language)
            for record, result in zip(inputs, self.analyser.stream(inputs))
        ]


@Predictor.register("sshm_head")
class HeadPredictor(Predictor):
    """Reads `tokens` records for a head in `MultiTaskModel`, whose own predictor calls on it.

    # Parameters

    frozen: Put the model in evaluation mode.
    """

    def _json_to_instance(self, json_dict: Json) -> Instance:
        if records.input_key(json_dict) != "tokens":
            raise InputError('in a multitask model, a head needs "tokens"; it cannot read raw text')
        (sentence,) = records.given_sentences(json_dict, "tokens", MAX_WORDS)
        return cast(CorpusReader, self._dataset_reader).given_to_instance(sentence)


def _record_of(instance: Any) -> Json:
    """The inputs of an instance from the reader. Its gold fields stay behind."""
    heads, flags = instance["dep_given"].numbers, instance["pre_given"].numbers
    predicates = [word for word, flag in enumerate(flags, start=1) if flag == 1]
    return {
        "tokens": instance["words"].metadata,
        "lemmas": instance["sense_lemmas"].metadata,
        "heads": heads if heads and MISSING not in heads else None,
        "predicates": predicates if flags and MISSING not in flags else None,
    }
