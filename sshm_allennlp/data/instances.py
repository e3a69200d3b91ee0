"""From a `Sentence` to the fields of an `Instance`. A field's prefix names its task."""

from functools import lru_cache
from typing import Collection, Dict, Optional, Sequence

from allennlp.data import Field, Token
from allennlp.data.fields import TextField

from sshm.labels import LEXICON_SEPARATOR, NO_LABEL, PREDICATE, UNCHECKED_WORDS
from sshm.sentence import Sentence
from sshm.text.features import bigrams, flags, spelt_out
from sshm.text.folding import fold, fold_characters
from sshm.text.punctuation import is_punctuation
from sshm_allennlp.data.fields import (
    LabelsField,
    NumbersField,
    RolesField,
    StringsField,
    VocabularyField,
)


def input_fields(
    words: Sequence[str],
    lemmas: Optional[Sequence[str]] = None,
    given_heads: Optional[Sequence[int]] = None,
    given_predicates: Optional[Collection[int]] = None,
) -> Dict[str, Field]:
    """What predictions may depend on."""
    length = len(words)
    predicates = NumbersField(flags(given_predicates, length), length)
    return {
        "tokens": TextField([Token(word) for word in words]),
        "words": StringsField(list(words)),
        "dep_given": NumbersField(given_heads, length),
        "pre_given": predicates,
        "srl_given": predicates,
        "sense_given": predicates,
        "sense_lemmas": StringsField(list(lemmas or words)),
    }


def character_fields(characters: str, starts: Sequence[int]) -> Dict[str, Field]:
    """The input of a model that segments. A start is 1, 0, or `MISSING` for the model to decide."""
    return {
        "tokens": TextField([_character_token(each) for each in fold_characters(characters)]),
        "seg_given": NumbersField(starts, len(characters)),
    }


def segment_fields(sentence: Sentence) -> Dict[str, Field]:
    """A sentence as characters. Later layers get its own words, which are also the target."""
    characters, starts = spelt_out(sentence.words)
    is_target = UNCHECKED_WORDS not in sentence.comments
    return {
        **character_fields(characters, starts),
        "seg_starts": NumbersField(starts if is_target else None, len(characters)),
        "seg_vocabulary": VocabularyField({"bigrams": bigrams(fold_characters(characters))}),
    }


@lru_cache(maxsize=2**14)
def _character_token(character: str) -> Token:
    return Token(character)  # one for all occurrences: a corpus has millions


def gold_fields(sentence: Sentence, tag_tasks: Collection[str]) -> Dict[str, Field]:
    """What losses and metrics need. Every sentence gets every field, annotated or not."""
    length = len(sentence.words)
    fields: Dict[str, Field] = {
        f"{task}_labels": LabelsField(sentence.tags.get(task), length, f"{task}_labels")
        for task in tag_tasks
    }
    fields["dep_heads"] = NumbersField(sentence.heads, length)
    fields["dep_labels"] = LabelsField(sentence.relations, length, "dep_labels")
    fields["dep_punctuation"] = NumbersField(
        [int(is_punctuation(word)) for word in sentence.words], length
    )
    fields["vocabulary"] = VocabularyField(_vocabulary_entries(sentence))
    return {**fields, **_frame_fields(sentence)}


def _frame_fields(sentence: Sentence) -> Dict[str, Field]:
    length, frames = len(sentence.words), sentence.frames
    flagged = marks = senses = roles = None
    if frames is not None:
        flagged = flags([frame.predicate for frame in frames], length)
        marks = [PREDICATE if flag else NO_LABEL for flag in flagged]
        by_word = {frame.predicate: frame.sense for frame in frames}
        senses = [by_word.get(number) for number in range(1, length + 1)]
        if all(frame.arguments is not None for frame in frames):
            roles = [
                (frame.predicate - 1, head - 1, role)
                for frame in frames
                for head, role in dict.fromkeys(frame.arguments or ())
            ]
    return {
        "pre_labels": LabelsField(marks, length, "pre_labels"),
        "srl_predicates": NumbersField(None if roles is None else flagged, length),
        "srl_labels": RolesField(roles, "srl_labels"),
        "sense_rolesets": StringsField(senses or [None] * length),
    }


def _vocabulary_entries(sentence: Sentence) -> Dict[str, Sequence[str]]:
    arcs = list(zip(sentence.heads or (), sentence.relations or ()))
    lemmas = sentence.lemmas or sentence.words
    return {
        "corpus_words": sentence.words,  # for the segmenter
        "dep_root_labels": [relation for head, relation in arcs if head == 0],
        "dep_inner_labels": [relation for head, relation in arcs if head != 0],
        "sense_labels": [frame.sense for frame in sentence.frames or () if frame.sense],
        # Forms as well as lemmas, because new text has no lemmas.
        "sense_lexicon_labels": [
            fold(word) + LEXICON_SEPARATOR + frame.sense
            for frame in sentence.frames or ()
            if frame.sense is not None
            for word in sorted({lemmas[frame.predicate - 1], sentence.words[frame.predicate - 1]})
        ],
    }
