"""Data and prediction go by a head's kind of layer, whatever its task is called."""

import re

import pytest
from allennlp.common import Params

from sshm_allennlp.backend import Analyser

NAMES = {"pos": "tagger", "dep": "parser", "pre": "verbs", "srl": "roles", "sense": "meaning"}
WORDS = ["老师", "写", "了", "报告"]


def renamed(value):
    if isinstance(value, dict):
        return {key: renamed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item) for item in value]
    pattern = rf"^({'|'.join(NAMES)})(?=$|[._])"
    return (
        re.sub(pattern, lambda match: NAMES[match[0]], value) if isinstance(value, str) else value
    )


@pytest.mark.parametrize("tagger", ["sshm_pos", "sshm_allennlp.heads.tagger.PosHead"])
def test_renaming_every_task_changes_no_loss_and_no_result(
    tagger, config, build, tensors, small_corpus
):
    params = config("demo", {"train_data_path": str(small_corpus)}).as_dict(quiet=True)
    params["model"]["tasks"][0]["head"]["type"] = tagger
    usual, reader, instances = build(Params(params).duplicate())
    other, _, _ = build(Params({**params, "model": renamed(params["model"])}))
    assert other.task_names == list(NAMES.values())
    other.load_state_dict(dict(zip(other.state_dict(), usual.state_dict().values(), strict=True)))

    batch = tensors(usual, instances)
    assert other.eval()(**batch)["loss"].item() == pytest.approx(
        usual.eval()(**batch)["loss"].item()
    )
    ours, expected = (
        Analyser(model, reader).analyse_tokens(WORDS, [2, 0, 2, 2], [2]) for model in (other, usual)
    )
    assert (ours.deprels, ours.frames) == (expected.deprels, expected.frames)
    assert ours.frames[0].sense
    assert ours.tags == {"tagger": expected.pos}


@pytest.mark.parametrize("name", ["words", "error", "heads"])
def test_a_tagger_hides_no_key_of_the_result(name, config, build):
    params = config("compact", {"dataset_reader.tag_columns": {name: 5}})
    params["model"]["tasks"] = [
        *params.as_dict(quiet=True)["model"]["tasks"],
        {"name": name, "stage": "pos", "head": {"type": "sshm_tagger"}},
    ]
    model, reader, _ = build(params)
    result = Analyser(model.eval(), reader).analyse_tokens(WORDS).to_json()
    assert result["words"] == WORDS
    assert "error" not in result
    assert all(isinstance(head, int) for head in result["heads"])
    assert len(result[f"{name}_tags"]) == len(result["probs"][f"{name}_tags"]) == 4
