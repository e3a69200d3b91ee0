"""Turn bracketed trees into dependencies, finishing each phrase as its bracket closes."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import FrozenSet, List, Optional, Tuple

from sshm_allennlp.corpus.blocks import MAX_SENTENCE_LINES
from sshm_allennlp.corpus.ctb.brackets import Passage
from sshm_allennlp.corpus.ctb.heads import HeadRules, Node, relation
from sshm_allennlp.corpus.errors import quote
from sshm_allennlp.corpus.files import UNDECODABLE, Source, is_undecodable
from sshm_allennlp.corpus.sentence import Sentence

MAX_DEPTH = 500

# A whole leaf, an opening bracket with its label, or anything else. Only ASCII white space
# separates: U+3000 can be a word.
_TOKEN = re.compile(r"\(\s*([^()\s]+)\s+([^()\s]+)\s*\)|(\()|(\))|([^()\s]+)", re.ASCII)


@dataclass
class _OpenBracket:
    texts: List[str] = field(default_factory=list)  # its label, then its word if it is a leaf
    children: List[Optional[Node]] = field(default_factory=list)  # None: an empty category


class _Builder:
    """The words and arcs of one tree."""

    def __init__(self, rules: HeadRules) -> None:
        self.rules = rules
        self.words: List[str] = []
        self.tags: List[str] = []
        self.heads: List[int] = []
        self.relations: List[str] = []

    def add_word(self, label: str, word: str) -> Optional[Node]:
        if label.startswith("-NONE-"):
            return None
        tag, functions = _split_label(label)
        self.words.append(word)
        self.tags.append(tag)
        self.heads.append(0)  # every word but one gets its head when a phrase closes
        self.relations.append("ROOT")
        return Node(tag, functions, len(self.words), is_word=True)

    def add_phrase(self, label: str, children: List[Node]) -> Optional[Node]:
        if not children:
            return None
        category, functions = _split_label(label)
        if len(children) == 1 or not label:  # the outer bracket is headed by its first child
            head = children[0]
        else:
            head = self.rules.head_child(category, children)
        for child in children:
            if child is not head:
                self.heads[child.head_word - 1] = head.head_word
                self.relations[child.head_word - 1] = relation(category, head, child)
        return Node(category, functions, head.head_word, is_word=False)

    def sentence(self, place: str) -> Sentence:
        tags = {"pos": tuple(self.tags)}
        return Sentence(
            tuple(self.words), tags, tuple(self.heads), tuple(self.relations), place=place
        )


def parse(passage: Passage, source: Source, rules: HeadRules) -> List[Sentence]:
    """The trees in a passage. One made only of empty categories gives a sentence of no words."""
    sentences = []
    builder = _Builder(rules)
    stack: List[_OpenBracket] = []
    start = passage[0][0]
    for number, line in passage:
        if is_undecodable(line):
            raise source.error(number, UNDECODABLE)
        for tag, word, opening, closing, text in _TOKEN.findall(line):
            if not stack:
                start = number
                if closing or text:
                    raise source.error(number, f"{quote(closing or text)} is outside any tree")
            if opening:
                stack.append(_OpenBracket())
                if len(stack) > MAX_DEPTH:
                    raise source.error(number, f"brackets are nested over {MAX_DEPTH} deep")
                continue
            if text:
                if stack[-1].children or len(stack[-1].texts) == 2:
                    raise source.error(number, f"{quote(text)} is in no (TAG word) of its own")
                stack[-1].texts.append(text)
                continue

            if word:
                node = builder.add_word(tag, word)
            elif fault := _fault(stack[-1], is_outermost=len(stack) == 1):
                raise source.error(number, fault)
            else:
                node = _close(stack.pop(), builder)
            if len(builder.words) > MAX_SENTENCE_LINES:
                raise source.error(start, f"tree has more than {MAX_SENTENCE_LINES:,} words")
            if stack:
                stack[-1].children.append(node)
            else:
                sentences.append(builder.sentence(f"{source.name}:{start}"))
                builder = _Builder(rules)
    if stack:
        raise source.error(start, f"tree lacks {len(stack)} closing bracket(s) by line {number}")
    return sentences


def _fault(bracket: _OpenBracket, is_outermost: bool) -> Optional[str]:
    if bracket.children and len(bracket.texts) == 2:
        return f"{quote(bracket.texts[1])} is in no (TAG word) of its own"
    if not bracket.children and len(bracket.texts) == 1:
        return f"the label {quote(bracket.texts[0])} has no word or phrase"
    if not bracket.texts and not is_outermost:
        return "a bracket inside the tree has no label"
    return None


def _close(bracket: _OpenBracket, builder: _Builder) -> Optional[Node]:
    if len(bracket.texts) == 2:  # a leaf broken across lines
        return builder.add_word(*bracket.texts)
    label = bracket.texts[0] if bracket.texts else ""
    return builder.add_phrase(label, [child for child in bracket.children if child])


@lru_cache(maxsize=4096)
def _split_label(label: str) -> Tuple[str, FrozenSet[str]]:
    """`NP-PN-SBJ-1` is an NP with the functions PN and SBJ. The index does no harm among them."""
    category, *functions = re.split("[-=]", label)
    return (category, frozenset(functions)) if category else (label, frozenset())
