"""The model's words as spaCy's tokens."""

from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from sshm.analysis.segmenting import CharacterReader
from sshm.spacy_component.model import PipelineModel
from sshm.text.characters import Offsets


class ModelTokenizer(DummyTokenizer):
    """Finds words as the model does."""

    def __init__(self, vocab: Vocab, model: PipelineModel) -> None:
        self.vocab = vocab
        self._model = model

    def __call__(self, text: str) -> Doc:
        analyser = self._model.analyser
        if not isinstance(analyser.segmenter, CharacterReader):
            return _make_doc(self.vocab, text, analyser.segmenter.words(text))
        # The pass that finds the words finds every other layer too, so the component is given them.
        analyses = analyser(text).sentences
        doc = _make_doc(self.vocab, text, [at for each in analyses for at in each.offsets or ()])
        self._model.analysed[doc] = analyses
        return doc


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
