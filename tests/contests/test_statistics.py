"""The error rates of the intervals and tests, on made-up games whose true chances are known."""

from itertools import combinations

import numpy as np
import pytest

from enfilade.contests import ratings, records, sequential
from enfilade.contests.racing import Race
from enfilade.contests.records import Record
from enfilade.contests.versus import verdict_of


def played(generator, games, score, draws=0.0):
    return Record(*generator.multinomial(games, [score - draws / 2, draws, 1 - score - draws / 2]).tolist())


def stopped(generator, scores, draws=0.0, most=6000):
    """The record and the verdict at the look that stops. Each of `scores` is one setting's."""
    record = Record()
    for games in sequential.looks(4 * len(scores), most):
        each = len(games) // len(scores)
        record = records.total([record, *(played(generator, each, score, draws) for score in scores)])
        if (verdict := sequential.verdict(record, 0.05)) != "undecided":
            break
    return record, verdict


@pytest.mark.bulk
@pytest.mark.parametrize(("scores", "draws"), [([0.5], 0), ([0.5], 0.3), ([0.9, 0.1, 0.7, 0.3], 0)])
def test_the_sequential_test_seldom_parts_equals(scores, draws):
    generator = np.random.default_rng(1)
    verdicts = [stopped(generator, scores, draws)[1] for _ in range(300)]
    assert verdicts.count("first") + verdicts.count("second") <= 0.05 * 300
    assert verdicts.count("even") >= 0.9 * 300


def test_looking_often_at_an_ordinary_interval_would_part_them():
    generator, parted = np.random.default_rng(1), 0
    for _ in range(200):
        record = Record()
        for games in sequential.looks(4, 2000):
            record = records.total([record, played(generator, len(games), 0.5)])
            if not record.score.low <= 0.5 <= record.score.high:
                parted += 1
                break
    assert parted > 0.15 * 200


@pytest.mark.bulk
@pytest.mark.parametrize(("score", "better", "most_games"), [(0.55, "first", 1500), (0.3, "second", 120)])
def test_the_sequential_test_finds_a_gap_of_the_margin_and_a_wide_one_soon(score, better, most_games):
    generator = np.random.default_rng(2)
    ends = [stopped(generator, [score]) for _ in range(300)]
    assert sum(verdict == better for _, verdict in ends) >= 0.95 * 300
    assert np.median([record.games for record, _ in ends]) <= most_games
    intervals = (sequential.interval(record) for record, _ in ends)
    assert sum(one.low <= score <= one.high for one in intervals) >= 0.95 * 300


def test_looks_come_after_whole_cycles_and_cover_every_game():
    looks = list(sequential.looks(80, 1001))
    assert [game for look in looks for game in look] == list(range(1001))
    assert all(look.stop % 80 == 0 for look in looks[:-1])


def test_ratings_are_on_elos_scale():
    first, second = ratings.fit(2, {(0, 1): Record(10**6, 0, 10**5)})
    assert (first.mean, second.mean) == pytest.approx((200, -200), abs=0.01)
    assert ratings.of_score(Record(10**6, 0, 10**5).score, 1_100_000) == pytest.approx(first, abs=0.01)


def test_an_entrant_that_never_loses_has_a_finite_rating():
    found = ratings.fit(3, dict.fromkeys(combinations(range(3), 2), Record(10**9, 0, 0)))
    assert np.isfinite(found).all()
    assert found[0].mean > found[1].mean > found[2].mean


def test_the_intervals_of_ratings_and_gains_hold_the_truth_95_times_in_100():
    generator, true = np.random.default_rng(3), np.array([150, 20, -40, -130])
    rated = gained = 0
    for _ in range(500):
        chances = {(i, j): 1 / (1 + 10 ** ((true[j] - true[i]) / 400)) for i, j in combinations(range(4), 2)}
        found = ratings.fit(4, {pair: played(generator, 100, chance) for pair, chance in chances.items()})
        rated += sum(one.low <= truth <= one.high for one, truth in zip(found, true, strict=True))
        gain = records.gain(played(generator, 300, 0.4), played(generator, 200, 0.47))
        gained += gain.low <= 0.07 <= gain.high
    assert 0.93 <= rated / 2000 <= 0.97
    assert 0.925 <= gained / 500 <= 0.975


def test_a_race_keeps_to_its_budget_and_beats_sharing_it_evenly():
    generator, raced, shared = np.random.default_rng(4), [], []
    for _ in range(150):
        scores, race, spent = generator.normal(0.5, 0.05, 40), Race(40, 4000), 0
        for left, games, _ in race.rounds():
            spent += games * len(left)
            race.enter([played(generator, games, scores[one]) for one in left], [0] * len(left))
        assert 3800 <= spent <= 4000
        raced.append(scores[race.winner])
        shared.append(scores[generator.binomial(100, scores).argmax()])
    assert np.mean(raced) > np.mean(shared) + 0.005


@pytest.mark.parametrize(
    ("usual", "sample", "verdict"),
    [
        (700, 30, "holds"),
        (300, 10, "holds"),
        (700, 10, "reversed"),
        (505, 10, "emerges"),
        (700, 18, "inconclusive"),
    ],
)
def test_a_second_opinion_speaks_only_where_its_sample_is_clear(usual, sample, verdict):
    assert verdict_of(Record(usual, 0, 1000 - usual), Record(sample, 0, 40 - sample)) == verdict
