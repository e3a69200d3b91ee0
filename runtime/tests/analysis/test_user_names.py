"""A dictionary's types hold, whatever the model has learned."""

from pathlib import Path

import pytest

import sshm
from sshm.analysis.user_names import UserNames
from sshm.languages import CHINESE

TOY = Path(__file__).parents[3] / "fixtures/exported/pairs.sshm"


def names(sentence):
    return [(each.type, each.text) for each in sentence.entities or ()]


@pytest.mark.parametrize(
    "name, content, word, kind",
    [
        ("words.txt", "奔驰,ORG", "奔驰", "ORG"),
        ("words.txt", "奔驰，ORG", "奔驰", "ORG"),
        ("words.txt", "奔驰 5 nt", "奔驰", "ORG"),
        ("words.txt", "奔驰 nr", "奔驰", "PER"),
        ("words.txt", "奔驰\tns\t5", "奔驰", "LOC"),
        ("words.txt", "Blue Lake,LOC", "Blue Lake", "LOC"),
        ("words.txt", "Blue Lake 5 ns", "Blue Lake", "LOC"),
        ("words.txt", "Studio 54,ORG", "Studio 54", "ORG"),
        ("words.csv", '\ufeff词语,类型\r\n"Acme, Inc",ORG\r\n', "Acme, Inc", "ORG"),
        ("words.csv", '"奔驰";"5";"nt"', "奔驰", "ORG"),
        ("words.txt", "奔驰 5 nz", "奔驰", None),
        ("words.txt", "Windows NT", "Windows NT", None),
        ("words.csv", "奔驰,VV", "奔驰", None),
    ],
)
def test_a_line_gives_a_word_and_its_type(tmp_path, name, content, word, kind):
    (tmp_path / name).write_bytes(content.encode())
    read, sentence = UserNames(tmp_path / name, CHINESE), sshm.Sentence([word])
    read.hold(sentence, sentence)
    assert set(read.words) == {word}
    assert names(sentence) == ([(kind, word)] if kind else [])


@pytest.fixture(scope="module")
def analyser():
    entries = ["一点点 5 nt", "奔驰,ORG", "姜,PER", "Blue Lake,LOC", "配件厂"]
    return sshm.load(segmenter={"user_dictionary": entries})


@pytest.mark.parametrize(
    "text, name", [("一点点招聘了两名店员。", "一点点"), ("奔馳起訴了一家配件廠。", "奔馳")]
)
def test_a_brand_that_reads_as_other_words_is_a_name_and_a_party(analyser, text, name):
    (sentence,) = analyser(text)
    (frame,) = sentence.frames
    assert names(sentence)[0] == ("ORG", name)
    assert (frame.arguments[0].role, frame.arguments[0].text) == ("A0", name)


@pytest.mark.parametrize("repeats", [1, 200])
def test_words_and_offsets_are_those_of_the_text(analyser, repeats):
    text = "姜在blue  lake见到了奔驰 一点点也来了，" * repeats
    sentences = analyser(text)
    words = [word for each in sentences for word in each.words]
    assert words == [text[a:b] for each in sentences for a, b in each.offsets]
    assert "".join(words).replace(" ", "") == text.replace(" ", "")
    expected = [("PER", "姜"), ("LOC", "blue  lake"), ("ORG", "奔驰"), ("ORG", "一点点")]
    assert [name for each in sentences for name in names(each)] == expected * repeats


def test_it_overrules_the_models_names_and_predicates_but_not_the_users():
    def found():
        entities = [sshm.Entity("PER", (1, 2), "小奔驰"), sshm.Entity("LOC", (4, 4), "北京")]
        frames = [sshm.Frame(2), sshm.Frame(3)]
        return sshm.Sentence(["小", "奔驰", "去", "北京"], entities=entities, frames=frames)

    for given, predicates in [(sshm.Sentence([]), [3]), (found(), [2, 3])]:
        UserNames(["奔驰,ORG"], CHINESE).hold(sentence := found(), given)
        assert names(sentence) == [("ORG", "奔驰"), ("LOC", "北京")]
        assert [frame.predicate for frame in sentence.frames] == predicates


def test_a_model_without_names_or_a_segmenter_takes_types_too():
    (sentence,) = sshm.load(TOY, segmenter={"user_dictionary": ["买买,ORG"]})("买买卖了书。")
    assert (sentence.words[0], names(sentence)) == ("买买", [("ORG", "买买")])
