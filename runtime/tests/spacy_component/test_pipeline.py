"""The component with real models: what it sets, and how a pipeline travels."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

import sshm

TOY = Path(__file__).parents[3] / "fixtures/exported/pairs.sshm"
TEXT = " 小王没去北京。\n\n“快走吧！”老师  催促道。\n"


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("zh")
    nlp.add_pipe("sshm")
    return nlp


def everything(doc):
    return doc.to_json(underscore=["frames_json"])


def chunks(doc):
    return [chunk.text for chunk in doc.noun_chunks]


def test_the_ready_model_is_the_default(nlp):
    doc, expected = nlp(TEXT), sshm.load()(TEXT)
    assert doc.text == TEXT
    for sentence, analysis in zip(doc.sents, expected, strict=True):
        tokens = [token for token in sentence if not token.is_space]
        assert [token.text for token in tokens] == analysis.words
        assert [token.tag_ for token in tokens] == analysis.pos
        assert [token.pos_ for token in tokens] == analysis.upos
        assert [0 if t.head == t else tokens.index(t.head) + 1 for t in tokens] == analysis.heads
        assert [token for token in sentence if token.dep_ == "ROOT"] == [sentence.root]
        assert [(e.label_, e.text) for e in sentence.ents] == [
            (e.type, e.text) for e in analysis.entities
        ]
        assert [
            (f.predicate, f.negated, [a.span.text for a in f.arguments]) for f in sentence._.frames
        ] == [
            (tokens[f.predicate - 1], f.negated, [a.text for a in f.arguments])
            for f in analysis.frames
        ]


def test_the_model_reads_a_text_once(nlp, monkeypatch):
    backend = nlp.get_pipe("sshm").analyser._backend
    predict, asked = backend.predict, []
    monkeypatch.setattr(backend, "predict", lambda batch: asked.extend(batch) or predict(batch))
    docs = list(nlp.pipe(["猫吃了鱼。", "", " ", "好"]))
    assert [doc.text for doc in docs] == ["猫吃了鱼。", "", " ", "好"]
    assert len(asked) == 2


def test_changes_between_the_tokenizer_and_the_component_are_respected(nlp):
    merged, divided = nlp.make_doc("猫吃了鱼。狗叫了。"), nlp.make_doc("猫吃了鱼，狗叫了。")
    with merged.retokenize() as retokenizer:
        retokenizer.merge(merged[:])
    divided[1].is_sent_start = True
    assert [token.dep_ for token in nlp(merged)] == ["ROOT"]
    assert [sentence.start for sentence in nlp(divided).sents] == [0, 1]


def test_two_processes_give_what_one_gives(nlp):
    texts = [TEXT, "猫吃了鱼。", "警方逮捕了三名嫌疑人。"]
    found = list(nlp.pipe(texts, n_process=2, batch_size=1))
    assert chunks(found[2]) == chunks(nlp(texts[2])) != []
    assert list(map(everything, found)) == [everything(nlp(text)) for text in texts]


def test_a_pickled_pipeline_works_in_another_process(nlp):
    program = f"""
import pickle, sys
import sshm.spacy_component
assert not {{"allennlp", "onnxruntime", "jieba"}} & set(sys.modules)
doc = pickle.load(sys.stdin.buffer)({TEXT!a})
pickle.dump(doc.to_json(underscore=["frames_json"]), sys.stdout.buffer)
"""
    command = [sys.executable, "-c", program]
    run = subprocess.run(command, input=pickle.dumps(nlp), stdout=subprocess.PIPE, check=True)
    assert pickle.loads(run.stdout) == everything(nlp(TEXT))


def test_a_saved_pipeline_loads_again(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert everything(spacy.load(tmp_path)(TEXT)) == everything(nlp(TEXT))


def test_a_saved_pipeline_loads_without_the_component(nlp, tmp_path):
    nlp.to_disk(tmp_path / "first")
    spacy.load(tmp_path / "first").to_disk(tmp_path / "second")
    without = spacy.load(tmp_path / "second", exclude=["sshm"])
    assert without.pipe_names == [] and [token.text for token in without("宣布")] == ["宣", "布"]
    spacy.blank("zh").from_bytes(nlp.to_bytes())


def test_a_pipeline_that_was_saved_without_its_tokenizer_still_loads(nlp, tmp_path):
    nlp.to_disk(tmp_path, exclude=["tokenizer"])
    assert everything(spacy.load(tmp_path)(TEXT)) == everything(nlp(TEXT))


@pytest.mark.parametrize(
    "text", ["公司宣布了 New York 的计划。", TEXT, "公 司 没 有 支 付 工 资 。", ""]
)
def test_a_borrowed_component_finds_the_same_words(nlp, text):
    borrower = spacy.blank("zh")
    borrower.add_pipe("sshm", source=nlp)

    def words(doc):
        found = [(t.text, t.tag_, t.dep_, t.head.idx) for t in doc if not t.is_space]
        return found, [frame.predicate.text for frame in doc._.frames], chunks(doc)

    assert words(borrower(text)) == words(nlp(text))


def test_given_tokens_are_kept_even_if_they_are_characters(nlp):
    assert len(nlp(Doc(nlp.vocab, list("公司宣布"), [False] * 4))) == 4


def test_a_saved_pipeline_takes_its_model_and_dictionary_along(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TOY, "toy.sshm")
    Path("words.txt").write_text("吃了鱼\n", encoding="utf-8")
    nlp = spacy.blank("zh")
    settings = {"segmenter": {"user_dictionary": "words.txt"}}
    nlp.add_pipe("sshm", config={"archive": "toy.sshm", "settings": settings})
    expected = everything(nlp("猫吃了鱼。"))
    nlp.to_disk("saved")
    Path("toy.sshm").unlink()
    Path("words.txt").unlink()
    Path("saved").rename("moved")
    spacy.load("moved").to_disk("moved")
    doc = spacy.load("moved")("猫吃了鱼。")
    assert everything(doc) == expected and doc[1].text == "吃了鱼"


def test_a_missing_model_is_reported_at_once():
    with pytest.raises(sshm.InputError, match="nowhere"):
        spacy.blank("zh").add_pipe("sshm", config={"archive": "nowhere.sshm"})
