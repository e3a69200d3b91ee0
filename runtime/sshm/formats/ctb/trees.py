"""Turn bracketed trees into dependencies, finishing each phrase as its bracket closes."""

import re
from functools import lru_cache
from itertools import islice

from sshm.document import Sentence
from sshm.errors import CorpusError, quote
from sshm.formats.columns.blocks import MAX_SENTENCE_LINES
from sshm.formats.ctb.brackets import Passage
from sshm.formats.ctb.heads import HeadRules, Node, relation
from sshm.io.files import UNDECODABLE, Source, is_undecodable

MAX_DEPTH = 500

# An opening bracket with its label and, for a leaf, the word and closing bracket; or else a
# closing bracket or stray text. Only ASCII white space separates: U+3000 can be a word.
_TOKEN = re.compile(r"(\()\s*(?:([^()\s]+)(?:\s+([^()\s]+)\s*\))?)?|(\)|[^()\s]+)", re.ASCII)


class _Builder:
    """The words and arcs of one tree."""

    def __init__(self, rules: HeadRules) -> None:
        self.rules = rules
        self.words: list[str] = []
        self.tags: list[str] = []
        self.heads: list[int] = []
        self.relations: list[str] = []

    def add_word(self, label: str, word: str) -> Node | None:
        if label.startswith("-NONE-"):
            return None
        tag, functions = _split_label(label)
        self.words.append(word)
        self.tags.append(tag)
        self.heads.append(0)  # every word but one gets its head when a phrase closes
        self.relations.append("ROOT")
        return Node(tag, functions, len(self.words), is_word=True)

    def add_phrase(self, label: str, children: list[Node]) -> Node | None:
        if not children:
            return None
        category, functions = _split_label(label)
        if len(children) == 1:
            return Node(category, functions, children[0].head_word)
        # The unlabelled outer bracket is headed by its first child.
        head = self.rules.head_child(category, children) if label else children[0]
        for child in children:
            if child is not head:
                self.heads[child.head_word - 1] = head.head_word
                self.relations[child.head_word - 1] = relation(category, head, child)
        return Node(category, functions, head.head_word)

    def sentence(self, place: str) -> Sentence:
        return Sentence(self.words, {"pos": self.tags}, self.heads, self.relations, place=place)


def parse(passage: Passage, source: Source, rules: HeadRules) -> list[Sentence]:
    """The trees in a passage. One made only of empty categories gives a sentence of no words."""
    text = "\n".join([line for _, line in passage])
    if is_undecodable(text):
        raise source.error(next(n for n, line in passage if is_undecodable(line)), UNDECODABLE)

    def error(token_index: int, cause: str) -> CorpusError:
        token = next(islice(_TOKEN.finditer(text), token_index, None))
        return source.error(passage[text.count("\n", 0, token.start())][0], cause)

    sentences = []
    builder = _Builder(rules)
    # The label and the children of each open bracket. An empty category is a child of None.
    stack: list[tuple[str, list[Node | None]]] = []
    for index, (opening, label, word, other) in enumerate(_TOKEN.findall(text)):
        if word:
            node = builder.add_word(label, word)
            if len(builder.words) > MAX_SENTENCE_LINES:
                raise error(index, f"tree has more than {MAX_SENTENCE_LINES:,} words")
        elif opening:
            if len(stack) == MAX_DEPTH:
                raise error(index, f"brackets are nested more than {MAX_DEPTH} deep")
            stack.append((label, []))
            continue
        elif not stack:
            raise error(index, f"{quote(other)} is outside any tree")
        elif other != ")":
            raise error(index, f"{quote(other)} is in no (TAG word) of its own")
        else:
            label, children = stack.pop()
            if label and not children:
                raise error(index, f"the label {quote(label)} has no word or phrase")
            if stack and not label:
                raise error(index, "a bracket inside the tree has no label")
            node = builder.add_phrase(label, list(filter(None, children)))

        if stack:
            stack[-1][1].append(node)
        else:
            sentences.append(builder.sentence(f"{source.name}:{passage[0][0]}"))
            builder = _Builder(rules)
    if stack:
        cause = f"tree still has {len(stack)} open bracket(s) after line {passage[-1][0]}"
        raise source.error(passage[0][0], cause)
    return sentences


@lru_cache(maxsize=4096)
def _split_label(label: str) -> tuple[str, frozenset[str]]:
    """`NP-PN-SBJ-1` is an NP with the functions PN and SBJ. The index does no harm among them."""
    category, *functions = re.split("[-=]", label)
    return (category, frozenset(functions)) if category else (label, frozenset())
