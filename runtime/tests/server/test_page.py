import io
import re
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from sshm import Analyses, Analysis, Argument, Frame
from sshm.languages import CHINESE

expect.set_options(timeout=60_000)


class OneFrame:
    """An analyser that takes a text's last word for a predicate, and its first for the agent."""

    language, layers = CHINESE, ()

    def __call__(self, text):
        words = text.split()
        agent = Argument(1, "A0", (1, 1), words[0], 0.9)
        return Analyses([Analysis(words, frames=[Frame(len(words), None, [agent], prob=0.9)])])

    def stream(self, records):
        return (self(record["text"]) for record in records)


def start(tab, text):
    tab.fill("textarea", text)
    tab.get_by_role("button", name="Analyse").click()


def analyse(tab, text):
    start(tab, text)
    tab.locator("#status", has_not_text="Analysing").wait_for()
    return tab.inner_text("#status")


def test_paste_see_and_download_with_no_outside_asset(serve, phone):
    address, asked = f"http://127.0.0.1:{serve(OneFrame())}/", []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(address)
    text = "=1+1 <img/src=x> 吃"
    assert analyse(phone, text) == "Done."
    assert phone.inner_text(".tally") == "1 sentence, 1 event"
    assert phone.inner_text("#results h2") == "=1+1 <img/src=x>吃"
    assert phone.locator("#results mark").count() == 2 and phone.locator("img").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    with phone.expect_download() as started:
        phone.get_by_role("link", name="Download the table").click()
    assert started.value.suggested_filename == "events.xlsx"
    book = openpyxl.load_workbook(io.BytesIO(Path(started.value.path()).read_bytes()))
    header, row = book["events"].rows
    cells = {name.value: cell for name, cell in zip(header, row)}
    assert (cells["A0"].value, cells["A0"].data_type, cells["prob"].value) == ("=1+1", "s", 0.9)
    assert book.sheetnames == ["events", "summary"]
    assert all(url.removeprefix("blob:").startswith(address) for url in asked)


def test_an_empty_box_tries_the_example(serve, ready, phone):
    phone.goto(f"http://127.0.0.1:{serve(ready)}/")
    analyse(phone, "")
    assert phone.locator("#results section").count() == 2


def test_results_are_marked_while_they_are_of_another_text(serve, phone):
    phone.goto(f"http://127.0.0.1:{serve(OneFrame(), max_bytes=100)}/")
    analyse(phone, "猫 吃")
    assert phone.is_hidden("#stale")
    assert "larger than 100 bytes" in analyse(phone, "猫" * 100)
    assert phone.is_visible("#stale") and phone.inner_text("#results h2") == "猫吃"
    phone.fill("textarea", "猫 吃")
    assert phone.is_hidden("#stale")
    phone.get_by_role("button", name="中文").click()
    assert "文本超过 100 字节" in phone.inner_text("#status")


def test_the_text_and_the_language_outlast_a_reload(serve, phone):
    phone.goto(f"http://127.0.0.1:{serve(OneFrame())}/")
    phone.fill("textarea", "猫\n吃")
    phone.get_by_role("button", name="中文").click()
    phone.goto(phone.url)  # the browser's own restoring of forms plays no part in this
    assert phone.input_value("textarea") == "猫\n吃"
    phone.get_by_role("button", name="分析").click()
    expect(phone.locator("#status")).to_have_text("分析完成。", use_inner_text=True)


def test_progress_is_shown_and_cancelling_stops_the_work(serve, parrot, phone):
    phone.goto(f"http://127.0.0.1:{serve(parrot)}/")
    start(phone, "spin" + " " * 300)
    expect(phone.locator("#status")).to_have_text(re.compile(r"\d+%"))
    assert phone.eval_on_selector("progress", "bar => bar.value") > 0
    phone.get_by_role("button", name="Cancel").click()
    assert parrot.dropped.wait(60)
    assert phone.inner_text("#status") == "Cancelled." and phone.is_hidden("progress")
