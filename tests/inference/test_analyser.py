import itertools

import pytest

from sshm import Analysis, Document, Failure, load
from sshm.errors import InputError
from sshm_allennlp.backend import Analyser


def test_a_string_gives_a_document_and_a_list_gives_a_list(analyser):
    document = analyser("猫吃了鱼。 狗叫了。")
    assert isinstance(document, Document)
    assert [sentence.text for sentence in document] == ["猫吃了鱼。", "狗叫了。"]
    assert document[1].offsets[0] == (6, 7)
    assert [len(each) for each in analyser(["好。", "", "好。好。"])] == [1, 0, 2]


def test_typed_results_say_what_the_json_says(analyser, predictor):
    words = ["猫", "吃", "了", "鱼"]
    analysis = analyser.analyse_tokens(words, heads=[2, 0, 2, 2], predicates=[2])
    expected = predictor.predict_json({"tokens": words, "heads": [2, 0, 2, 2], "predicates": [2]})
    assert (analysis.pos, analysis.deprels) == (expected["pos"], expected["deprels"])
    assert analysis.frames[0].sense == expected["frames"][0]["sense"]


def test_python_calls_raise_and_streams_carry_on(analyser):
    with pytest.raises(InputError, match="word 1 is empty"):
        analyser.analyse_tokens([""])
    results = analyser.stream([{"tokens": [""]}, {"tokens": ["好"]}])
    assert [type(result) for result in results] == [Failure, Analysis]


@pytest.mark.parametrize("record", [{"tokens": ["好"]}, {"tokens": []}, "no record"])
def test_an_endless_stream_is_read_a_little_at_a_time(archive, record):
    analyser = Analyser(archive.model, archive.dataset_reader, batch_words=10)
    counter = itertools.count()
    next(analyser.stream(record for _ in counter))
    assert next(counter) < 200


def test_a_user_dictionary_may_be_a_jieba_file_from_windows(archive, tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes("青禾科技 5 nt\r\n\r\n鱼干儿\r\n".encode("utf-16"))
    analyser = Analyser(archive.model, archive.dataset_reader, segmenter={"user_dictionary": path})
    assert analyser("青禾科技卖鱼干儿")[0].words == ["青禾科技", "卖", "鱼干儿"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"max_words": 0}, "max_words"), ({"segmenter": {"lang": "en"}}, "segmenter.lang ")],
)
def test_a_wrong_setting_is_named(archive, settings, message):
    with pytest.raises(InputError, match=message):
        Analyser(archive.model, archive.dataset_reader, **settings)


def test_what_is_no_archive_is_named(tiny_archive, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "cut.tar.gz").write_bytes(tiny_archive.read_bytes()[:5000])
    for name in ("missing.tar.gz", "notes.txt", "cut.tar.gz", ""):
        with pytest.raises(InputError, match=f"{tmp_path.name}.?{name}: "):
            load(tmp_path / name)


@pytest.mark.parametrize(
    ("tasks", "keys", "refused"),
    [
        (["pos"], ["pos", "probs"], {"heads": [0]}),
        (["pos", "dep"], ["pos", "heads", "deprels", "probs"], {"predicates": [1]}),
        (["pos", "pre"], ["pos", "probs", "frames"], {"heads": [0]}),
    ],
)
def test_a_task_that_the_model_lacks_leaves_its_keys_out(config, build, tasks, keys, refused):
    params = config("demo")
    params["model"] = {
        "type": "sshm",
        "text_field_embedder": params["model"]["text_field_embedder"].as_dict(quiet=True),
        "tasks": [{"name": name, "head": {"type": f"sshm_{name}"}} for name in tasks],
        "encoder": {"type": "pass_through", "input_dim": params["model"]["encoder"]["input_dim"]},
    }
    model, reader, _ = build(params)
    records = [{"tokens": ["猫", "叫"]}, {"tokens": []}, {"tokens": ["猫"], **refused}]
    full, empty, failure = Analyser(model.eval(), reader).stream(records)
    assert list(full.to_json()) == list(empty.to_json()) == ["words", *keys]
    assert "cannot use" in failure.error
    assert "猫" in str(full) and "猫" in full._repr_html_()
