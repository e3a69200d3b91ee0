"""A record as the analyser works on it: what to ask the model, and what the answer will need."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sshm.analysis.backend import Query
from sshm.analysis.raw import sentence_at
from sshm.analysis.records import given_sentences
from sshm.analysis.segmenting import CharacterReader
from sshm.analysis.user_names import UserNames
from sshm.document import Document, Sentence
from sshm.errors import InputError
from sshm.parties import Memory
from sshm.text.characters import Offsets
from sshm.text.layout import PlainText
from sshm.text.sentences import divide
from sshm.words.segmenter import Segmenter


@dataclass
class Request:
    queries: Sequence[Query] = ()
    is_document: bool = False
    text: str = ""
    error: str | None = None
    plain: PlainText | None = None  # of raw text: what the queries' offsets point into
    written: date | None = None
    memory: Memory | None = None  # of the paragraphs before it


def of_words(record: Any, key: str, max_words: int) -> Request:
    """For a record that has its words under `key`."""
    return Request(given_sentences(record, key, max_words), is_document=key == "sentences")


def of_result(result: Sentence | Document[Any], max_words: int) -> Request:
    """For a result that is sent back. Its text and its layout stay, though its JSON lacks them."""
    if isinstance(result, Document):
        key, text, earlier = "sentences", result.text, result.sentences
    else:
        key, text, earlier = "words", result.source, [result]
    given = given_sentences(result.to_json(), key, max_words)
    for sentence, old in zip(given, earlier):
        sentence.source, sentence.gaps = text, old.gaps if sentence.offsets else None
    return Request(given, key == "sentences", text)


def of_text(
    plain: PlainText,
    is_document: bool,
    segmenter: Segmenter | CharacterReader,
    names: UserNames,
    max_words: int,
) -> Request:
    text = plain.text
    queries: list[Query] = []
    if isinstance(segmenter, CharacterReader):
        for characters in segmenter.sentences(text) if is_document else [segmenter.sentence(text)]:
            queries += names.in_characters(characters).pieces(max_words)
    else:
        try:
            sentences = segmenter.sentences(text) if is_document else [segmenter.words(text)]
        except InputError as error:  # such as a spaCy pipeline's own limit on length
            return Request(error=f"cannot segment the text: {error}")
        for offsets in sentences:
            queries += in_pieces(text, offsets, max_words)
    return Request(queries, is_document, plain.source, plain=plain)


def in_pieces(text: str, offsets: list[Offsets], max_words: int) -> list[Sentence]:
    """The words at `offsets` as one sentence, or as several if they are too many."""
    pieces = divide([text[start:end] for start, end in offsets], max_words)
    return [sentence_at(text, offsets[at.start : at.stop], len(pieces) > 1) for at in pieces]
