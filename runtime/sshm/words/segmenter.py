"""Raw text to sentences of words, each word with its exact place in the text."""

from collections.abc import Sequence
from importlib.metadata import entry_points
from typing import TYPE_CHECKING

from sshm.errors import InputError
from sshm.languages import ENGLISH, language_of
from sshm.text.characters import Offsets, cut_into_words, encodable
from sshm.text.sentences import find_sentences, group_words
from sshm.words.by_dictionary import ChineseWords
from sshm.words.english import EnglishWords
from sshm.words.english_sentences import amended

if TYPE_CHECKING:
    from spacy.tokens import Doc

# spaCy remembers every distinct word. Starting afresh now and then keeps a long stream flat.
_MOST_REMEMBERED_WORDS = 20_000


class Segmenter:
    """Split and segment text: Chinese by dictionary, English by rule, and anything else with spaCy.

    # Parameters

    corpus_words: The training words, most frequent first. Chinese is cut to agree with them.
    language: Any spaCy language code.
    pipeline: The name or folder of an installed spaCy pipeline to use instead.
    user_dictionary: Words to keep whole in Chinese or English text.
    """

    def __init__(
        self,
        corpus_words: Sequence[str] = (),
        language: str = "zh",
        pipeline: str | None = None,
        user_dictionary: Sequence[str] = (),
    ) -> None:
        self._find_words: ChineseWords | EnglishWords | _SpacyWords
        if language_of(language).by_dictionary and not pipeline:
            self._find_words = ChineseWords(corpus_words, user_dictionary)
        elif language_of(language) is ENGLISH and not pipeline:
            self._find_words = EnglishWords(user_dictionary)
        elif user_dictionary:
            raise InputError("segmenter.user_dictionary needs zh or en and no pipeline")
        else:
            self._find_words = _SpacyWords(language, pipeline)

    def words(self, text: str) -> list[Offsets]:
        """The words of `text`, taken as one sentence."""
        return self._find_words(text)

    def sentences(self, text: str) -> list[list[Offsets]]:
        """The words of each sentence of `text`."""
        if isinstance(self._find_words, _SpacyWords):
            doc = self._find_words.parse(text)
            words = _words_of(doc, text)
            sentences = find_sentences(doc, words, wrapped=False)
        else:
            words = self._find_words(text)
            sentences = group_words(text, words)
        if isinstance(self._find_words, EnglishWords):
            sentences = amended(text, words, sentences)
        return [words[each.start : each.stop] for each in sentences]


class _SpacyWords:
    """A blank spaCy pipeline for a language, or an installed one. Nothing is downloaded."""

    def __init__(self, language: str, pipeline: str | None) -> None:
        self._language = language
        self._pipeline = pipeline
        self._start()

    def __call__(self, text: str) -> list[Offsets]:
        return _words_of(self._tokenize(text), text)

    def parse(self, text: str) -> "Doc":
        doc = self._tokenize(text)
        return self._nlp(doc) if self._nlp.pipe_names else doc

    def _tokenize(self, text: str) -> "Doc":
        if len(self._nlp.vocab) > self._restart_at:
            self._start()
        # NUL is a blank, so it must not turn into a visible replacement character.
        text = encodable(text.replace("\0", " "))
        doc = self._nlp.tokenizer(text)
        if doc.text != text:
            raise InputError("the spaCy tokenizer changed the text, so offsets would be wrong")
        return doc

    def _start(self) -> None:
        setting = "segmenter.pipeline" if self._pipeline else "segmenter.language"
        try:
            import spacy
        except ModuleNotFoundError as error:
            value = self._pipeline or self._language
            raise InputError(f"{setting}: {value!r} needs spaCy: pip install spacy") from error
        # spaCy would import any package of that name, and a stranger's model may have chosen it.
        is_package = isinstance(self._pipeline, str) and spacy.util.is_package(self._pipeline)
        if is_package and self._pipeline not in entry_points(group="spacy_models").names:
            raise InputError(f"{setting}: the package {self._pipeline!r} is no spaCy pipeline")
        try:
            nlp = spacy.load(self._pipeline) if self._pipeline else spacy.blank(self._language)
        except (ImportError, OSError) as error:
            raise InputError(f"{setting}: {error}") from error
        self._nlp = nlp
        self._restart_at = len(nlp.vocab) + _MOST_REMEMBERED_WORDS


def _words_of(doc: "Doc", text: str) -> list[Offsets]:
    return cut_into_words(text, {token.idx for token in doc})
