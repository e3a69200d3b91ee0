"""A data loader for corpora so large that Python, and not the GPU, would set the pace."""

import multiprocessing
import pickle
import random
from typing import Any, Iterator, List, Optional

import torch
from allennlp.data import BatchSampler, DataLoader, DatasetReader, Instance, Vocabulary
from allennlp.data.data_loaders import TensorDict, allennlp_collate
from allennlp.nn.util import move_to_device

_forked: Any = None  # the loader, as its workers inherit it


@DataLoader.register("sshm_fixed_batches")
class FixedBatchLoader(DataLoader):
    """Makes each file's batches once, and gives them in a new order in every epoch.

    The data path is a list of files. A batch comes from one file, so each should be a fair mix.

    # Parameters

    batch_sampler: What makes the batches.
    num_workers: How many processes share the files.
    vocabulary_files: Only this many files, from the first, count towards the vocabulary.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: str,
        batch_sampler: BatchSampler,
        num_workers: int = 0,
        vocabulary_files: Optional[int] = None,
    ) -> None:
        self._reader = reader
        self._files: List[str] = data_path if isinstance(data_path, list) else [data_path]
        self._sampler = batch_sampler
        self._num_workers = num_workers
        self._vocabulary_files = vocabulary_files
        self._batches: List[TensorDict] = []
        self._device = torch.device("cpu")

    def iter_instances(self) -> Iterator[Instance]:
        for file in self._files[: self._vocabulary_files]:
            yield from self._reader.read(file)

    def index_with(self, vocab: Vocabulary) -> None:
        global _forked
        self._vocab, _forked = vocab, self
        if self._num_workers:
            context = multiprocessing.get_context("fork")
            with context.Pool(self._num_workers, torch.set_num_threads, (1,)) as pool:
                files = list(map(pickle.loads, pool.imap(_pickled_batches, self._files)))
        else:
            files = list(map(self.batches_of, self._files))
        self._batches, _forked = [batch for batches in files for batch in batches], None

    def batches_of(self, file: str) -> List[TensorDict]:
        instances = list(self._reader.read(file))
        for instance in instances:
            instance.index_fields(self._vocab)
        groups = self._sampler.get_batch_indices(instances)
        return [allennlp_collate([instances[index] for index in group]) for group in groups]

    def set_target_device(self, device: torch.device) -> None:
        self._device = device

    def __len__(self) -> int:
        return len(self._batches)

    def __iter__(self) -> Iterator[TensorDict]:
        for batch in random.sample(self._batches, len(self._batches)):
            yield move_to_device(batch, self._device)


def _pickled_batches(file: str) -> bytes:
    # As bytes: torch would pass each tensor through a file descriptor, and run out of them.
    random.seed(file)  # whichever worker has it
    return pickle.dumps(_forked.batches_of(file))
