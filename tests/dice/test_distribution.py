import pickle
from fractions import Fraction

import numpy as np
import pytest

import enfilade
from enfilade import Distribution

TWO_COINS = Distribution([0.25, 0.5, 0.25])


def test_moments_and_tails():
    assert (TWO_COINS.mean, TWO_COINS.variance, TWO_COINS.std) == (1, 0.5, 0.5**0.5)
    assert [TWO_COINS.at_least(n) for n in (-1, 0, 1, 2, 3)] == [1, 1, 0.75, 0.25, 0]
    assert [TWO_COINS.at_most(n) for n in (-2, -1, 0, 1, 9)] == [0, 0, 0.25, 0.75, 1]
    assert TWO_COINS.to_dict() == {"pmf": [0.25, 0.5, 0.25], "mean": 1}


def test_quantiles_are_possible_values_and_forgive_rounding():
    gaps = Distribution([0, 0.7, 0, 0.1, 0.2, 0])
    assert [gaps.quantile(q) for q in (0, 0.7, 0.71, 0.8, 1)] == [1, 1, 3, 3, 4]


def test_fractions_stay_exact():
    third = Distribution([Fraction(2, 3), Fraction(1, 3)])
    assert (third + third).pmf == [Fraction(4, 9), Fraction(4, 9), Fraction(1, 9)]
    assert (third.mean, third.variance, third.at_least(1)) == (Fraction(1, 3), Fraction(2, 9), Fraction(1, 3))


def test_it_is_a_value():
    coin = Distribution([0.5, 0.5, 0])
    coin.pmf.clear()
    assert sum([coin, coin]) == TWO_COINS
    assert hash(coin + coin) == hash(TWO_COINS)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(coin, protocol)) == coin
    with pytest.raises(AttributeError):
        coin.pmf = [1]


def test_samples_follow_the_chances_and_the_seed():
    gaps = Distribution([0, 0.25, 0, 0.75, 0])
    draws = gaps.sample(40_000, seed=3)
    assert set(draws) == {1, 3}
    assert (draws == 3).mean() == pytest.approx(0.75, abs=0.01)
    assert np.array_equal(draws[:100], gaps.sample(100, seed=3))
    assert not np.array_equal(draws[:100], gaps.sample(100, seed=4))


@pytest.mark.parametrize("pmf", [[], [0.5], [1.5, -0.5], [float("nan")], "1", None, {0: 0.5, 1: 0.5}])
def test_chances_that_make_no_distribution_are_refused(pmf):
    with pytest.raises(enfilade.Error, match="pmf"):
        Distribution(pmf)


@pytest.mark.parametrize(
    ("method", "value"),
    [("quantile", 1.5), ("quantile", "half"), ("at_least", 1.5), ("sample", -1), ("sample", 2**60)],
)
def test_bad_arguments_are_refused(method, value):
    with pytest.raises(enfilade.Error):
        getattr(TWO_COINS, method)(value)
