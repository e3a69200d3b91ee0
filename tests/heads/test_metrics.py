"""The metrics of training against the scorer, which is itself held to the official scripts."""

from dataclasses import replace
from pathlib import Path

import pytest
from allennlp.models.archival import load_archive

from sshm import Argument, Frame
from sshm.formats import read_corpus
from sshm.scoring import score

DEV = Path(__file__).parents[2] / "fixtures/demo/dev.conll09"
FIGURES = {
    "pos_accuracy": "pos_accuracy",
    "dep_uas": "unlabeled_attachment_score",
    "dep_las": "labeled_attachment_score",
    "pre_f1": "predicate_f1",
    "srl_f1": "sense_free_f1",
    "srl_argument_f1": "argument_f1",
    "sense_accuracy": "roleset_accuracy",
    "macro": "paper_macro",
}


def with_surprises(sentence, index):
    """Labels that training never saw, two roles on one word, and predicates added and removed."""
    frames = list(sentence.frames)
    if index % 4 == 0:
        frames = frames[1:]
    elif index % 4 == 1 and frames:
        arguments = (*frames[0].arguments, Argument(1, "A9"), Argument(1, "TMP"))
        frames[0] = replace(frames[0], sense="new.07", arguments=arguments)
    elif index % 4 == 2 and not any(frame.predicate == 1 for frame in frames):
        frames.insert(0, Frame(1, "other.01", (Argument(2, "A0"),)))
    tags = {"pos": ("NEW", *sentence.tags["pos"][1:])}
    return replace(
        sentence, tags=tags, relations=("NEW", *sentence.relations[1:]), frames=tuple(frames)
    )


def predicted(sentence, result):
    frames = tuple(
        Frame(
            frame["predicate"],
            result["sense_rolesets"][frame["predicate"] - 1],
            tuple(Argument(argument["head"], argument["role"]) for argument in frame["arguments"]),
        )
        for frame in result["srl_frames"]
    )
    tree = {"heads": tuple(result["dep_heads"]), "relations": tuple(result["dep_labels"])}
    return replace(sentence, tags={"pos": tuple(result["pos_labels"])}, frames=frames, **tree)


@pytest.mark.parametrize(("punctuation", "given"), [("include", False), ("exclude", True)])
def test_metrics_agree_with_the_scorer(punctuation, given, tiny_archive):
    overrides = {
        "model.tasks.1.head.score_punctuation": punctuation == "include",
        "dataset_reader.given_predicates": given,
    }
    archive = load_archive(tiny_archive, overrides=overrides)
    model, reader = archive.model.eval(), archive.dataset_reader
    gold = [with_surprises(sentence, index) for index, sentence in enumerate(read_corpus(DEV))]
    instances = [reader.sentence_to_instance(sentence) for sentence in gold]
    for instance in instances:
        reader.apply_token_indexers(instance)
    system = list(map(predicted, gold, model.forward_on_instances(instances)))

    metrics = model.get_metrics(reset=True)
    figures = score(gold, system, punctuation=punctuation).figures()
    for metric, figure in FIGURES.items():
        assert 100 * metrics[metric] == pytest.approx(figures[figure]), metric
        assert metrics[metric] == 1 if given and metric == "pre_f1" else 0.1 < metrics[metric] < 1
    assert model.get_metrics() == {}
