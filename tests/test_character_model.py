"""The model that segments, built from the ready model's config."""

import json
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

import sshm
from sshm.document import Sentence
from sshm.formats import read_corpus, write_corpus
from sshm.labels import UNCHECKED_WORDS
from sshm_allennlp.nn.pooling import pool_words

ROOT = Path(__file__).parent.parent
TINY = """
local all = import '%s/training_configs/lib/all_layers.libsonnet';
local common = import '%s/training_configs/lib/common.libsonnet';
local reader = all.reader({
  characters: { type: 'sshm_words' }, bigrams: { type: 'sshm_bigrams' },
  dictionary: { type: 'sshm_dictionary' },
});
common.data(reader) + all.settings(32, {
  characters: { type: 'sshm_words', embedding_dim: 16, scale: 6 },
  bigrams: { type: 'sshm_words', vocab_namespace: 'bigrams', embedding_dim: 8, scale: 6 },
  dictionary: { type: 'sshm_dictionary', pretrained_file: std.extVar('WORDS'), embedding_dim: 8 },
}, { num_layers: 1 }, 0) + {
  model+: { precision: 'float32' },
  data_loader: common.word_batches(200),
  trainer+: { num_epochs: 8, learning_rate_scheduler: null, optimizer+: { lr: 0.01 } },
}
"""


@pytest.fixture
def params(small_corpus, tmp_path):
    (tmp_path / "tiny.jsonnet").write_text(TINY % (ROOT, ROOT))
    (tmp_path / "words.txt").write_text("老师 n\n學生 n\n喜欢 v\n", encoding="utf-8")
    write_corpus(read_corpus(small_corpus), tmp_path / "small.conllu", "conllu")
    corpus, words = str(tmp_path / "small.conllu"), str(tmp_path / "words.txt")
    variables = {"SSHM_TRAIN": corpus, "SSHM_DEV": corpus, "WORDS": words}
    return Params.from_file(tmp_path / "tiny.jsonnet", ext_vars=variables)


def test_it_learns_the_corpuss_words_and_needs_no_other_file(params, small_corpus, tmp_path):
    train_model(params, tmp_path / "run")
    (tmp_path / "words.txt").unlink()
    analyser = sshm.load(tmp_path / "run/model.tar.gz")
    gold = [list(sentence.words) for sentence in read_corpus(small_corpus)]
    found = [analyser({"sentence": "".join(words)}).words for words in gold]
    assert sum(map(list.__eq__, gold, found)) >= 0.8 * len(gold)
    assert json.loads((tmp_path / "run/metrics.json").read_text())["best_validation_seg_f1"] > 0.95


def test_unchecked_words_teach_no_boundaries(params, build, tensors):
    model, reader, _ = build(params)

    def losses(*comments):
        instance = reader.sentence_to_instance(
            Sentence(("老师", "笑"), {"pos": ("NN", "VV")}, comments=comments)
        )
        reader.apply_token_indexers(instance)
        output = model(**tensors(model, [instance]))
        return output["seg_loss"].item(), output["pos_loss"].item()

    assert losses()[0] > 0
    assert losses(UNCHECKED_WORDS) == (0, losses()[1])


def test_a_character_stage_needs_its_head(params, build):
    params["model"]["tasks"] = params.as_dict(quiet=True)["model"]["tasks"][1:]
    with pytest.raises(ConfigurationError, match="first task with sshm_seg"):
        build(params)


def test_a_word_is_its_first_last_and_mean_character():
    states = torch.randn(2, 5, 3)
    pooled = pool_words(states, torch.tensor([[[0, 1], [1, 5]], [[0, 2], [0, 0]]]))
    for row, word, part in ((0, 0, states[0, :1]), (0, 1, states[0, 1:]), (1, 0, states[1, :2])):
        torch.testing.assert_close(pooled[row, word], torch.cat([part[0], part[-1], part.mean(0)]))
