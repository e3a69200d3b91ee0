import random

from sshm.analysis.batching import plan_batches


def test_a_long_sentence_does_not_pad_the_short_ones():
    assert plan_batches([450] + [2] * 63, 1500) == [list(range(1, 64)), [0]]


def test_a_sentence_over_the_budget_goes_alone():
    assert plan_batches([30, 30, 2], 10) == [[2], [0], [1]]


def test_every_sentence_is_planned_once_within_the_budget_with_little_padding():
    rng = random.Random(0)
    lengths = [rng.randrange(1, 80) for _ in range(1000)]
    batches = plan_batches(lengths, 1500)
    padded = [len(batch) * max(lengths[index] for index in batch) for batch in batches]
    assert sorted(index for batch in batches for index in batch) == list(range(1000))
    assert max(padded) <= 1500
    assert sum(padded) < 1.1 * sum(lengths)
