import io
import json
import sys

import conllu
import pytest

from sshm_allennlp.cli import main
from sshm_allennlp.corpus import read_corpus

CONLLU = """# sent_id = 1
1-2	猫吃	_	_	_	_	_	_	_	_
1	猫	猫	NOUN	XX	_	2	gold	_	_
2	吃	吃	VERB	XX	_	0	root	_	_
3	_	_	SYM	XX	_	2	gold	_	_
3.1	了	_	_	_	_	_	_	2:aux	_
4	#	#	SYM	XX	_	2	gold	_	SpaceAfter=No

"""


@pytest.fixture
def annotate(tiny_archive, tmp_path):
    """Run the command on some content, check its exit status and return what it wrote."""

    def annotate(content, *options, name="in", status=0):
        source, target = tmp_path / name, tmp_path / "out"
        source.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
        assert main(["annotate", str(tiny_archive), str(source), str(target), *options]) == status
        return target.read_text("utf-8") if target.exists() else None

    return annotate


def parsed(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_text_gives_a_line_for_each_sentence(annotate, encoding):
    lines = ["猫吃了鱼。 老师写了报告。", "", "狗看见𠮷。"]
    results = parsed(annotate("\r\n".join(lines).encode(encoding)))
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
def test_other_kinds_of_text(annotate, options, expected):
    assert [result["words"] for result in parsed(annotate("A. B, c\nd\n", *options))] == expected


def test_bad_records_are_counted_and_cost_no_others(annotate, capsys):
    lines = ['{"id": "a", "text": "好。好。"}', "oops", '{"tokens": [""]}', '{"tokens": ["猫"]}']
    document, broken, empty, last = parsed(annotate("\n".join(lines), "--progress", status=1))
    assert (document["id"], len(document["sentences"]), last["words"]) == ("a", 2, ["猫"])
    assert list(broken) == list(empty) == ["error"]
    errors = capsys.readouterr().err
    assert "line 2: not valid JSON" in errors and "line 3: word 1 is empty" in errors
    assert "4/4" in errors and "3 sentence(s), 5 words; 2 failed" in errors


def test_conll09_output_goes_straight_into_the_scorer(annotate, small_corpus, tmp_path, capsys):
    annotate(small_corpus.read_bytes(), "--to", "conll09", "--use-predicates", "--use-heads")
    for gold, system in zip(read_corpus(small_corpus), read_corpus(tmp_path / "out"), strict=True):
        assert (system.words, system.lemmas, system.heads) == (gold.words, gold.lemmas, gold.heads)
        assert [f.predicate for f in system.frames] == [f.predicate for f in gold.frames]
    assert main(["score", str(small_corpus), str(tmp_path / "out")]) == 0


def test_labels_in_the_input_reach_the_output_only_on_request(annotate, small_corpus):
    gold = small_corpus.read_text("utf-8")
    rows = [line.split("\t") for line in gold.splitlines()]
    blank = "".join("\t".join(row[:4] + ["_"] * 10) + "\n" if row[0] else "\n" for row in rows)
    assert annotate(gold, "--to", "conll09") == annotate(blank, "--to", "conll09")


def test_conllu_keeps_every_row(annotate):
    before = [line.split("\t") for line in CONLLU.splitlines()]
    output = annotate(CONLLU, "--to", "conllu")
    after = [line.split("\t") for line in output.splitlines() if not line.startswith("# p")]
    assert [row[:4] for row in after] == [row[:4] for row in before]
    assert (after[1], after[5]) == (before[1], before[5])
    assert "gold" not in output and "XX" not in output


def test_raw_text_can_be_rebuilt_from_conllu(annotate):
    (sentence,) = conllu.parse(annotate("猫吃了 3 条鱼。", "--to", "conllu"))
    pieces = [t["form"] + ("" if "SpaceAfter" in (t["misc"] or {}) else " ") for t in sentence]
    assert "".join(pieces).strip() == sentence.metadata["text"] == "猫吃了 3 条鱼。"


def test_a_sentence_that_fails_keeps_its_rows(annotate, small_corpus, tmp_path):
    annotate(small_corpus.read_bytes(), "--to", "conll09", "--max-words", "6", status=1)
    for gold, system in zip(read_corpus(small_corpus), read_corpus(tmp_path / "out"), strict=True):
        assert system.words == gold.words
        assert (system.heads is None) == (len(gold.words) > 6)


def test_a_malformed_sentence_gets_an_error_in_its_place(annotate):
    damaged = CONLLU.replace("2\tgold\t_\t_\n2", "9\tgold\t_\t_\n2")
    results = parsed(annotate(CONLLU + damaged + CONLLU, status=1))
    assert ["error" in result for result in results] == [False, True, False]


@pytest.mark.parametrize("format", ["conll09", "conllu"])
def test_markup_and_tabs_shift_no_column(annotate, tmp_path, format):
    words = ["<script>", "&", "\t", "a b"]
    annotate(json.dumps({"tokens": words, "predicates": [3]}), "--to", format)
    (sentence,) = read_corpus(tmp_path / "out")
    assert (list(sentence.words), sentence.frames[0].predicate) == (words, 3)


def test_html_is_one_page_that_needs_nothing_else(annotate):
    page = annotate('{"tokens": ["<script>", "&", "\\t"]}\n{"<b>": 1}', "--to", "html", status=1)
    assert page.startswith("<!DOCTYPE html>") and page.count("<svg") == 1
    assert "line 2: " in page and "&lt;b&gt;" in page
    assert not any(markup in page for markup in ("<script", "<link", "src=", "url("))


def test_from_a_pipe_to_a_table_under_an_ascii_locale(tiny_archive, monkeypatch):
    stdout = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("猫吃了鱼。".encode()), "ascii"))
    monkeypatch.setattr(sys, "stdout", stdout)
    assert main(["annotate", str(tiny_archive), "-", "-", "--to", "table"]) == 0
    assert stdout.buffer.getvalue().decode("utf-8").startswith("猫吃了鱼。\n  #  word")


def test_an_empty_file_gives_an_empty_file(annotate):
    assert annotate("") == ""


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("in.conll09", [], "not a corpus"),
        ("in.txt", ["--overrides", '{"modle.precision": "float32"}'], "modle.precision"),
        ("in.txt", ["--cuda-device", "99"], "GPU"),
        ("in.txt", ["--use-predicates"], "plain text has no predicates"),
        ("in.txt", ["--user-dictionary", "missing.txt"], "missing.txt: no such file"),
    ],
)
def test_a_mistake_gets_one_line_and_no_output(annotate, capsys, name, options, message):
    assert annotate("猫吃了鱼。", *options, name=name, status=1) is None
    assert message in capsys.readouterr().err.splitlines()[-1]
