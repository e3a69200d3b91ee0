from collections import Counter

import pytest
from allennlp.common import Params
from allennlp.data import DataLoader, DatasetReader, Vocabulary

from sshm.formats import read_corpus


@pytest.mark.parametrize("workers", [0, 2])
def test_each_epoch_has_every_sentence_of_every_file_in_a_new_order(config, small_corpus, workers):
    settings = {
        "type": "sshm_fixed_batches",
        "batch_sampler": {"type": "bucket", "batch_size": 4, "sorting_keys": ["tokens"]},
        "num_workers": workers,
        "vocabulary_files": 1,
    }
    reader = DatasetReader.from_params(config("compact")["dataset_reader"])
    files = [str(small_corpus)] * 2
    loader = DataLoader.from_params(Params(settings), reader=reader, data_path=files)
    lengths = [len(sentence.words) for sentence in read_corpus(small_corpus)]
    assert len(list(loader.iter_instances())) == len(lengths)
    loader.index_with(Vocabulary.from_instances(loader.iter_instances()))

    first, second = (
        [n for batch in loader for n in (batch["dep_heads"] >= 0).sum(1).tolist()] for _ in range(2)
    )
    assert Counter(first) == Counter(second) == Counter(lengths * 2)
    assert first != second
