"""Word-vector files as they are found in the wild."""

import bz2
import gzip
import struct

import numpy
import pytest

from sshm.errors import InputError
from sshm_allennlp.embedders.vector_files import read_vectors

VECTORS = {"猫": [0.5, -1.0], "\u3000": [2.0, 0.25], "3": [-4.0, 8.0]}
LINES = [f"{word} {a} {b}" for word, (a, b) in VECTORS.items()]


def binary(vectors, after=b"\n"):
    width = len(next(iter(vectors.values())))
    entries = [
        word.encode("utf-8", "surrogateescape") + b" " + struct.pack(f"<{width}f", *vector) + after
        for word, vector in vectors.items()
    ]
    return b"%d %d\n" % (len(vectors), width) + b"".join(entries)


@pytest.fixture
def read(tmp_path):
    def read(content, width=2):
        path = tmp_path / "vectors"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return {entry.word: entry.vector().tolist() for entry in read_vectors(path, width)}

    return read


FILES = {
    "no header": "\n".join(LINES),
    "header": "\n".join(["3 2", *LINES, "", ""]),
    "CRLF and trailing spaces": " \r\n".join(["3 2", *LINES, ""]),
    "tabs": "\n".join(LINES).replace(" ", "\t"),
    "byte order mark": "\ufeff" + "\n".join(["3 2", *LINES]),
    "UTF-16": "\r\n".join(["3 2", *LINES]).encode("utf-16"),
    "gzip": gzip.compress("\n".join(["3 2", *LINES]).encode()),
    "binary": binary(VECTORS),
    "binary without line ends": binary(VECTORS, b""),
    "binary gzip": gzip.compress(binary(VECTORS)),
    "binary with a word cut mid-character": binary({"\udce7\udc8c": [1, 1], **VECTORS}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_writing_gives_the_same_vectors(read, name):
    assert read(FILES[name]) == VECTORS


def test_a_legacy_encoding_is_read_or_refused_but_its_words_are_never_skipped(read):
    words = ["今天", "天气", "很好", "我们", "一起", "公园", "散步"]
    assert list(read("".join(f"{word} 1 2\n" for word in words).encode("gb18030"))) == words
    with pytest.raises(ValueError, match="save the file as UTF-8"):
        read("\n".join(["3 2", *LINES]).encode("gb18030"))


@pytest.mark.parametrize("word", [". . .", "Route 66 cafe", " ", "\xa0", "a\u2028b"])
def test_a_word_may_hold_blanks(read, word):
    assert read(f"a 1 2\n{word} 3 4\n") == {"a": [1, 2], word: [3, 4]}


@pytest.mark.parametrize("is_binary", [False, True])
def test_reads_what_gensim_writes(read, tmp_path, is_binary):
    models = pytest.importorskip("gensim.models")
    vectors = numpy.random.default_rng(0).normal(size=(200, 25)).astype("float32")
    words = [f"词{number}" for number in range(200)]
    keyed = models.KeyedVectors(25)
    keyed.add_vectors(words, vectors)
    keyed.save_word2vec_format(str(tmp_path / "gensim"), binary=is_binary)
    assert read((tmp_path / "gensim").read_bytes(), 25) == dict(zip(words, vectors.tolist()))


def test_binary_is_told_from_text_whatever_its_first_bytes(read):
    for first in (b"\n\n\n?", b"1\n\x00?", b"    ", b"1.5 "):
        vector = [struct.unpack("<f", first)[0], *[1.0] * 9]
        assert read(binary({"a": vector}), 10) == {"a": vector}


ERRORS = {
    "3 2\na 1 2\n": "vectors:1: a vector here has 2 numbers, but embedding_dim is 3",
    "a 1 2\n": "vectors:1: a vector here has 2 numbers, but embedding_dim is 3",
    "a 1 2 3 4\n": "vectors:1: a vector here has 4 numbers, but embedding_dim is 3",
    binary(VECTORS): "vectors:1: a vector here has 2 numbers, but embedding_dim is 3",
    "a 1 2 3\nb 1 2\n": "vectors:2: a vector here has 2 numbers",
    "a 1 2 3\nb 1 2 3 4\n": "vectors:2: a vector here has 4 numbers",
    "a 1 2 3\nb 1 x 3\n": "vectors:2: the vector of 'b' holds something other than finite",
    "a 1 nan 3\n": "vectors:1: the vector of 'a' holds something other than finite",
    "a 1 1e99 3\n": "vectors:1: the vector of 'a' holds something other than finite",
    "": "there are no vectors",
    "0 3\n": "there are no vectors",
    "猫 吃 了 鱼\n": "vectors:1: expected a word and its numbers",
    bz2.compress(b"a 1 2 3\n"): "vector files are text or binary word2vec",
    binary({"a": [1, 2, 3], "b": [1, 2, 3]})[:-5]: "vectors: it is damaged or cut short",
    gzip.compress(b"a 1 2 3\n" * 99, mtime=0)[:-12]: "gzip data is damaged or cut short",
}


@pytest.mark.parametrize("content", ERRORS, ids=range(len(ERRORS)))
def test_a_bad_file_gets_one_clear_error(read, content):
    with pytest.raises(InputError, match=ERRORS[content]):
        read(content, 3)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path, cause in [(tmp_path / "absent", "no such file"), (tmp_path, "is a folder")]:
        with pytest.raises(InputError, match=f"{path.name}: {cause}"):
            list(read_vectors(path, 2))


def test_words_that_are_not_text_are_counted(read, caplog):
    assert read(FILES["binary with a word cut mid-character"]) == VECTORS
    assert "skipped 1 word(s)" in caplog.text


def test_the_head_of_a_file_is_read_with_a_warning(read, caplog):
    assert read("9 2\na 1 2\n") == {"a": [1, 2]}
    assert "has 1 of the 9 vectors" in caplog.text
