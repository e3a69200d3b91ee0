"""Call the model in batches, so that a sentence on which it fails costs no other."""

import logging
from collections.abc import Callable, Sequence

from sshm.analysis.backend import Backend, Decoded, Query
from sshm.analysis.batching import plan_batches
from sshm.analysis.raw import Characters
from sshm.document import Sentence
from sshm.results import Failure

logger = logging.getLogger(__name__)


class ModelError(RuntimeError):
    """The model raised an error on valid input, which is no fault of the user's."""


def predict(
    backend: Backend, queries: Sequence[Query], batch_words: int, between: Callable[[int], None]
) -> list[Decoded | Failure]:
    """One output for each query. `between` is told how many characters each batch had."""
    outputs: dict[int, Decoded | Failure] = {}
    for form in (Sentence, Characters):
        group = [at for at, each in enumerate(queries) if isinstance(each, form) and size_of(each)]
        for batch in plan_batches([size_of(queries[at]) for at in group], batch_words):
            indexes = [group[member] for member in batch]
            outputs.update(zip(indexes, _run(backend, [queries[at] for at in indexes])))
            between(sum(len(queries[at].text) for at in indexes))
    return [outputs.get(at) or _without_words(backend) for at in range(len(queries))]


def size_of(query: Query) -> int:
    """The number of words, or a guess at it."""
    return len(query.words) if isinstance(query, Sentence) else -(-2 * len(query.text) // 3)


def succeeded(output: Decoded | Failure) -> Decoded:
    if isinstance(output, Failure):
        raise ModelError(output.error)
    return output


def _without_words(backend: Backend) -> Decoded:
    return {layer.name: {key: [] for key in layer.outputs} for layer in backend.layers}


def _run(backend: Backend, queries: list[Query]) -> list[Decoded | Failure]:
    try:
        return [*backend.predict(queries)]
    except Exception as error:  # whatever an indexer or a device raises, find whose it is
        if len(queries) > 1:
            return [output for query in queries for output in _run(backend, [query])]
        logger.debug("The model failed on a sentence.", exc_info=True)
        query = queries[0]
        start = query.words[:8] if isinstance(query, Sentence) else query.text[:16]
        return [Failure(f"the model failed on {start!r}: {error!r}", internal=True)]
