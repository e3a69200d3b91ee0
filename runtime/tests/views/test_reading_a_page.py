"""The HTML of `sshm annotate`, in a browser."""

import pytest

from sshm import Analysis, Argument, Entity, Frame
from sshm.views import html, page


def event(predicate, status, **roles):
    arguments = [Argument(word, role, (word, word), "", 0.9) for role, word in roles.items()]
    return Frame(predicate, None, arguments, {"status": status}, 0.9)


PROMISE = Analysis(
    ["王芳", "答应", "顺丰", "退款"],
    frames=[event(2, "happened", A0=1, A1=4), event(4, "planned", A0=3)],
    entities=[Entity("PER", (1, 1), "王芳")],
)
ARREST = Analysis(["警方", "逮捕", "王芳"], frames=[event(2, "happened", A0=1, A1=3)])
THANKS = Analysis(["谢谢", "ＡＰＰ"], frames=[])


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    rows = [(PROMISE, "北京"), (ARREST, "<b>上海"), (THANKS, "北京")]
    sources = [
        page.source(html.render(sentence), page.place([], "row", number), {"门店": shop})
        for number, (sentence, shop) in enumerate(rows, 2)
    ]
    path = tmp_path_factory.mktemp("page") / "page.html"
    path.write_text(page.start("in.csv") + "".join(sources) + page.END, "utf-8")
    return path.as_uri()


def visible(tab, selector):
    return tab.locator(f"{selector}:visible").all_inner_texts()


def test_words_are_sought_in_sentences_and_columns_but_not_in_labels(phone, address):
    phone.goto(address)
    for words, rows in [
        ("王芳", [2, 3]),
        ("北京 王芳", [2]),
        ("<b>", [3]),
        ("app", [4]),
        ("actor", []),
    ]:
        phone.get_by_label("Word").fill(words)
        assert visible(phone, "article header > b") == [f"row {number}" for number in rows]
    assert "The filter hides 3 sentences and 3 events" in phone.inner_text(".tally")


def test_a_name_keeps_its_events_and_the_page_says_what_is_hidden(phone, address):
    phone.goto(address)
    assert phone.locator("#names option").all_text_contents() == ["王芳"]
    phone.get_by_label("Name").fill("王芳")
    assert visible(phone, "main .predicate") == ["答应", "逮捕"]
    assert visible(phone, ".note") == ["The filter hides 1 event."]
    phone.get_by_role("button", name="Show all").click()
    phone.get_by_text("No event was found.").wait_for()
    assert phone.inner_text(".tally") == "3 sentences, 3 events"


def test_a_name_is_found_behind_a_pronoun_and_a_dropped_subject(phone, tmp_path):
    frames = [
        Frame(2, None, [Argument(1, "A0", name="<i>赵某")]),
        Frame(3, implied={"A0": "<i>赵某"}),
    ]
    sentence = Analysis(["他", "认罪", "退赃", "下雨"], frames=[*frames, Frame(4)])
    path = tmp_path / "page.html"
    path.write_text(page.start("") + page.source(html.render(sentence)) + page.END, "utf-8")
    phone.goto(path.as_uri())
    phone.get_by_label("Name").fill("赵某")
    assert visible(phone, "main .predicate") == ["认罪", "退赃"]
    assert visible(phone, ".meant") == ["= <i>赵某", "actor = <i>赵某"]


def test_only_the_statuses_on_the_page_are_offered(phone, address):
    phone.goto(address)
    assert [each.split() for each in visible(phone, ".statuses label")] == [
        ["happened", "2"],
        ["planned", "1"],
    ]
    phone.get_by_label("planned").check()
    assert visible(phone, "main .predicate") == ["退款"] and len(visible(phone, "article")) == 1


@pytest.mark.parametrize(
    "locale, first, second", [("zh-TW", "对象", "acted on"), ("de-DE", "acted on", "对象")]
)
def test_the_page_follows_the_browsers_language_and_has_a_switch(
    chromium, address, locale, first, second
):
    with chromium.new_page(locale=locale) as tab:
        tab.goto(address)
        for label in (first, second):
            assert tab.locator(".patient + small").first.inner_text() == label
            assert ("谁" in tab.title()) == (label == "对象")
            assert tab.locator("h2").first.inner_text() == "王芳答应顺丰退款"
            tab.click("#language")


def test_without_scripts_everything_is_there_in_english(chromium, address):
    with chromium.new_page(java_script_enabled=False) as tab:
        tab.goto(address)
        assert visible(tab, "main .patient + small") == ["acted on"] * 2
        assert tab.is_hidden("#filter") and tab.is_hidden("#language")


COLOURS = """elements => elements.map(element => {
    let behind = element;
    while (getComputedStyle(behind).backgroundColor.startsWith("rgba")) behind = behind.parentNode;
    const both = [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor];
    return both.map(colour => colour.match(/\\d+/g).map(Number));
})"""


def luminance(colour):
    """As WCAG 2 defines it."""
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_both_schemes_can_be_read(phone, address, scheme):
    phone.emulate_media(color_scheme=scheme)
    phone.goto(address)
    pairs = phone.locator("h1, h2, mark, small, p, dt, dd, button").evaluate_all(COLOURS)
    assert (luminance(pairs[0][1]) < 0.5) == (scheme == "dark")
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
