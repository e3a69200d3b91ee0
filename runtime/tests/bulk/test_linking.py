import csv

import pytest

import sshm
from sshm.bulk.annotate import annotate_file

FIRST, SECOND = "王芳今天来到了北京。", "她买了一本书。"


def subjects(analyser, source, target, **options):
    annotate_file(analyser, source, target, "csv", **options)
    with target.open(encoding="utf-8-sig", newline="") as file:
        return [row["A0_name"] for row in csv.DictReader(file) if row["A0"] == "她"]


@pytest.mark.parametrize("batch_words", [1, 1500])  # with 1, the lines fall in different chunks
def test_a_pronoun_reaches_a_name_in_an_earlier_line(tmp_path, batch_words):
    source = tmp_path / "story.txt"
    source.write_text(f"{FIRST}\n天气非常好。\n\n{SECOND}\n{SECOND}\n", "utf-8")
    analyser = sshm.load(batch_words=batch_words)
    assert subjects(analyser, source, tmp_path / "out.csv") == ["王芳", "王芳"]


@pytest.mark.parametrize("batch_words", [1, 1500])
def test_files_rows_and_listed_sentences_stay_apart(tmp_path, batch_words):
    analyser, target = sshm.load(batch_words=batch_words), tmp_path / "out.csv"
    (folder := tmp_path / "texts").mkdir()
    (folder / "a.txt").write_text(FIRST * 2, "utf-8")
    (folder / "b.txt").write_text(SECOND, "utf-8")
    (lines := tmp_path / "lines.txt").write_text(f"{FIRST}\n{SECOND}\n", "utf-8")
    assert subjects(analyser, folder, target) == [""]
    assert subjects(analyser, lines, target, kind="sentences") == [""]
    assert subjects(analyser, lines, target, column="1", has_header=False) == [""]
