"""`sshm_archive` must hand over the old model's function, though the vocabulary has grown."""

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.models.archival import load_archive

CRF_HEAD = {"model.tasks.3.head": {"type": "sshm_srl", "role_dim": 48, "arc_features": True}}


@pytest.fixture(scope="module")
def crf_run(config, tmp_path_factory):
    """As `tiny_archive`, with the paper's role head, and as the folder of its run."""
    folder = tmp_path_factory.mktemp("crf")
    train_model(config("demo", {**CRF_HEAD, "trainer.num_epochs": 1}), folder)
    return folder


@pytest.fixture(scope="module")
def archive(tiny_archive):
    return load_archive(tiny_archive)


@pytest.fixture
def start_from(config, tiny_archive):
    """`start_from(vocab)`: the demo's model with the archive's weights."""

    def start_from(vocab, overrides=None, **settings):
        initializer = {"type": "sshm_archive", "archive_file": str(tiny_archive), **settings}
        overrides = {"model.initializer": {"regexes": [[".", initializer]]}, **(overrides or {})}
        return Model.from_params(config("demo", overrides)["model"], vocab=vocab)

    return start_from


@pytest.fixture
def vocab(tiny_archive):
    return Vocabulary.from_files(tiny_archive.parent / "vocabulary")


@pytest.mark.parametrize("crf", [False, True])
def test_new_words_and_roles_leave_the_old_scores_as_they_were(
    crf, crf_run, tiny_archive, start_from, vocab, tensors, small_corpus, monkeypatch
):
    source = str(crf_run if crf else tiny_archive)
    archive = load_archive(source)
    for namespace in ("tokens", "characters", "srl_labels", "sense_labels"):
        vocab.add_tokens_to_namespace(["new", "newer", "newest"], namespace)
    instances = list(archive.dataset_reader.read(small_corpus))[:8]

    def role_scores(model):
        seen = []
        head = model.heads["srl"]
        monkeypatch.setattr(head, "_log_likelihood", lambda logits, *_: seen.append(logits) or 0)
        model.eval()(**tensors(model, instances))
        return seen[0]

    grown = start_from(vocab, CRF_HEAD if crf else None, archive_file=source)
    old, new = role_scores(archive.model), role_scores(grown)
    assert new.size(-1) == old.size(-1) + 3
    assert torch.allclose(new[..., :-3], old, atol=1e-5)


def test_training_keeps_the_transitions_that_were_handed_over(crf_run, config, tmp_path):
    archive = load_archive(crf_run)
    initializer = {"type": "sshm_archive", "archive_file": str(crf_run)}
    overrides = {
        **CRF_HEAD,
        "vocabulary": {"type": "extend", "directory": str(crf_run / "vocabulary")},
        "model.initializer": {"regexes": [[".", initializer]]},
        "trainer.no_grad": ["transitions"],
        "trainer.num_epochs": 1,
    }
    model = train_model(config("demo", overrides), tmp_path)
    assert torch.equal(*(each.heads["srl"].crf.transitions for each in (model, archive.model)))


def test_a_vocabulary_made_afresh_is_refused_with_the_remedy(start_from, archive, small_corpus):
    vocab = Vocabulary.from_instances(archive.dataset_reader.read(small_corpus))
    with pytest.raises(ConfigurationError, match=r"Set it to .type: 'extend'"):
        start_from(vocab)


def test_an_encoders_layers_need_no_vocabulary_in_common(
    start_from, archive, small_corpus, tiny_archive
):
    vocab = Vocabulary.from_instances(archive.dataset_reader.read(small_corpus))
    settings = {"type": "sshm_archive", "archive_file": str(tiny_archive), "same_vocabulary": False}
    model = start_from(vocab, {"model.initializer": {"regexes": [[r"^encoder\.shared", settings]]}})
    for name, weight in archive.model.encoder.shared.state_dict().items():
        assert torch.equal(model.encoder.shared.state_dict()[name], weight)


def test_another_width_is_refused(start_from, vocab):
    with pytest.raises(ConfigurationError, match=r"heads\.pos\.hidden\.0\.weight is \["):
        start_from(vocab, {"model.tasks.0.head.hidden_dim": 500})


def test_a_file_that_is_no_archive_is_named(start_from, vocab, small_corpus, tmp_path):
    for path in (small_corpus, tmp_path, tmp_path / "absent"):
        with pytest.raises(ConfigurationError, match=f"archive_file: {path} (is not|does not)"):
            start_from(vocab, archive_file=str(path))
