"""The pretrained-transformer path, on a tiny transformer built here."""

import shutil

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch, Instance, Token, Vocabulary
from allennlp.data.fields import TextField
from torch.testing import assert_close
from transformers import BertConfig, BertModel, BertTokenizerFast

import sshm_allennlp
from sshm_allennlp.data import PieceIndexer
from sshm_allennlp.embedders import TransformerEmbedding

PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"猫吃了鱼她笑的小们我"]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "tiny-bert"
    sizes = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = BertConfig(len(PIECES), intermediate_size=8, max_position_embeddings=12, **sizes)
    BertModel(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(PIECES), encoding="utf-8")
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    return folder


def embed(embedder, vocab, *sentences, training=False):
    fields = [TextField([Token(w) for w in words], {"x": PieceIndexer()}) for words in sentences]
    batch = Batch([Instance({"tokens": field}) for field in fields])
    batch.index_instances(vocab)
    return embedder.train(training)(**batch.as_tensor_dict()["tokens"]["x"])


def stock_states(folder, text):
    inputs = BertTokenizerFast.from_pretrained(folder)(text, return_tensors="pt")
    return BertModel.from_pretrained(folder)(**inputs)[0][0, 1:-1]


def test_a_word_is_the_mean_of_its_pieces(folder):
    vocab = Vocabulary()
    embedder = TransformerEmbedding(vocab, str(folder))
    states = stock_states(folder, "小猫[UNK]吃鱼")
    expected = torch.stack([states[:2].mean(0), states[2], states[3], states[4]])
    vectors = embed(embedder, vocab, ["小貓", "\u200b", "吃", "魚"], ["我们"] * 20)
    assert_close(vectors[0, :4], embedder.projection(expected))


def test_each_word_of_a_long_input_comes_from_the_window_that_surrounds_it(folder):
    vocab = Vocabulary()
    embedder = TransformerEmbedding(vocab, str(folder))
    text = "猫吃了鱼她笑的小们我鱼了吃猫我们小的笑"  # 19 pieces, in windows of 10
    parts = [(0, 0, 8), (6, 8, 14), (12, 14, 19)]
    expected = [stock_states(folder, text[at : at + 10])[a - at : b - at] for at, a, b in parts]
    assert_close(embed(embedder, vocab, text)[0], embedder.projection(torch.cat(expected)))
    for length in range(1, 20):
        assert embed(embedder, vocab, text[:length]).isfinite().all()


def test_a_frozen_transformer_runs_once_for_each_training_sentence(folder):
    vocab, calls = Vocabulary(), []
    embedder = TransformerEmbedding(vocab, str(folder), frozen=True)
    embedder.transformer.register_forward_hook(lambda *_: calls.append(1))
    expected = embed(embedder, vocab, "猫吃鱼")
    assert_close(expected[0], embedder.projection(stock_states(folder, "猫吃鱼")))
    for _ in range(3):
        assert_close(embed(embedder, vocab, "猫吃鱼", training=True), expected)
    assert len(calls) == 2  # prediction remembered nothing
    assert not any(weight.requires_grad for weight in embedder.transformer.parameters())


@pytest.mark.parametrize("saved, expected", [(True, False), (False, True)])
def test_weights_load_whether_or_not_transformers_saves_its_positions(folder, saved, expected):
    vocab, embedders = Vocabulary(), []
    for persistent in (saved, expected):
        embedders.append(TransformerEmbedding(vocab, str(folder)))
        part = embedders[-1].transformer.embeddings
        part.register_buffer("position_ids", part.position_ids, persistent=persistent)
    old, new = (torch.nn.ModuleDict({"tokens": embedder}) for embedder in embedders)
    assert old.state_dict().keys() != new.state_dict().keys()
    new.load_state_dict(old.state_dict())
    assert_close(*(embed(embedder, vocab, "猫吃鱼") for embedder in embedders))


def test_a_missing_transformer_names_the_key(tmp_path):
    with pytest.raises(ConfigurationError, match="pretrained_file"):
        TransformerEmbedding(Vocabulary(), str(tmp_path))


def test_the_archive_predicts_after_the_transformer_is_deleted(folder, config, tmp_path):
    overrides = {
        "model.text_field_embedder.token_embedders.tokens.pretrained_file": str(folder),
        "model.precision": "float32",
        "trainer.num_epochs": 1,
    }
    trained = train_model(config("bert", overrides), tmp_path / "run").eval()
    shutil.rmtree(folder)
    loaded = sshm_allennlp.load(tmp_path / "run/model.tar.gz")
    (state,) = (tmp_path / "run").glob("training_state_*")
    rates = [group["initial_lr"] for group in torch.load(state)["optimizer"]["param_groups"]]
    assert rates[0] < rates[-1] / 10

    words = ["她", "\u200b", "笑", "了"] * 9
    reader = sshm_allennlp.data.CorpusReader({"tokens": PieceIndexer()})
    instance = reader.text_to_instance(words)
    reader.apply_token_indexers(instance)
    expected = trained.forward_on_instance(instance)
    result = loaded.analyse_tokens(words)
    assert list(result.heads) == expected["dep_heads"]
    assert list(result.pos) == expected["pos_labels"]
