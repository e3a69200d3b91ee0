from pathlib import Path

import pytest

from sshm import Analysis, Argument, Entity, Frame
from sshm.cli import main
from sshm.layers import Roles
from sshm.views import html, page

CASES = Path(__file__).parents[3] / "fixtures" / "scorer"
ROLES = [("A0", 1, 20), ("AM-TMP", 21, 23), ("A1", 31, 58), ("A2", 60, 60)]
LAYERS = [Roles("srl", tuple(role for role, _, _ in ROLES))]
LONG = Analysis(
    ["发展"] * 59 + ["https://example.org/" + "a" * 200],
    tags={"pos": ["NN"] * 60},
    heads=[min(word // 5 * 5 + 5, 60) for word in range(1, 60)] + [0],
    relations=["compound"] * 60,
    frames=[
        Frame(30, None, [Argument(b, role, (a, b), "", 0.9) for role, a, b in ROLES], prob=0.9)
    ],
    entities=[Entity("ORG", (1, 20), "")],
)


@pytest.fixture
def show(phone, tmp_path):
    def show(*sections):
        path, columns = tmp_path / "page.html", {"a" * 99: "b" * 70, "c": "d" * 999}
        source = page.source("".join(sections), page.place(["e" * 99], "row", 2), columns)
        path.write_text(page.start("f" * 99, LAYERS) + source + page.END, "utf-8")
        phone.goto(path.as_uri(), timeout=0)

    return show


def right_edge(tab, selector):
    edges = "found => Math.max(...found.map(each => each.getBoundingClientRect().right))"
    return tab.locator(selector).evaluate_all(edges)


def test_sixty_words_fit_a_phone_and_the_tree_is_one_click_away(phone, show):
    show(html.render(LONG))
    assert 0 < right_edge(phone, "section :is(h2, mark, .name, small)") <= 360
    assert phone.is_visible("section mark.predicate") and phone.is_hidden("svg")
    phone.get_by_text("Tree", exact=True).click()
    assert phone.is_visible("svg")
    assert right_edge(phone, "tspan") <= right_edge(phone, "svg")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_the_legend_explains_a_role(phone, show):
    show(html.render(LONG))
    phone.click(".legend summary")
    assert "when\nAM-TMP a time" in phone.inner_text(".legend dl")
    assert right_edge(phone, ".legend dd") <= 360


def test_the_last_of_a_thousand_sentences_can_be_reached_and_opened(phone, show):
    show(html.render(LONG) * 1000)
    assert phone.locator("section").count() == 1000
    phone.locator("section:last-of-type summary").click()
    assert phone.is_visible("section:last-of-type svg")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    # Sentences out of sight cost no layout.
    is_laid_out = "heading => heading.checkVisibility({contentVisibilityAuto: true})"
    assert not phone.locator("section:nth-of-type(500) h2").evaluate(is_laid_out)


def test_errors_stand_beside_gold_and_under_it_on_a_phone(phone, tmp_path):
    page = tmp_path / "errors.html"
    main(["score", str(CASES / "13_mixed.gold"), str(CASES / "13_mixed.sys"), f"--errors={page}"])
    phone.goto(page.as_uri())
    assert right_edge(phone, "table") <= 360
    for width, is_beside in ((360, False), (1000, True)):
        phone.set_viewport_size({"width": width, "height": 740})
        gold, system = (phone.locator("figure").nth(index).bounding_box() for index in (0, 1))
        assert (gold["y"] == system["y"]) == is_beside
