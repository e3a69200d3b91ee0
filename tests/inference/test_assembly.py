from sshm_allennlp.inference.assembly import assemble
from sshm_allennlp.inference.records import Query

TASKS = ["pos", "ner", "dep", "pre", "srl", "sense"]
OUTPUT = {
    "pos_labels": ["JJ", "NN", "VV"],
    "pos_confidences": [0.5, 0.6, 0.123456],
    "ner_labels": ["O", "ANIMAL", "O"],
    "ner_confidences": [0.7, 0.8, 0.9],
    "dep_heads": [2, 3, 0],
    "dep_labels": ["AMOD", "SBJ", "ROOT"],
    "dep_confidences": [0.1, 0.2, 0.3],
    "pre_labels": ["_", "_", "Y"],
    "pre_confidences": [0.9, 0.9, 0.75],
    "srl_frames": [{"predicate": 3, "arguments": [{"role": "A0", "head": 2, "prob": 0.4}]}],
    "sense_rolesets": [None, None, "wash.01"],
}


def test_every_layer_lands_under_its_name():
    phrase = {"head": 2, "span": [1, 2], "text": "Black cats", "prob": 0.4}
    arguments = [{"role": "A0", **phrase}]
    assert assemble(Query(["Black", "cats", "wash"]), OUTPUT, TASKS).to_json() == {
        "words": ["Black", "cats", "wash"],
        "pos": ["JJ", "NN", "VV"],
        "ner": ["O", "ANIMAL", "O"],
        "heads": [2, 3, 0],
        "deprels": ["AMOD", "SBJ", "ROOT"],
        "probs": {"pos": [0.5, 0.6, 0.1235], "ner": [0.7, 0.8, 0.9], "heads": [0.1, 0.2, 0.3]},
        "frames": [{"predicate": 3, "sense": "wash.01", "prob": 0.75, "arguments": arguments}],
    }


def test_a_phrase_of_raw_text_is_cut_from_that_text():
    query = Query(["黑", "猫", "洗"], source=" 黑\u3000猫洗", offsets=[(1, 2), (3, 4), (4, 5)])
    assert assemble(query, OUTPUT, TASKS).frames[0].arguments[0].text == "黑\u3000猫"


def test_without_a_tree_a_phrase_is_its_head_word():
    output = {key: value for key, value in OUTPUT.items() if not key.startswith(("dep", "sense"))}
    frame = assemble(Query(["黑", "猫", "洗"]), output, ["pos", "pre", "srl"]).frames[0]
    assert (frame.arguments[0].span, frame.arguments[0].text) == ((2, 2), "猫")
    assert "sense" not in frame.to_json()
