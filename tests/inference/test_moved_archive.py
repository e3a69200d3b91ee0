"""A transformer model, whose training corpus and pretrained folder no longer exist."""

import shutil

import pytest
from allennlp.commands.train import train_model
from transformers import BertConfig, BertModel, BertTokenizerFast

from sshm import load

TEXT = "青禾科技买了鱼。"


@pytest.fixture(scope="module")
def moved(tmp_path_factory, config, small_corpus):
    """The archive in a folder of its own, and its analysis of `TEXT` before the move."""
    training = tmp_path_factory.mktemp("training")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"猫狗吃买了鱼,."]
    (training / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    BertTokenizerFast(str(training / "vocab.txt")).save_pretrained(training / "bert")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 32}
    bert = BertConfig(len(pieces), num_hidden_layers=1, num_attention_heads=2, **sizes)
    BertModel(bert).save_pretrained(training / "bert")

    overrides = {
        "model.text_field_embedder.token_embedders.tokens.pretrained_file": str(training / "bert"),
        "model.precision": "float32",
        "trainer.num_epochs": 1,
    }
    params = config("bert", overrides, data=shutil.copy(small_corpus, training))
    params["dataset_reader"]["segmenter"] = {"user_dictionary": ["青禾科技"]}
    train_model(params, training / "run")
    before = load(training / "run")(TEXT)

    elsewhere = tmp_path_factory.mktemp("elsewhere")
    shutil.copy(training / "run/model.tar.gz", elsewhere)
    shutil.rmtree(training)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(elsewhere)
        return load("model.tar.gz"), before


def test_it_segments_and_predicts_as_before(moved):
    analyser, before = moved
    assert analyser(TEXT) == before
    assert before[0].words[0] == "青禾科技"


def test_words_far_beyond_the_transformers_window_are_analysed(moved):
    analyser, _ = moved
    text = "老师买了图书馆，" * 100
    (sentence,) = analyser(text)
    assert sentence.text == text and len(sentence.heads) == len(sentence.words)
    (changed,) = analyser(text[:-4] + "猫，")
    assert changed.probs["pos"][-2] != sentence.probs["pos"][-2]


def test_a_word_without_pieces_gets_its_result(moved):
    analysis = moved[0].analyse_tokens(["她", "\u200b", "笑", "了"])
    assert len(analysis.pos) == 4 and all(0 < prob <= 1 for prob in analysis.probs["heads"])
