"""An exported model against the archive that it came from."""

import json
from itertools import islice
from pathlib import Path

import onnx
import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.nn.util import add_positional_features
from transformers import BertConfig, BertModel, BertTokenizerFast

import sshm
from sshm.cli import main
from sshm.exported.backend import open_exported
from sshm.exported.file import read_model, write_model
from sshm.formats import read_corpus
from sshm_allennlp.encoders import SemiSharedHierarchicalEncoder
from sshm_allennlp.export import export_archive
from sshm_allennlp.heads.dependency import DependencyHead
from sshm_allennlp.heads.frames import FrameHead
from sshm_allennlp.nn.positions import add_sinusoids
from sshm_allennlp.resources import shipped_path

FIXTURES = Path(__file__).parents[2] / "fixtures"
DEV = list(islice(read_corpus(FIXTURES / "demo/dev.conll09"), 30))
RECORDS = [
    *({"tokens": sentence.words} for sentence in DEV),
    *({"tokens": sentence.words, "heads": sentence.heads} for sentence in DEV[:8]),
    *({"tokens": sentence.words, "predicates": [1, 2]} for sentence in DEV[:8]),
    {"tokens": DEV[0].words, "predicates": []},
    {"tokens": ["猫"]},
    {"tokens": []},
    {"tokens": [word for sentence in DEV[:9] for word in sentence.words]},
    {"tokens": ["x" * 300, "吃", "Unknown"]},
    {"text": "猫吃了鱼。老师写了报告。"},
]


def loosened(value, margin=2e-3):
    if isinstance(value, dict):
        return {key: loosened(item, margin) for key, item in value.items()}
    if isinstance(value, list):
        return [loosened(item, margin) for item in value]
    return pytest.approx(value, abs=margin) if isinstance(value, float) else value


def answers(model, records=RECORDS, **settings):
    results = [result.to_json() for result in sshm.load(model, **settings).stream(records)]
    assert not [result for result in results if "error" in result]
    return results


def assert_exports_alike(archive, target):
    assert main(["export", str(archive), str(target), "--precision", "float32"]) == 0
    expected = loosened(answers(archive, overrides={"model.precision": "float32"}))
    assert answers(target) == expected
    assert answers(target, batch_words=1) == expected


@pytest.mark.parametrize("name", ["compact", "pairs", "paper"])
def test_a_released_archive_exports_alike(name, tmp_path):
    assert_exports_alike(FIXTURES / f"archive/{name}.tar.gz", tmp_path / "model.sshm")


@pytest.mark.parametrize("frozen", [False, True])
def test_a_transformer_exports_alike_over_several_windows(frozen, config, tmp_path):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"猫吃了鱼她笑的小们我老师"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
    folder = tmp_path / "bert"
    bert = BertConfig(len(pieces), intermediate_size=8, max_position_embeddings=14, **sizes)
    BertModel(bert).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    key = "model.text_field_embedder.token_embedders.tokens"
    overrides = {
        f"{key}.pretrained_file": str(folder),
        f"{key}.frozen": frozen,
        "model.encoder.head_dim": 4,
        "model.precision": "float32",
        "trainer.learning_rate_scheduler": None,
        "trainer.num_epochs": 3,
    }
    train_model(config("bert", overrides), tmp_path / "run")
    assert_exports_alike(tmp_path / "run/model.tar.gz", tmp_path / "model.sshm")


def test_the_ready_archive_exports_alike(tmp_path):
    assert_exports_alike(shipped_path("zh"), tmp_path / "model.sshm")


def test_the_shipped_file_is_the_shipped_archive():
    texts = ["警方逮捕了三名嫌疑人。", "公司昨天在上海发布了新产品。", "妹妹没吃早饭。"]
    records = [{"sentence": text} for text in texts]
    expected = answers("zh", records, overrides={"model.precision": "float32"})
    assert answers("zh", records) == loosened(expected, margin=0.1)


def test_int8_is_smaller_and_close(tiny_archive, tmp_path):
    for precision in ("float32", "int8"):
        export_archive(tiny_archive, tmp_path / f"{precision}.sshm", precision)
    assert (tmp_path / "int8.sshm").stat().st_size < 0.7 * (
        tmp_path / "float32.sshm"
    ).stat().st_size
    exact, rough = (
        answers(tmp_path / f"{name}.sshm", RECORDS[:30]) for name in ("float32", "int8")
    )
    pairs = [pair for a, b in zip(exact, rough) for pair in zip(a["heads"], b["heads"])]
    assert sum(a == b for a, b in pairs) >= 0.98 * len(pairs)
    assert json.dumps(exact) != json.dumps(rough)


def test_a_graph_that_tracing_got_wrong_is_not_written(tmp_path, monkeypatch):
    run_stage = SemiSharedHierarchicalEncoder.run_stage

    def by_length(self, name, state, feedback):
        return run_stage(self, name, state, feedback) * (1 if int(state.mask.size(1)) > 12 else 0)

    monkeypatch.setattr(SemiSharedHierarchicalEncoder, "run_stage", by_length)
    with pytest.raises(sshm.InputError, match="computes something else"):
        export_archive(FIXTURES / "archive/pairs.tar.gz", tmp_path / "model.sshm")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("head", [DependencyHead, FrameHead])
def test_wrong_relations_or_roles_alone_stop_the_export(head, tmp_path, monkeypatch):
    rescore = head.rescore

    def otherwise_when_traced(self, *arguments, **named):
        logits = rescore(self, *arguments, **named)
        return -logits if torch.jit.is_tracing() else logits

    monkeypatch.setattr(head, "rescore", otherwise_when_traced)
    with pytest.raises(sshm.InputError, match="computes something else"):
        export_archive(FIXTURES / "archive/pairs.tar.gz", tmp_path / "model.sshm")


def test_a_sample_fixes_the_scales_and_keeps_the_answers(tmp_path):
    texts = ["".join(sentence.words) for sentence in DEV]
    (tmp_path / "sample.txt").write_text("\n".join(texts), "utf-8")
    target = tmp_path / "model.sshm"
    assert main(["export", "zh", str(target), "--sample", str(tmp_path / "sample.txt")]) == 0
    export_archive("zh", tmp_path / "plain.sshm")
    fixed, plain = (read_model(path)[1]["words"] for path in (target, tmp_path / "plain.sshm"))
    assert fixed.count(b"Reciprocal") < plain.count(b"Reciprocal") / 2
    exact, rough = (answers(model, RECORDS[:30]) for model in (shipped_path("zh"), target))
    pairs = [pair for a, b in zip(exact, rough) for pair in zip(a["heads"], b["heads"])]
    assert sum(a == b for a, b in pairs) >= 0.97 * len(pairs)


def test_padding_changes_no_bit_of_a_result(tmp_path):
    """ONNX Runtime divides a product's work in another way from 65 words on."""
    export_archive("zh", tmp_path / "model.sshm")
    predict = open_exported(tmp_path / "model.sshm").predict
    words = [word for sentence in DEV for word in sentence.words]
    sentences = [sshm.Sentence(words[length : 2 * length]) for length in (9, 40, 64, 70)]
    assert predict(sentences) == [predict([each])[0] for each in sentences]


def test_a_graph_that_names_a_local_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    description, graphs = read_model(FIXTURES / "exported/pairs.sshm")
    model = onnx.load_from_string(graphs["words"])
    onnx.save(model, "words.onnx", save_as_external_data=True, location="weights.bin")
    with open("model.sshm", "wb") as file:
        write_model(file, description, {**graphs, "words": Path("words.onnx").read_bytes()})
    with pytest.raises(sshm.InputError, match=r"model\.sshm: .*external data"):
        sshm.load("model.sshm")


def test_the_archive_is_never_overwritten(tmp_path):
    archive = tmp_path / "model.tar.gz"
    archive.write_bytes(content := (FIXTURES / "archive/pairs.tar.gz").read_bytes())
    assert main(["export", str(archive), str(archive)]) == 1
    assert archive.read_bytes() == content


@pytest.mark.parametrize("width", [6, 7])
def test_sinusoids_are_the_stock_ones(width):
    vectors = torch.randn(2, 5, width)
    torch.testing.assert_close(add_sinusoids(vectors), add_positional_features(vectors))
