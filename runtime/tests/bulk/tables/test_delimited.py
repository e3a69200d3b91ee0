"""Every row of a CSV or TSV file has its own cells, or fails by its number."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sshm.bulk.tables.delimited import grids_of
from sshm.errors import InputError
from sshm.io.files import Source


def texts(rows, column="内容"):
    return [cells[column] for cells in rows.values()]


@pytest.mark.parametrize("delimiter", "\t,")
def test_quotation_marks_rows_apart_swallow_nothing(rows, delimiter):
    cells = ['"客服取消了我的订单', "我还没收到货", '他买了一台电视55"', "放在了门口"]
    lines = [f"{number}{delimiter}{cell}" for number, cell in enumerate(cells, 8)]
    assert texts(rows("\n".join([f"编号{delimiter}内容", *lines]))) == cells


@pytest.mark.parametrize("cell", ["问题:\n2,太慢\n3,太贵", "你好,\n再见,朋友"])
def test_a_cell_whose_lines_look_like_rows_stays_whole(rows, cell):
    assert texts(rows(f'编号,内容\n1,"{cell}"\n2,好\n')) == [cell, "好"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.lists(st.text('好a,;" \n', max_size=6), min_size=2, max_size=2), max_size=5))
@pytest.mark.parametrize("delimiter", "\t,")
def test_whatever_a_csv_writer_saves_is_read_back(tmp_path_factory, delimiter, body):
    table = [["id", "a", "b"], *([str(number), *row] for number, row in enumerate(body))]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(table)
    path = tmp_path_factory.getbasetemp() / ("saved.csv" if delimiter == "," else "saved.tsv")
    path.write_bytes(text.getvalue().encode())
    assert [row.cells for row in grids_of(Source(path))[0].rows()] == table


def test_a_quotation_mark_that_is_never_closed_costs_one_row(rows):
    found = rows('编号,内容\n1,"没有结束\n2,"快走"他说\n"3","他说"好"了"\n4,"好,\n好"\n')
    assert "quotation mark" in found.pop(2)
    assert texts(found) == ['"快走"他说', '他说"好"了', "好,\n好"]


def test_both_halves_of_a_row_with_a_bare_line_break_fail(rows):
    found = rows("编号,内容,状态\n1,公司一直没\n有支付工资。,已办\n2,好,待办\n")
    assert "fewer cells" in found[2] and "fewer cells" in found[3] and found[4]["内容"] == "好"


def test_a_header_that_comes_again_is_no_row(rows):
    assert list(rows("编号,内容\n1,好\n\n编号,内容\n2,好\n")) == [2, 5]


@pytest.mark.parametrize(
    "above",
    ["标题,三月投诉\n内容,全部投诉\n\n", "内容,全部投诉\n", "内容\n", "编号,投诉信息,\n"],
)
def test_the_header_is_found_below_a_form_that_has_its_name(rows, above):
    (cells,) = rows(f"{above}编号,日期,内容\n1,3月1日,好\n").values()
    assert cells == {"编号": "1", "日期": "3月1日", "内容": "好"}


def test_a_cell_with_the_name_of_the_column_is_no_header(rows):
    assert texts(rows(",类别,内容\na,物流,慢\nb,内容,少\n")) == ["慢", "少"]


def test_two_tables_in_one_file_get_a_message(rows):
    with pytest.raises(InputError, match="rows 1 and 4 both look like a header"):
        rows("内容,全部投诉\n标题,三月\n\n编号,内容\n1,好\n")


def test_a_column_by_its_number(rows):
    assert texts(rows("内容,内容\n好,坏\n", column="2"), "内容_2") == ["坏"]
    assert rows("2,1\n好,坏\n", column="1") == {2: {"2": "好", "1": "坏"}}  # as pandas names them
    with pytest.raises(InputError, match="no column 3; they count from 1 to 2"):
        rows("编号,内容\n1,好\n", column="3")


@pytest.mark.parametrize(
    ("table", "column"), [("送餐很快\n没人理\n", None), ("送餐很快,1\n没人理,0\n", "1")]
)
def test_a_first_row_that_may_be_text_is_never_dropped(rows, table, column):
    with pytest.raises(InputError, match="--no-header --column 1"):
        rows(table, "a.csv", column)
    assert texts(rows(table, "a.csv", column, has_header=False), "text") == ["送餐很快", "没人理"]


def test_without_a_header_commas_in_the_text_are_no_delimiters(rows):
    found = rows("快,好,香,甜\t1\n慢\t0\n冷,硬\t0\n", "a.csv", "1", has_header=False)
    assert texts(found, "text") == ["快,好,香,甜", "慢", "冷,硬"]


def test_too_many_columns_are_refused(rows):
    with pytest.raises(InputError, match="row 1 has over 16,384 cells"):
        rows("内容" + ",x" * 20_000, "a.csv")
