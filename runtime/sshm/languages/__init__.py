"""What differs between languages, with one file for each."""

from sshm.languages.base import Language
from sshm.languages.en import ENGLISH
from sshm.languages.zh import CHINESE

__all__ = ["CHINESE", "ENGLISH", "Language", "language_of"]

_LANGUAGES = {language.code: language for language in (CHINESE, ENGLISH)}


def language_of(code: str | None) -> Language:
    """A model that names no language is Chinese. One without a file gets no rules of its own."""
    return CHINESE if code is None else _LANGUAGES.get(code) or Language(code)
