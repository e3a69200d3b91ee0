from pathlib import Path

from sshm import Analyses, Analysis, Argument, Frame
from sshm.views.rows import to_csv


class OneFrame:
    """An analyser that takes a text's last word for a predicate, and its first for the agent."""

    def __call__(self, text):
        words = text.split()
        agent = Argument(1, "A0", (1, 1), words[0], 0.9)
        return Analyses([Analysis(words, frames=[Frame(len(words), None, [agent], prob=0.9)])])

    def stream(self, records):
        return (self(record["text"]) for record in records)


def analyse(tab, text):
    tab.get_by_role("textbox").fill(text)
    tab.get_by_role("button", name="Analyse").click()
    tab.locator("#status", has_not_text="Analysing").wait_for()
    return tab.inner_text("#status")


def test_paste_see_and_download_with_no_outside_asset(serve, phone):
    address, asked = f"http://127.0.0.1:{serve(OneFrame())}/", []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(address)
    text = "=1+1 <img/src=x> 吃"
    assert analyse(phone, text) == "1 sentence, 1 event"
    assert phone.inner_text("#results h2") == "=1+1 <img/src=x>吃"
    assert phone.locator("#results mark").count() == 2 and phone.locator("img").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    with phone.expect_download() as started:
        phone.get_by_role("link", name="Download the table").click()
    assert started.value.suggested_filename == "events.csv"
    assert Path(started.value.path()).read_bytes() == to_csv(OneFrame()(text).rows()).encode()
    assert all(url.removeprefix("blob:").startswith(address) for url in asked)


def test_an_empty_box_tries_the_example(serve, ready, phone):
    phone.goto(f"http://127.0.0.1:{serve(ready)}/")
    assert analyse(phone, "").startswith("2 sentences")
    assert phone.locator("#results section").count() == 2


def test_a_refusal_is_shown_and_takes_the_last_result_away(serve, phone):
    phone.goto(f"http://127.0.0.1:{serve(OneFrame(), max_bytes=100)}/")
    analyse(phone, "猫 吃")
    assert "larger than 100 bytes" in analyse(phone, "猫" * 100)
    assert phone.inner_text("#results") == "" and phone.is_hidden("#download")
