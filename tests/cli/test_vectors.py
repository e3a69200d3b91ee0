"""`sshm vectors`, checked by gensim's own reader and by what skip-gram is known to learn."""

import json
import random
from collections import Counter

import pytest

from sshm.cli import main
from sshm.formats import read_corpus
from sshm_allennlp.embedders.vector_files import read_vectors

KeyedVectors = pytest.importorskip("gensim.models").KeyedVectors


@pytest.fixture
def vectors(tmp_path):
    """`vectors(text, *options)`: the vectors that the command makes of a file with this text."""

    def vectors(text, *options, name="in.txt"):
        source, target = tmp_path / name, tmp_path / "out.vec"
        source.write_text(text, "utf-8")
        arguments = [str(source), str(target), "--dim", "10", "--min-count", "1", *options]
        assert main(["vectors", *arguments]) == 0
        return KeyedVectors.load_word2vec_format(str(target))

    return vectors


def test_words_with_the_same_contexts_end_up_close_and_the_seed_decides(vectors):
    choose = random.Random(0).choices
    topics = [[f"{letter}{number}" for number in range(20)] for letter in "ab"]
    text = "\n".join(" ".join(choose(topics[line % 2], k=10)) for line in range(1500))
    first, again, other = (vectors(text, "--from", "tokens", "--seed", seed) for seed in "112")
    for word in first.index_to_key:
        assert {near[0] for near, _ in first.most_similar(word, topn=10)} == {word[0]}
    assert (first.vectors == again.vectors).all() and (first.vectors != other.vectors).any()


def test_a_corpus_gives_its_frequent_words_in_a_file_that_the_configs_read(small_corpus, tmp_path):
    target = tmp_path / "out.vec.gz"
    assert main(["vectors", str(small_corpus), str(small_corpus), str(target)]) == 0
    counts = Counter(word for sentence in read_corpus(small_corpus) for word in sentence.words)
    words = [entry.word for entry in read_vectors(target, 100)]
    assert set(words) == {word for word, count in counts.items() if 2 * count >= 5}
    assert words == sorted(words, key=counts.get, reverse=True)


def test_raw_text_and_json_lines_are_segmented(vectors):
    records = [{"text": "我们喜欢北京。"}, {"tokens": ["青禾 科技", "收购"]}, {"sentence": "学生"}]
    found = vectors("\n".join(map(json.dumps, records)), name="in.jsonl")
    assert set(found.index_to_key) == {"我们", "喜欢", "北京", "。", "收购", "学生"}
    found = vectors("Cats sleep, don't they?", "--language", "en")
    assert set(found.index_to_key) == {"Cats", "sleep", ",", "do", "n't", "they", "?"}


def test_raw_text_is_cut_like_a_corpus(vectors, tmp_path):
    corpus = tmp_path / "corpus.conllu"
    corpus.write_text("1\t青禾科技\t_\t_\tNR\t_\t0\troot\t_\t_\n\n" * 20, "utf-8")
    assert "青禾科技" in vectors("青禾科技收购了工厂。", "--segment-like", str(corpus))


def test_folding_merges_spellings(vectors):
    found = vectors("國家 国家 ＡＢ ab", "--from", "tokens", "--fold")
    assert sorted(found.index_to_key) == ["ab", "国家"]


@pytest.mark.parametrize(
    "content, options, message",
    [
        (b"a b c", ["--from", "tokens"], "of the 3 words read, 0 occur 5 times or more"),
        (b"", [], "of the 0 words read"),
        (b"a b c", ["--dim", "0"], "dim must be at least 1"),
        (b'{"tokens": ["a"]}\n{"tokens": 3}', [], 'in: line 2: "tokens" must be a list'),
        (b"a b\n\xff c", ["--from", "tokens"], "in: line 2: bytes that are not text"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(tmp_path, capsys, content, options, message):
    (tmp_path / "in").write_bytes(content)
    assert main(["vectors", str(tmp_path / "in"), str(tmp_path / "out"), *options]) == 1
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_an_input_is_not_overwritten(tmp_path, capsys):
    text = tmp_path / "text.txt"
    text.write_text("猫 吃 鱼", "utf-8")
    assert main(["vectors", str(text), str(text), "--from", "tokens", "--min-count", "1"]) == 1
    assert "would overwrite the input" in capsys.readouterr().err


def test_a_named_encoding_is_used(tmp_path):
    (tmp_path / "in").write_bytes("谢谢 谢".encode("gb18030"))
    options = ["--from", "tokens", "--min-count", "1", "--encoding", "gb18030"]
    assert main(["vectors", str(tmp_path / "in"), str(tmp_path / "out"), *options]) == 0
    assert "\n谢谢 " in (tmp_path / "out").read_text("utf-8")
