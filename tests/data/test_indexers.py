import pytest
from allennlp.data import Instance, Token, Vocabulary
from allennlp.data.fields import TextField

from sshm.features.folding import fold
from sshm_allennlp.data import CharacterSlotIndexer, FoldedWordIndexer


@pytest.mark.parametrize(
    ("word", "folded"),
    [
        ("發現", "发现"),
        ("ＧＤＰ３", "gdp3"),
        ("。", "."),
        ("，", ","),
        ("「", '"'),
        ("”", '"'),
        ("、", "、"),
        ("看著", "看着"),
        ("猫\0\ud800", "猫\0\ud800"),
    ],
)
def test_folding(word, folded):
    assert fold(word) == folded


def test_both_scripts_get_the_same_ids():
    indexers = {"tokens": FoldedWordIndexer(), "characters": CharacterSlotIndexer()}
    traditional, simplified = (
        Instance({"tokens": TextField([Token(word) for word in text.split()], indexers)})
        for text in ("貓 發現 圖書館 .", "猫 发现 图书馆 。")
    )
    vocab = Vocabulary.from_instances([traditional])
    simplified.index_fields(vocab)
    tensors = simplified.as_tensor_dict()["tokens"]
    words = [vocab.get_token_from_index(i) for i in tensors["tokens"]["tokens"].tolist()]
    assert words == ["猫", "发现", "图书馆", "."]
    slots = [
        [vocab.get_token_from_index(index, "characters") for index in row]
        for row in tensors["characters"]["slots"].tolist()
    ]
    assert slots[0] == ["猫", "<none>", "猫", "<length 1>"]
    assert slots[2] == ["图", "书", "馆", "<length 3>"]
