"""From a `Sentence` to the fields of an `Instance`. A field's prefix names its task."""

from functools import lru_cache
from typing import Dict, Optional, Sequence

from allennlp.data import Field, Token
from allennlp.data.fields import TextField

from sshm.document import Sentence
from sshm.features.folding import fold_characters
from sshm.features.lookups import spelt_out
from sshm.layers import SEGMENTS, Layer
from sshm.layers.targets import Entries, LabelledPairs, Labels, Numbers, Rows, Strings
from sshm_allennlp.data.fields import (
    LabelsField,
    NumbersField,
    RolesField,
    RowsField,
    StringsField,
    VocabularyField,
)


def sentence_fields(
    layers: Sequence[Layer], given: Sentence, gold: Optional[Sentence] = None
) -> Dict[str, Field]:
    """Predictions may depend on what is `given`. `gold` is for losses and metrics alone."""
    words, length = given.words, len(given.words)
    segments = any(layer.kind == SEGMENTS for layer in layers)
    fields: Dict[str, Field] = {
        "tokens": characters(spelt_out(words)[0]) if segments else TextField([*map(Token, words)]),
        "words": StringsField(words),
    }
    entries = {"corpus_words": words}  # for the segmenter
    for layer in layers:
        namespace = f"{layer.name}_labels"
        targets = {**layer.given(given), **(layer.targets(gold) if gold else {})}
        for key, target in targets.items():
            name = f"{layer.name}_{key}"
            match target:
                case Numbers(None):
                    fields[name] = _unknown(length)
                case Numbers(values):
                    fields[name] = NumbersField(values, length)
                case Labels(values, is_open):
                    fields[name] = LabelsField(values, length, namespace, warn=not is_open)
                case Strings(values):
                    fields[name] = StringsField(values)
                case LabelledPairs(values):
                    fields[name] = RolesField(values, namespace)
                case Rows(values, width):
                    fields[name] = RowsField(values, width)
                case Entries(values):
                    entries.update(values)
    return {**fields, "vocabulary": VocabularyField(entries)} if gold else fields


def characters(text: str) -> TextField:
    """The tokens of a model that segments."""
    return TextField([_character_token(each) for each in fold_characters(text)])


# A large corpus has millions of each of these, so all that are alike are one object.


@lru_cache(maxsize=2**14)
def _character_token(character: str) -> Token:
    return Token(character)


@lru_cache(maxsize=2**10)
def _unknown(length: int) -> NumbersField:
    return NumbersField(None, length)
