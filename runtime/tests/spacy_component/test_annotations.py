"""Known analyses in a `Doc`, through everything that spaCy does to documents."""

import json
from dataclasses import replace

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin, Span

from sshm import Analyser, Analysis, Argument, Entity, Frame
from sshm.languages import CHINESE
from sshm.spacy_component import SshmComponent

VOCAB = spacy.blank("zh").vocab
GO = Analysis(
    ["小", "王", "没", "去", "北京", "。"],
    tags={
        "pos": ["PFA", "NNP", "RB", "VV", "NNP", "."],
        "upos": ["PART", "PROPN", "ADV", "VERB", "PROPN", "PUNCT"],
        "chunk": ["B", "I", "B", "I", "B", "O"],
    },
    heads=[2, 4, 4, 0, 4, 4],
    relations=["case", "nsubj", "advmod", "root", "obj", "punct"],
    entities=[Entity("PER", (1, 2), "小王"), Entity("LOC", (5, 5), "北京")],
    frames=[
        Frame(
            4,
            None,
            [Argument(2, "A0", (1, 2), "", 0.8), Argument(5, "A1", (5, 5), "", 0.7)],
            prob=0.9,
            negated=True,
        )
    ],
)
BREAK = Analysis(
    ["猫", "打破", "窗户", "。"],
    heads=[2, 0, 2, 2],
    relations=["nsubj", "root", "obj", "punct"],
    frames=[
        Frame(
            2,
            None,
            [Argument(1, "A0", (1, 1), "", 0.8), Argument(3, "A1", (3, 3), "", 0.7)],
            prob=0.9,
            negated=False,
        )
    ],
)
WENT = ("去", True, [("A0", "王", "小王"), ("A1", "北京", "北京")])
BROKE = ("打破", False, [("A0", "猫", "猫"), ("A1", "窗户", "窗户")])


class Known(Analyser):
    wrapped, max_words, language = False, 512, CHINESE

    def __init__(self, analyses):
        self._known = {tuple(each.words): each for each in analyses}

    def stream(self, records):
        return (self._known[tuple(record["tokens"])] for record in records)


def plain_doc(*analyses):
    words = [word for each in analyses for word in each.words]
    return Doc(VOCAB, words=words, spaces=[False] * len(words))


def annotated(*analyses):
    return SshmComponent(Known(analyses))(plain_doc(*analyses))


def frames(holder):
    return [
        (f.predicate.text, f.negated, [(a.role, a.head.text, a.span.text) for a in f.arguments])
        for f in holder._.frames
    ]


@pytest.fixture
def doc():
    return annotated(GO, BREAK)


def test_a_chinese_word_is_its_own_lemma_unless_it_has_one():
    doc = plain_doc(BREAK)
    doc[1].lemma_ = "打"
    assert [each.lemma_ for each in SshmComponent(Known([BREAK]))(doc)] == [
        "猫",
        "打",
        "窗户",
        "。",
    ]


@pytest.mark.parametrize(
    "rows, expected",
    [
        (
            "在 ADP 2 case, 北京 PROPN 3 obl, 买 VERB 7 acl:relcl, 的 SCONJ 3 mark:rel, "
            "三 NUM 6 clf, 本 NOUN 7 clf, 书 NOUN 0 root, 和 CCONJ 11 cc, 小 PART 10 case, "
            "王 PROPN 11 nmod, 笔 NOUN 7 conj",
            ["北京", "三本书", "小王笔"],
        ),
        ("知名 ADJ 2 compound, 度 PART 3 nsubj, 高 ADJ 0 root, 了 PART 3 discourse", ["知名度"]),
        (
            "Ann PROPN 4 nsubj, Lee PROPN 1 flat, 是 AUX 4 cop, 老师 NOUN 0 root",
            ["AnnLee", "老师"],
        ),
    ],
)
def test_noun_chunks(rows, expected):
    words, upos, heads, relations = zip(*map(str.split, rows.split(", ")))
    doc = annotated(Analysis(words, {"upos": upos}, list(map(int, heads)), relations))
    assert [(each.text, each.label_) for each in doc.noun_chunks] == [(e, "NP") for e in expected]


def test_layers_are_where_spacy_keeps_them(doc):
    assert [(t.tag_, t.pos_, t.dep_) for t in doc[2:4]] == [
        ("RB", "ADV", "advmod"),
        ("VV", "VERB", "ROOT"),
    ]
    assert [token._.tags for token in doc[:2]] == [{"chunk": "B"}, {"chunk": "I"}]
    assert [(each.text, each.label_) for each in doc.ents] == [("小王", "PER"), ("北京", "LOC")]
    assert [frames(sentence) for sentence in doc.sents] == [[WENT], [BROKE]]
    assert frames(doc) == [WENT, BROKE]


def test_tags_that_spacy_refuses_as_universal_are_kept():
    doc = annotated(replace(BREAK, tags={"upos": ["NOUN", "CONJUNCTION", "NOUN", "PUNCT"]}))
    assert doc[1]._.tags == {"upos": "CONJUNCTION"}


def test_a_model_without_a_parser_still_sets_sentences():
    doc = annotated(Analysis(GO.words), Analysis(BREAK.words))
    assert [sentence.text for sentence in doc.sents] == ["小王没去北京。", "猫打破窗户。"]


def test_earlier_entities_win():
    doc = plain_doc(GO)
    doc.ents = [Span(doc, 1, 2, "SURNAME")]
    assert [each.label_ for each in SshmComponent(Known([GO]))(doc).ents] == ["SURNAME", "LOC"]


def test_frames_follow_merged_tokens(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.merge(doc[2:4])
    assert frames(doc) == [("没去", True, [("A0", "小王", "小王"), WENT[2][1]]), BROKE]


def test_frames_follow_split_tokens(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[4], ["北", "京"], heads=[(doc[4], 1), doc[3]])
    assert frames(doc) == [("去", True, [WENT[2][0], ("A1", "京", "北京")]), BROKE]


def test_a_part_of_a_document_has_the_frames_within_it(doc):
    assert [frames(each.as_doc(copy_user_data=True)) for each in doc.sents] == [[WENT], [BROKE]]
    assert frames(doc[1:4].as_doc(copy_user_data=True)) == [("去", True, [("A0", "王", "王")])]


@pytest.mark.parametrize("spaced", [True, False])
def test_joined_documents_keep_their_frames(spaced):
    docs = [annotated(BREAK), annotated(GO, BREAK)]
    assert frames(Doc.from_docs(docs, ensure_whitespace=spaced)) == [BROKE, WENT, BROKE]
    parts = [each.as_doc(copy_user_data=True) for each in annotated(*[GO, BREAK] * 8).sents]
    assert frames(Doc.from_docs(parts, ensure_whitespace=spaced)) == [WENT, BROKE] * 8
    assert frames(Doc.from_docs(parts[::-1], ensure_whitespace=spaced)) == [BROKE, WENT] * 8


def test_frames_survive_a_doc_bin(doc):
    saved = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (loaded,) = DocBin(store_user_data=True).from_bytes(saved).get_docs(spacy.blank("zh").vocab)
    assert frames(loaded) == [WENT, BROKE] and loaded[0]._.tags == {"chunk": "B"}


def test_frames_are_json(doc):
    found = json.loads(srsly.json_dumps(doc.to_json(underscore=["frames"])))["_"]["frames"]
    assert found == doc.to_json(underscore=["frames_json"])["_"]["frames_json"]
    assert found[1] == {
        "predicate": 7,
        "sense": None,
        "prob": 0.9,
        "negated": False,
        "arguments": [
            {"role": "A0", "head": 6, "span": [6, 7], "prob": 0.8},
            {"role": "A1", "head": 8, "span": [8, 9], "prob": 0.7},
        ],
    }
    doc._.frames = found[1:]
    assert frames(doc) == [BROKE]


def test_a_document_saved_by_the_first_release_is_read():
    doc = annotated(BREAK)
    doc.user_data = {"sshm_frames": [(1, "打破.01", 0.9, [("A1", 2, 2, 3, 0.7)])]}
    assert frames(doc) == [("打破", None, [("A1", "窗户", "窗户。")])]


def test_a_document_saved_by_the_second_release_is_read():
    doc = annotated(BREAK)
    kept = ("打破", None, 0.9, False, [("A1", 0.7, "窗户", 2, 2, 4)])
    doc.user_data = {("._.", "sshm_frame_打", 1, None): kept}
    assert frames(doc) == [("打破", False, [("A1", "窗户", "窗户")])]
    assert doc._.frames[0].status is None
