"""The factory, and the component that it makes."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, Optional

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import minibatch
from spacy.vocab import Vocab

from sshm.analysis.analyser import Analyser
from sshm.errors import InputError
from sshm.layers import TREE
from sshm.models import DEFAULT_MODEL
from sshm.results import Analysis, Failure, Result
from sshm.spacy_component.annotations import Annotated, annotate, set_lemmas
from sshm.spacy_component.chunks import noun_chunks
from sshm.spacy_component.frames import register_extensions
from sshm.spacy_component.model import PipelineModel
from sshm.spacy_component.tokenizer import ModelTokenizer, is_in_characters, join_characters
from sshm.text.characters import Offsets, visible_part
from sshm.text.sentences import divide, find_sentences


@Language.factory(
    "sshm",
    default_config={"archive": DEFAULT_MODEL, "cuda_device": -1, "segment": None, "settings": {}},
    assigns=[
        *("token.tag", "token.pos", "token.head", "token.dep", "token.is_sent_start"),
        *("token.ent_iob", "token.ent_type", "token.lemma", "doc.ents", "doc.sents"),
        *("doc._.frames", "span._.frames"),
    ],
)
def make_component(
    nlp: Language,
    name: str,
    archive: str,
    cuda_device: int,
    segment: Optional[bool],  # spaCy 3.3 cannot read `bool | None`
    settings: dict[str, Any],
) -> "SshmComponent":
    """Load `archive`. With `segment`, the model's segmenter replaces the pipeline's tokenizer.

    By default that happens only to spaCy's blank Chinese tokenizer, which makes a word of every
    character. `settings` go to `load`.
    """
    model = PipelineModel(os.fspath(archive), cuda_device, settings)
    # By this note in the metadata we know a saved pipeline. Its files may be gone from where the
    # config has them, and `from_disk` is about to bring its own copies.
    note = {"archive": os.fspath(archive), "settings": settings}
    is_saved = nlp.meta.get("sshm", {}).get(name) == note
    if not is_saved:
        model.load()
        nlp.meta["sshm"] = {**nlp.meta.get("sshm", {}), name: note}
    if segment or (segment is None and getattr(nlp.tokenizer, "segmenter", None) == "char"):
        nlp.tokenizer = ModelTokenizer(nlp.vocab, model, nlp.tokenizer)
    component = SshmComponent(model, nlp.vocab, segments=segment is not False)
    if not is_saved:
        component.lend_noun_chunks()
    return component


class SshmComponent:
    """Sets tags, trees, entities and frames, and leaves the tokens as they are.

    `vocab` is that of the pipeline that made it. Another that borrows it by `source=` keeps its
    own tokenizer. If that cuts the text into characters and this `segments`, it joins them.
    """

    def __init__(
        self, analyser: Analyser | PipelineModel, vocab: Vocab | None = None, segments: bool = False
    ) -> None:
        self._vocab, self._segments = vocab, segments
        self._model = analyser if isinstance(analyser, PipelineModel) else PipelineModel(analyser)
        register_extensions()

    @property
    def analyser(self) -> Analyser:
        return self._model.analyser

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            for doc in batch:
                if self._segments and doc.vocab is not self._vocab and is_in_characters(doc):
                    join_characters(doc, self._model)
            known = [self._from_tokenizer(doc) for doc in batch]
            asked = [[] if found else self._sentences(doc) for doc, found in zip(batch, known)]
            results = self.analyser.stream(
                {"tokens": [token.text for token in sentence]}
                for sentence in chain.from_iterable(asked)
            )
            for doc, found, sentences in zip(batch, known, asked):
                analyses = map(_succeeded, islice(results, len(sentences)))
                annotate(doc, found or list(map(Annotated, sentences, analyses)))
                if not self.analyser.language.inflects:
                    set_lemmas(doc)
                yield doc

    def lend_noun_chunks(self) -> None:
        """To the vocabulary, from which a document that comes back from bytes takes them."""
        if self._vocab is not None and any(each.kind == TREE for each in self.analyser.layers):
            self._vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        self._model.to_disk(Path(path))

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "SshmComponent":
        self._model.from_disk(Path(path))
        self.lend_noun_chunks()
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Through `__init__`, which registers the extensions.
        return type(self), (self._model, self._vocab, self._segments)

    def _from_tokenizer(self, doc: Doc) -> list[Annotated]:
        """What the tokenizer found, unless a component has since changed words or sentences."""
        analyses = self._model.analysed.pop(doc, None)
        if not analyses:
            return []
        offsets = [word for analysis in analyses for word in analysis.offsets or ()]
        starts = {start for start, _ in offsets}
        tokens = [token for token in doc if token.idx in starts]  # not blanks, and not markup
        if offsets != _offsets(tokens) or (len(doc) > 1 and doc.has_annotation("SENT_START")):
            return []
        remaining = iter(tokens)
        return [Annotated(list(islice(remaining, len(each.words))), each) for each in analyses]

    def _sentences(self, doc: Doc) -> list[list[Token]]:
        tokens = _words(doc)
        sentences = []
        for found in find_sentences(doc, _offsets(tokens), self.analyser.wrapped):
            sentence = tokens[found.start : found.stop]
            pieces = divide([token.text for token in sentence], self.analyser.max_words)
            sentences += [sentence[piece.start : piece.stop] for piece in pieces]
        return sentences


def _words(doc: Doc) -> list[Token]:
    return [token for token in doc if visible_part(token.text, 0, len(token))]


def _offsets(tokens: list[Token]) -> list[Offsets]:
    return [(token.idx, token.idx + len(token)) for token in tokens]


def _succeeded(result: Result) -> Analysis:
    if isinstance(result, Failure):
        raise (RuntimeError if result.internal else InputError)(result.error)
    assert isinstance(result, Analysis)  # tokens never give a document
    return result
