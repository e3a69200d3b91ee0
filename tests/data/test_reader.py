import gzip
import logging
import shutil
from pathlib import Path

import pytest
from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary
from allennlp.data.data_loaders import MultiProcessDataLoader

from sshm import Argument, Frame, Sentence
from sshm.errors import InputError
from sshm.formats import read_corpus
from sshm.labels import MISSING, UNSEEN
from sshm_allennlp.data import CorpusReader

FIXTURES = Path(__file__).parents[2] / "fixtures"
CAT = Sentence(
    ("猫", "吃", "鱼", "。"),
    {"pos": ("NN", "VV", "NN", "PU")},
    (2, 0, 2, 2),
    ("SBJ", "ROOT", "COMP", "P"),
    (Frame(2, "吃.01", (Argument(1, "A0"), Argument(3, "A1"))),),
)


def words_of(instances):
    return [[token.text for token in instance["tokens"]] for instance in instances]


def indexed(sentence, trained_on=CAT, **settings):
    reader = CorpusReader(**settings)
    known, instance = (reader.sentence_to_instance(s) for s in (trained_on, sentence))
    for each in (known, instance):
        reader.apply_token_indexers(each)
    instance.index_fields(Vocabulary.from_instances([known]))
    tensors = instance.as_tensor_dict()
    return {name: value.tolist() for name, value in tensors.items() if hasattr(value, "tolist")}


def test_the_fields_of_a_sentence():
    fields = indexed(CAT)
    assert fields["pos_labels"] == [0, 1, 0, 2]
    assert fields["dep_heads"] == [2, 0, 2, 2]
    assert fields["dep_punctuation"] == [0, 0, 0, 1]
    assert fields["srl_predicates"] == [0, 1, 0, 0]
    assert fields["srl_labels"] == [[1, 0, 1], [1, 2, 2]]
    assert fields["pre_given"] == fields["dep_given"] == [MISSING] * 4
    assert indexed(CAT, given_predicates=True)["pre_given"] == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("frames", "pre", "srl"),
    [
        (None, [MISSING] * 4, [MISSING] * 4),
        ((), [0] * 4, [0] * 4),
        ((Frame(2, None, None),), [0, 1, 0, 0], [MISSING] * 4),  # blind
    ],
)
def test_not_annotated_is_not_no_predicates(frames, pre, srl):
    fields = indexed(Sentence(CAT.words, frames=frames))
    assert (fields["pre_labels"], fields["srl_predicates"]) == (pre, srl)


def test_an_unseen_label_is_marked_and_warned_of_once(caplog):
    with caplog.at_level(logging.WARNING):
        for _ in range(2):
            fields = indexed(Sentence(CAT.words, {"pos": ("NN", "NOVEL", "NOVEL", "PU")}))
    assert fields["pos_labels"] == [0, UNSEEN, UNSEEN, 2]
    assert caplog.text.count("NOVEL") == 1


@pytest.mark.parametrize("name", ["sshm_conll2009", "sshm_ctb", "sshm_conllu"])
def test_every_reader_reads_a_list_of_any_formats(name, tmp_path):
    packed = tmp_path / "sample.conll09.gz"
    packed.write_bytes(gzip.compress((FIXTURES / "formats/sample.conll09").read_bytes()))
    files = ["formats/sample.conllu", "formats/blind.conll09", "formats/sample.tab", "ctb"]
    paths = [str(packed), *(str(FIXTURES / file) for file in files)]
    reader = DatasetReader.from_params(Params({"type": name}))
    assert words_of(reader.read(paths)) == [s.words for path in paths for s in read_corpus(path)]


def test_workers_share_out_the_sentences(small_corpus):
    loader = MultiProcessDataLoader(CorpusReader(), str(small_corpus), batch_size=4, num_workers=2)
    expected = [sentence.words for sentence in read_corpus(small_corpus)]
    assert sorted(words_of(loader.iter_instances())) == sorted(expected)


def test_one_ctb_folder_gives_the_config_its_train_and_dev_parts(config, tmp_path):
    shutil.copy(FIXTURES / "ctb/chtb_0081.nw", tmp_path / "chtb_0081.nw")
    shutil.copy(FIXTURES / "ctb/chtb_1022.mz", tmp_path / "chtb_0041.nw")
    params = config("ctb7", data=tmp_path)
    reader = DatasetReader.from_params(params["dataset_reader"])
    for key, file in {
        "train_data_path": "chtb_0081.nw",
        "validation_data_path": "chtb_0041.nw",
    }.items():
        assert words_of(reader.read(params[key])) == [s.words for s in read_corpus(tmp_path / file)]


def test_an_empty_file_is_an_error(tmp_path):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(InputError, match=r"empty\.txt"):
        list(CorpusReader().read(str(tmp_path / "empty.txt")))
