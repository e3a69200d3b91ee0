"""Punctuation as today's Universal Dependencies attaches it."""

from recipes.zh.tree_rules import Tree, ancestors

_PAIRS = dict(zip("（(《〈“‘「『【[", "）)》〉”’」』】]"))


def attach_punctuation(tree: Tree) -> None:
    """Attach each mark to the phrase it sets off, without crossing an arc."""
    marks = [i for i, word in enumerate(tree) if word.relation == "punct"]
    words = [i for i in range(len(tree)) if i not in marks]
    arcs = [(i, tree[i].head) for i in words]
    enclosed = _enclosed_heads(tree, words)
    # Brackets go first, so that their arcs keep the marks inside them in and the others out.
    for i in sorted(marks, key=lambda i: i not in enclosed):
        left = _edge(tree, [j for j in reversed(words) if j < i])
        right = _edge(tree, [j for j in words if j > i])
        # Of the two phrases that meet here, the mark belongs to the subordinate one.
        if left and right and left[-1] in ancestors(tree, right[-1]):
            left, right = right, left
        choices = [enclosed[i]] if i in enclosed else []
        choices += left[::-1] + right[::-1]
        tree[i].head = next((j for j in choices if not _crosses(i, j, arcs)), choices[0])
        arcs.append((i, tree[i].head))


def _crosses(i: int, j: int, arcs: list[tuple[int, int]]) -> bool:
    start, end = sorted((i, j))
    return any(a < start < b < end or start < a < end < b for a, b in map(sorted, arcs))


def _edge(tree: Tree, side: list[int]) -> list[int]:
    """The words of one side of a mark that it can reach, from its neighbour upwards."""
    path = side[:1]
    inside = set(side)
    across = {w.head for i, w in enumerate(tree) if i not in inside and w.relation != "punct"}
    while path and tree[path[-1]].head in inside and path[-1] not in across:
        path.append(tree[path[-1]].head)
    return path


def _enclosed_heads(tree: Tree, words: list[int]) -> dict[int, int]:
    """For each bracket and quotation mark, the head of what the pair encloses."""
    heads = {}
    opened: list[int] = []
    for i, word in enumerate(tree):
        if word.form in _PAIRS:
            opened.append(i)
        elif opened and word.form == _PAIRS[tree[opened[-1]].form]:
            start = opened.pop()
            tops = [j for j in words if start < j < i and not start < tree[j].head < i]
            if tops:
                heads[start], heads[i] = tops[0], tops[-1]
    return heads
