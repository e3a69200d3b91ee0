"""Names, which a model learns as BIO tags and a result lists whole."""

from sshm.decoding.tags import EntityDecoder
from sshm.document import Entity, Sentence
from sshm.labels import entity_spans
from sshm.languages import Language
from sshm.layers.base import Output
from sshm.layers.tags import Tags


class Entities(Tags):
    kind = "entities"
    is_named = False
    decoder = EntityDecoder

    def fill(self, sentence: Sentence, output: Output, language: Language) -> None:
        spans = entity_spans(output["labels"])
        sentence.entities = [Entity(kind, span, sentence.phrase(span)) for kind, span in spans]
