"""Which child heads a phrase, and what the relation of each other child is called."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Node:
    """A word or a finished phrase."""

    category: str
    functions: frozenset[str]
    head_word: int
    is_word: bool = False


class HeadRules:
    """A table of searches for each phrase: `l` or `r` for the direction, then the categories.

    Searches are tried in turn, and a bare direction takes the first child on that side. With
    `by_category`, each category gets a pass of its own; otherwise the nearest child with any of
    them wins. Over `NN NR`, "r NN NR" finds NN the first way and NR the second.
    """

    def __init__(self, table: str, *, by_category: bool) -> None:
        self._searches: dict[str, list[list[str]]] = {}
        for line in table.strip().splitlines():
            phrase, rule = line.split(maxsplit=1)
            searches = self._searches[phrase] = []
            for side, *categories in (search.split() for search in rule.split(";")):
                if by_category and categories:
                    searches += [[side, category] for category in categories]
                else:
                    searches.append([side, *categories])

    def head_child(self, phrase: str, children: Sequence[Node]) -> Node:
        for side, *categories in self._searches.get(phrase, ()):
            for child in children if side == "l" else reversed(children):
                if not categories or child.category in categories:
                    return child
        return children[-1]


_ZHANG_CLARK = """
ADJP  r ADJP JJ AD; r
ADVP  r ADVP AD CS JJ NP PP P VA VV; r
CLP   r CLP M NN NP; r
CP    r CP IP VP; r
DNP   r DEG DNP DEC QP; r
DP    r M; l DP DT OD; l
DVP   r DEV AD VP; r
FRAG  r VV NR NN NT; r
IP    r VP IP NP; r
LCP   r LCP LC; r
LST   r CD NP QP; r
NN    r NP NN IP NR NT; r
NP    r NP NN IP NR NT; r
PP    l P PP; l
PRN   l PU; l
QP    r QP CLP CD; r
UCP   l IP NP VP; l
VCD   l VV VA VE; l
VP    l VE VC VV VNV VPT VRD VSB VCD VP; l
VPT   l VA VV; l
VRD   l VV VA; l
VSB   r VV VE; r
"""

_PENN2MALT = """
ADJP  r ADJP JJ; r AD NN CS; r
ADVP  r ADVP AD; r
CLP   r CLP M; r
CP    r DEC SP; l ADVP CS; r CP IP; r
DNP   r DNP DEG; r DEC; r
DP    l DP DT; l
DVP   r DVP DEV; r
FRAG  r VV NR NN; r
INTJ  r INTJ IJ; r
IP    r IP VP; r VV; r
LCP   r LCP LC; r
LST   l LST CD OD; l
NP    r NP NN NT NR QP; r
PP    l PP P; l
PRN   r NP IP VP NT NR NN; r
QP    r QP CLP CD OD; r
UCP   r
VCD   r VCD VV VA VC VE; r
VCP   r VCP VV VA VC VE; r
VNV   r VNV VV VA VC VE; r
VP    l VP VA VC VE VV BA LB VCD VSB VRD VNV VCP; l
VPT   r VNV VV VA VC VE; r
VRD   r VRD VV VA VC VE; r
VSB   r VSB VV VA VC VE; r
WHNP  r WHNP NP NN NT NR QP; r
WHPP  l WHPP PP P; l
"""

HEAD_RULES = {
    "zhang_clark": HeadRules(_ZHANG_CLARK, by_category=True),
    "penn2malt": HeadRules(_PENN2MALT, by_category=False),
}

_BY_FUNCTION = {"SBJ": "SUB", "OBJ": "OBJ", "PRD": "PRD"}
_BY_PHRASE = {
    **dict.fromkeys(("IP", "CP", "VP", "VCD", "VCP", "VNV", "VPT", "VRD", "VSB"), "VMOD"),
    **dict.fromkeys(("ADJP", "ADVP", "QP"), "AMOD"),
    "NP": "NMOD",
    "PP": "PMOD",
}


def relation(phrase: str, head: Node, dependent: Node) -> str:
    """A label in the style of Penn2Malt. The mapping is not verified against that program."""
    if dependent.category == "PU":
        return "P"
    for function, label in _BY_FUNCTION.items():
        if function in dependent.functions:
            return label
    if phrase == "VP" and head.is_word and dependent.category == "VP":
        return "VC"
    if phrase == "CP" and dependent.category == "IP":
        return "SBAR"
    return _BY_PHRASE.get(phrase, "DEP")
