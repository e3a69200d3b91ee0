"""Malformed files get one message that names the file, the line and the cause."""

import contextlib
import gzip
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sshm.formats import format_sentence, read_corpus
from sshm.io import CorpusError

FIXTURES = Path(__file__).parents[3] / "fixtures"


def damaged_sample(line, column, cell):
    rows = [
        row.split("\t")
        for row in (FIXTURES / "formats/sample.conll09").read_text("utf-8").split("\n")
    ]
    rows[line - 1][column - 1 : column] = [] if cell is None else [cell]
    return "\n".join(map("\t".join, rows)).encode("utf-8", "surrogateescape")


DAMAGE = [
    (1, 5, None, 1, "row has 15 column"),
    (4, 5, None, 4, "row has 15 column"),
    (4, 9, "6", 4, "head 6 is out of range"),
    (4, 9, "-1", 4, "head '-1' is not a word number"),
    (4, 9, "_", 4, "head '_' is not a word number"),
    (4, 9, "4", 4, "cycle"),
    (2, 9, "4", 2, "cycle"),
    (3, 14, "_", 1, r"1 predicate\(s\) but 2 role column"),
    (4, 14, "鱼.01", 1, r"3 predicate\(s\) but 2 role column"),
    (3, 1, "4", 3, "expected word number 3"),
    (3, 2, "", 3, "is empty"),
    (3, 2, "\udcff", 3, "not text in UTF-8"),
]


@pytest.mark.parametrize("line, column, cell, reported, cause", DAMAGE)
def test_damage_is_named_or_skipped_and_counted(save, caplog, line, column, cell, reported, cause):
    path = save(damaged_sample(line, column, cell))
    with pytest.raises(CorpusError, match=cause) as caught:
        list(read_corpus(path))
    assert str(caught.value).startswith(f"{path}:{reported}: ")

    assert [s.words[0] for s in read_corpus(path, skip_bad=True)] == ["第三", "雨"]
    assert "skipped 1 bad sentence" in caplog.text


def test_the_error_survives_a_trip_between_processes():
    error = pickle.loads(pickle.dumps(CorpusError("train.txt", 3, "ragged row")))
    assert (str(error), error.line) == ("train.txt:3: ragged row", 3)


@pytest.mark.parametrize(
    "name, format",
    [
        ("sample.conllu", "conll09"),
        ("sample.conll09", "conllu"),
        ("sample.conll09", "conllx"),
        ("sample.conll09", "malt"),
        ("sample.conll09", "ctb"),
        ("sample.conllu", "conllup"),
        ("blind.conll09", "conllu"),
        ("../ctb/chtb_0081.nw", "conll09"),
    ],
)
def test_the_wrong_format(samples, name, format):
    with pytest.raises(CorpusError):
        list(read_corpus(samples / name, format=format))


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"x" * 1_000_001, "line has over 1,000,000"),
        ("好\tVA\n" * 10_001, "more than 10,000 lines"),
        ("(NP " * 600 + "(NN 猫)" + ")" * 600, "nested more than 500"),
        (gzip.compress(b"1\t2\n" * 100)[:-9], "gzip data is damaged"),
        (b"PK\x03\x04", "unpack"),
        ("Weekly report\n\n" + "很\tAD\t2\tVMOD\n好\tVA\t0\tROOT\n", "but the file has 4"),
    ],
    ids=["line", "sentence", "nesting", "gzip", "zip", "title"],
)
def test_limits_and_other_refusals(save, content, cause):
    with pytest.raises(CorpusError, match=cause):
        list(read_corpus(save(content)))


@pytest.mark.parametrize(
    "options", [{"format": "csv"}, {"head_rules": "collins"}, {"tag_columns": {"ner": 0}}]
)
def test_a_wrong_option_is_named(samples, options):
    with pytest.raises(CorpusError, match=next(iter(options))):
        list(read_corpus(samples / "sample.conll09", **options))


PIECES = [
    b"\t",
    b"\n",
    b"\n\n",
    b" ",
    b"_",
    b"-",
    b"(",
    b")",
    b"<S>",
    b"#",
    b"0",
    b"1",
    b"9" * 5000,
]
PIECES += [b"|", b":", b"Y", b'"', b"\xff", b"\x00", "²".encode(), b"Roleset=", b"\\u", b""]
EDITS = st.tuples(st.integers(0, 1000), st.integers(0, 12), st.sampled_from(PIECES))


@settings(derandomize=True, database=None, deadline=None, max_examples=250)
@given(
    sample=st.sampled_from(sorted([*FIXTURES.glob("formats/[a-z]*"), *FIXTURES.glob("ctb/chtb*")])),
    edits=st.lists(EDITS, min_size=1, max_size=4),
    skip_bad=st.booleans(),
)
def test_damaged_files_raise_only_our_error(tmp_path_factory, sample, edits, skip_bad):
    content = bytearray(sample.read_bytes())
    for position, length, piece in edits:
        position %= len(content)
        content[position : position + length] = piece
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(content)
    with contextlib.suppress(CorpusError):
        treebank = FIXTURES / "formats/sample.conllu"
        for sentence in read_corpus(path, treebank=treebank, skip_bad=skip_bad):
            assert all(0 <= head <= len(sentence.words) for head in sentence.heads or ())
            assert format_sentence(sentence, "conll09") and format_sentence(sentence, "conllu")
