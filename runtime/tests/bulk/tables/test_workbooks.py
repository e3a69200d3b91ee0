"""Workbooks as various programs write them."""

import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt

from sshm.errors import InputError

STAFF = ["部门", "身份证", "工号", "日期", "内容"]
TABLE = [["日期", "内容"], [45366, "他来了。"]]


def xlsx(*tables, merged=(), change=None):
    book = openpyxl.Workbook()
    for number, table in enumerate(tables):
        sheet = book.create_sheet(f"表{number + 1}") if number else book.active
        for row in table:
            sheet.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    if change:
        change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return file.getvalue()


def edited(book, *changes):
    """The workbook with each (old, new) replaced in its XML."""
    with zipfile.ZipFile(io.BytesIO(book)) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    for old, new in changes:
        assert any(old in text for text in parts.values())
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    return zipped(parts)


def with_row(row):
    return edited(xlsx(TABLE), ("</sheetData>", f"{row}</sheetData>"))


DATED = xlsx(TABLE, change=lambda book: setattr(book.active["A2"], "number_format", "mm-dd-yy"))
OPEN, STRICT = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
WRITERS = {
    "chinese date": [('numFmtId="14"', 'numFmtId="31"')],
    "mac": [
        ('numFmtId="14"', 'numFmtId="58"'),
        ("<workbookPr ", '<workbookPr date1904="1" '),
        ("45366", "43904"),
    ],
    "strict": [
        (f"{OPEN}spreadsheetml/2006/", f"{STRICT}spreadsheetml/"),
        (f"{OPEN}officeDocument/2006/relationships", f"{STRICT}officeDocument/relationships"),
    ],
    "empty fill": [("</fills>", "<fill/></fills>")],
    "wrong size": [('ref="A1:B2"', 'ref="A1"')],
    "no references": [(f' r="{cell}"', "") for cell in ("A1", "B1", "A2", "B2", "1", "2")],
    "styled last column": [("</sheetData>", '<row r="9"><c r="XFD9" s="1"/></row></sheetData>')],
    "far empty row": [("</sheetData>", '<row r="1048576"/></sheetData>')],
    "all merged": [
        ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>')
    ],
}


@pytest.mark.parametrize("writer", WRITERS)
def test_other_writers(rows, writer):
    assert rows(edited(DATED, *WRITERS[writer])) == {2: {"日期": "2024-03-15", "内容": "他来了。"}}


def test_values_are_as_a_spreadsheet_shows_them(rows):
    moment = datetime.datetime(2024, 3, 15, 8, 30)
    values = [0, False, 0.1 + 0.2, moment, moment.time(), "甲_x000B_乙_x000D_\n丙", 12345]
    book = xlsx([[], [None, None, "内容"], *([None, None, each] for each in values)])
    found = rows(edited(book, ("12345", "110101199003071234")))
    assert min(found) == 3
    assert [cells["内容"] for cells in found.values()] == [
        *("0", "FALSE", "0.3", "2024-03-15 08:30:00", "08:30:00"),
        *("甲\x0b乙\n丙", "110101199003071234"),
    ]


def test_a_cell_without_a_value_fails_its_row(rows, caplog):
    book = xlsx([["号", "内容"], [1, "=A2"], [2, "=A3"], [3, "=A4"], [4, "#N/A"], ["=B2", "好"]])
    found = rows(
        edited(
            book,
            ("<f>A3</f><v />", "<f>A3</f><v>0</v>"),
            ("><f>A4</f><v />", ' t="str"><f>A4</f><v>好</v>'),
        )
    )
    assert "no saved value" in found[2] and "no saved value" in found[3] and "#N/A" in found[5]
    assert (found[4], found[6]) == ({"号": "3", "内容": "好"}, {"号": "", "内容": "好"})
    assert "in the column '号', the cell has a formula but no saved value" in caplog.text


@pytest.mark.parametrize(
    ("header", "merged"),
    [
        ([["部门", "投诉", None], [None, "日期", "内容"]], ["A2:A3", "B2:C2"]),
        ([["部门", "时间", "内容"], [None, "日期", None]], ["A2:A3", "C2:C3"]),
    ],
)
def test_merged_cells_and_a_header_of_two_rows(rows, header, merged):
    table = [["三月"], *header, ["客服部", 1, "甲"], [None, 2, "乙"], [None, 3, "丙"]]
    assert rows(xlsx(table, merged=["A1:C1", "A4:A5", *merged])) == {
        4: {"部门": "客服部", "日期": "1", "内容": "甲"},
        5: {"部门": "客服部", "日期": "2", "内容": "乙"},
        6: {"部门": "", "日期": "3", "内容": "丙"},
    }


def test_a_list_of_fields_is_not_the_table(rows, caplog):
    fields = [["字段", "含义"], ["内容", "用户填写的投诉"], ["日期", "提交的日期"]]
    assert rows(xlsx(fields, TABLE)) == {2: {"日期": "45366", "内容": "他来了。"}}
    assert "left out the sheet(s) 'Sheet'" in caplog.text


def test_a_hidden_sheet_is_read_only_by_name(rows, caplog):
    book = xlsx(
        TABLE, [["内容"], ["旧"]], change=lambda b: setattr(b["表2"], "sheet_state", "hidden")
    )
    assert rows(book)[2]["内容"] == "他来了。" and "left out the sheet(s) '表2'" in caplog.text
    assert rows(book, sheet="表2") == {2: {"内容": "旧"}}


def staff_xlsx():
    def change(book):
        book.active.column_dimensions["B"].hidden = book.active.row_dimensions[3].hidden = True
        book.active["C2"].number_format = "000"

    table = [STAFF, ["客服部", "1101", 7, datetime.date(2024, 3, 15), "甲"], [*[None] * 4, "乙"]]
    return xlsx(table, merged=["A2:A3"], change=change)


def staff_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("表")
    for column, name in enumerate(STAFF):
        sheet.write(0, column, name)
    sheet.write_merge(1, 2, 0, 0, "客服部")
    sheet.write(1, 1, "1101")
    sheet.write(1, 2, 7, xlwt.easyxf(num_format_str="000"))
    sheet.write(1, 3, 45366, xlwt.easyxf(num_format_str='yyyy"年"m"月"d"日"'))
    sheet.write(1, 4, "甲")
    sheet.write(2, 4, "乙")
    sheet.col(1).hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows, columns=""):
    media_type = "application/vnd.oasis.opendocument.spreadsheet"
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="表">{columns}{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped({"mimetype": media_type, "META-INF/manifest.xml": "<a/>", "content.xml": content})


def ods_cell(text, kind="string", more=""):
    start = f'<table:table-cell office:value-type="{kind}" {more}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def ods_row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def staff_ods():
    blank = '<table:table-cell table:number-columns-repeated="{}"/>'.format
    first = [
        ods_cell("客服部", more='table:number-rows-spanned="2"'),
        ods_cell("1101"),
        ods_cell("007", "float", 'office:value="7"'),
        ods_cell("3月15日", "date", 'office:date-value="2024-03-15"'),
        ods_cell("甲"),
    ]
    second = ["<table:covered-table-cell/>", blank(3), ods_cell("乙"), blank(16_000)]
    rows = [ods_row(*map(ods_cell, STAFF)), ods_row(*first), ods_row(*second)]
    columns = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    return ods("".join(rows) + ods_row(blank(16_384), times=1_048_000), columns)


@pytest.mark.parametrize("book", [staff_xlsx, staff_xls, staff_ods])
def test_each_format_reads_alike_and_keeps_a_hidden_column_hidden(rows, caplog, book):
    assert rows(book()) == {
        2: {"部门": "客服部", "工号": "007", "日期": "2024-03-15", "内容": "甲"},
        3: {"部门": "客服部", "工号": "", "日期": "", "内容": "乙"},
    }
    assert "left out the hidden column(s) '身份证'" in caplog.text
    assert rows(book(), column="身份证")[2]["身份证"] == "1101"


@pytest.mark.parametrize("book", [staff_xlsx, staff_xls, staff_ods])
def test_a_workbook_that_is_cut_short_gets_a_message(rows, book):
    with pytest.raises(InputError, match="workbook"):
        rows(book()[:-700])


def one_string_in_many_cells():
    row = '<row><c t="s"><v>0</v></c></row>'
    with zipfile.ZipFile(io.BytesIO(with_row(row * 20_000))) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    return zipped(parts | {"xl/sharedStrings.xml": f"<sst><si><t>{'好' * 30_000}</t></si></sst>"})


@pytest.mark.parametrize(
    ("book", "message"),
    [
        (lambda: with_row('<row><c r="A2000000000"><v>1</v></c></row>'), "row 2,000,000,000"),
        (lambda: with_row('<row><c r="XFD99999"><v>1</v></c></row>'), "column 16,384"),
        (lambda: with_row("<row/>" * 9_000_000), "unpacks to 54 MB"),
        (one_string_in_many_cells, "over 500,000,000 characters"),
        (lambda: ods(ods_row(ods_cell("好"), times=10**9)), "over 500,000,000 characters"),
    ],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(rows, book, message):
    with pytest.raises(InputError, match=message):
        rows(book())
