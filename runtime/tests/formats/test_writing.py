"""What is written reads back, here and in the `conllu` library."""

import json
from dataclasses import replace

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sshm
from sshm.document import Argument, Frame, Sentence
from sshm.errors import InputError
from sshm.formats import format_sentence, read_corpus, write_corpus

AWKWARD = [
    "_",
    "#",
    "-",
    "\t",
    "\n",
    " ",
    "a b",
    "a  b",
    "\u3000",
    '","',
    "\\u0009",
    "1\\/2",
    "\ufeff",
]
WORDS = st.sampled_from(AWKWARD) | st.text(st.characters(), min_size=1, max_size=3)
LABELS = st.sampled_from(["A0", "C-A1", "acl:relcl", "a|b", "a,b=c", "x y", "吃.01", "V"])


@st.composite
def sentences(draw):
    words = tuple(draw(st.lists(WORDS, min_size=1, max_size=5)))
    positions = st.integers(1, len(words))
    layer = st.none() | st.tuples(*[LABELS] * len(words))
    tags = draw(layer)
    heads = draw(st.none() | st.tuples(*[st.integers(0, before) for before in range(len(words))]))
    roles = st.sets(st.tuples(positions, LABELS), max_size=3).map(sorted)
    arguments = roles.map(lambda pairs: [Argument(*pair) for pair in pairs])
    predicates = draw(st.none() | st.sets(positions, max_size=3).map(sorted))
    frames = None
    if predicates is not None:
        frames = tuple(Frame(word, draw(LABELS), draw(arguments)) for word in predicates)
    return Sentence(words, {"pos": tags} if tags else {}, heads, draw(layer), frames, draw(layer))


@pytest.mark.parametrize("format", ["conll09", "conllu"])
@settings(derandomize=True, database=None, deadline=None, max_examples=75)
@given(corpus=st.lists(sentences(), min_size=1, max_size=3))
def test_write_then_read(tmp_path_factory, format, corpus):
    path = tmp_path_factory.getbasetemp() / "written"
    assert write_corpus(corpus, path, format) == len(corpus)
    text = path.read_text("utf-8")
    if format == "conllu":
        assert [len(tokens) for tokens in conllu.parse(text)] == [len(s.words) for s in corpus]
        assert all(row.count("\t") == 9 for row in text.split("\n") if row[:1].isdigit())
    else:
        # The official scorer splits on any white space.
        widths = [len(row.split()) for row in text.splitlines() if row]
        assert widths == [14 + len(s.frames or ()) for s in corpus for _ in s.words]
        if all(sentence.frames == [] for sentence in corpus):
            corpus = [replace(sentence, frames=None) for sentence in corpus]
    assert list(read_corpus(path)) == corpus


@pytest.mark.parametrize("format", ["conll09", "conllu"])
def test_a_file_written_in_its_own_format_is_unchanged(samples, tmp_path, format):
    original = samples / f"sample.{format}"
    write_corpus(read_corpus(original), tmp_path / "copy", format)
    assert (tmp_path / "copy").read_bytes() == original.read_bytes()


@pytest.mark.parametrize("format", ["conll09", "conllu"])
@pytest.mark.parametrize(
    "name", ["blind.conll09", "up1-english.conllu", "up1-chinese.conllu", "sample.tab", "../ctb"]
)
def test_conversion_keeps_every_layer(samples, tmp_path, name, format):
    def layers(path):
        for s in read_corpus(path):
            tags = s.tags if format == "conllu" else s.pos  # CoNLL-2009 has one column of tags
            yield s.words, tags, s.heads, s.relations, s.frames, s.lemmas

    write_corpus(read_corpus(samples / name), tmp_path / "out", format)
    assert list(layers(tmp_path / "out")) == list(layers(samples / name))


def test_a_treebank_is_written_with_no_mark_of_ours(samples, tmp_path):
    write_corpus(read_corpus(samples / "sample.tab"), tmp_path / "out", "conll09")
    rows = (tmp_path / "out").read_text("utf-8").splitlines()
    assert rows[0].split("\t") == ["1", "小猫", *"__", "NN", *"___", "2", "_", "SUB", *"___"]


def test_frames_in_conllu_are_ordinary_misc_items(samples):
    sentence = next(read_corpus(samples / "sample.conll09"))
    (tokens,) = conllu.parse(format_sentence(sentence, "conllu"))
    assert tokens[2]["misc"] == {"Roleset": "吃.01", "Roles": "A0:1,A1:4"}


def test_a_predicate_without_a_sense_is_written_as_the_first():
    sentence = Sentence(("走",), frames=(Frame(1),))
    assert format_sentence(sentence, "conll09").split()[12:] == ["Y", "走.01", "_"]


@pytest.mark.parametrize(
    "sentence",
    [
        Sentence(("她", "")),
        Sentence(("走",), frames=(Frame(0),)),
        Sentence(("走",), frames=(Frame(1, None, (Argument(2, "A0"),)),)),
        Sentence(("走",), frames=(Frame(1), Frame(1))),
    ],
)
def test_what_would_not_read_back_is_refused(tmp_path, sentence):
    with pytest.raises(InputError):
        write_corpus([sentence], tmp_path / "out", "conll09")
    assert not list(tmp_path.iterdir())


@st.composite
def with_every_layer(draw):
    sentence = draw(sentences())
    length = len(sentence.words)
    for name in draw(st.sets(st.sampled_from(["upos", "ner", "chunk_2"]))) if sentence.pos else ():
        sentence.tags[name] = [draw(LABELS), *(draw(st.none() | LABELS) for _ in range(length - 1))]
    for frame in sentence.frames or ():
        frame.tags = draw(st.dictionaries(st.sampled_from(["status", "Mood"]), LABELS))
        for at, each in enumerate(frame.arguments):
            span = st.tuples(st.integers(1, each.head), st.integers(each.head, length))
            frame.arguments[at] = replace(each, span=draw(st.none() | span))
    return sentence


@pytest.mark.parametrize("format", ["conllu", "jsonl"])
@settings(derandomize=True, database=None, deadline=None, max_examples=75)
@given(corpus=st.lists(with_every_layer(), min_size=1, max_size=2))
def test_every_tag_layer_frame_tag_and_phrase_reads_back(tmp_path_factory, format, corpus):
    path = tmp_path_factory.getbasetemp() / f"layers.{format}"  # or CoNLL-U may pass for CoNLL-X
    if format == "jsonl":
        path.write_text("".join(json.dumps(each.to_json()) + "\n" for each in corpus))
    else:
        write_corpus(corpus, path, format)
    assert list(read_corpus(path)) == corpus


def test_a_result_is_written_as_it_is(tmp_path):
    document = sshm.load()("王建华在上海参观了复旦大学。他没去北京。")
    write_corpus(document, tmp_path / "out", "conllu")
    for read, result in zip(read_corpus(tmp_path / "out"), document, strict=True):
        assert set(read.tags) == {"pos", "upos", "ner"}
        assert (read.tags, read.heads) == (result.word_tags, result.heads)
        assert [[(a.role, a.span) for a in f.arguments] for f in read.frames] == [
            [(a.role, a.span) for a in f.arguments] for f in result.frames
        ]
