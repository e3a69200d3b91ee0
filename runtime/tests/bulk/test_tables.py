"""From a spreadsheet of text to a table of events."""

import csv
import datetime
import io
import json
import sys
from pathlib import Path

import openpyxl
import pytest

from sshm.views.rows import csv_lines

TABLE = [
    ["编号", "内容", "日期"],
    ["007", "我还没收到货。客服说,\n明天发货。", "2024-03-15"],
    ["8", "", "2024-03-16"],
    ["9", '"快走吧"他说。', ""],
]
COLUMN = ["--column", "内容", "--to", "csv"]


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if sheet["A2"].value == 7:
            sheet["A2"].number_format = "000"
    book.save(file := io.BytesIO())
    return file.getvalue()


TYPED = [
    TABLE[0],
    [7, TABLE[1][1], datetime.date(2024, 3, 15)],
    [8.0, None, datetime.datetime(2024, 3, 16)],
    [9, TABLE[3][1]],
]
WAYS_TO_SAVE = {
    "excel.csv": saved(TABLE, "utf-8-sig"),
    "chinese windows.CSV": saved(TABLE, "gb18030"),
    "unicode.txt": saved(TABLE, "utf-16", delimiter="\t"),
    "tabs.csv": saved(TABLE, delimiter="\t"),
    "semicolons.csv": saved(TABLE, delimiter=";", quoting=csv.QUOTE_ALL),
    "hint.csv": b"sep=;\r\n" + saved(TABLE, delimiter=";"),
    "title.csv": saved([["内容", "", ""], ["导出：3月，全部"], [], *TABLE]),
    "padded.csv": saved([["", *row, ""] for row in [*TABLE, [""] * 3]]),
    "header.csv": saved([[" 编号", "内容\u3000", "日期 "], *TABLE[1:]]),
    "book.xlsx": workbook(说明=[["本表由系统导出"]], 投诉=TYPED),
    "title.xlsx": workbook(投诉=[["三月投诉"], [], *TABLE]),
}


def test_each_frame_is_a_row_beside_the_columns_of_its_source(annotate, analyser):
    expected = []
    for number, cells in enumerate(TABLE[1:], 2):
        source = {"row": number, **dict(zip(TABLE[0], cells))}
        frames = analyser(cells[1]).rows() or [{"sentence": cells[1]}]
        expected += [{**source, **frame, "error": ""} for frame in frames]
    output = annotate(saved(TABLE), *COLUMN)
    names = list(expected[0])
    lines = csv_lines([names, *([row.get(name) for name in names] for row in expected)])
    direct = type(output)("\ufeff" + lines).csv()
    for row, wanted in zip(output.csv(), direct, strict=True):
        prob, wanted_prob = (float(each.pop("prob") or 0) for each in (row, wanted))
        assert row == wanted and prob == pytest.approx(wanted_prob, abs=0.05)
        if row["predicate"]:
            start, end = int(row["predicate_start"]), int(row["predicate_end"])
            assert row["内容"][start:end] == row["predicate"]


@pytest.mark.parametrize("name", WAYS_TO_SAVE)
def test_a_table_as_spreadsheets_save_it(annotate, name):
    results = annotate(WAYS_TO_SAVE[name], "--column", "内容", name=name).json()
    assert [each["columns"] for each in results] == [dict(zip(TABLE[0], row)) for row in TABLE[1:]]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.txt"])
@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize("options", [[], ["--column", "正文"]])
def test_without_its_column_a_table_lists_them(annotate, capsys, name, delimiter, options):
    table = saved([["编号", "内容"], [1, "我还没收到货。"]], delimiter=delimiter)
    assert annotate(table, *options, name=name, status=1) is None
    assert "the columns are '编号', '内容'" in capsys.readouterr().err


@pytest.mark.parametrize("header", ["内容\n", ""])
def test_a_single_column_needs_no_name(annotate, header):
    results = annotate(f"{header}猫吃了鱼。\n好\n", name="a.csv").json()
    assert [list(each["columns"].values()) for each in results] == [["猫吃了鱼。"], ["好"]]


def test_commas_in_a_single_column_of_tsv_are_text(annotate):
    (result,) = annotate("内容\n你好,世界。\n", "--column", "内容", name="a.tsv").json()
    assert result["columns"] == {"内容": "你好,世界。"}


def test_a_sheet_of_notes_is_not_taken_for_the_table(annotate, capsys):
    assert annotate(WAYS_TO_SAVE["book.xlsx"], status=1) is None
    assert "the columns are '编号', '内容', '日期'" in capsys.readouterr().err


def test_a_tsv_file_from_a_database_keeps_its_quotation_marks(annotate):
    (result,) = annotate('id\t内容\n1\t"快走"他说\n', "--column", "内容").json()
    assert result["columns"]["内容"] == '"快走"他说'


def test_every_sheet_with_the_column_is_read_unless_one_is_chosen(annotate):
    book = workbook(三月=TABLE[:2], 四月=[["内容", "sheet"], ["好", "x"]])
    first, *_, last = annotate(book, *COLUMN).csv()
    names = ["sheet", "row", "编号", "source_sheet"]
    assert [first[name] for name in names] == ["三月", "2", "007", ""]
    assert [last[name] for name in names] == ["四月", "2", "", "x"]
    assert [each["sheet"] for each in annotate(book, "--column", "内容").json()] == ["三月", "四月"]
    assert "sent_id = 四月:2" in annotate(book, "--column", "内容", "--to", "conllu")
    (chosen,) = annotate(book, *COLUMN, "--sheet", "四月").csv()
    assert (chosen["内容"], chosen["sheet"]) == ("好", "x")


def test_columns_with_our_names_or_each_others_are_all_kept(annotate):
    header = ["内容", "sentence", "source_sentence", "A0", "row", "x", "x", ""]
    row = annotate(saved([header, ["好", *"1234567"]]), *COLUMN).csv()[0]
    names = ["source_sentence_2", "source_sentence", "source_A0", "source_row", "x", "x_2"]
    assert [row[name] for name in [*names, "column_8"]] == list("1234567")
    assert (row["row"], row["sentence"]) == ("2", "好")


def test_no_cell_starts_a_formula(annotate):
    rows = annotate(saved([["内容", "=A1"], ["=他打开了门", "@SUM(1)"]]), *COLUMN).csv()
    assert rows[0]["'=A1"] == "'@SUM(1)"
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "@"))]


def test_min_prob_leaves_out_frames_but_no_source_row(annotate):
    everything = annotate(saved(TABLE), *COLUMN).csv()
    least = max(float(row["prob"] or 0) for row in everything)
    rows = annotate(saved(TABLE), *COLUMN, "--min-prob", str(least)).csv()
    likely = [row for row in everything if float(row["prob"] or 0) == least]
    assert [row for row in rows if row["predicate"]] == likely
    others = [row["编号"] for row in rows if not row["predicate"]]
    assert sorted(others) == sorted({"007", "8", "9"} - {row["编号"] for row in likely})


def test_a_long_cell_is_not_repeated_beside_every_frame(annotate):
    article = "小王打开了门。" * 150
    first, *others = annotate(saved([["内容", "译文", "号"], [article, article, 1]]), *COLUMN).csv()
    assert first["内容"] == first["译文"] == article
    assert {(row["内容"], row["译文"], row["号"]) for row in others} == {("", "", "1")}


def test_no_cell_holds_an_escape_character(annotate):
    text = "\x1b[2J\x07小王\x9b打开了门。\x0b好"
    output = annotate(saved([["内容", "\x1b]0;"], [text, "\x08"]]), *COLUMN)
    assert not {*"\x1b\x07\x08\x9b\x0b"} & {*output}
    assert output.csv()[0]["内容"] == "\ufffd[2J\ufffd小王\ufffd打开了门。\n好"


def test_without_a_header_every_row_is_analysed(annotate, capsys):
    table = "送餐很快\t好评\t1\n一直没人理\t差评\t0\n"
    for name in ("a.tsv", "a.txt"):
        assert annotate(table, name=name, status=1) is None
        assert "--no-header and a number, such as --column 1" in capsys.readouterr().err
    results = annotate(table, "--no-header", "--column", "1").json()
    assert [(each["row"], each["columns"]) for each in results] == [
        (1, {"text": "送餐很快", "column_2": "好评", "column_3": "1"}),
        (2, {"text": "一直没人理", "column_2": "差评", "column_3": "0"}),
    ]


RECORDS = '{"text": "好", "shop": "A"}\n{"id": 7, "text": "好", "tags": ["甲"], "shop": NaN}\n'


def test_the_other_fields_of_records_become_columns(annotate):
    rows = annotate(RECORDS, "--to", "csv").csv()
    assert list(rows[0])[:5] == ["record", "id", "shop", "tags", "sentence"]
    assert [list(row.values())[:4] for row in rows] == [
        ["1", "", "A", ""],
        ["2", "7", "", '["甲"]'],
    ]


def test_fields_that_come_late_in_a_pipe_share_a_column(annotate, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(RECORDS.encode())))
    first, second = annotate(Path("-"), "--to", "csv").csv()
    assert (first["shop"], second["other_fields"]) == ("A", '{"tags": ["甲"]}')


def test_so_do_fields_beyond_the_limit(annotate):
    record = {"text": "好", **{f"f{number}": number for number in range(201)}}
    (row,) = annotate(json.dumps(record), "--to", "csv").csv()
    assert (row["f198"], row["other_fields"]) == ("198", '{"f199": 199, "f200": 200}')


@pytest.mark.parametrize("id", ["NaN", "[-Infinity]", "1e999"])
def test_an_id_that_json_cannot_hold_is_refused(annotate, id):
    (result,) = annotate(f'{{"id": {id}, "text": "好"}}', status=1).json()
    assert list(result) == ["error"] and '"id" must be valid JSON' in result["error"]


def test_a_row_that_cannot_be_read_says_why_and_costs_no_others(annotate):
    table = "编号,内容\n1,你好,世界\n2,坏\udcff\n3,好的谢谢\n".encode("utf-8", "surrogateescape")
    ragged, damaged, good, *_ = annotate(table, *COLUMN, status=1).csv()
    assert "more cells" in ragged["error"] and "--encoding" in damaged["error"]
    assert (good["编号"], good["error"]) == ("3", "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("编号,内容\n".encode(), "there is no text in that column"),
        ("编号,内容\n1,\n2, \n".encode(), "there is no text in that column"),
        ("内容,内容\n好,好\n".encode(), "several columns are called"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "save it as text or CSV"),
        (WAYS_TO_SAVE["book.xlsx"][:3000], "workbook"),
    ],
    ids=["no rows", "no text", "two columns", "doc", "cut short"],
)
def test_a_broken_table_gets_a_message(annotate, capsys, content, message):
    assert annotate(content, *COLUMN, status=1) is None
    assert message in capsys.readouterr().err
