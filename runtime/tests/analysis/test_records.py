"""What an analyser takes and gives, whichever back end it has."""

import itertools
import json
from pathlib import Path

import pytest

from sshm import Analysis, Document, Failure, InputError, load
from sshm.analysis.records import answer

TOY = Path(__file__).parents[3] / "fixtures/exported/pairs.sshm"
CAT = {"tokens": ["猫", "吃", "了", "鱼"]}


@pytest.fixture(scope="module")
def analyser():
    return load(TOY)


def answers(records):
    return list(map(answer, records, load(TOY).stream(records)))


def test_a_string_gives_a_document_and_a_list_gives_a_list(analyser):
    document = analyser("猫吃了鱼。 狗叫了。")
    assert isinstance(document, Document) and document.text == "猫吃了鱼。 狗叫了。"
    assert [sentence.text for sentence in document] == ["猫吃了鱼。", "狗叫了。"]
    assert document[1].offsets[0] == (6, 7)
    assert [len(each) for each in analyser(["好。", "", "好。好。"])] == [1, 0, 2]


def test_python_calls_raise_and_streams_carry_on(analyser):
    with pytest.raises(InputError, match="word 1 is empty"):
        analyser.analyse_tokens([""])
    results = analyser.stream([{"tokens": [""]}, {"tokens": ["好"]}])
    assert [type(result) for result in results] == [Failure, Analysis]


@pytest.mark.parametrize("record", [{"tokens": ["好"]}, {"tokens": []}, "no record"])
def test_an_endless_stream_is_read_a_little_at_a_time(record):
    analyser = load(TOY, batch_words=10)
    counter = itertools.count()
    next(analyser.stream(record for _ in counter))
    assert next(counter) < 200


def test_a_user_dictionary_may_be_a_jieba_file_from_windows(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes("青禾科技 5 nt\r\n\r\n鱼干儿\r\n".encode("utf-16"))
    analyser = load(TOY, segmenter={"user_dictionary": path})
    assert analyser("青禾科技卖鱼干儿")[0].words == ["青禾科技", "卖", "鱼干儿"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"max_words": 0}, "max_words"), ({"segmenter": {"lang": "en"}}, "segmenter.lang ")],
)
def test_a_wrong_setting_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        load(TOY, **settings)


def test_empty_records_give_empty_results_beside_a_normal_one():
    records = [{"sentence": ""}, {"sentence": " \u3000\n"}, {"tokens": []}, {"text": ""}, CAT]
    *empty, document, normal = answers(records)
    for result in empty:
        assert [result[key] for key in ("words", "pos", "heads", "deprels", "frames")] == [[]] * 5
    assert empty[0]["offsets"] == [] and document == {"sentences": []}
    assert normal == answers([CAT])[0]
    assert answers([]) == []


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"tokens": ["她", "", "笑"]}, "word 2 is empty"),
        ({"tokens": "猫吃鱼"}, "list of strings"),
        ({"tokens": ["猫", 3]}, "list of strings"),
        ({"sentence": ["猫"]}, "must be a string"),
        ({"word": ["猫"]}, "exactly one of"),
        ({**CAT, "text": "猫"}, "exactly one of"),
        ({"sentence": "猫吃鱼", "predicates": [2]}, 'needs "tokens"'),
        ({**CAT, "predicates": [5]}, "predicate 5 is out of range"),
        ({**CAT, "predicates": [0]}, "predicate 0 is out of range"),
        ({**CAT, "predicates": [True]}, "whole numbers"),
        ({**CAT, "heads": [2, 0]}, "2 values for 4 words"),
        ({**CAT, "heads": [2, 0, 2, -1]}, "head -1 of word 4"),
        ({**CAT, "heads": [0, 0, 2, 2]}, "exactly one root"),
        ({**CAT, "heads": [3, 0, 1, 2]}, "cycle"),
        ({"tokens": ["好"] * 513}, "513 words and the limit (max_words) is 512"),
    ],
)
def test_a_bad_record_gets_an_error_in_its_place(record, message):
    before, failed, after = answers([CAT, {**record, "id": 0}, CAT])
    assert list(failed) == ["id", "error"] and message in failed["error"]
    assert before["words"] == after["words"] == CAT["tokens"]


@pytest.mark.parametrize("key", ["sentence", "text"])
def test_overlong_raw_text_is_divided_at_commas_and_flagged(key):
    text = "猫吃了鱼，" * 160
    pieces = answers([{key: text}])[0]["sentences"]
    assert [(piece["split"], piece["words"][-1]) for piece in pieces] == [(True, "，")] * 2
    assert "".join(text[a:b] for piece in pieces for a, b in piece["offsets"]) == text


def test_a_document_comes_back_from_its_json(analyser):
    document = analyser(" 猫吃了鱼。\n老师写了报告。")
    stored = json.loads(json.dumps(document.to_json()))
    assert Document.from_json(stored, document.text) == document


def test_a_corrected_result_is_a_record(analyser):
    result = analyser("猫吃了鱼")[0].to_json()
    corrected = analyser({**result, "heads": [4, 1, 2, 0], "frames": [{"predicate": 4}]})
    assert (corrected.heads, corrected.offsets[-1]) == ([4, 1, 2, 0], (3, 4))
    assert [frame.predicate for frame in corrected.frames] == [4]
