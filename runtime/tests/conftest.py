import os
import re
import shutil

import pytest

# These keep the browser from calling home.
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("no Chromium on PATH; on Debian: apt-get install chromium fonts-noto-cjk")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def phone(chromium):
    """A tab 360 pixels wide, in which no script may fail."""
    tab = chromium.new_page(viewport={"width": 360, "height": 740})
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert errors == []


@pytest.fixture(scope="session")
def said():
    """A sentence with the frames that a good model would find, so that rules are tested alone.

    said("松岳/ORG 没 收购 白塔 物流/ORG2", "收购/not_happened A0=松岳 AM-NEG=没 A1=白塔物流")

    `/ORG2` ends a name of two words. A phrase's head is its last word, and 他#2 is the second 他.
    """
    from sshm import Analysis, Argument, Entity, Frame

    def said(text, *frames):
        tokens = [re.fullmatch(r"(.+?)(?:/(PER|ORG|LOC)(\d?))?", each) for each in text.split()]
        sentence = Analysis([token[1] for token in tokens])
        numbers = range(1, len(tokens) + 1)
        spans = [(first, last) for first in numbers for last in numbers if first <= last]

        def span_of(phrase):
            phrase, _, nth = phrase.replace("_", " ").partition("#")
            return [each for each in spans if sentence.phrase(each) == phrase][int(nth or 1) - 1]

        def frame_of(predicate, *arguments):
            verb, _, status = predicate.partition("/")
            places = [(role, span_of(it)) for role, it in (each.split("=") for each in arguments)]
            found = [Argument(at[1], role, at, sentence.phrase(at), 1.0) for role, at in places]
            tags, negated = {"status": status or "happened"}, "AM-NEG" in dict(places)
            return Frame(span_of(verb)[0], None, found, tags, 1.0, negated=negated)

        names = [(t[2], (n + 1 - int(t[3] or 1), n)) for n, t in zip(numbers, tokens) if t[2]]
        sentence.entities = [Entity(kind, span, sentence.phrase(span)) for kind, span in names]
        sentence.frames = sorted((frame_of(*f.split()) for f in frames), key=lambda f: f.predicate)
        return sentence

    return said
