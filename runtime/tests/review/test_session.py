"""Edits, the gold that they make, and the file that keeps them."""

import errno
import json
import os
import random

import pytest

from sshm import Argument, Entity, Frame, Sentence
from sshm.cli import main
from sshm.errors import InputError
from sshm.formats import read_corpus
from sshm.languages import CHINESE, ENGLISH
from sshm.review.corrections import open_corrections
from sshm.review.session import StaleError, _head_of

TEXT = "患者服用阿莫西林之后好转"  # 患者 服用 阿莫 西林 之后 好转


def edit(session, action, phrase=None, **more):
    entry = session.current()
    if phrase:
        more.update(start=(at := entry.text.index(phrase)), end=at + len(phrase))
    return session.edit(entry.key, {"do": action, **more}, entry.revision)


def gold(path):
    (sentence,) = read_corpus(path)
    return sentence


def test_only_what_was_changed_is_gold(start, path):
    session = start(TEXT)
    edit(session, "name", "阿莫西林", label="drug")
    assert gold(path).tags["ner"] == [None, None, "B-DRUG", "I-DRUG", None, None]
    assert gold(path).frames is None and gold(path).tags["unchecked"] == ["word"] * 6

    edit(session, "word", "阿莫西林")
    edit(session, "status", event=2, label="planned")
    assert gold(path).words == ["患者", "服用", "阿莫西林", "之后", "好转"]
    assert gold(path).tags["ner"] == [None, None, "B-DRUG", None, None]
    assert gold(path).frames == [Frame(2, None, None, {"status": "planned"})]

    edit(session, "role", "之后", event=2, label="A0")  # which 患者 then cannot be
    assert gold(path).frames[0].arguments == [Argument(1, "_"), Argument(4, "A0", (4, 4))]
    unchecked = ["word,predicate", "word,roles", "predicate", "word,predicate", "word,predicate"]
    assert gold(path).tags["unchecked"] == unchecked


def test_a_name_is_headed_as_its_language_has_it():
    name = Sentence(["Ann", "Lee", "left"], heads=[3, 1, 0], entities=[Entity("PER", (1, 2), "")])
    assert [_head_of([1, 2], name, language) for language in (ENGLISH, CHINESE)] == [1, 2]


def test_accepting_makes_gold_of_all_that_was_shown(start, path):
    session = start(TEXT)
    edit(session, "word", "阿莫西林")
    edit(session, "name", "阿莫西林")
    edit(session, "predicate", "好转")
    edit(session, "role", "患者", event=10, label="A0")
    edit(session, "accept")
    assert gold(path).tags == {"ner": ["O"] * 5} and gold(path).heads is None
    assert [(frame.predicate, frame.roles, frame.status) for frame in gold(path).frames] == [
        (2, [(1, "A0"), (3, "A1")], "happened"),
        (5, [(1, "A0")], "happened"),
    ]


def test_a_removed_predicate_is_known_to_be_none(start, path):
    edit(start(TEXT), "no predicate", "服用")
    assert gold(path).frames == []
    assert ["predicate" in tag for tag in gold(path).tags["unchecked"]] == [1, 0, 1, 1, 1, 1]


def test_any_edits_give_a_corpus_that_survives_conllu_and_can_be_undone(start, path, tmp_path):
    chance, session = random.Random(0), start("患者服用阿莫西林😀服用a b好转")
    first, labels = session.current(), {"name": ["X", None], "role": ["A0", "AM-TMP", None]}
    for _ in range(12):
        for _ in range(10):
            entry, at = session.entry(first.key), chance.randrange(len(first.text))
            action = chance.choice(
                ["word", "cut", "name", "predicate", "no predicate", "role"] * 3 + ["accept"]
            )
            asked = {"do": action, "start": at, "end": at + chance.randint(1, 4)}
            asked["event"] = chance.choice([each.at for each in entry.draft().events] or [0])
            asked["label"] = chance.choice(labels.get(action, [None]))
            try:
                session.edit(entry.key, asked, entry.revision)
            except InputError:
                assert session.entry(entry.key) == entry
        out = tmp_path / "a.conllu"
        assert main(["convert", str(path), str(out), "--to", "conllu"]) == 0
        ours, theirs = gold(path), gold(out)
        assert "".join(ours.words) == first.text.replace(" ", "")
        assert (ours.words, ours.frames) == (theirs.words, theirs.frames)
        assert {name: tags for name, tags in ours.tags.items() if any(tags)} == theirs.tags
        for frame in ours.frames or ():
            spans = [each.extent for each in frame.arguments or () if each.role != "_"]
            words = [frame.predicate, *(n for a, b in spans for n in range(a, b + 1))]
            assert len(words) == len(set(words))
        while (entry := session.entry(first.key)).edits:
            session.undo(entry.key, entry.revision)
        assert entry == first and path.read_text() == ""


def test_annotate_reads_only_the_words_of_corrections(start, path, tmp_path):
    session = start("他买书")
    edit(session, "word", "他")
    edit(session, "predicate", "他")
    assert [frame.predicate for frame in gold(path).frames] == [1]
    for options, predicates in (([], [2]), (["--use-predicates"], [1])):
        assert main(["annotate", "zh", str(path), str(tmp_path / "out.jsonl"), *options]) == 0
        assert [frame.predicate for frame in gold(tmp_path / "out.jsonl").frames] == predicates


def test_the_least_sure_come_first_without_near_repeats(start):
    texts = [
        "他们服用药物",
        "1号床的病人服用止痛药了吗",
        "2号床的病人服用止痛药了吗",
        "……",
        "他们服用药物",
    ]
    session, offered = start(*texts), []
    while entry := session.current():
        offered.append(entry.text)
        edit(session, "skip")
    assert offered == [texts[1], texts[0]]


def test_it_goes_on_where_it_was_and_can_still_undo(start, path):
    texts = ["孩子服用它吗", TEXT, "天气很好"]
    session = start(*texts)
    edit(session, "skip")
    changed = edit(session, "word", "阿莫西林")
    session = start(*texts)
    assert session.current() == changed
    edit(session, "accept")
    session = start(*texts)
    assert (entry := session.current()).text == texts[2]
    assert session.undo(entry.key, entry.revision) == changed


def test_nobody_accepts_what_they_have_not_seen(start):
    session = start(TEXT)
    seen = session.current()
    edit(session, "word", "阿莫西林")
    with pytest.raises(StaleError):
        session.edit(seen.key, {"do": "accept"}, seen.revision)
    with pytest.raises(StaleError):
        session.undo(seen.key, seen.revision)


def test_a_change_that_cannot_be_saved_is_not_made(start, path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = start(TEXT)
    saved, content = edit(session, "word", "阿莫西林"), path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"corrections\.jsonl"):
        edit(session, "accept")
    assert (session.current(), path.read_bytes()) == (saved, content)


def test_files_that_are_not_ours_to_write_are_refused(start, path, tmp_path):
    edit(start(TEXT), "accept")
    with pytest.raises(InputError, match="has it open"), open_corrections(path):
        pass
    line = json.loads(path.read_text("utf-8"))
    assert (line["format"], line["version"]) == ("sshm-corrections", 1)
    other = tmp_path / "other.jsonl"
    for content, cause in [({"text": TEXT}, "not a line"), ({**line, "version": 2}, "version 2")]:
        other.write_text(json.dumps(content))
        with pytest.raises(InputError, match=f"other.jsonl:1: .*{cause}"), open_corrections(other):
            pass
    with pytest.raises(InputError, match="version 2"):
        list(read_corpus(other))
