import csv
import io

import pandas as pd
import pytest

from sshm import Analyses, Analysis, Argument, Frame
from sshm.layers import Roles
from sshm.views.rows import csv_lines

LAYERS = [Roles("srl", ("A0", "A1", "AM-TMP"))]
TEXT = "好。 他昨天在家没成为诗人。"
BECOME = Analysis(
    words=["他", "昨天", "在家", "没", "成", "为", "诗人", "。"],
    offsets=[(3, 4), (4, 6), (6, 8), (8, 9), (9, 10), (10, 11), (11, 13), (13, 14)],
    heads=[5, 5, 5, 5, 0, 5, 5, 5],
    relations=["nsubj", "obl", "obl", "advmod", "root", "mark", "obj", "punct"],
    frames=[
        Frame(
            predicate=5,
            sense=None,
            prob=0.9,
            negated=True,
            arguments=[
                Argument(1, "A0", (1, 1), "他", 0.8),
                Argument(2, "AM-TMP", (2, 2), "昨天", 0.8),
                Argument(3, "AM-TMP", (3, 3), "在家", 0.8),
            ],
        )
    ],
    layers=LAYERS,
)


def test_a_frame_is_a_row_with_a_column_for_each_role_of_the_model():
    first = Analysis(["好", "。"], offsets=[(0, 1), (1, 2)], frames=[], layers=LAYERS)
    (row,) = Analyses([first, BECOME]).rows()
    assert row == {
        "sentence": TEXT[3:14],
        "predicate": TEXT[9:11],
        "negated": True,
        "prob": 0.9,
        "A0": "他",
        "A0_name": "",
        "A1": "",
        "A1_name": "",
        "AM-TMP": "昨天; 在家",
        "sense": "",
        "sentence_start": 3,
        "sentence_end": 14,
        "predicate_start": 9,
        "predicate_end": 11,
        "argument_offsets": "A0=3:4; AM-TMP=4:6; AM-TMP=6:8",
    }


def test_the_csv_and_the_rows_make_the_same_data_frame():
    rows = BECOME.rows()
    saved = csv_lines([rows[0], *map(dict.values, rows)]).encode()
    assert saved.startswith(b"sentence,") and b",true," in saved
    read = pd.read_csv(io.BytesIO(saved), keep_default_na=False)
    assert read.to_dict("records") == pd.DataFrame(BECOME.rows()).to_dict("records")


@pytest.mark.parametrize(
    "cell, written",
    [
        *((cell, "'" + cell) for cell in ("=1+1", "+86 10", "-1+2", "@A1", " =A1", "\tx", "＝1")),
        *((cell, cell) for cell in ("-15", "-1,350.5", 'a,"b"\nc', "1=1")),
        ("a\x00\udc80", "a\ufffd\ufffd"),
    ],
)
def test_a_cell_or_a_header_stays_text(cell, written):
    text = csv_lines([[cell], [cell]]).encode().decode()
    assert list(csv.reader(io.StringIO(text, newline=""))) == [[written], [written]]
