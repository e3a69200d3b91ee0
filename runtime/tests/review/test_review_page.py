"""The page, in Chromium."""

import socket
import threading

import pytest
import requests
from playwright.sync_api import expect

from sshm.formats import read_corpus
from sshm.review.app import create_app
from sshm.server.running import address_of, web_server

expect.set_options(timeout=60_000)

TEXT = "😀😀服用阿莫西林好转了吗"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def address(start):
    server = web_server(create_app(start(TEXT, MARKUP), "zh"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        yield address_of(listener)
        server.should_exit = True
        thread.join()


def opened(tab, address):
    tab.goto(address)
    expect(tab.locator("#sentence")).to_have_text(TEXT)
    return tab


def save(tab, keys):
    for key in keys.split():
        tab.keyboard.press(key)
    expect(tab.locator("#saved")).to_have_text("Saved", use_inner_text=True)


def words(tab):
    return " ".join(tab.locator("#sentence .word").all_text_contents())


def test_the_keyboard_does_it_all(phone, address, path):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    tab = opened(phone, address)
    save(tab, "ArrowRight c")
    save(tab, "Home" + " Control+ArrowRight" * 3 + " Shift+ArrowRight" * 4 + " w")
    assert words(tab) == "😀 😀 服用 阿莫西林 好转 了吗"
    save(tab, "n d r u g Enter")
    save(tab, "s ArrowRight Enter")
    save(tab, "ArrowRight p")  # the cursor is now inside 好转
    save(tab, "Home Shift+ArrowRight Shift+ArrowRight 0")
    save(tab, "End r ArrowRight ArrowRight Enter")
    save(tab, "Delete")
    save(tab, "u")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    save(tab, "Enter")
    expect(tab.locator("#sentence")).to_have_text(MARKUP)

    (gold,) = read_corpus(path)
    assert gold.tags == {"ner": ["O", "O", "O", "B-DRUG", "O", "O"]}
    assert [
        (f.predicate, f.status, [(a.role, a.span) for a in f.arguments]) for f in gold.frames
    ] == [
        (3, "planned", [("A0", (1, 2)), ("A1", (4, 4))]),
        (5, "happened", [("A0", (1, 2)), ("AM-TMP", (6, 6))]),
    ]
    assert all(url.startswith(address) for url in asked)


def test_the_mouse_a_reload_and_a_second_tab(phone, chromium, address, path):
    tab, second = opened(phone, address), opened(chromium.new_page(locale="zh-CN"), address)
    first, last = (tab.locator(f'[data-at="{at}"]').bounding_box() for at in (5, 7))
    tab.mouse.move(first["x"] + 2, first["y"] + 9)
    tab.mouse.down()
    tab.mouse.move(last["x"] + last["width"] - 2, last["y"] + 9, steps=3)
    tab.mouse.up()
    tab.get_by_role("button", name="Make one word").click()
    save(tab, "")
    tab.reload()
    expect(tab.locator("#sentence .word").nth(3)).to_have_text("莫西林")

    second.get_by_role("button", name="确认").click()
    expect(second.locator("#saved")).to_contain_text("未保存", use_inner_text=True)
    assert words(second) == words(tab) == "😀😀 服用 阿 莫西林 好转 了吗"
    second.close()
    assert next(read_corpus(path)).frames is None


def test_other_sites_and_bad_edits_change_nothing(address, path):
    def post(body, **headers):
        return requests.post(address + "review", json=body, headers=headers, timeout=60)

    key = post({"do": "show"}).json()["sentence"]["key"]
    assert post({"do": "skip", "key": key}, Origin="http://example.test").status_code == 403
    for bad in [{"do": 1}, {"do": "word", "start": 50, "end": 60}, {"do": "name", "label": "a|b"}]:
        assert post({"key": key, "start": 0, "end": 2, **bad}).status_code == 400
    assert post([]).status_code == 400 and not path.exists()
