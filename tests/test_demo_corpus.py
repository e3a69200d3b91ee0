"""The demo corpus is what its README says. These tests read it without the package's readers."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

DEMO = Path(__file__).resolve().parents[1] / "fixtures" / "demo"
FORM, HEAD, PRED = 1, 8, 13


def read(split):
    blocks = (DEMO / f"{split}.conll09").read_text("utf-8").strip().split("\n\n")
    return [[line.split("\t") for line in block.splitlines()] for block in blocks]


def text_of(rows):
    return "".join(row[FORM] for row in rows).rstrip("。")


def test_the_generator_writes_the_committed_files(tmp_path):
    subprocess.run([sys.executable, "-B", DEMO / "generate.py", tmp_path], check=True)
    for name in ("train.conll09", "dev.conll09"):
        assert (tmp_path / name).read_bytes() == (DEMO / name).read_bytes()


@pytest.mark.parametrize("split", ["train", "dev"])
def test_every_sentence_is_a_tree_with_one_role_column_per_predicate(split):
    for rows in read(split):
        heads = {number: int(row[HEAD]) for number, row in enumerate(rows, 1)}
        assert list(heads.values()).count(0) == 1
        ancestors = set(heads)
        for _ in rows:
            ancestors = {heads[word] for word in ancestors if word}
        assert ancestors <= {0}, "a cycle"
        predicates = sum(row[PRED] != "_" for row in rows)
        assert {len(row) for row in rows} == {14 + predicates}


def test_no_sentence_occurs_twice():
    assert len({text_of(rows) for rows in read("train") + read("dev")}) == 800 + 100


def test_the_sentences_to_predict_are_unseen_but_their_words_are_known():
    seen = {text_of(rows) for rows in read("train") + read("dev")}
    vocabulary = {row[FORM] for rows in read("train") for row in rows}
    for line in (DEMO / "sentences.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        text = record.get("sentence") or "".join(record["tokens"])
        assert text.rstrip("。") not in seen
        assert set(record.get("tokens", ())) <= vocabulary
        assert set(text) <= set("".join(vocabulary))
