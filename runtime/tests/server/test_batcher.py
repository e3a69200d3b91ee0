import numpy as np
import pytest

from sshm.decoding.arrays import softmax
from sshm.server.batcher import Batcher, BusyError


def submit(batcher, *texts):
    return batcher.submit([{"text": text} for text in texts])


def texts(future):
    return [result.text for result in future.result(60)]


@pytest.fixture
def busy(parrot):
    batcher = Batcher(parrot, together=3, most_waiting=4)
    submit(batcher, "stall")
    assert parrot.stalled.wait(60)
    return batcher


def test_requests_that_waited_share_a_batch_and_get_their_own_results(parrot, busy):
    asked = [["a", "b"], [], ["c"], ["d"]]
    futures = [submit(busy, *each) for each in asked]
    parrot.release.set()
    assert list(map(texts, futures)) == asked
    assert parrot.batches[1:] == [["a", "b", "c"], ["d"]]


def test_a_crash_reaches_only_the_request_that_caused_it(parrot, busy):
    before, crash, after = (submit(busy, text) for text in ("a", "crash", "b"))
    parrot.release.set()
    assert (texts(before), texts(after)) == (["a"], ["b"])
    assert isinstance(crash.exception(60), RuntimeError)


def test_a_full_queue_refuses_until_someone_leaves(parrot, busy):
    futures = [submit(busy, text) for text in "abcd"]
    with pytest.raises(BusyError):
        submit(busy, "e")
    futures[0].cancel()
    last = submit(busy, "f")
    parrot.release.set()
    assert texts(last) == ["f"]
    assert parrot.batches[1:] == [["b", "c", "d"], ["f"]]


def test_a_batchs_padding_changes_no_bit_of_a_probability():
    scores = np.random.default_rng(0).normal(size=(50, 13)).astype(np.float32)
    padded = np.pad(scores, ((0, 0), (0, 27)), constant_values=-np.inf)
    assert np.array_equal(softmax(padded)[:, :13], softmax(scores))
