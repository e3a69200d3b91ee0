import re
from contextlib import ExitStack

import pytest

from sshm import Analyses, Analysis, Argument, Entity, Frame
from sshm.bulk.reading import Item
from sshm.languages import CHINESE
from sshm.layers import Entities, FrameTags, Roles
from sshm.review.choosing import least_sure_first
from sshm.review.corrections import open_corrections
from sshm.review.session import Session


class Simpleton:
    """It takes two characters for a word, 服用 for a predicate, and 阿莫 for a person.

    The words on either side of a predicate are its parties. It is unsure where there is a 吗.
    """

    language = CHINESE
    layers = (
        Entities("ner", ("O", "B-PER", "I-PER")),
        Roles("srl", ("_", "A0", "A1", "AM-TMP")),
        FrameTags("status", ("happened", "planned")),
    )

    def analyse_tokens(self, words, predicates=None):
        numbers, prob = range(1, len(words) + 1), 0.5 if "吗" in "".join(words) else 0.99
        frames = []
        for at in predicates or [n for n in numbers if words[n - 1] == "服用"]:
            sides = [(n, role) for n, role in ((at - 1, "A0"), (at + 1, "A1")) if n in numbers]
            arguments = [Argument(n, role, (n, n), prob=prob) for n, role in sides]
            frames.append(Frame(at, None, arguments, {"status": "happened"}, prob))
        names = [Entity("PER", (n, n), "阿莫") for n in numbers if words[n - 1] == "阿莫"]
        return Analysis(words, frames=frames, entities=names)

    def stream(self, records):
        for record in records:
            words = list(re.finditer(r"\S\S?", record["text"]))
            sentence = self.analyse_tokens([word[0] for word in words])
            sentence.offsets = [word.span() for word in words]
            yield Analyses([sentence])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "corrections.jsonl"


@pytest.fixture
def start(path):
    """`start(*texts)`: a session, as the command makes it. It ends the one before."""
    with ExitStack() as stack:

        def start(*texts):
            stack.close()
            file = stack.enter_context(open_corrections(path))
            items = [Item({"text": text}, f"row {n}") for n, text in enumerate(texts, 1)]
            done = {entry.text for entry in file.entries.values()}
            return Session(Simpleton(), file, least_sure_first(Simpleton(), items, done, 100))

        yield start
