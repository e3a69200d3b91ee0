"""Write analyses into a `Doc`, where spaCy's own components would put them."""

from typing import Any, NamedTuple

import numpy
from spacy.attrs import DEP, HEAD
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Span, Token

from sshm.document import Frame
from sshm.results import Analysis
from sshm.spacy_component.chunks import noun_chunks
from sshm.spacy_component.frames import SpanArgument, SpanFrame, set_frames


class Annotated(NamedTuple):
    """A sentence: its tokens without the blank ones, and what the model says about them."""

    tokens: list[Token]
    analysis: Analysis


def annotate(doc: Doc, sentences: list[Annotated]) -> None:
    for sentence in sentences:
        _set_tags(sentence)
    _tag_blanks(doc, sentences)
    if all(analysis.heads is not None for _, analysis in sentences):
        doc.noun_chunks_iterator = noun_chunks  # type: ignore[attr-defined]
    if sentences and sentences[0].analysis.heads is not None:
        _set_trees(doc, sentences)
    elif not doc.has_annotation("DEP"):
        firsts = {tokens[0].i for tokens, _ in sentences[1:]} | {0}
        starts = [1 if index in firsts else -1 for index in range(len(doc))]
        column: Any = numpy.array(starts, dtype="int64").astype("uint64")
        doc.from_array(["SENT_START"], column)
    if any(analysis.entities is not None for _, analysis in sentences):
        _set_entities(doc, sentences)
    frames = [_frame(tokens, each) for tokens, found in sentences for each in found.frames or ()]
    set_frames(doc, frames)


def set_lemmas(doc: Doc) -> None:
    """For a language whose words have one form each."""
    for token in doc:
        token.lemma = token.lemma or token.orth


def _set_tags(sentence: Annotated) -> None:
    tokens, analysis = sentence
    for token, lemma in zip(tokens, analysis.lemmas or ()):
        token.lemma_ = lemma
    others = dict(analysis.tags)
    for token, tag in zip(tokens, others.pop("pos", ())):
        token.tag_ = tag
    # spaCy takes only universal tags for `pos_`. Some treebanks have no others.
    universal = analysis.upos or analysis.pos or ()
    if all(tag in IDS for tag in universal):
        others.pop("upos", None)
        for token, tag in zip(tokens, universal):
            token.pos_ = tag
    for index, token in enumerate(tokens if others else ()):
        token._.tags = {layer: tags[index] for layer, tags in others.items()}


def _tag_blanks(doc: Doc, sentences: list[Annotated]) -> None:
    words = {token.i for tokens, _ in sentences for token in tokens}
    has_tags, has_pos = doc.has_annotation("TAG"), doc.has_annotation("POS")
    for index in set(range(len(doc))) - words:
        if has_tags:
            doc[index].tag_ = "_SP"
        if has_pos:
            doc[index].pos_ = "SPACE"


def _set_trees(doc: Doc, sentences: list[Annotated]) -> None:
    # A blank token hangs from the token before it, or from the first word, as in spaCy's parser.
    first_word = sentences[0].tokens[0].i
    heads = [first_word if index < first_word else index - 1 for index in range(len(doc))]
    labels = ["dep"] * len(doc)
    for tokens, analysis in sentences:
        for token, head, label in zip(tokens, analysis.heads or (), analysis.deprels or ()):
            heads[token.i] = tokens[head - 1].i if head else token.i
            labels[token.i] = label if head else "ROOT"
    # All at once: setting `token.head` one by one revisits the document each time.
    distances = numpy.array(heads, dtype="int64") - numpy.arange(len(doc))
    hashes = numpy.array([doc.vocab.strings.add(label) for label in labels], dtype="uint64")
    columns: Any = numpy.stack([distances.astype("uint64"), hashes], axis=1)
    doc.from_array([HEAD, DEP], columns)


def _set_entities(doc: Doc, sentences: list[Annotated]) -> None:
    """Entities that an earlier component has set win, as they do against spaCy's recogniser."""
    found = [
        _span(tokens, entity.span, entity.type)
        for tokens, analysis in sentences
        for entity in analysis.entities or ()
    ]
    free = [span for span in found if not any(token.ent_type for token in span)]
    doc.set_ents([*doc.ents, *free], default="outside")


def _frame(tokens: list[Token], frame: Frame) -> SpanFrame:
    arguments = [
        SpanArgument(
            each.role, tokens[each.head - 1], _span(tokens, each.extent, each.role), each.prob
        )
        for each in frame.arguments or ()
    ]
    verb = tokens[frame.predicate - 1]
    return SpanFrame(
        verb, frame.sense, frame.prob, arguments, frame.negated, frame.tags, frame.probs
    )


def _span(tokens: list[Token], words: tuple[int, int], label: str) -> Span:
    first, last = tokens[words[0] - 1], tokens[words[1] - 1]
    return Span(first.doc, first.i, last.i + 1, label=label)
