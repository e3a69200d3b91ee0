from copy import deepcopy
from math import comb

import pytest
import torch
from allennlp.common.checks import ConfigurationError

from sshm_allennlp.training import RunAverage

VALUES = [3.0, -1.0, 4.0, 1.0, -5.0, 9.0]


def follow(average, weight, steps):
    for step in steps:
        weight.fill_(VALUES[step - 1])
        average.apply(step)


@pytest.mark.parametrize("power", [0, 1, 3])
def test_the_average_is_a_weighted_mean_of_all_steps(power):
    weight = torch.tensor([100.0])
    average = RunAverage([("weight", weight)], power)
    follow(average, weight, range(1, 7))
    average.assign_average_value()
    counts = [comb(step + power - 1, power) for step in range(1, 7)]  # 1, n, n(n+1)(n+2)/6
    expected = sum(count * value for count, value in zip(counts, VALUES)) / sum(counts)
    assert weight.item() == pytest.approx(expected, abs=1e-5)
    average.restore()
    assert weight.item() == VALUES[-1]


def test_a_resumed_average_follows_the_new_models_weights():
    before, after = torch.zeros(1), torch.zeros(1)
    stopped, resumed = RunAverage([("weight", before)], 0), RunAverage([("weight", after)], 0)
    follow(stopped, before, [1, 2, 3])
    resumed.load_state_dict(deepcopy(stopped.state_dict()))
    follow(resumed, after, [4, 5, 6])
    resumed.assign_average_value()
    assert after.item() == pytest.approx(sum(VALUES) / 6)


def test_a_negative_power_is_refused():
    with pytest.raises(ConfigurationError, match="power"):
        RunAverage([], -1)
