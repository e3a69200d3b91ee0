"""A line may be a whole book, and may have no punctuation."""

import json

import pytest

from sshm.bulk import annotate as annotating
from sshm.text import excerpts

SENTENCES = "公司 没有支付员工工资。“快走吧！”他催促道。她买了3.5斤鱼。"


@pytest.mark.parametrize(
    "line", [SENTENCES * 12, f"<p><b>{SENTENCES}</b></p><script>a。b。</script>" * 12]
)
@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_a_long_line_read_in_parts_gives_what_it_gives_whole(annotate, monkeypatch, line, format):
    whole = annotate(line, "--to", format)
    monkeypatch.setattr(excerpts, "_SIZE", 70)
    monkeypatch.setattr(excerpts, "_LOOK_AHEAD", 40)
    assert len(list(excerpts.excerpts(line, None))) > 2
    assert annotate(line, "--to", format) == whole


def test_the_parts_of_a_line_have_their_own_sentence_ids(annotate, monkeypatch):
    monkeypatch.setattr(excerpts, "_SIZE", 70)
    monkeypatch.setattr(excerpts, "_LOOK_AHEAD", 40)
    lines = annotate(SENTENCES * 12, "--to", "conllu").splitlines()
    assert len({line for line in lines if line.startswith("# sent_id")}) == 36


@pytest.mark.parametrize("unit", ["公司没有支付工资", "word ", "A", SENTENCES])
def test_parts_are_short_and_lose_nothing(unit):
    text = unit * (200_000 // len(unit))
    parts = list(excerpts.excerpts(text, None))
    assert "".join(part for _, part in parts) == text
    assert all(text.startswith(part, at) and len(part) <= 40_000 for at, part in parts)


def test_text_without_punctuation_passes_the_model_once_in_short_pieces(analyser, monkeypatch):
    text, read = "公司没有支付员工工资" * 131, []
    predict = analyser._backend.predict
    monkeypatch.setattr(
        analyser._backend, "predict", lambda queries: read.extend(queries) or predict(queries)
    )
    pieces = analyser(text)
    assert "".join(piece.text for piece in pieces) == text
    assert all(piece.split for piece in pieces)
    assert sum(len(query.text) for query in read) == len(text)
    assert max(len(query.text) for query in read) < 200
    assert {piece.text[-1] for piece in pieces} <= set("司付工资")  # in no word, and not after 没有


def test_a_record_that_is_too_large_fails_alone(annotate, monkeypatch):
    monkeypatch.setattr(annotating, "_LARGEST_RECORD", 100)
    records = [{"id": 1, "text": SENTENCES * 4}, {"id": 2, "text": SENTENCES}]
    large, small = annotate("\n".join(map(json.dumps, records)), status=1).json()
    assert large == {"id": 1, "error": "it has over 100 characters; give it as a text file"}
    assert len(small["sentences"]) == 3
