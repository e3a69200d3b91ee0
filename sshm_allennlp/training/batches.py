"""A data loader under which `allennlp evaluate --batch-size` works with our configs."""

import logging
from typing import Any, Optional

from allennlp.data import BatchSampler, DataLoader, DatasetReader
from allennlp.data.data_loaders import MultiProcessDataLoader

from sshm_allennlp.data.reader import CorpusReader

logger = logging.getLogger(__name__)


@DataLoader.register("sshm_batches")
class BatchLoader(MultiProcessDataLoader):
    """AllenNLP's default loader, which it stands in for, with one error fewer.

    # Parameters

    batch_size: Sentences in a batch. With our reader it wins over `batch_sampler`, so that
        `allennlp evaluate --batch-size` works.
    batch_sampler: What makes the batches otherwise.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: str,
        batch_size: Optional[int] = None,
        batch_sampler: Optional[BatchSampler] = None,
        **kwargs: Any,
    ) -> None:
        is_ours = isinstance(getattr(reader, "reader", reader), CorpusReader)
        if is_ours and batch_size and batch_sampler:
            logger.warning("batch_size is %d, so batch_sampler is not used", batch_size)
            batch_sampler = None
        kwargs.update(batch_size=batch_size, batch_sampler=batch_sampler)
        super().__init__(reader, data_path, **kwargs)


# Existing archives name no loader, so only a new default can reach them.
if DataLoader.default_implementation == "multiprocess":
    DataLoader.default_implementation = "sshm_batches"
