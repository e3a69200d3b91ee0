"""`--events` from end to end, on sentences that any model gets right."""

import json

import pytest

import sshm

TYPES = "eat:\n  verbs: [吃]\n  fields: {eater: A0, food: A1}\n"
TABLE = "编号,内容\n1,猫吃了鱼。\n2,他来了。\n3,貓吃了魚。狗吃了肉。\n"


@pytest.fixture
def types(tmp_path):
    (path := tmp_path / "types.yaml").write_text(TYPES, "utf-8")
    return str(path)


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_table_has_a_row_for_each_match(annotate, types, workers):
    options = ["--column", "内容", "--events", types, "--workers", workers]
    rows = annotate(TABLE, *options, name="in.csv", out="out.csv").csv()
    assert [(row["编号"], row["event"], row["eater"], row["food"]) for row in rows] == [
        ("1", "eat", "猫", "鱼"),
        ("3", "eat", "貓", "魚"),
        ("3", "eat", "狗", "肉"),
    ]


def test_a_record_that_fails_keeps_its_row(annotate, types):
    records = '{"text": "他来了。"}\n{"text": 5}\n'
    rows = annotate(records, "--events", types, name="in.jsonl", out="out.csv", status=1).csv()
    assert [(row["record"], bool(row["error"])) for row in rows] == [("2", True)]


def test_json_lines_and_python_give_the_same_events(annotate, types):
    (line,) = annotate("他来了，猫吃了鱼。", "--events", types, out="out.jsonl").json()
    document = sshm.load(events=types)("他来了，猫吃了鱼。")
    assert line["events"] == json.loads(json.dumps(document[0].to_json()["events"]))
    assert [each["predicate"] for each in line["frames"]] == line["events"][0]["predicates"]
    assert [(row["eater"], row["food"]) for row in document.rows()] == [("猫", "鱼")]


def test_a_mistake_in_the_file_stops_the_run_before_it_writes(annotate, types, capsys):
    with open(types, "a", encoding="utf-8") as file:
        file.write("drink:\n  verbs: [喝]\n  fields: {who: AO}\n")
    assert annotate("猫吃了鱼。", "--events", types, out="out.csv", status=1) is None
    assert "types.yaml:6: 'AO' is not one of" in capsys.readouterr().err


def test_the_file_of_types_is_not_written_over(annotate, types):
    assert annotate("猫吃了鱼。", "--events", types, out="types.yaml", status=1) == TYPES
