"""`doc.noun_chunks`. spaCy has none for Chinese, and its English ones expect other relations."""

from collections.abc import Iterator

from spacy.errors import Errors
from spacy.tokens import Doc, Span, Token
from spacy.util import filter_spans

_NOUNS = {"NOUN", "PROPN", "PRON"}
_BEFORE = {"amod", "clf", "compound", "det", "flat", "nmod", "nummod"}
_AFTER = {"flat"}


def noun_chunks(within: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Each noun with the modifiers before it, short of any clause. No two chunks overlap."""
    doc = within.doc
    if not doc.has_annotation("DEP") and doc.text.strip():
        raise ValueError(Errors.E029)
    label = doc.vocab.strings.add("NP")
    for chunk in filter_spans([_chunk(token) for token in within if _is_noun(token)]):
        yield chunk.start, chunk.end, label


def _is_noun(token: Token) -> bool:
    if not token.pos:  # the Penn treebanks' tags
        return token.tag_.startswith("N") or token.tag_ in ("PN", "PRP")
    # Chinese treebanks let a suffix head its word, as 度 does 知名度.
    is_suffix = token.pos_ == "PART" and any(_relation(each) == "compound" for each in token.lefts)
    return is_suffix or token.pos_ in _NOUNS


def _chunk(noun: Token) -> Span:
    first = last = noun.i
    for child in reversed(list(noun.lefts)):
        is_prefix = _relation(child) == "case" and child.pos_ == "PART"
        belongs = is_prefix or _relation(child) in _BEFORE
        if not belongs or any(_relation(each) == "acl" for each in child.subtree):
            break
        first = child.left_edge.i
    for child in noun.rights:
        if _relation(child) in _AFTER:
            last = child.i
        elif not child.is_space:
            break
    return noun.doc[first : last + 1]


def _relation(token: Token) -> str:
    return token.dep_.partition(":")[0].lower()
