"""Rules for the systematic differences between GSD release 1.4 and today's GSDSimp."""

from dataclasses import dataclass, replace

ROOT = -1

_RENAMED = {
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "aux:caus": "case",
    "case:aspect": "aux",
    "case:dec": "case",
    "case:pref": "case",
    "case:suff": "compound",
    "foreign": "flat:foreign",
    "neg": "advmod",
    "remnant": "orphan",
}
# Today's relation, by UPOS, for an old `det` with 的 and for an old `advmod`.
_POSSESSORS = {"ADJ": "amod", "NUM": "nummod", "PRON": "det", "DET": "det"}
_ADVERBIALS = {"NOUN": "obl", "PROPN": "obl", "PRON": "obl", "NUM": "obl", "VERB": "advcl"}


@dataclass
class Word:
    form: str
    upos: str
    xpos: str
    head: int  # An index into the sentence, or ROOT.
    relation: str
    entity: str = "O"


Tree = list[Word]


def children(tree: Tree, head: int, *relations: str) -> list[int]:
    """The dependents of `head` in order, only those with `relations` if any are given."""
    return [
        i
        for i, word in enumerate(tree)
        if word.head == head and (not relations or word.relation in relations)
    ]


def ancestors(tree: Tree, i: int) -> list[int]:
    """The words above `i`, nearest first."""
    above = []
    while (i := tree[i].head) != ROOT:
        if i in above:
            raise ValueError(f"a cycle runs through {tree[i].form!r}")
        above.append(i)
    return above


def apply_rules(old: Tree) -> Tree:
    """Today's tree for `old`, but for punctuation, which waits until the other heads are final."""
    tree = [replace(word) for word in old]
    _retag(tree)
    _free_punctuation(tree)
    _head_chains_by_first_clause(tree)
    _promote_false_copulas(tree)
    _demote_prepositions(tree)
    _head_appositions_by_first_part(tree)
    _head_names_by_first_word(tree)
    _put_classifiers_under_numbers(tree)
    _move_function_words(tree)
    relations = [_todays_relation(tree, i) for i in range(len(tree))]
    return [replace(word, relation=relation) for word, relation in zip(tree, relations)]


def _attach(word: Word, head: int, relation: str) -> None:
    word.head, word.relation = head, relation


def _promote(tree: Tree, i: int, relation: str) -> None:
    """Put word `i` in its head's place, and the head under it as `relation`."""
    head = tree[tree[i].head]
    _attach(tree[i], head.head, head.relation)
    _attach(head, i, relation)


def _is_copula(word: Word) -> bool:
    return word.relation == "cop" and ("是" in word.form or "为" in word.form)


def _free_punctuation(tree: Tree) -> None:
    """Marks are moved last, so nothing may hang from them."""
    for i, word in enumerate(tree):
        if word.head != ROOT:
            word.head = next(j for j in ancestors(tree, i) if tree[j].relation != "punct")


def _promote_false_copulas(tree: Tree) -> None:
    """Only 是 and 为 are copulas today: any other verb heads its complement."""
    for i, word in enumerate(tree):
        if word.relation == "cop" and not _is_copula(word) and i < (head := word.head):
            _promote(tree, i, "xcomp")
            for child in children(tree, head):
                if child < i or tree[child].relation in ("parataxis", "conj", "mark:rel"):
                    tree[child].head = i
                elif child == i + 1 and tree[child].xpos == "DEV":
                    _attach(tree[child], i, "compound:ext")
                    tree[child].upos = "PART"


def _demote_prepositions(tree: Tree) -> None:
    """In 对X的Y the preposition headed X; today it, X and 的 all hang from Y."""
    for i, word in enumerate(tree):
        if word.upos == "ADP" and word.relation == "det" and children(tree, i, "case:dec"):
            word.relation = "case"
            for child in children(tree, i):
                tree[child].head = word.head


def _retag(tree: Tree) -> None:
    for word in tree:
        if word.form == "$":
            word.relation = "nmod" if word.relation == "punct" else word.relation
        elif word.relation == "punct":
            word.upos = "PUNCT"
        elif word.upos == "CONJ":
            word.upos = "CCONJ"
        elif word.xpos == "UH":
            word.upos = "PART"
        elif word.relation == "aux:caus":
            word.upos = "ADP"
        elif word.xpos == "AS" or word.relation == "auxpass" or _is_copula(word):
            word.upos = "AUX"
        elif word.xpos == "DEC" and word.relation == "acl:relcl":
            word.upos, word.relation = "SCONJ", "mark:rel"
        elif word.xpos in ("RB", "DEV") and word.relation == "mark":
            word.upos = "SCONJ"


def _head_chains_by_first_clause(tree: Tree) -> None:
    """Release 1.4 hangs a chain of clauses from the last one, as `dep`."""
    (root,) = children(tree, ROOT)
    clauses = [i for i in children(tree, root, "dep") if i < root]
    if not clauses:
        return
    first, *others = clauses
    _promote(tree, first, "parataxis")
    for i in others:
        _attach(tree[i], first, "parataxis")
    # What stays on the last clause must not reach over the clauses before it.
    for i in children(tree, root):
        if i < clauses[-1]:
            tree[i].head = next(clause for clause in clauses if clause > i)


def _head_appositions_by_first_part(tree: Tree) -> None:
    for i, word in enumerate(tree):
        if word.relation == "appos" and i < (head := word.head):
            _promote(tree, i, "appos")
            for child in children(tree, head):
                if child < i:
                    tree[child].head = i


def _head_names_by_first_word(tree: Tree) -> None:
    """People's names are flat; those of places and organisations keep their structure."""
    for last, word in enumerate(tree):
        if word.upos != "PROPN" or word.entity.endswith(("LOC", "ORG")):
            continue
        parts = [i for i in children(tree, last, "nmod") if i < last and tree[i].upos == "PROPN"]
        if parts:
            _promote(tree, parts[0], "flat:name")
            for child in children(tree, last):
                relation = "flat:name" if child in parts else tree[child].relation
                _attach(tree[child], parts[0], relation)


def _put_classifiers_under_numbers(tree: Tree) -> None:
    """Today's treebank does so only for a bare number and classifier before a common noun."""
    for i, word in enumerate(tree):
        if word.xpos != "NNB" or word.relation != "nmod" or tree[word.head].upos != "NOUN":
            continue
        below = children(tree, i)
        relations = [tree[j].relation for j in below]
        if relations == ["nummod"]:
            tree[below[0]].head = word.head
            _attach(word, below[0], "clf")
        elif relations == ["det"]:
            word.relation = "clf"


def _move_function_words(tree: Tree) -> None:
    for i, word in enumerate(tree):
        if word.relation == "neg" and i > 0 and tree[word.head].head == i - 1:
            word.head = i - 1  # 达不到
        elif word.relation == "mark" and word.xpos == "DEV" and 0 < i < word.head:
            _attach(word, i - 1, "mark:adv")
        elif word.relation == "dobj" and tree[word.head].relation == "mark":
            word.head = tree[word.head].head  # The object of 设为 belongs to 设.
        elif word.relation == "cc" and word.head < i:
            later = [j for j in children(tree, word.head) if j > i and tree[j].relation != "punct"]
            word.head = later[0] if later else word.head
        elif word.relation == "aux:caus":
            objects = [j for j in children(tree, word.head, "dobj") if i < j < word.head]
            if objects:
                word.head = objects[0]
                tree[word.head].relation = "obl:patient"


def _todays_relation(tree: Tree, i: int) -> str:
    word = tree[i]
    head = tree[word.head]
    match word.relation:
        case "acl" if word.upos == "ADP" and word.head < i:
            return "case"
        case "acl" if head.upos in ("VERB", "ADJ") and (word.head > i or word.upos == "VERB"):
            return "advcl"
        case "dep":
            return "advcl" if word.head > i else "parataxis"
        case "det" if any(children(tree, j, "case:dec") for j in [i, *children(tree, i, "appos")]):
            return _POSSESSORS.get(word.upos, "nmod")
        case "nmod" if head.upos == "VERB":
            return "obl"
        case "advmod":
            return _ADVERBIALS.get(word.upos, "advmod")
        case "discourse" if word.form in ("吗", "呢", "吧"):
            return "discourse:sp"
    return _RENAMED.get(word.relation, word.relation)
