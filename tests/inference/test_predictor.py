import json
import locale
import random
import re
import unicodedata

import pytest
from allennlp.predictors import Predictor

CAT = {"tokens": ["猫", "吃", "了", "鱼"]}
INQUIRY = ["警方", "对", "事故", "的", "调查", "结束", "了"]


def assert_is_tree(result):
    heads = result["heads"]
    assert len(heads) == len(result["words"]) and heads.count(0) == 1
    for word in range(1, len(heads) + 1):
        for _ in heads:
            word = word and heads[word - 1]
        assert word == 0
    assert [label == "ROOT" for label in result["deprels"]] == [head == 0 for head in heads]


def labels(value):
    """A result without its probabilities, which move in the last digits with the batch."""
    if isinstance(value, dict):
        return {key: labels(item) for key, item in value.items() if not key.startswith("prob")}
    return [labels(item) for item in value] if isinstance(value, list) else value


@pytest.fixture
def batch_shapes(predictor):
    """The (sentences, padded length) of each call to the model."""
    shapes = []
    embedder = predictor.analyser.model.text_field_embedder
    hook = embedder.register_forward_hook(lambda _, __, output: shapes.append(output.shape[:2]))
    yield shapes
    hook.remove()


def test_the_shape_of_a_result(predictor):
    result = predictor.predict_json({**CAT, "id": [7], "predicates": [2]})
    assert list(result) == ["id", "words", "pos", "heads", "deprels", "probs", "frames", "values"]
    assert result == json.loads(json.dumps(result))
    assert (result["id"], result["words"]) == ([7], CAT["tokens"])
    assert set(result["probs"]) == {"pos", "heads"}
    for probs in result["probs"].values():
        assert len(probs) == 4 and all(0 < prob <= 1 for prob in probs)
    assert list(result["frames"][0]) == ["predicate", "sense", "prob", "arguments"]
    assert_is_tree(result)


@pytest.mark.parametrize(
    "words",
    [
        ["青禾 科技", "收购", "了", "工厂"],
        ["她", "\u200b", "笑", "了"],
        ["<script>", "&", "\t"],
        ["_", "#", "\0", "\ud800"],
        ["x" * 100_000, "好"],
        ["好"],
    ],
)
def test_tokens_are_kept_exactly(predictor, words):
    result = predictor.predict_json({"tokens": words})
    assert result["words"] == words
    assert_is_tree(result)
    assert json.loads(predictor.dump_line(result).encode("utf-8")) == result


def test_a_sentence_that_breaks_the_model_costs_no_other(predictor, monkeypatch):
    model = predictor.analyser.model
    forward = model.forward_on_instances

    def fragile(instances):
        if any(instance["tokens"][0].text == "坏" for instance in instances):
            raise RuntimeError("out of memory")
        return forward(instances)

    monkeypatch.setattr(model, "forward_on_instances", fragile)
    failed, fine = predictor.predict_batch_json([{"text": "好。坏。"}, CAT])
    assert "out of memory" in failed["error"] and "坏" in failed["error"]
    assert fine["words"] == CAT["tokens"]


def test_a_long_sentence_is_batched_apart_and_order_is_kept(predictor, batch_shapes):
    records = [{"tokens": ["好", "。"], "id": number} for number in range(64)]
    records[10]["tokens"] = ["我们", "继续", "走"] * 150
    results = predictor.predict_batch_json(records)
    assert [(r["id"], r["words"]) for r in results] == [(r["id"], r["tokens"]) for r in records]
    assert sorted(batch_shapes) == [(1, 450), (63, 2)]
    assert_is_tree(results[10])


def test_labels_do_not_depend_on_the_batch(predictor, batch_shapes):
    record = {"tokens": INQUIRY, "predicates": [6]}
    beside = predictor.predict_batch_json([{"tokens": ["我们", "继续", "走"] * 25}, record])[1]
    assert batch_shapes == [(2, 75)]
    assert labels(beside) == labels(predictor.predict_json(record))


def test_many_predicates_in_a_sentence_of_the_greatest_length(predictor):
    predicates = list(range(1, 451, 3))
    result = predictor.predict_json({"tokens": ["吃", "鱼"] * 256, "predicates": predicates})
    assert [frame["predicate"] for frame in result["frames"]] == predicates
    assert_is_tree(result)


@pytest.mark.parametrize("predicates", [[5, 6], [6, 5, 5], []])
def test_given_predicates_get_frames_and_no_other_word_does(predictor, predicates):
    result = predictor.predict_json({"tokens": INQUIRY, "predicates": predicates})
    frames = [(frame["predicate"], frame["prob"]) for frame in result["frames"]]
    assert frames == [(word, 1.0) for word in sorted(set(predicates))]
    assert_is_tree(result)


def test_a_given_tree_is_kept_and_reaches_the_role_stage(predictor):
    states = []
    head = predictor.analyser.model.heads["srl"]
    hook = head.register_forward_pre_hook(lambda _, inputs: states.append(inputs[0]))
    for heads in ([2, 0, 2, 2], [4, 3, 4, 0]):
        result = predictor.predict_json({**CAT, "heads": heads, "predicates": [2]})
        assert (result["heads"], result["probs"]["heads"]) == (heads, [1.0] * 4)
        assert_is_tree(result)
    hook.remove()
    assert not states[0].allclose(states[1], atol=1e-3)


def is_given_less_layout(found, given):
    """Joiners and line breaks may have gone from within it, and a break may now be a space."""
    layout = "(?: *[\n\u200d] *)*"
    return re.fullmatch(layout.join("[ \n]" if c == " " else re.escape(c) for c in found), given)


def test_arbitrary_unicode_gives_trees_with_exact_offsets(archive):
    predictor = Predictor.from_archive(archive, extra_args={"max_words": 12})
    rng = random.Random(0)
    common = [
        "猫",
        "吃了",
        "鱼",
        "老师",
        "写",
        "报告",
        "。",
        "，",
        "“",
        "”",
        " ",
        "\n",
        "\u200d",
        "3.5",
    ]
    texts = [
        "".join(
            rng.choice(common)
            if rng.random() < 0.7
            else chr(rng.randrange(rng.choice([0x3100, 0x110000])))
            for _ in range(rng.randrange(30))
        )
        for _ in range(200)
    ]
    results = predictor.predict_batch_json([{"text": text} for text in texts])
    for text, result in zip(texts, results):
        left = list(text)
        for sentence in result["sentences"]:
            assert_is_tree(sentence)
            offsets = sentence["offsets"]
            for word, (start, end) in zip(sentence["words"], offsets, strict=True):
                assert is_given_less_layout(word, text[start:end])
                left[start:end] = " " * (end - start)
            for frame in sentence["frames"]:
                for argument in frame["arguments"]:
                    first, last = argument["span"]
                    given = text[offsets[first - 1][0] : offsets[last - 1][1]]
                    assert is_given_less_layout(argument["text"], given)
        assert all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf") for c in left)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('\ufeff{"sentence": "猫"}\r\n', {"sentence": "猫"}),
        (" 猫吃了鱼。\r\n", {"sentence": " 猫吃了鱼。"}),
        ("[1] 见下文\n", {"sentence": "[1] 见下文"}),
    ],
)
def test_lines_are_json_or_plain_text(predictor, line, expected):
    assert predictor.load_line(line) == expected


@pytest.mark.parametrize("line", ['{"tokens": ["猫"', '["猫"]', "null", '{"a":' * 100_000])
def test_a_broken_line_is_an_error_and_no_exception(predictor, line):
    assert list(predictor.predict_json(predictor.load_line(line))) == ["error"]


@pytest.mark.parametrize(("encoding", "written"), [("UTF-8", "猫"), ("cp1252", "\\u732b")])
def test_output_survives_the_locale(predictor, monkeypatch, encoding, written):
    monkeypatch.setattr(locale, "getpreferredencoding", lambda _: encoding)
    assert predictor.dump_line({"words": ["猫"]}) == f'{{"words": ["{written}"]}}\n'
