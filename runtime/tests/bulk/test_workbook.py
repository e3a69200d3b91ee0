"""A workbook out: what a spreadsheet program finds in it, beside what the source held."""

import csv
import datetime
import io
import json
import os
import shutil
import subprocess
from collections import Counter

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from sshm.bulk.workbook import Workbook
from sshm.cli import main
from sshm.views.workbook import book

TEXTS = [
    *("110101199003071234", "007", "1e5", "3-4", "TRUE", "#N/A", "'好'", " 两边 ", "上\n下"),
    *("=1+1", "{=A1}", "@小王", "+86 138", "-1", "http://example.com", "<r><t>a&b</t></r>"),
    *("\x1b[31m红", "_x0041_", "𠮷😡"),
]
VALUES = [
    *((0, None), (-12.5, None), (True, None), (110101199003, "0"), (7, "000"), (0.153, "0.0%")),
    *((0.5, 9), (1234.5, '"¥"#,##0.00'), (2, None), (45366, "yyyy-mm-dd")),
    *((45366.375, "yyyy-mm-dd hh:mm:ss"), (0.75, "hh:mm:ss"), (1.5, "[h]:mm:ss")),
]


@pytest.fixture
def run(tmp_path, toy):
    def run(source, *options, status=0):
        target = tmp_path / "events.xlsx"
        assert main(["annotate", toy, str(source), str(target), *options]) == status
        return target

    return run


@pytest.fixture
def source(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "source.xlsx") as made:
        sheet = made.add_worksheet()
        sheet.write_row(0, 0, ["值", "内容"])
        for row, text in enumerate(TEXTS, 1):
            sheet.write_rich_string(row, 0, *text) if "<" in text else sheet.write_string(
                row, 0, text
            )
        for row, (value, code) in enumerate(VALUES, 1 + len(TEXTS)):
            sheet.write(row, 0, value, code and made.add_format({"num_format": code}))
        sheet.write_column(1, 1, ["小王买了一本书。"] * len(TEXTS + VALUES))
    return path


@pytest.fixture
def libreoffice(tmp_path):
    if not (program := shutil.which("soffice")):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("no LibreOffice on PATH; on Debian: apt-get install libreoffice-calc")

    def convert(format, *files):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", format, "--outdir", "saved"]
        subprocess.run([*command, *files], cwd=tmp_path, check=True, capture_output=True)
        return [tmp_path / "saved" / f"{file.stem}.{format.partition(':')[0]}" for file in files]

    return convert


def sheets_of(file):
    opened = CalamineWorkbook.from_object(file)
    return {name: opened.get_sheet_by_name(name).to_python() for name in opened.sheet_names}


def written(tmp_path, columns, rows, own=()):
    workbook = Workbook(columns)
    lines = io.BytesIO(workbook.lines([[*own, *columns], *rows]).encode())
    workbook.pack(lines, file := io.BytesIO(), tmp_path)
    file.seek(0)
    return file


def test_libreoffice_finds_the_cells_of_the_source(source, run, libreoffice):
    target = run(source, "--column", "内容")

    as_shown = "csv:Text - txt - csv (StarCalc):44,34,76"  # commas, quotation marks and UTF-8
    given, found = (
        list(csv.DictReader(io.StringIO(path.read_text("utf-8"))))
        for path in libreoffice(as_shown, source, target)
    )
    shown = list({row["row"]: row["值"] for row in found}.values())
    assert shown == [row["值"] for row in given]
    assert shown[: len(TEXTS)] == TEXTS
    assert {"110101199003", "15.3%", "¥1,234.50", "2024-03-15 09:00:00"} <= {*shown}

    # Saved again, each cell has the type that LibreOffice took it for.
    given, found = (openpyxl.load_workbook(path) for path in libreoffice("xlsx", source, target))
    kept = {row[0].value: (row[1].data_type, row[1].value) for row in found["events"]}
    assert [*kept.values()] == [(cell.data_type, cell.value) for cell in given.active["A"]]
    assert found.sheetnames == ["events", "summary"]
    assert found["events"].auto_filter.ref == found["events"].dimensions
    # Without a window, LibreOffice saves no view.
    assert openpyxl.load_workbook(target)["events"].freeze_panes == "A2"


@pytest.mark.parametrize("format", ["xls", "ods"])
def test_values_keep_their_types_from_other_workbooks(source, run, libreoffice, format):
    expected = sheets_of(run(source, "--column", "内容"))["events"]
    (saved,) = libreoffice(format, source)
    found = sheets_of(run(saved, "--column", "内容"))["events"]
    assert [row for row in found if row[0] in range(2 + len(TEXTS), 99)] == [
        row for row in expected if row[0] in range(2 + len(TEXTS), 99)
    ]


def test_the_rows_are_those_of_the_csv_file(run, annotate, toy, tmp_path):
    table = "编号,内容\n007,小王买了一本书。他没有来。\n008,\n009,多,余\n"
    expected = annotate(table, "--column", "内容", out="out.csv", model=toy, status=1).csv()
    sheets = sheets_of(run(tmp_path / "in", "--column", "内容", status=1))
    header, *rows = sheets["events"]
    found = [dict(zip(header, row, strict=True)) for row in rows]
    assert header == list(expected[0]) and "more cells" in found[-1]["error"]
    for name in ("编号", "sentence", "predicate", "A0", "A1"):
        assert [row[name] for row in found] == [row[name] for row in expected]
    assert found[0]["prob"] == float(expected[0]["prob"]) and found[0]["row"] == 2
    counts = Counter(row["predicate"] for row in expected if row["predicate"])
    assert {row[0]: row[1] for row in sheets["summary"][1:] if row[0]} == counts != {}


def test_a_record_keeps_every_digit(run, tmp_path):
    fields = {
        "id": 110101199003071234,
        "price": 1.5,
        "paid": False,
        "tags": ["甲"],
        "odd": "\ud800",
    }
    (path := tmp_path / "in.jsonl").write_text(json.dumps({"text": "好", **fields}))
    row = sheets_of(run(path))["events"][1]
    assert row[1:6] == ["110101199003071234", 1.5, False, '["甲"]', "\ufffd"]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.lists(
        st.lists(
            st.sampled_from([*"=<&_ \t\n\r\x0b\x1b\x85\u2028好", "_x000D_", "<r>", "</r>"]),
            min_size=1,
            max_size=6,
        ).map("".join),
        min_size=1,
    )
)
def test_any_text_comes_back(tmp_path_factory, texts):
    file = written(tmp_path_factory.getbasetemp(), ["predicate"], [[text] for text in texts])
    assert sheets_of(file)["events"][1:] == [[text] for text in texts]


def test_values_are_numbers_and_dates_no_more_exact_than_they_were(tmp_path):
    values = [120000000, "2024-03-14", "2024-03", "1850-01-02"]
    rows = [["2024-03-14", "buy", value] for value in values]
    found = sheets_of(written(tmp_path, ["event", "when_value"], rows, ["my_value"]))["events"][1:]
    assert [row[2] for row in found] == [1.2e8, datetime.date(2024, 3, 14), *values[2:]]
    assert {row[0] for row in found} == {"2024-03-14"}


def test_events_have_their_amounts_and_dates_as_values(tmp_path):
    source, target = tmp_path / "in.jsonl", tmp_path / "out.xlsx"
    record = {"date": "2024-03-15", "text": "松岳集团昨天以1.2亿元收购了白塔物流。"}
    source.write_text(json.dumps(record))
    assert main(["annotate", "zh", str(source), str(target), "--events", "business"]) == 0
    sheets = sheets_of(target)
    row = dict(zip(*sheets["events"], strict=True))
    assert (row["amount_value"], row["when_value"]) == (1.2e8, datetime.date(2024, 3, 14))
    assert sheets["summary"][1][:2] == ["acquire", 1]


def test_the_summary_counts_types_by_status_and_parties_by_name(tmp_path):
    rows = [
        ["own", "sue", "planned", "乙公司", "", "3月"],
        ["own", "buy", "happened", "被告甲公司", "甲公司", "3月"],
        ["own", "buy", "happened", "该公司", "甲公司", ""],
        ["own", "buy", "planned", "很长" * 20, None, ""],
        ["own", None, None, None, None, None],
    ]
    file = written(tmp_path, ["event", "status", "who", "who_name", "when"], rows, ["predicate"])
    assert sheets_of(file)["summary"] == [
        ["event", "total", "planned", "happened", "", "role", "party", "events"],
        ["buy", 3, 1, 2, "", "who", "甲公司", 2],
        ["sue", 1, 1, 0, "", "who", "乙公司", 1],
    ]


@pytest.mark.parametrize(("count", "more"), [(3, []), (7, ["events 2", "events 3"])])
def test_rows_go_on_to_another_sheet(tmp_path, monkeypatch, count, more):
    monkeypatch.setattr(book, "MOST_ROWS", 4)
    rows = [[number, "买"] for number in range(count)]
    sheets = sheets_of(written(tmp_path, ["predicate"], rows, ["row"]))
    assert list(sheets) == ["events", "summary", *more]
    assert sheets.pop("summary")[1][:2] == ["买", count]
    assert {tuple(sheet[0]) for sheet in sheets.values()} == {("row", "predicate")}
    assert [row for sheet in sheets.values() for row in sheet[1:]] == rows


def test_text_too_long_for_a_cell_is_kept_in_pieces(tmp_path, caplog):
    fits, too_long = "好" * 32_767, "😡" * 16_384
    sheets = sheets_of(written(tmp_path, ["predicate"], [[fits, "买"], [too_long, "买"]], ["文"]))
    assert sheets["events"][1][0] == fits and "long cells" in sheets["events"][2][0]
    places, pieces = zip(*((row[1], row[2]) for row in sheets["long cells"][1:]), strict=True)
    assert "".join(pieces) == too_long and {*places} == {"A3"} and "long cells" in caplog.text


@pytest.mark.parametrize("target", ["-", "events.xlsx.gz"])
def test_a_workbook_needs_a_file(source, toy, target, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["annotate", toy, str(source), target, "--to", "xlsx", "--column", "内容"]) == 1
    assert "a workbook needs a plain file" in capsys.readouterr().err
