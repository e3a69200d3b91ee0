import argparse
import json
from dataclasses import replace

from allennlp.commands.predict import Predict

from sshm import Sentence
from sshm.formats import read_corpus, write_corpus


def predict(archive, source, *options):
    parser = argparse.ArgumentParser()
    Predict().add_subparser(parser.add_subparsers())
    target = source.with_suffix(".out")
    command = ["predict", archive, source, "--output-file", target, "--silent", *options]
    args = parser.parse_args(map(str, command))
    args.func(args)
    return [json.loads(line) for line in target.read_text("utf-8").splitlines()]


def test_the_command_needs_no_predictor_name_and_survives_a_bad_line(tiny_archive, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_text('{"tokens": ["猫", "叫"]}\n{"tokens": [\n猫吃了鱼。\n', "utf-8")
    tokens, broken, plain = predict(tiny_archive, source, "--batch-size", 2)
    assert tokens["words"] == ["猫", "叫"]
    assert "not valid JSON" in broken["error"]
    assert plain["words"] == ["猫", "吃", "了", "鱼", "。"]


def test_gold_columns_change_no_prediction(tiny_archive, small_corpus, tmp_path):
    gold = [replace(sentence, lemmas=None) for sentence in read_corpus(small_corpus)][:5]
    write_corpus(gold, tmp_path / "gold.conll09", "conll09")
    write_corpus([Sentence(each.words) for each in gold], tmp_path / "blank.conll09", "conll09")
    from_gold, from_blank = (
        predict(tiny_archive, tmp_path / name, "--use-dataset-reader", "--batch-size", 2)
        for name in ("gold.conll09", "blank.conll09")
    )
    assert [result["words"] for result in from_gold] == [each.words for each in gold]
    assert from_gold == from_blank
