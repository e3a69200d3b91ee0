"""A label that is missing is unknown for its own word, and for no other."""

import pytest
import torch
from allennlp.data import Batch, Vocabulary

from sshm.cli import main
from sshm.labels import MISSING, PARTLY
from sshm_allennlp.data import CorpusReader
from sshm_allennlp.heads.role_pairs import PairRoleHead
from sshm_allennlp.heads.segments import SegmentHead
from sshm_allennlp.heads.srl import RoleHead

WORDS = ["老师", "没", "写", "那份", "报告"]
WHOLE = ["NER=B-PER", "NER=O", "NER=O|Roles=A0:1,AM-NEG:2,A1:5", "NER=O", "NER=O"]
PARTIAL = [
    "ner=B-PER|UNCHECKED=word,predicate",
    "UNCHECKED=word",
    "Ner=O|Roles=_:1,A1:5|Spans=_,4-5|UNCHECKED=roles",
    "UNCHECKED=word,predicate",
    "UNCHECKED=word,predicate",
]


def conllu(misc, upos="X X X X X", relations="a a root a a"):
    columns = zip(WORDS, upos.split(), [3, 3, 0, 5, 3], relations.split(), misc)
    rows = [
        f"{n}\t{word}\t_\t{tag}\t{tag}\t_\t{head}\t{relation}\t_\t{cell}\n"
        for n, (word, tag, head, relation, cell) in enumerate(columns, 1)
    ]
    return "".join(rows) + "\n"


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "partial.conllu"
    path.write_text(conllu(WHOLE) + conllu(PARTIAL, "X _ X X X", "a a root _ a"), "utf-8")
    return path


@pytest.fixture
def read(corpus):
    reader = CorpusReader(characters=True, misc_tags=["ner"], tag_columns={"upos": 4})
    batch = Batch(list(reader.read(corpus)))
    batch.index_instances(vocab := Vocabulary.from_instances(batch.instances))
    return vocab, batch.as_tensor_dict()


def test_each_layer_lacks_only_what_the_file_lacks(read):
    _, fields = read
    known = {name: (fields[f"{name}_labels"][1] != MISSING).tolist() for name in ("ner", "upos")}
    assert known == {"ner": [1, 0, 1, 0, 0], "upos": [1, 0, 1, 1, 1]}
    assert (fields["dep_labels"][1] != MISSING).tolist() == [1, 1, 1, 0, 1]
    assert (fields["pre_labels"][1] != MISSING).tolist() == [0, 1, 1, 0, 0]
    assert fields["srl_predicates"][1].tolist() == [MISSING, 0, PARTLY, MISSING, MISSING]
    assert fields["seg_starts"][1].tolist() == [MISSING] * 3 + [1, 1] + [MISSING] * 3


def test_only_the_checked_word_teaches_segmentation(read):
    vocab, fields = read
    logits, mask = torch.randn(1, 8, 4, requires_grad=True), torch.ones(1, 8, dtype=torch.bool)
    loss = SegmentHead(vocab, 4).loss({"logits": logits}, mask, fields["seg_starts"][1:])
    assert loss.item() == pytest.approx(-logits[0, 3].log_softmax(0)[3].item())


@pytest.mark.parametrize("kind", [PairRoleHead, RoleHead])
def test_a_partial_frame_teaches_and_measures_its_listed_words_alone(read, kind):
    vocab, fields = read
    head, states = kind(vocab, 4).eval(), torch.randn(1, 5, 4)
    mask = torch.ones(1, 5, dtype=torch.bool)
    predicates, labels = fields["srl_predicates"][1:], fields["srl_labels"][1:]
    log_probs = head.rescore(**head.scores(states, mask), places=torch.tensor([[0, 2]]))[0]
    log_probs, index = log_probs.log_softmax(-1), head.labels.index
    expected = -(log_probs[0, index("_")] + log_probs[3, index("_")] + log_probs[4, index("A1")])
    loss = head.loss(head.scores(states, mask), mask, predicates, labels)
    assert loss.item() == pytest.approx(expected.item() / 2, rel=1e-5)

    found = [(0, 2, word, index(role)) for word, role in [(0, "A0"), (1, "AM-NEG"), (4, "A1")]]
    head._measure(predicates > 0, found, mask, predicates, labels)
    assert head.get_metrics()["argument_f1"] == pytest.approx(2 / 3)  # AM-NEG goes unjudged


def test_training_says_what_each_layer_got(corpus, config, tmp_path, capsys):
    params = config("compact", {"trainer.num_epochs": 1, "model.encoder.head_dim": 4}, corpus)
    params.to_file(str(tmp_path / "config.json"))
    assert main(["train", str(tmp_path / "config.json"), str(tmp_path / "run")]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().err.splitlines()]
    for task, labels in [("pos", 9), ("pre", 7), ("srl", 4)]:
        assert f"{task} 2 of 2 sentences, {labels} labels" in lines
