"""Raw text through a model that segments. These hold whatever the model has learned."""

import pytest

import sshm

TEXTS = [
    "他们在北京开会，然后回到了上海。",
    " 她 用\u3000iPhone 15\u200b拍照👨‍👩‍👧！",
    "\x00\ud800猫",
    "看" + "QUJD" * 500 + "吧",
    "今天下雨，" * 300,
    "。",
]


@pytest.fixture(scope="module")
def analyser():
    return sshm.load()


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_every_visible_character_is_in_one_word(analyser, text):
    sentences = analyser(text)
    words = [word for sentence in sentences for word in sentence.words]
    assert words == [text[a:b] for sentence in sentences for a, b in sentence.offsets]
    assert "".join(words) == "".join(text.split()).replace("\u200b", "").replace("\x00", "")


def test_blank_text_has_no_words(analyser):
    assert len(analyser(" \n")) == 0
    assert analyser({"sentence": " "}).to_json()["words"] == []


def test_given_tokens_are_kept_exactly(analyser):
    words = ["北", "京大学", "New York", " ", "开会了"]
    result = analyser.analyse_tokens(words, heads=[2, 5, 5, 5, 0], predicates=[5])
    assert (result.words, result.heads, len(result.upos)) == (words, [2, 5, 5, 5, 0], 5)
    assert [frame.predicate for frame in result.frames] == [5]


def test_its_own_words_give_the_same_analysis(analyser):
    raw = analyser(TEXTS[0])[0].to_json()
    del raw["offsets"]
    assert analyser.analyse_tokens(raw["words"]).to_json() == raw


def test_a_result_does_not_depend_on_its_batch(analyser):
    texts = [TEXTS[0][start:] for start in range(12)]
    assert analyser(texts) == [analyser(text) for text in texts]


def test_a_sentence_with_too_many_words_is_divided(analyser):
    pieces = sshm.load(max_words=7)(TEXTS[0])
    assert [piece.split for piece in pieces] == [True, True]
    assert pieces[0].words[-1] == "，"
    assert pieces[0].words + pieces[1].words == analyser(TEXTS[0])[0].words


def test_a_dictionary_entry_is_one_word():
    analyser = sshm.load(segmenter={"user_dictionary": ["在北京开"]})
    assert analyser(TEXTS[0])[0].words[:2] == ["他们", "在北京开"]


def test_a_record_is_not_taken_for_a_list_of_texts(analyser):
    assert analyser({"text": TEXTS[0]}) == analyser(TEXTS[0])
    with pytest.raises(sshm.InputError, match="exactly one of"):
        analyser({"txt": TEXTS[0]})


def test_our_own_fault_is_not_called_the_users(monkeypatch):
    analyser = sshm.load()
    monkeypatch.setattr(analyser._backend, "predict", lambda queries: 1 / 0)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        analyser(TEXTS[0])


def test_a_fault_in_a_long_document_leaves_the_next_record_its_own_result(monkeypatch):
    analyser = sshm.load(batch_words=2)
    predict = analyser._backend.predict
    monkeypatch.setattr(
        analyser._backend, "predict", lambda some: 1 / 0 if "猫" in some[0].text else predict(some)
    )
    failure, result = analyser.stream([{"text": "猫叫了。狗叫了。"}, {"sentence": TEXTS[0]}])
    assert failure.internal
    assert result.text == TEXTS[0]
