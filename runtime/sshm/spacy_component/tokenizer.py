"""The model's words as spaCy's tokens."""

from pathlib import Path
from typing import Any

from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from sshm.analysis.segmenting import CharacterReader
from sshm.results import Analysis
from sshm.spacy_component.model import PipelineModel
from sshm.text.characters import Offsets


class ModelTokenizer(DummyTokenizer):
    """Finds words as the model does.

    It saves the tokenizer that it `replaced`, which a pipeline loaded without us goes back to.
    """

    def __init__(self, vocab: Vocab, model: PipelineModel, replaced: Any) -> None:
        self.vocab = vocab
        self._model = model
        self._replaced = replaced

    def __call__(self, text: str) -> Doc:
        words, analyses = _find_words(self._model, text)
        doc = _make_doc(self.vocab, text, words)
        self._model.analysed[doc] = analyses
        return doc

    def to_disk(self, path: str | Path, **settings: Any) -> None:
        self._replaced.to_disk(path, **settings)

    def from_disk(self, path: str | Path, **settings: Any) -> "ModelTokenizer":
        if Path(path).exists():  # version 0.2 saved none
            self._replaced.from_disk(path, **settings)
        return self

    def to_bytes(self, **settings: Any) -> bytes:
        return self._replaced.to_bytes(**settings)

    def from_bytes(self, data: bytes, **settings: Any) -> "ModelTokenizer":
        if data:
            self._replaced.from_bytes(data, **settings)
        return self


def is_in_characters(doc: Doc) -> bool:
    """Whether spaCy's blank Chinese tokenizer may have made this."""
    return doc.lang_ == "zh" and all(len(token) == 1 or token.is_space for token in doc)


def join_characters(doc: Doc, model: PipelineModel) -> None:
    words, model.analysed[doc] = _find_words(model, doc.text)
    tokens = {token.idx: token.i for token in doc}
    with doc.retokenize() as retokenizer:
        for start, end in words:
            if end - start > 1:
                retokenizer.merge(doc[tokens[start] : tokens[end - 1] + 1])


def _find_words(model: PipelineModel, text: str) -> tuple[list[Offsets], list[Analysis]]:
    """A model's pass that finds the words finds every other layer too, for the component."""
    analyser = model.analyser
    if not isinstance(analyser.segmenter, CharacterReader):
        return analyser.segmenter.words(text), []
    analyses = analyser(text).sentences
    return [at for each in analyses for at in each.offsets or ()], analyses


def _make_doc(vocab: Vocab, text: str, words: list[Offsets]) -> Doc:
    tokens: list[str] = []
    spaces: list[bool] = []
    done = 0
    for start, end in [*words, (len(text), len(text))]:
        # spaCy keeps one space as a flag on the word before, and other blanks and markup as tokens.
        if tokens and done < start and text[done] == " ":
            spaces[-1] = True
            done += 1
        for token in filter(None, (text[done:start], text[start:end])):
            tokens.append(token)
            spaces.append(False)
        done = end
    return Doc(vocab, words=tokens, spaces=spaces)
