"""What a back end decodes, task by task, becomes one sentence."""

from sshm import Analyser, Sentence
from sshm.layers import FrameTags, Predicates, Roles, Senses, Tags, Tree

LAYERS = [
    Tags("pos"),
    Tags("ner"),
    Tree("dep"),
    Predicates("pre"),
    FrameTags("status"),
    Roles("srl"),
    Senses("sense"),
]
DECODED = {
    "pos": {"labels": ["JJ", "NN", "VV"], "confidences": [0.5, 0.6, 0.123456]},
    "ner": {"labels": ["O", "ANIMAL", "O"], "confidences": [0.7, 0.8, 0.9]},
    "dep": {"heads": [2, 3, 0], "labels": ["AMOD", "SBJ", "ROOT"], "confidences": [0.1, 0.2, 0.3]},
    "pre": {"labels": ["_", "_", "Y"], "confidences": [0.9, 0.9, 0.75]},
    "status": {"labels": [None, None, "planned"], "confidences": [None, None, 0.6]},
    "srl": {"frames": [{"predicate": 3, "arguments": [{"role": "A0", "head": 2, "prob": 0.4}]}]},
    "sense": {"rolesets": [None, None, "wash.01"]},
}


class Fixed:
    """A back end with one answer."""

    def __init__(self, layers):
        self.layers, self.segmenter_settings = layers, {}

    def predict(self, queries):
        return [DECODED for _ in queries]


def test_every_layer_lands_under_its_name():
    arguments = [{"role": "A0", "head": 2, "span": [1, 2], "text": "Black cats", "prob": 0.4}]
    frame = {"predicate": 3, "sense": "wash.01", "prob": 0.75, "arguments": arguments}
    assert Analyser(Fixed(LAYERS)).analyse_tokens(["Black", "cats", "wash"]).to_json() == {
        "words": ["Black", "cats", "wash"],
        "pos": ["JJ", "NN", "VV"],
        "ner": ["O", "ANIMAL", "O"],
        "heads": [2, 3, 0],
        "deprels": ["AMOD", "SBJ", "ROOT"],
        "probs": {"pos": [0.5, 0.6, 0.1235], "ner": [0.7, 0.8, 0.9], "heads": [0.1, 0.2, 0.3]},
        "frames": [{**frame, "status": "planned", "status_prob": 0.6}],
        "values": [],
    }


def test_a_phrase_of_raw_text_is_cut_from_that_text():
    given = Sentence(["黑", "猫", "洗"], offsets=[(1, 2), (3, 4), (4, 5)], source=" 黑\u3000猫洗")
    assert Analyser(Fixed(LAYERS))(given).frames[0].arguments[0].text == "黑\u3000猫"


def test_without_a_tree_a_phrase_is_its_head_word():
    analyser = Analyser(Fixed([Tags("pos"), Predicates("pre"), Roles("srl")]))
    (frame,) = analyser.analyse_tokens(["黑", "猫", "洗"]).frames
    assert (frame.arguments[0].span, frame.arguments[0].text) == ((2, 2), "猫")
    assert "sense" not in frame.to_json()


def test_an_emoji_is_a_predicate_only_where_the_user_says_so():
    analyser = Analyser(Fixed(LAYERS))
    assert analyser.analyse_tokens(["黑", "猫", "👍"]).frames == []
    (frame,) = analyser.analyse_tokens(["黑", "猫", "👍"], predicates=[3]).frames
    assert frame.roles == [(2, "A0")]
