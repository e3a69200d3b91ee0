"""Layout changes the offsets of an analysis, and nothing else."""

import json

import pytest

import sshm
from sshm.cli import main

PLAIN = "公司没有支付员工工资。"
LAID_OUT = [
    "公司没\n有支付员工工\n资。",
    " ".join(PLAIN),
    "\u200b".join(PLAIN),
    "**公司**没有**支付**员工工资。",
    "<p>公司没有支<b>付员</b>工工资。&nbsp;</p>",
]


@pytest.fixture(scope="module")
def analyser():
    return sshm.load()


@pytest.mark.parametrize("key", ["text", "sentence"])
@pytest.mark.parametrize("text", LAID_OUT)
def test_the_analysis_is_that_of_the_plain_text(analyser, text, key):
    (plain,), found = analyser(PLAIN), analyser({key: text})
    (found,) = found if key == "text" else [found]
    assert found.to_json() | {"offsets": 0} == plain.to_json() | {"offsets": 0}
    assert (found.text, found.source) == (PLAIN, text)
    for word, (start, end) in zip(found.words, found.offsets, strict=True):
        assert (text[start], text[end - 1]) == (word[0], word[-1])
    assert analyser(found).frames == analyser(plain).frames


def test_a_record_overrides_the_setting(analyser):
    assert len(analyser({"text": LAID_OUT[0], "wrapped": False})) == 3
    assert len(analyser({"text": "在吗\n你好", "wrapped": True})) == 1
    with pytest.raises(sshm.InputError, match='"wrapped" must be true or false'):
        analyser({"text": PLAIN, "wrapped": "no"})


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], [(1, "在吗"), (2, "你好"), (4, PLAIN)]),
        (["--wrapped"], [(1, "在吗你好"), (4, PLAIN)]),
        (
            ["--no-wrapped"],
            [(1, "在吗"), (2, "你好"), (4, "公司没"), (5, "有支付员工工"), (6, "资。")],
        ),
    ],
)
def test_a_file(tmp_path, options, expected):
    assert annotated(tmp_path / "a.txt", f"在吗\n你好\n\n{LAID_OUT[0]}\n", *options) == expected


def test_a_web_page(tmp_path):
    page = f"""<!DOCTYPE html>
<html><head><style>
p {{ color: red }}
</style></head>
<body><a class="b"
  href="c">首页</a>
<p>
  {LAID_OUT[0]}
</p>
<div>公司<span style="color: red">没有</span>支付
  员工工资。</div></body></html>"""
    assert annotated(tmp_path / "a.html", page) == [(5, "首页"), (7, PLAIN), (12, PLAIN)]


def annotated(path, text, *options):
    path.write_text(text, encoding="utf-8")
    target = path.with_suffix(".jsonl")
    assert main(["annotate", "zh", str(path), str(target), *options]) == 0
    results = map(json.loads, target.read_text("utf-8").splitlines())
    return [(each["line"], "".join(each["words"])) for each in results]


@pytest.mark.parametrize("text", LAID_OUT)
def test_spacy_keeps_the_text_and_finds_the_same_frames(analyser, text):
    nlp = pytest.importorskip("spacy").blank("zh")
    nlp.add_pipe("sshm")
    doc, (sentence,) = nlp(text), analyser(text)
    assert doc.text == text
    starts = [sentence.offsets[frame.predicate - 1][0] for frame in sentence.frames]
    assert [frame.predicate.idx for frame in doc._.frames] == starts != []


def test_rtf_is_refused_by_name(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(r"{\rtf1\ansi\ansicpg936 \'b9\'ab\'cb\'be}")
    assert main(["annotate", "zh", str(tmp_path / "a.txt"), "-"]) == 1
    assert "a.txt: this is an RTF document" in capsys.readouterr().err


def test_another_language_is_named_in_the_summary_and_on_the_page(analyser, tmp_path, capsys):
    text = f"The firm paid nobody.\n{PLAIN}\n東京都は新しい計画を発表した。\n"
    annotated(tmp_path / "a.txt", text)
    assert "2 sentence(s) are not in Chinese" in capsys.readouterr().err
    assert analyser(text)._repr_html_().count("This is not in Chinese") == 2
    assert str(analyser(text)).count("This is not in Chinese") == 2
