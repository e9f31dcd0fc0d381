import pickle
from math import comb

import icepool
import pytest

import enfilade
from benchmarks.icepool_w2 import wounds as icepool_w2
from tests.legion.scenarios import CASES, W2, attack, having

EXACT = {"abs": 1e-12, "rel": 0}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_answers(case):
    wanted = case["at_least"]
    assert enfilade.odds(case["scenario"]).wounds.mean == pytest.approx(case["mean"], **EXACT)
    chance = enfilade.odds(case["scenario"], at_least=wanted).wounds.at_least(wanted)
    assert chance == pytest.approx(case["chance"], **EXACT)


def test_the_benchmark_attacks():
    assert enfilade.odds(attack("4 black")).wounds.pmf == pytest.approx(
        [comb(4, k) * 3 ** (4 - k) / 256 for k in range(5)]
    )
    assert enfilade.odds(W2).wounds.mean == pytest.approx(2.7545463275, abs=1e-10)
    assert enfilade.odds(W2, play="quick").wounds.mean == pytest.approx(2.7522017051, abs=1e-10)


def test_icepool_agrees_on_the_whole_distribution_at_quick_play():
    die = icepool_w2()
    pmf = enfilade.odds(W2, play="quick").wounds.pmf
    assert pmf == pytest.approx([float(die.probability(n)) for n in range(len(pmf))], **EXACT)


@pytest.mark.parametrize(("armor", "impact"), [(0, 0), ("all", 0), ("all", 2)])
@pytest.mark.parametrize(("cover", "dodges", "pierce"), [(0, 0, 0), (1, 1, 1), (2, 0, 2)])
def test_icepool_agrees_on_the_closing_formula_of_a_classic_attack(cover, dodges, pierce, armor, impact):
    def attack_die(hits):
        return icepool.Die(
            {icepool.Vector([1, 0]): hits, icepool.Vector([0, 1]): 1, icepool.Vector([0, 0]): 7 - hits}
        )

    def defend(hits, crits):
        left = max(0, hits - cover - dodges)
        dice = crits + (min(left, impact) if armor else left)
        return (dice @ icepool.Die([0, 1])).map(lambda blocks: dice - max(0, blocks - pierce))

    die = (2 @ attack_die(5) + 3 @ attack_die(3)).map(defend, star=True)
    defender = {"cover": ["none", "light", "heavy"][cover], "dodge": dodges, **having(armor=armor)}
    pmf = enfilade.odds(
        attack("2r 3b", having(pierce=pierce, impact=impact), defender, "legion-2018")
    ).wounds.pmf
    assert pmf == pytest.approx([float(die.probability(n)) for n in range(len(pmf))], **EXACT)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_steps_account_for_every_die(case):
    odds = enfilade.odds(case["scenario"])
    assert sum(odds.dice.values()) - sum(odds.removed.values()) == pytest.approx(odds.wounds.mean)


def test_each_step_is_credited_with_what_it_removes():
    odds = enfilade.odds(attack("1 red", having(pierce=1), {"cover": "heavy"}))
    assert odds.removed == pytest.approx(
        {"misses": 2 / 8, "cover": 5 / 24, "blocks": 13 / 48, "pierce": -13 / 48}
    )


@pytest.mark.parametrize(
    ("rules", "resilience", "expected"),
    [
        ("legion-2026", 1, {"none": 0, "damaged": 1}),
        ("legion-2018", 1, {"none": 0, "damaged": 3 / 6, "disabled": 2 / 6, "weapon_destroyed": 1 / 6}),
        ("legion-preview", 1, {"none": 1}),
        ("legion-2018", 2, {"none": 1}),
    ],
)
def test_vehicle_damage_from_one_sure_wound(rules, resilience, expected):
    vehicle = {"health": 5, "resistance": resilience}
    damage = enfilade.odds(attack("1 white", having(ram=1, pierce=1), vehicle, rules)).vehicle_damage
    assert damage == pytest.approx(dict.fromkeys(damage, 0) | expected)


def test_kills_are_reported_only_for_a_unit_of_known_size():
    unknown = enfilade.odds(attack("9 red"))
    assert (unknown.minis_lost, unknown.kill_chance, unknown.vehicle_damage) == (None, None, None)
    known = enfilade.odds(attack("9 red", None, {"minis": 2, "health": 2, "wounds_taken": 1}))
    assert len(known.wounds.pmf) == 4
    assert known.kill_chance == pytest.approx(unknown.wounds.at_least(3))
    assert known.minis_lost.at_least(1) == pytest.approx(unknown.wounds.at_least(1))


def test_with_several_aims_each_is_still_spent_when_lethal_can_use_only_one():
    # One white die against no defense: each of three aims is one more try at 2 sides in 8.
    odds = enfilade.odds(attack("1 white", {"aim": 3, **having(lethal=1)}, {"defense": "none"}))
    assert odds.wounds.mean == pytest.approx(1 - (6 / 8) ** 4)


def test_results_carry_their_provenance_and_pickle():
    odds = enfilade.odds(W2, at_least=3)
    made = odds.to_dict()["provenance"]
    assert (made["version"], made["rules"], made["play"], made["at_least"]) == (
        enfilade.__version__,
        "legion-2026",
        "best",
        3,
    )
    assert made["switches"]["cover_is_rolled"] is True
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(odds, protocol)).to_dict() == odds.to_dict()
