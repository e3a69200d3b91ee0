import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from sshm import Analyses, Analysis, Argument, Entity, Frame
from sshm.views import html, tree

SVG = "{http://www.w3.org/2000/svg}"


def in_english(sentence, *more):
    return ElementTree.fromstring(
        re.sub('<span class="zh".*?</span>', "", html.render(sentence, *more))
    )


def analysis(words, tag="NN", relation="SBJ", role="A0", sense="吃.01"):
    return Analysis(
        words=words,
        tags={"pos": ["JJ", tag, "VV"]},
        heads=[2, 3, 0],
        relations=["AMOD", relation, "ROOT"],
        frames=[Frame(3, sense, [Argument(2, role, (1, 2), "".join(words[:2]), 0.9)], prob=0.99)],
    )


def test_table_columns_line_up_with_chinese_in_them():
    assert str(analysis(["黑色的", "cat", "吃"])).splitlines() == [
        "黑色的cat吃",
        "  #  word    pos  head  relation",
        "  1  黑色的  JJ   2     AMOD",
        "  2  cat     NN   3     SBJ",
        "  3  吃      VV   0     ROOT",
        "",
        "  吃  0.99  predicate  吃.01",
        "      0.90  A0         黑色的cat",
    ]


def test_a_word_cannot_steer_the_terminal():
    assert not re.search("[\x1b\t\r]", str(analysis(["\x1b[2J", "\t", "\r"])))


def test_html_draws_the_tree_and_marks_whole_phrases():
    section = in_english(analysis(["黑", "猫", "吃"]))
    rows = [[cell.text for cell in row] for row in section.iter(f"{SVG}text")]
    assert rows == [["AMOD", "黑", "JJ"], ["SBJ", "猫", "NN"], ["ROOT", "吃", "VV"]]
    assert [mark.text for mark in section.iter("mark")] == ["黑猫", "吃"]
    assert ["".join(label.itertext()) for label in section.iter("small")] == [
        "actor",
        "event 吃.01",
    ]


def test_markup_stays_text_in_every_field():
    tag = '<i a="'
    section = ElementTree.fromstring(html.render(analysis(["<script>", "&", "\t"], *[tag] * 4)))
    assert not {"script", "i"} & {element.tag.removeprefix(SVG) for element in section.iter()}
    shown = [span.text for span in section.iter(f"{SVG}tspan")]
    assert shown == ["AMOD", "<script>", "JJ", tag, "&", tag, "ROOT", "\\t", "VV"]


def test_a_notebook_gets_the_style_once_and_each_sentence():
    markup = Analyses([analysis(["黑", "猫", "吃"]), Analysis([])])._repr_html_()
    assert (markup.count("<style>"), markup.count("<section")) == (1, 2)


def marks(parse):
    """The class, words and labels of each highlighted phrase."""
    return [
        (mark.get("class"), mark.text, "|".join("".join(label.itertext()) for label in labels))
        for mark, labels in in_english(parse).iterfind("p/span[@class='phrase']")
    ]


def argument(role, first, last=None, prob=0.9):
    return Argument(last or first, role, (first, last or first), "", prob)


NOT_IN_BEIJING = Analysis(
    ["青禾", "科技", "不", "位", "于", "北京"],
    heads=[2, 4, 4, 0, 4, 4],
    relations=["nmod", "nsubj", "advmod", "root", "mark", "obj"],
    frames=[
        Frame(
            4,
            None,
            [argument("A0", 1, 2), argument("AM-NEG", 3), argument("A2", 5, 6)],
            prob=0.9,
            negated=True,
        )
    ],
    entities=[Entity("ORG", (1, 2), "青禾科技"), Entity("BRAND", (6, 6), "北京")],
)


def test_negation_names_and_a_verb_of_two_words_are_shown():
    assert marks(NOT_IN_BEIJING) == [
        ("agent", "青禾科技", "actor"),
        ("negation", "不", "negation"),
        ("predicate negated", "位于", "negated"),
        ("core", "北京", "related"),
    ]
    sentence, names = ("".join(each.itertext()) for each in in_english(NOT_IN_BEIJING)[:2])
    assert (sentence, names) == ("青禾科技不位于北京", "青禾科技 organisation 北京 BRAND")
    lines = [line.split() for line in str(NOT_IN_BEIJING).splitlines()]
    assert ["位于", "0.90", "predicate", "(negated)"] in lines and ["青禾科技", "ORG"] in lines


def test_the_type_of_a_name_stays_text():
    assert "<i>" not in html.render(replace(NOT_IN_BEIJING, entities=[Entity("<i>", (1, 1), "")]))


@pytest.mark.parametrize(
    "role, kind, label",
    [
        ("AM-TMP", "adjunct", "when"),
        ("TMP", "adjunct", "when TMP"),
        ("ARGM-BNF", "adjunct", "for whom ARGM-BNF"),
        ("ARG0", "agent", "actor ARG0"),
        ("C-A1", "patient", "acted on C-A1"),
        ("Buyer", "adjunct", "Buyer"),
    ],
)
def test_a_role_that_the_legend_lacks_keeps_its_own_name(role, kind, label):
    assert marks(analysis(["黑", "猫", "吃"], role=role))[0] == (kind, "黑猫", label)


def test_roles_may_share_words_and_a_guess_shows_its_probability():
    roles = [argument("A0", 1), argument("A2", 1), argument("AM-NEG", 2), argument("A1", 2, 3, 0.4)]
    assert marks(
        Analysis(["他", "没有", "钱"], frames=[Frame(2, None, roles, prob=0.9, negated=True)])
    ) == [
        ("agent", "他", "actor|related"),
        ("predicate negated", "没有", "negated"),
        ("patient unsure", "钱", "acted on 0.40"),
    ]


def test_a_frame_leaves_out_the_words_far_from_it():
    frame = Frame(8, None, [argument("A0", 2), argument("A1", 10)], prob=0.9)
    line = in_english(Analysis(list("abcdefghijk"), frames=[frame]))[1]
    assert " ".join(" ".join(line.itertext()).split()) == "b actor … h event i j acted on"


@pytest.mark.parametrize("heads", [[2, 4, 4, 0, 6, 4], [3, 4, 0, 3, 1], [2, 3, 1, 0], [1, 0, 0, 3]])
def test_the_tree_can_be_read_back_from_its_arrows(heads):
    path = ElementTree.fromstring(tree.draw(["字"] * len(heads), heads, None, {}))[0].get("d")
    uprights = [tuple(map(int, each)) for each in re.findall(r"M(\d+) (\d+)V(\d+)", path)]
    ties = [tuple(map(int, each)) for each in re.findall(r"M(\d+) (\d+)H\d+(?=M|$)", path)]
    found = {}
    for x, y in (map(int, each) for each in re.findall(r"M(\d+) (\d+)H\d+m", path)):
        ((top, bottom),) = [(a, b) for at, a, b in uprights if at == x and a <= y <= b]
        (head,) = [row for at, row in ties if at == x and top <= row <= bottom]
        found[y // 24 + 1] = head // 24 + 1
    assert found == {word: head for word, head in enumerate(heads, 1) if head not in (0, word)}
