"""Pretrained vectors on their way from a file into a model and its archive."""

import logging

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.archival import load_archive

from sshm_allennlp.embedders import WordEmbedding

EMBEDDER = "model.text_field_embedder.token_embedders.tokens"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "words.vec"
    path.write_text("Apple 1 2\napple 3 4\nNASA 5 6\n國家 7 8\n猫 9 10\n， 11 12\n", "utf-8")
    return str(path)


def vocabulary(*words):
    return Vocabulary(tokens_to_add={"tokens": list(words)})


def vector(embedder, vocab, word):
    return embedder.eval()(torch.tensor([[vocab.get_token_index(word)]]))[0, 0].tolist()


@pytest.mark.parametrize("scale", [1, 10])
def test_a_word_gets_its_own_vector_or_else_that_of_another_spelling(file, scale, caplog):
    expected = {"apple": [3, 4], "nasa": [5, 6], "国家": [7, 8], "貓": [9, 10], ",": [11, 12]}
    vocab = vocabulary(*expected, "absent")
    with caplog.at_level(logging.INFO):
        embedder = WordEmbedding(vocab, 2, pretrained_file=file, scale=scale)
    for word, numbers in expected.items():
        assert vector(embedder, vocab, word) == pytest.approx(numbers)
    assert "5 of 6 words (83.3%), 4 of them under another spelling" in caplog.text


def test_words_without_a_vector_get_one_of_the_same_size(file, caplog):
    vocab = vocabulary("apple", "猫", *map(str, range(2000)))
    embedder = WordEmbedding(vocab, 2, pretrained_file=file, scale=10)
    others, found = embedder(torch.arange(4, 2004)[None]), torch.tensor([3.0, 4, 9, 10])
    assert others.mean().item() == pytest.approx(found.mean().item(), rel=0.05)
    assert others.std().item() == pytest.approx(found.std(unbiased=False).item(), rel=0.05)
    assert [record.levelname for record in caplog.records] == ["WARNING"]  # of the low coverage


def test_a_file_for_other_words_is_refused(file):
    with pytest.raises(ConfigurationError, match="vec has a vector for none of the 1 words"):
        WordEmbedding(vocabulary("absent"), 2, pretrained_file=file)


@pytest.mark.parametrize(
    "seen, added",
    [
        (["猫", "a"], ["apple", "nasa", "国家"]),  # folded
        (["猫", "貓"], ["apple", "nasa", "國家"]),  # lower-cased
        (["猫", "A"], ["Apple", "apple", "NASA", "國家"]),
    ],
)
def test_extra_words_are_spelt_like_the_vocabulary(file, seen, added):
    vocab = vocabulary(*seen)
    for _ in range(2):  # resumed and distributed runs build the model again
        embedder = WordEmbedding(vocab, 2, pretrained_file=file, extra_words=4)
        assert list(vocab.get_token_to_index_vocabulary())[2:] == seen + added
        assert vector(embedder, vocab, added[-1]) == [7, 8]


def test_extending_the_vocabulary_reads_the_file_or_changes_nothing(file):
    vocab = vocabulary("apple")
    embedder = WordEmbedding(vocab, 2, pretrained_file=file, scale=10)
    unknown = vector(embedder, vocab, "nasa")
    vocab.add_token_to_namespace("nasa")
    embedder.extend_vocab(vocab)
    vocab.add_token_to_namespace("猫")
    embedder.extend_vocab(vocab, extension_pretrained_file=file)
    assert vector(embedder, vocab, "nasa") == unknown
    assert vector(embedder, vocab, "猫") == pytest.approx([9, 10])


@pytest.mark.parametrize("key, value", [("scale", 0), ("word_dropout", 1), ("extra_words", -1)])
def test_a_wrong_setting_is_named(key, value):
    with pytest.raises(ConfigurationError, match=key):
        WordEmbedding(vocabulary("a"), 2, **{key: value})


def test_the_archive_keeps_the_vectors_when_the_file_is_gone(config, tmp_path):
    path = tmp_path / "words.vec"
    path.write_text(f"了{' 0.5' * 100}\nZebra{' -0.25' * 100}\n", "utf-8")
    settings = {"pretrained_file": str(path), "extra_words": 2, "trainable": False}
    overrides = {f"{EMBEDDER}.{key}": value for key, value in settings.items()}
    train_model(
        config("conll2009", {**overrides, "trainer.num_epochs": 1}, small=True), tmp_path / "run"
    )
    path.unlink()

    model = load_archive(tmp_path / "run/model.tar.gz").model
    embedder = model.text_field_embedder.token_embedder_tokens
    assert vector(embedder, model.vocab, "了") == pytest.approx([0.5] * 100)
    assert vector(embedder, model.vocab, "zebra") == pytest.approx([-0.25] * 100)
