from random import Random

from sshm.document import Argument, Entity, Frame, Sentence
from sshm.editing import without_words


def test_every_layer_follows_its_words():
    frame = Frame(5, arguments=[Argument(1, "AM-TMP", (1, 2)), Argument(4, "A0", (2, 4))])
    old = Sentence(
        list("昨，李四走"), {"pos": list("T,NNV")}, [5, 5, 4, 5, 0], list("abcde"), [frame]
    )
    old.entities = [Entity("PER", (3, 4), "李四")]
    new = without_words(old, {2})
    assert (new.tags["pos"], new.heads, new.relations) == (list("TNNV"), [4, 3, 4, 0], list("acde"))
    assert new.entities == [Entity("PER", (2, 3), "李四")]
    assert new.frames[0].predicate == 4
    assert [(each.head, each.span) for each in new.frames[0].arguments] == [
        (1, (1, 1)),
        (3, (2, 3)),
    ]


def test_a_tree_stays_a_tree():
    random = Random(0)
    for _ in range(300):
        order = random.sample(range(1, 8), 7)
        parents = {word: random.choice(order[:at] or [0]) for at, word in enumerate(order)}
        old = Sentence(list("abcdefg"), heads=[parents[word] for word in range(1, 8)])
        heads = without_words(old, set(random.sample(order, random.randrange(7)))).heads
        assert heads.count(0) == 1
        for word in range(1, len(heads) + 1):
            for _ in heads:
                word = word and heads[word - 1]
            assert word == 0
