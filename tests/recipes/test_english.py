from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from recipes.common.files import read_sentences
from recipes.en import known_names
from recipes.en.evaluate import scores, with_all_marks
from recipes.en.labelled import add_status
from recipes.en.lessons import as_lesson, completed, in_some_case, with_allegations
from recipes.en.unlabelled import new_sentences
from sshm import Argument, Entity, Frame, Sentence


def passive():
    roles = [Argument(1, "A1", (1, 1)), Argument(6, "A0", (5, 6))]
    return Sentence(
        ["It", "will", "be", "sold", "by", "Ann"],
        {"ner": ["O"] * 5 + ["B-PER"]},
        [4, 4, 4, 0, 6, 4],
        ["nsubj:pass", "aux", "aux:pass", "root", "case", "obl:agent"],
        [Frame(3, "be.03"), Frame(4, "sell.01", roles, {"factual": "no"})],
        ["it", "will", "be", "sell", "by", "Ann"],
    )


def result(status, factual="yes"):
    """As a model shows it, without the agent's "by", and with one wrong roleset."""
    roles = [Argument(1, "A1", (1, 1)), Argument(6, "A0", (6, 6))]
    frames = [
        Frame(3, "be.03", [], {"status": status, "factual": factual}),
        Frame(4, "sold.01", roles, {"status": status, "factual": factual}),
    ]
    tags = {"upos": ["PRON", "AUX", "AUX", "VERB", "ADP", "PROPN"]}
    return replace(passive(), tags=tags, frames=frames, entities=[Entity("PER", (6, 6), "Ann")])


def test_an_auxiliary_has_its_verbs_status_and_a_stray_label_is_refused():
    add_status(sentence := passive(), {4: "planned"})
    assert [frame.status for frame in sentence.frames] == ["planned", "planned"]
    with pytest.raises(ValueError, match="no predicates"):
        add_status(sentence, {2: "planned"})


@pytest.mark.parametrize("taught, kept", [("planned", "planned"), ("happened", None)])
def test_the_teacher_adds_a_status_but_overrules_nobody(taught, kept):
    lesson = as_lesson(result(taught))
    assert lesson.frames[1].arguments == passive().frames[1].arguments
    frame = completed(passive(), lesson).frames[1]
    assert (frame.sense, frame.status) == ("sell.01", kept)


@pytest.mark.parametrize(
    "taught, factual, kept",
    [("uncertain", "yes", "happened"), ("planned", "yes", "planned"), ("happened", "no", None)],
)
def test_the_teachers_two_judgments_are_checked_against_each_other(taught, factual, kept):
    assert as_lesson(result(taught, factual)).frames[1].status == kept


def test_a_misspelt_lemma_is_mended_and_its_roleset_is_not_taught():
    lesson = as_lesson(replace(result("planned"), lemmas=["it", "will", "be", "sol", "by", "Ann"]))
    assert lesson.lemmas == passive().lemmas
    assert [frame.sense for frame in lesson.frames] == ["be.03", None]


@pytest.mark.parametrize(
    "verb, taught, kept",
    [
        ("accused", "happened", "uncertain"),
        ("accused", "planned", "planned"),
        ("convicted", "happened", "happened"),
    ],
)
def test_an_alleged_crime_is_not_taught_as_a_fact(verb, taught, kept):
    sentence = Sentence(
        ["Ann", "was", verb, "of", "stealing"],
        {},
        [3, 3, 0, 5, 3],
        ["nsubj:pass", "aux:pass", "root", "mark", "advcl"],
        [Frame(3, tags={"status": "happened"}), Frame(5, tags={"status": taught})],
        ["Ann", "be", verb, "of", "steal"],
    )
    assert [frame.status for frame in with_allegations(sentence).frames] == ["happened", kept]


def test_a_few_sentences_change_their_capitals_and_none_its_labels():
    random = Random(1)
    varied = [in_some_case(passive(), random) for _ in range(2000)]
    counts = Counter(" ".join(each.words[-2:]) for each in varied)
    assert [text for text, _ in counts.most_common()] == ["by Ann", "by ann", "By Ann", "BY ANN"]
    assert all(replace(each, words=passive().words) == passive() for each in varied)


def test_a_name_is_known_only_if_it_has_one_type_in_every_sentence(monkeypatch, tmp_path):
    def teacher(texts):
        for words in (text["tokens"] for text in texts):
            types = {"Oslo": "LOC", "Jordan": "PER" if "letter" in words else "LOC"}
            names = [Entity(types[w], (at, at), w) for at, w in enumerate(words, 1) if w in types]
            yield Sentence(words, entities=names)

    spellings = {"table": 1, "Jordan": 2, "Oslo": 3, "Monday": 4}
    monkeypatch.setattr(known_names, "commonest_spellings", lambda: spellings)
    known_names.write_known_names(teacher, tmp_path / "known.jsonl")
    (known,) = read_sentences(tmp_path / "known.jsonl")
    assert "Oslo" in known.words


def test_no_sentence_is_taught_twice_nor_one_that_is_held_out():
    seen = {"thanksagain"}
    assert new_sentences(["Thanks, again! See you.", "see you"], seen) == [["See", "you", "."]]
    assert new_sentences(["See you!"], seen) == []


def test_scores():
    found = scores([passive()], [result("happened")])
    assert (found["Whole rolesets"], found["Happened or not"]) == (50, 0)
    assert found["Roles by exact span"] == found["Names"] == found["Lemmas"] == 100


def test_a_mark_that_was_taken_for_layout_counts_as_wrong():
    found = [Sentence([], offsets=[]), Sentence(["Go", "on"], offsets=[(2, 4), (5, 7)])]
    system = list(map(with_all_marks, found, ["***", "- Go on"]))
    assert [each.words for each in system] == [["***"], ["- Go", "on"]]
