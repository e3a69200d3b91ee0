"""Our components under AllenNLP's defaults, and `ud.jsonnet` on a real treebank's oddities."""

import json

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

import sshm
from sshm_allennlp.heads.tagger import PosHead
from sshm_allennlp.nn.norm import LayerNorm

# A multiword token, an empty node, no XPOS, and the arc from "hearing" to "issue" crosses another.
TREEBANK = """\
1 A a DET _ _ 2 det _ _
2 hearing hearing NOUN _ _ 4 nsubj _ _
3-4 isset _ _ _ _ _ _ _ _
3 is be AUX _ _ 4 aux _ _
4 set set VERB _ _ 0 root _ _
4.1 set set VERB _ _ _ _ 4:conj _
5 on on ADP _ _ 6 case _ _
6 issue issue NOUN _ _ 2 nmod _ _

""".replace(" ", "\t")


@pytest.mark.parametrize("pre_norm", [False, True])
def test_the_encoder_passes_the_confidence_check_in_a_stock_tagger(tmp_path, pre_norm):
    (tmp_path / "tags.txt").write_text("a###X b###Y\n")
    encoder = {"input_dim": 50, "feedforward_dims": [8], "pre_norm": pre_norm}
    config = {
        "dataset_reader": {"type": "sequence_tagging"},
        "train_data_path": str(tmp_path / "tags.txt"),
        "model": {
            "type": "simple_tagger",
            "text_field_embedder": {"token_embedders": {"tokens": {"embedding_dim": 50}}},
            "encoder": {"type": "sshm_semi_shared", **encoder},
        },
        "data_loader": {"batch_size": 1},
        "trainer": {"num_epochs": 1, "cuda_device": -1},
    }
    train_model(Params(config), tmp_path / "run")
    assert json.loads((tmp_path / "run/metrics.json").read_text())["training_loss"] > 0


def test_our_norm_is_torchs():
    theirs, ours, inputs = torch.nn.LayerNorm(6), LayerNorm(6), torch.randn(2, 3, 6)
    assert torch.equal(ours(inputs), theirs(inputs))
    for weight in theirs.parameters():
        torch.nn.init.normal_(weight)
    ours.load_state_dict(theirs.state_dict())
    assert torch.equal(ours(inputs), theirs(inputs))


def test_ud_learns_crossing_arcs_without_xpos(config, tmp_path):
    (corpus := tmp_path / "train.conllu").write_text(TREEBANK * 24)
    overrides = {
        "model.encoder.head_dim": 4,
        "model.precision": "float32",
        "data_loader": {"batch_size": 4},
        "trainer.num_epochs": 5,
        "trainer.learning_rate_scheduler.warmup_steps": 2,
    }
    train_model(config("ud", overrides, data=corpus), tmp_path / "run")
    words = ["A", "hearing", "is", "set", "on", "issue"]
    result = sshm.load(tmp_path / "run").analyse_tokens(words).to_json()
    assert result["heads"] == [2, 4, 4, 0, 6, 2] and "pos" not in result
    assert result["upos"] == ["DET", "NOUN", "AUX", "VERB", "ADP", "NOUN"]


def warnings_in(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]


def test_a_misspelt_metric_is_refused(config, build):
    with pytest.raises(ConfigurationError, match="'srl_f' is not one of srl_f1, srl_argument_f1"):
        build(config("compact", {"model.macro": ["srl_f"]}))


def test_a_head_that_declares_no_metrics_is_checked_at_validation(
    config, build, monkeypatch, caplog
):
    monkeypatch.setattr(PosHead, "get_metrics", lambda self, reset: {"own": 1.0})
    model, _, _ = build(config("compact", {"model.macro": ["pos_own", "pos_onw"]}))
    assert model.eval().get_metrics(reset=True)["macro"] == 1
    assert warnings_in(caplog) == [
        "macro: 'pos_onw' is left out, because pos gave only ['pos_own']"
    ]


@pytest.mark.parametrize(
    "name, overrides, warning",
    [
        ("compact", {}, ""),
        ("ctb7", {}, ""),
        ("conll2009", {}, ""),
        ("conll2009", {"model.encoder.shared_heads": 8}, "num_layers does nothing"),
        ("compact", {"model.encoder.shared_heads": 0}, "shared_layers does nothing"),
    ],
)
def test_a_depth_without_its_module_gets_a_warning(config, build, caplog, name, overrides, warning):
    build(config(name, overrides, small=True))
    assert warning in caplog.text and len(warnings_in(caplog)) == bool(warning)
