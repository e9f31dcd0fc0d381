import math
import statistics

import numpy as np
import pytest

from enfilade.runs import estimates
from enfilade.runs.tally import Tally


def test_a_rate_has_wilsons_bounds():
    # Each bound is the rate from which the count seen lies 1.96 standard errors away.
    for n, hits in [(10, 3), (263, 81), (1000, 999)]:
        found = estimates.rate(n, hits)
        for bound in (found.low, found.high):
            distance = abs(hits / n - bound) / math.sqrt(bound * (1 - bound) / n)
            assert distance == pytest.approx(statistics.NormalDist().inv_cdf(0.975))


def test_a_rate_of_none_or_all_still_has_an_interval():
    assert estimates.rate(20, 0) == (0, 0, pytest.approx(0.1611, abs=1e-4))
    assert estimates.rate(20, 20) == (1, pytest.approx(0.8389, abs=1e-4), 1)
    unmoved = estimates.rate_difference(20, 0, 0)
    assert unmoved.low < unmoved.mean == 0 < unmoved.high


@pytest.mark.parametrize("n", [2, 3, 4, 5, 6, 7, 12, 40, 300])
def test_a_mean_has_students_bounds(n):
    sample = [i * i % 7 for i in range(n)]
    found = estimates.mean(n, sum(sample), sum(x * x for x in sample))
    reach = (found.high - found.mean) / (statistics.stdev(sample) / math.sqrt(n))
    t = (np.arange(20_000) + 0.5) / 20_000 * reach
    scale = math.exp(math.lgamma(n / 2) - math.lgamma((n - 1) / 2)) / math.sqrt((n - 1) * math.pi)
    assert 2 * reach * (scale * (1 + t * t / (n - 1)) ** (-n / 2)).mean() == pytest.approx(0.95, abs=5e-5)


def test_one_game_gives_a_mean_no_interval():
    assert estimates.mean(1, 4, 16) == (4, None, None)


def test_paired_intervals_hold_the_truth_19_times_in_20():
    generator = np.random.default_rng(1)
    held = {"won": 0, "score": 0}
    for _ in range(2000):
        luck = generator.random(200)
        first = {"won": luck < 0.5, "score": (luck * 100).astype(np.uint8)}
        other = np.where(generator.random(200) < 0.7, luck, generator.random(200))
        second = {"won": other < 0.55, "score": (other * 100).astype(np.uint8) + 2}
        base, changed = Tally(), Tally()
        base.count(first, first, None)
        changed.count(second, first, None)
        for name, truth in {"won": 0.05, "score": 2}.items():
            found = changed.differences(base)[name]
            held[name] += found.low <= truth <= found.high
    assert held == {"won": pytest.approx(1900, abs=35), "score": pytest.approx(1900, abs=35)}
