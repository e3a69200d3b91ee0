import json

TABLE = "日期,内容\n2024/3/15,他昨天来了。\n,他昨天来了。\n未知,他昨天来了。\n"


def dates(lines):
    return [each.get("value") for line in lines for each in line["sentences"][0]["values"]]


def test_each_row_is_read_by_its_own_date(annotate, capsys):
    options = ["--column", "内容", "--date-column", "日期", "--max-words", "99"]
    lines = annotate(TABLE, *options, name="in.csv", out="out.jsonl").json()
    assert dates(lines) == ["2024-03-14", None, None]
    assert "'未知' is no date" in capsys.readouterr().err


def test_a_record_has_its_date_or_names_another_field(annotate):
    record = json.dumps({"text": "他昨天来了。", "date": "2024-03-15", "sent": "2020-01-01"})
    assert dates(annotate(record, name="in.jsonl").json()) == ["2024-03-14"]
    assert dates(annotate(record, "--date-column", "sent", name="in.jsonl").json()) == [
        "2019-12-31"
    ]
    (row,) = annotate(record, "--date-column", "sent", name="in.jsonl", out="out.csv").csv()
    assert row["date"] == "2024-03-15"


def test_a_wrong_column_is_named(annotate, capsys):
    options = ["--column", "内容", "--date-column", "时间"]
    assert annotate(TABLE, *options, name="in.csv", status=1) is None
    assert "no column is called '时间'; there are '日期'" in capsys.readouterr().err
