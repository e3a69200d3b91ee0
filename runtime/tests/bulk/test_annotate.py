"""What `sshm annotate` takes its input for, and what it does with mistakes."""

import gzip
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from sshm.bulk.reading import detect_kind
from sshm.cli import main
from sshm.exported.backend import ExportedBackend

FIXTURES = Path(__file__).parents[3] / "fixtures"
CORPORA = sorted([*FIXTURES.glob("formats/*.[ct]*"), *FIXTURES.glob("ctb/chtb*")])


def texts(output):
    return ["".join(result["words"]) for result in output.json()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_text_gives_a_line_for_each_sentence(annotate, encoding):
    lines = ["猫吃了鱼。 老师写了报告。", "", "狗看见𠮷。"]
    results = annotate("\r\n".join(lines).encode(encoding)).json()
    assert [result["line"] for result in results] == [1, 1, 3]
    for result in results:
        line = lines[result["line"] - 1]
        assert [line[start:end] for start, end in result["offsets"]] == result["words"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--from", "tokens"], [["A.", "B,", "c"], ["d"]]),
        (["--from", "sentences"], [["A", ".", "B", ",", "c"], ["d"]]),
        (["--segmenter", '{"language": "en", "wrapped": true}'], [["A.", "B", ",", "c", "d"]]),
    ],
)
def test_other_kinds_of_text(annotate, toy, options, expected):
    results = annotate("A. B, c\nd\n", *options, model=toy).json()
    assert [result["words"] for result in results] == expected


@pytest.mark.parametrize("name", ["a.txt", "C#笔记.md", "a"])
@pytest.mark.parametrize(
    "prose",
    [
        "他喜欢 NBA\n我在学 AI",
        "{标题}今天开会。",
        "[1]\n见下文",
        "(NBA 总决赛)今天开打",
        "价格 上涨 5\n销量 下降 0",
        "1 我 买 了 三 本 3 元 的 书",
        "\t第一段\n\t第二段",
        "你好,世界。\n好的,谢谢。",
        "他来了,我走了\n天黑了,灯亮了",
    ],
)
def test_prose_is_taken_for_nothing_else(annotate, name, prose):
    assert texts(annotate(prose, name=name)) == [
        "".join(line.split()) for line in prose.split("\n")
    ]


@pytest.mark.parametrize("sample", CORPORA, ids=lambda path: path.name)
def test_a_corpus_is_known_without_its_name(tmp_path, sample):
    assert detect_kind(shutil.copy(sample, tmp_path / "a.txt")) == "corpus"


@pytest.mark.parametrize(
    ("text", "encoding", "is_detected"),
    [
        ("老師寫了報告。", "big5", True),
        ("猫吃了鱼。", "gb18030", True),
        ("組織集會今晚何時", "big5", True),  # also valid as GB18030
        ("老板", "gb18030", False),  # also valid as Korean
        ("膝盖", "gb18030", False),  # and as Big5
        ("今日は天気がいいです。", "shift_jis", False),
        ("Café", "cp1252", False),
    ],
)
def test_a_legacy_encoding_is_read_and_named_or_asked_for(
    annotate, capsys, text, encoding, is_detected
):
    content = f"{text}\n".encode(encoding)
    if not is_detected:
        annotate(content, status=1)
        assert "--encoding" in capsys.readouterr().err
    assert texts(annotate(content, *([] if is_detected else ["--encoding", encoding]))) == [text]
    assert f"read as {encoding.upper()}" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["Привет", "Škoda", "café", "5×3"])
def test_short_utf8_in_other_scripts_is_not_doubted(annotate, text):
    assert texts(annotate(text)) == [text]


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_gives_a_result_for_each_record(annotate, name, indent):
    records = [{"sentence": "猫吃了鱼。"}, {"tokens": ["好"]}]
    assert texts(annotate(json.dumps(records, indent=indent), name=name)) == ["猫吃了鱼。", "好"]
    assert texts(annotate(json.dumps(records[1], indent=indent), name=name)) == ["好"]


def test_bad_records_are_counted_and_cost_no_others(annotate, capsys):
    lines = ['{"id": "a", "text": "好。好。"}', "oops", '{"tokens": [""]}', '{"tokens": ["猫"]}']
    document, broken, empty, last = annotate("\n".join(lines), "--progress", status=1).json()
    assert (document["id"], len(document["sentences"]), last["words"]) == ("a", 2, ["猫"])
    assert list(broken) == list(empty) == ["error"]
    errors = capsys.readouterr().err
    assert "line 2: not valid JSON" in errors and "line 3: word 1 is empty" in errors
    assert "4/4" in errors and "3 sentence(s), 5 words; 2 failed\n" in errors


def test_a_fault_of_the_model_is_not_blamed_on_the_input(annotate, monkeypatch, capsys):
    monkeypatch.setattr(ExportedBackend, "predict", lambda *_: 1 / 0)
    annotate("猫吃了鱼。", status=1)
    assert "1 through a fault of the model" in capsys.readouterr().err


def test_control_characters_do_not_reach_the_terminal(annotate, tmp_path, capsys):
    annotate(json.dumps({"error": "\x1b[2J"}), status=1)
    annotate(tmp_path / "\x1b[2J", status=1)
    errors = capsys.readouterr().err
    assert "\x1b" not in errors and errors.count(r"\x1b[2J") == 2


def test_each_file_of_a_folder_is_read_and_named(annotate, tmp_path, capsys):
    notes = tmp_path / "notes"
    (notes / "old").mkdir(parents=True)
    (notes / "a.txt").write_bytes("他喜欢 NBA\n\n猫吃了鱼。".encode())
    (notes / "empty.txt").touch()
    (notes / "old/b.md.gz").write_bytes(gzip.compress("老師寫了報告。".encode("big5")))
    (notes / "photo.png").write_bytes(b"\x89PNG")
    places = [(result["file"], result["line"]) for result in annotate(notes).json()]
    assert places == [("a.txt", 1), ("a.txt", 3), ("old/b.md.gz", 1)]
    assert "left out 1 file(s) of other kinds, such as photo.png" in capsys.readouterr().err
    for _ in range(2):  # its own output is no input of the second run
        rows = annotate(notes, out="notes/events.csv").csv()
        assert {row["file"] for row in rows} == {"a.txt", "empty.txt", "old/b.md.gz"}


@pytest.mark.parametrize(
    ("out", "start"),
    [("o.HTML", "<!DOCTYPE"), ("o.htm", "<!DOCTYPE"), ("o.Csv", "\ufeffline,"), ("o.conllu", "# ")],
)
def test_the_extension_chooses_the_format(annotate, out, start):
    assert annotate("猫吃了鱼。", out=out).startswith(start)


def test_json_lines_under_another_extension_are_announced(annotate, capsys):
    assert texts(annotate("猫吃了鱼。", out="out.txt")) == ["猫吃了鱼。"]
    assert "writing JSON lines" in capsys.readouterr().err


def test_html_is_one_page_that_needs_nothing_else(annotate):
    page = annotate('{"tokens": ["<script>", "&", "\\t"]}\n{"<b>": 1}', "--to", "html", status=1)
    assert page.startswith("<!DOCTYPE html>") and page.count("<svg") == 1
    assert "record 2" in page and "&lt;b&gt;" in page
    assert "<script" not in page.partition("<main>")[2]
    assert not re.search(r'src=|url\(|href="(?!data:)', page)


def test_html_says_where_each_sentence_came_from(annotate, tmp_path):
    table = "门店,内容\n<i>北京,猫吃了鱼。狗叫了。\n上海,好\n"
    page = annotate(table, "--column", "内容", name="in.csv", out="out.html")
    first, second = page.split("<article>")[1:]
    assert (
        "row 2" in first and "<dt>门店</dt> <dd>&lt;i&gt;北京</dd>" in first and "row 3" in second
    )
    assert first.count("<section") == 2 and "内容" not in first
    assert "in.csv" in page and str(tmp_path) not in page


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl", "a.conllu"])
def test_a_run_that_finds_no_text_is_an_error(annotate, capsys, name):
    assert annotate("\n \n", name=name, status=1) is None
    assert name in capsys.readouterr().err


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        ({"name": "in.conll09"}, [], "not a corpus"),
        ({"out": "out.conll"}, [], "use --to"),
        ({"out": "out.xls"}, [], "Excel opens xlsx"),
        ({}, ["--use-predicates"], "plain text has no predicates"),
        ({}, ["--user-dictionary", "missing.txt"], "missing.txt: no such file"),
        ({}, ["--encoding", "hex"], "no encoding is called 'hex'"),
        ({}, ["--min-prob", "80"], "from 0 to 1"),
        ({}, ["--workers", "0"], "at least 1"),
    ],
)
def test_a_mistake_gets_one_line_and_no_output(annotate, capsys, names, options, message):
    assert annotate("猫吃了鱼。", *options, **names, status=1) is None
    assert message in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
@pytest.mark.parametrize(
    "command",
    [
        "annotate zh notes/a.txt OUT --to jsonl",
        "annotate zh notes OUT --to jsonl",
        "annotate zh b.txt OUT --to jsonl --user-dictionary notes/a.txt",
        "annotate notes/a.txt b.txt OUT --to jsonl",
        "convert notes/a.txt OUT --to conllu",
        "convert notes/a.txt OUT --to conll09 --skip-bad",
        "convert notes OUT --to conll09",
        "convert b.txt#notes/a.txt OUT --to conll09",
    ],
)
def test_no_input_is_overwritten(tmp_path, monkeypatch, capsys, link, command):
    monkeypatch.chdir(tmp_path)
    content = (FIXTURES / "formats/sample.conll09").read_bytes()
    os.mkdir("notes")
    for name in ("notes/a.txt", "b.txt"):
        Path(name).write_bytes(content)
    if link:
        link("notes/a.txt", "link")
    assert main(command.replace("OUT", "link" if link else "notes/../notes/a.txt").split()) == 1
    assert "would overwrite the input" in capsys.readouterr().err
    assert Path("notes/a.txt").read_bytes() == content


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("编号,内容\n1,好\n2\n", ["--column", "内容"], "此行只有 1 列，应为 2 列"),
        ("编号,内容\n1,好\n2,好,多\n", ["--column", "内容"], "多出了列"),
        (b"\xe5\xa5\xbd\n\xff\n", ["--encoding", "utf-8"], "无法识别文字编码"),
        ('{"text": "好"}\n{"text"\n', ["--from", "jsonl"], "不是有效的 JSON"),
        ('{"text": 1}\n', ["--from", "jsonl"], "须是字符串，而不是 1"),
        ('{"正文": "好"}\n', ["--from", "jsonl"], "记录须有且只有"),
    ],
)
def test_a_page_gives_the_cause_of_a_failure_in_chinese_too(annotate, content, options, cause):
    assert cause in annotate(content, *options, "--to", "html", status=1)
