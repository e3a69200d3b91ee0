import pytest

from sshm import load
from sshm.errors import InputError
from sshm_allennlp.backend import Analyser


def test_typed_results_say_what_the_json_says(analyser, predictor):
    words = ["猫", "吃", "了", "鱼"]
    analysis = analyser.analyse_tokens(words, heads=[2, 0, 2, 2], predicates=[2])
    expected = predictor.predict_json({"tokens": words, "heads": [2, 0, 2, 2], "predicates": [2]})
    assert (analysis.pos, analysis.deprels) == (expected["pos"], expected["deprels"])
    assert analysis.frames[0].sense == expected["frames"][0]["sense"]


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
    assert list(full.to_json()) == list(empty.to_json()) == ["words", *keys, "values"]
    assert "cannot use" in failure.error
    assert "猫" in str(full) and "猫" in full._repr_html_()
