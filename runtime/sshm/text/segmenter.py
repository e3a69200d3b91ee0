"""Raw text to sentences of words, each word with its exact place in the text."""

from typing import List, Optional, Sequence

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from sshm.errors import InputError
from sshm.text.characters import Offsets, cut_into_words, encodable
from sshm.text.chinese import ChineseWords, OffsetTokenizer
from sshm.text.sentences import find_sentences

# spaCy remembers every distinct word. Starting afresh now and then keeps a long stream flat.
_MOST_REMEMBERED_WORDS = 20_000


class Segmenter:
    """Split and segment text with spaCy. Nothing is downloaded.

    # Parameters

    corpus_words: The training words, most frequent first. Chinese is cut to agree with them.
    language: Any spaCy language code.
    pipeline: The name or folder of an installed spaCy pipeline to use instead.
    user_dictionary: Chinese words to keep whole.
    wrapped: The text is hard-wrapped, so a single line break does not end a sentence.
    """

    def __init__(
        self,
        corpus_words: Sequence[str] = (),
        language: str = "zh",
        pipeline: Optional[str] = None,
        user_dictionary: Sequence[str] = (),
        wrapped: bool = False,
    ) -> None:
        is_default_chinese = language == "zh" and pipeline is None
        if user_dictionary and not is_default_chinese:
            raise InputError("segmenter.user_dictionary needs the language zh and no pipeline")
        for entry in user_dictionary:
            if not isinstance(entry, str) or entry.split() != [entry]:
                raise InputError(f"segmenter.user_dictionary: {entry!r} is not a single word")

        self._wrapped = wrapped
        self._language = language
        self._pipeline = pipeline
        self._chinese = ChineseWords(corpus_words, user_dictionary) if is_default_chinese else None
        self._start_spacy()

    def words(self, text: str) -> List[Offsets]:
        """The words of `text`, taken as one sentence."""
        if self._chinese is not None:
            return self._chinese(text)
        return self._words_of(self._tokenize(text), text)

    def sentences(self, text: str) -> List[List[Offsets]]:
        """The words of each sentence of `text`."""
        doc = self._tokenize(text)
        if self._nlp.pipe_names:
            doc = self._nlp(doc)
        words = self._words_of(doc, text)
        return [words[each.start : each.stop] for each in find_sentences(doc, words, self._wrapped)]

    def _tokenize(self, text: str) -> Doc:
        if len(self._nlp.vocab) > self._restart_at:
            self._start_spacy()
        # NUL is a blank, so it must not turn into a visible replacement character.
        text = encodable(text.replace("\0", " "))
        doc = self._nlp.tokenizer(text)
        if doc.text != text:
            raise InputError("the spaCy tokenizer changed the text, so offsets would be wrong")
        return doc

    @staticmethod
    def _words_of(doc: Doc, text: str) -> List[Offsets]:
        return cut_into_words(text, {token.idx for token in doc})

    def _start_spacy(self) -> None:
        try:
            nlp = spacy.load(self._pipeline) if self._pipeline else spacy.blank(self._language)
        except (ImportError, OSError) as error:
            key = "pipeline" if self._pipeline else "language"
            raise InputError(f"segmenter.{key}: {error}") from error
        if self._chinese is not None:
            nlp.tokenizer = OffsetTokenizer(nlp.vocab, self._chinese)
        self._nlp: Language = nlp
        self._restart_at = len(nlp.vocab) + _MOST_REMEMBERED_WORDS
