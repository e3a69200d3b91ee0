from importlib.metadata import entry_points

import pytest
import spacy
from spacy.tokens import Doc

from sshm import Analysis, Argument, Frame
from sshm.spacy_component import SshmComponent, make_component

TEXT = " 猫吃了鱼。\n\n老师  写了报告。\n"


@pytest.fixture(scope="module")
def nlp(tiny_archive):
    nlp = spacy.blank("zh")
    nlp.add_pipe("sshm", config={"archive": str(tiny_archive), "settings": {"max_words": 8}})
    return nlp


def test_spacy_finds_the_factory_through_an_entry_point():
    (entry_point,) = entry_points(group="spacy_factories", name="sshm")
    assert entry_point.load() is make_component


def test_a_doc_gets_what_the_analyser_finds(nlp):
    doc = nlp(TEXT)
    expected = nlp.get_pipe("sshm").analyser(TEXT)
    assert doc.text == TEXT
    for sentence, analysis in zip(doc.sents, expected, strict=True):
        tokens = [token for token in sentence if not token.is_space]
        assert [token.text for token in tokens] == analysis.words
        assert [token.tag_ for token in tokens] == analysis.pos
        assert [token.dep_ for token in tokens] == [
            label if head else "ROOT" for head, label in zip(analysis.heads, analysis.deprels)
        ]
        assert [0 if t.head == t else tokens.index(t.head) + 1 for t in tokens] == analysis.heads


def test_given_tokens_and_sentences_are_kept_and_an_overlong_one_is_divided(nlp):
    words = ["猫吃", "。", "鱼"] + ["好", "好", "好", "好", "，"] * 2
    starts = [index in (0, 3) for index in range(len(words))]
    doc = nlp(Doc(nlp.vocab, words=words, sent_starts=starts))
    assert [token.text for token in doc] == words
    assert [len(sentence) for sentence in doc.sents] == [3, 5, 5]


def test_pipe_sends_documents_to_the_model_together(nlp):
    calls = []
    hook = nlp.get_pipe("sshm").analyser.model.register_forward_hook(lambda *_: calls.append(1))
    texts = ["猫吃了鱼。", "", " ", "狗叫了。猫跑了。"]
    docs = list(nlp.pipe(texts))
    hook.remove()
    assert [doc.text for doc in docs] == texts and len(calls) == 1
    assert docs[1]._.frames == docs[2]._.frames == []


def test_frames_are_spans_that_survive_serialising(analyser, monkeypatch):
    frame = Frame(3, "eat.01", [Argument(2, "A0", (1, 2), "Black cats", 0.8)], prob=0.9)
    found = Analysis(["Black", "cats", "eat"], frames=[frame])
    monkeypatch.setattr(analyser, "stream", lambda records: iter([found]))
    english = spacy.blank("en")
    doc = SshmComponent(analyser)(english("\nBlack cats eat"))
    for each in (doc, Doc(english.vocab).from_bytes(doc.to_bytes())):
        (frame,) = each._.frames
        (argument,) = frame.arguments
        assert (frame.predicate.text, frame.sense, frame.prob) == ("eat", "eat.01", 0.9)
        assert (argument.role, argument.head.text, argument.span.text) == (
            "A0",
            "cats",
            "Black cats",
        )


def test_a_saved_pipeline_loads_again(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXT).to_json() == nlp(TEXT).to_json()
