"""en.jsonnet at toy size: from raw text to lemmas, rolesets and AllenNLP's role output."""

import json
from itertools import product
from pathlib import Path

import pytest
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.models import load_archive
from allennlp.predictors import Predictor
from allennlp_models.structured_prediction.predictors.srl import SemanticRoleLabelerPredictor

import sshm
from sshm import Argument, Frame, Sentence
from sshm.bulk.reading import Item
from sshm.cli import main
from sshm.formats import read_corpus, write_corpus
from sshm.review.choosing import least_sure_first
from sshm.review.corrections import open_corrections
from sshm.review.session import Session
from sshm_allennlp.export import export_archive
from sshm_allennlp.tuning import tune

VERBS = {"bought": "buy", "sold": "sell", "painted": "paint", "washed": "wash", "kicked": "kick"}


def sentences():
    def row(text):
        return text.split()

    for (verb, lemma), who, what in product(
        VERBS.items(), row("Ann Bob Eve"), row("cars hats pens")
    ):
        status = {"status": "happened"}
        yield Sentence(
            [who, verb, what, "."],
            {"upos": row("PROPN VERB NOUN PUNCT"), "ner": row("B-PER O O O")},
            [2, 0, 2, 2],
            row("nsubj root obj punct"),
            [
                Frame(
                    2, f"{lemma}.01", [Argument(1, "A0", (1, 1)), Argument(3, "A1", (3, 3))], status
                )
            ],
            [who, lemma, what[:-1], "."],
        )
        yield Sentence(
            [what.title(), "were", verb, "by", who, "."],
            {"upos": row("NOUN AUX VERB ADP PROPN PUNCT"), "ner": row("O O O O B-PER O")},
            [3, 3, 0, 5, 3, 3],
            row("nsubj:pass aux:pass root case obl:agent punct"),
            [
                Frame(
                    3, f"{lemma}.01", [Argument(1, "A1", (1, 1)), Argument(5, "A0", (4, 5))], status
                )
            ],
            [what[:-1], "be", lemma, "by", who, "."],
        )


@pytest.fixture(scope="module")
def toy_config(tmp_path_factory):
    corpus = tmp_path_factory.mktemp("english") / "corpus.conllu"
    write_corpus(sentences(), corpus, "conllu")
    embedders = "model.text_field_embedder.token_embedders"
    overrides = {
        "train_data_path": str(corpus),
        "validation_data_path": str(corpus),
        f"{embedders}.tokens.pretrained_file": None,
        f"{embedders}.tokens.embedding_dim": 16,
        f"{embedders}.spelling.output_dim": 16,
        "model.encoder.input_dim": 32,
        "model.encoder.head_dim": 8,
        "model.encoder.feedforward_dims": [32],
        "model.precision": "float32",
        "data_loader.batch_sampler.max_tokens": 100,
        "trainer.num_epochs": 16,
        "trainer.optimizer.lr": 0.01,
        "trainer.learning_rate_scheduler.warmup_steps": 5,
        "trainer.moving_average": None,
        "trainer.cuda_device": -1,
    }
    file = Path(__file__).parents[1] / "training_configs/en.jsonnet"
    variables = {"SSHM_WORK": "unused", "SSHM_WORKERS": "0"}
    return Params.from_file(file, json.dumps(overrides), variables)


@pytest.fixture(scope="module")
def run(toy_config, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    train_model(toy_config.duplicate(), folder)
    export_archive(folder / "model.tar.gz", folder / "model.sshm", "float32")
    return folder


@pytest.mark.parametrize("file", ["model.tar.gz", "model.sshm"])
def test_raw_text_gets_lemmas_rolesets_and_phrases(run, file):
    first, second = sshm.load(run / file)("Ann bought hats. Pens were sold by Bob.")
    assert first.lemmas == ["Ann", "buy", "hat", "."]
    assert [each.frames[0].sense for each in (first, second)] == ["buy.01", "sell.01"]
    assert {each.role: each.text for each in second.frames[0].arguments} == {
        "A1": "Pens",
        "A0": "Bob",
    }


@pytest.mark.parametrize("file", ["model.tar.gz", "model.sshm"])
def test_an_unseen_verb_gets_its_lemma_by_its_ending_whatever_lemmas_are_given(run, file):
    record = {"tokens": ["Eve", "jumped", "cars", "."], "predicates": [2], "lemmas": ["sell"] * 4}
    assert sshm.load(run / file)(record).frames[0].sense == "jump.01"


def test_a_stand_in_and_a_huge_word_leave_no_trace_in_lemmas(run):
    analyser = sshm.load(run / "model.sshm", segmenter={"user_dictionary": ["Blue Lake,ORG"]})
    assert analyser(f"Blue Lake sold {'x' * 300}.")[0].lemmas[::2] == ["Blue Lake", "x" * 300]


def test_conllu_has_the_models_lemmas_and_not_the_corpuss(run, tmp_path):
    given, found = tmp_path / "given.conllu", tmp_path / "found.conllu"
    write_corpus([Sentence(["Ann", "sold", "cars", "."], lemmas=["x"] * 4)], given, "conllu")
    assert main(["annotate", str(run / "model.sshm"), str(given), str(found)]) == 0
    assert next(iter(read_corpus(found))).lemmas == ["Ann", "sell", "car", "."]


def test_the_call_and_the_predictor_give_allennlps_output(run):
    words = ["Cars", "were", "sold", "by", "Ann", "."]
    tags = ["B-ARG1", "O", "B-V", "B-ARG0", "I-ARG0", "O"]
    description = SemanticRoleLabelerPredictor.make_srl_string(words, tags)
    expected = {
        "words": words,
        "verbs": [{"verb": "sold", "description": description, "tags": tags}],
    }
    text, analyser = "Cars were sold by Ann.", sshm.load(run / "model.sshm")
    assert analyser.label_roles(text) == analyser.label_roles(words) == expected
    assert analyser.label_roles("") == {"words": [], "verbs": []}

    predictor = Predictor.from_archive(
        load_archive(run / "model.tar.gz"), "sshm_semantic_role_labeling"
    )
    assert predictor.predict(sentence=text) == predictor.predict_tokenized(words) == expected
    good, bad = predictor.predict_batch_json([{"sentence": text}, {"sentence": 3}])
    assert good == expected and "must be a string" in bad["error"]


def test_corrections_tune_it_and_it_rehearses_english(run, tmp_path):
    text, analyser = "Pens were sold by Bob.", sshm.load(run / "model.sshm")
    with open_corrections(path := tmp_path / "corrections.jsonl") as file:
        offered = least_sure_first(analyser, [Item({"text": text}, "1")], (), 1)
        session = Session(analyser, file, offered)
        name = {"do": "name", "start": 0, "end": 4, "label": "GOODS"}
        entry = session.edit(session.current().key, name)
        session.edit(entry.key, {"do": "accept"}, entry.revision)
    (gold,) = read_corpus(path)
    assert gold.frames[0].arguments[1] == Argument(5, "A0", (4, 5))  # with "by", as in its corpus

    scores = tune(run / "model.tar.gz", path, tmp_path)
    assert scores.drift_on > 50 and "sense_accuracy" in scores.drift
    corrected, other = sshm.load(tmp_path / "model.sshm")(f"{text} Ann bought hats.")
    assert [name.type for name in corrected.entities] == ["GOODS", "PER"]
    assert (other.lemmas[1], other.frames[0].sense) == ("buy", "buy.01")


def test_the_example_adds_layers_to_it(run, tmp_path):
    archive, config = str(run / "model.tar.gz"), (run / "config.json").read_text()
    variables = {"SSHM_ARCHIVE": archive, "SSHM_CONFIG": config}
    file = Path(__file__).parents[1] / "examples/add_layer.jsonnet"
    train_model(Params.from_file(file, '{"trainer.num_epochs": 1}', variables), tmp_path)
    old, new = (sshm.load(each)("Ann bought hats.")[0] for each in (archive, tmp_path))
    assert len(new.tags.pop("bio")) == len(new.probs.pop("bio")) == 4
    assert new.frames[0].tags.pop("aspect") and new.frames[0].probs.pop("aspect")
    assert new == old


def test_senses_may_not_go_by_gold_lemmas_in_a_model_that_finds_its_own(toy_config, build):
    params = toy_config.duplicate()
    del params.params["model"]["tasks"][-1]["inputs"]["lemmas"]
    with pytest.raises(ConfigurationError, match=r"inputs\.lemmas"):
        build(params)
