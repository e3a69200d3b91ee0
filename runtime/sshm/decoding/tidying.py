"""Where a phrase for readers differs from PropBank's: an agent lacks "by", "can't" is whole."""

from sshm.document import Argument, Sentence, Span
from sshm.languages import Language

_AGENTS = ("A0", "ARG0")


def for_readers(span: Span, head: int, role: str, sentence: Sentence, language: Language) -> Span:
    first, last = span
    if first == last:
        return language.whole_word(sentence.words, first)
    if first < head and _marks_agent(first, head, role, sentence, language):
        return first + 1, last
    return span


def for_propbank(argument: Argument, sentence: Sentence, language: Language) -> Span:
    """The reverse of `for_readers`."""
    (first, last), head = argument.extent, argument.head
    if first < last and (first, last) == language.whole_word(sentence.words, head):
        return head, head
    before = first - 1
    # The marker is this phrase's own, and not that of "stopped by" or "drove by".
    is_own = before and (not sentence.heads or first <= sentence.heads[before - 1] <= last)
    if is_own and _marks_agent(before, head, argument.role, sentence, language):
        return before, last
    return first, last


def _marks_agent(word: int, head: int, role: str, sentence: Sentence, language: Language) -> bool:
    """The agent of "followed by" has another role, but the tree knows it. "By Friday" is none."""
    if sentence.words[word - 1].lower() not in language.agent_markers:
        return False
    relation = sentence.relations[head - 1] if sentence.relations else ""
    return role in _AGENTS or relation.endswith(":agent")
