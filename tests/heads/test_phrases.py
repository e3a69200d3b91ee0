"""A role head that learns where phrases begin and end."""

import json
from itertools import product

import pytest
from allennlp.commands.train import train_model

import sshm
from sshm.document import Argument, Frame, Sentence
from sshm_allennlp.export import export_archive

NOUNS = ("猫", "狗", "鸟", "鱼")


def trained(config, folder, span):
    """The tree hangs 那 on the object, so that a phrase read off it would hold three words."""
    frames = [Frame(2, arguments=[Argument(5, "A1", span)])]
    sentences = [
        Sentence(
            [a, "追", "那", "小", b], {"pos": list("NVDAN")}, [2, 0, 5, 5, 2], ["dep"] * 5, frames
        )
        for a, b in product(NOUNS, NOUNS)
    ]
    corpus = folder / "corpus.jsonl"
    corpus.write_text("".join(json.dumps(each.to_json()) + "\n" for each in sentences))
    overrides = {
        "model.tasks.3.head.phrases": True,
        "model.tasks.3.head.counters": 2,
        "model.precision": "float32",
        "trainer.num_epochs": 20,
        "trainer.learning_rate_scheduler": None,
        "trainer.moving_average": None,
    }
    train_model(config("compact", overrides, data=corpus), folder / "run")
    export_archive(folder / "run/model.tar.gz", folder / "model.sshm")
    return folder / "run/model.tar.gz", folder / "model.sshm"


@pytest.mark.parametrize(("span", "phrase"), [((4, 5), "小狗"), (None, "那小狗")])
def test_phrases_are_the_corpuss_or_without_any_the_trees(config, tmp_path, span, phrase):
    for model in trained(config, tmp_path, span):
        (frame,) = sshm.load(model)({"tokens": ["猫", "追", "那", "小", "狗"]}).frames
        assert [(each.role, each.text) for each in frame.arguments] == [("A1", phrase)]
