import re
from xml.etree import ElementTree

from sshm.results import Analysis, Argument, Document, Frame
from sshm.views import html

SVG = "{http://www.w3.org/2000/svg}"


def analysis(words, tag="NN", relation="SBJ", role="A0", sense="吃.01"):
    return Analysis(
        words=words,
        tags={"pos": ["JJ", tag, "VV"]},
        heads=[2, 3, 0],
        deprels=["AMOD", relation, "ROOT"],
        frames=[Frame(3, sense, 0.99, [Argument(role, 2, (1, 2), "".join(words[:2]), 0.9)])],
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
    section = ElementTree.fromstring(html.render(analysis(["黑", "猫", "吃"])))
    rows = [[cell.text for cell in row] for row in section.iter(f"{SVG}text")]
    assert rows == [["AMOD", "黑", "JJ"], ["SBJ", "猫", "NN"], ["ROOT", "吃", "VV"]]
    assert [mark.text for mark in section.iter("mark")] == ["黑猫", "吃"]
    assert ["".join(label.itertext()) for label in section.iter("small")] == ["who", "event 吃.01"]


def test_markup_stays_text_in_every_field():
    tag = '<i a="'
    section = ElementTree.fromstring(html.render(analysis(["<script>", "&", "\t"], *[tag] * 4)))
    assert not {"script", "i"} & {element.tag.removeprefix(SVG) for element in section.iter()}
    shown = [span.text for span in section.iter(f"{SVG}tspan")]
    assert shown == ["AMOD", "<script>", "JJ", tag, "&", tag, "ROOT", "\\t", "VV"]


def test_a_notebook_gets_the_style_once_and_each_sentence():
    markup = Document([analysis(["黑", "猫", "吃"]), Analysis([])])._repr_html_()
    assert (markup.count("<style>"), markup.count("<section")) == (1, 2)
