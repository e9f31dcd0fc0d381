"""The core against the reference, after every step of whole games.

The long runs are `python -m tests.legion_battle.crowds`, `python -m tests.legion_battle.sorties` and
`python -m enfilade.reference.lockstep BATTLE`.
"""

from pathlib import Path

import pytest

from enfilade import cards, load_battle
from enfilade.legion import battles
from enfilade.reference import lockstep
from enfilade.reference.legion.battle import routes
from tests.legion_battle import crowds, sorties
from tests.legion_battle.script import CLASSIC, CURRENT, EDITIONS

EXAMPLES = Path(__file__).parents[2] / "examples"
QUICK = range(16)  # these field every card
RARE = (18, 28, 37)  # these have a flight, a destroyed weapon and a strafe
# No built-in unit or upgrade has these. The battles of house cards must reach them.
OF_ABILITIES = {"use_command", "option", "mark", "heal", "return_order", "return_card", "discard_card"}
OF_ABILITIES |= {
    "flip",
    "discard",
    "store",
    "unstore",
    "prevent",
    "restore",
    "charge",
    "detonate",
    "graffiti",
}
# The scripts of battle cards reach these.
OF_MISSIONS = {"assign", "put_token", "claim", "operate", "remove_token", "cash", "aim_strike", "drop"}
OF_MISSIONS |= {"token_gone", "bunker_hit", "strike_die", "advantage", "extra_pass"}


@pytest.fixture(scope="module")
def quick_battles():
    return [crowds.crowd(number) for number in QUICK]


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_first_rounds_of_the_example_battles_agree(rules):
    battle = load_battle(EXAMPLES / f"{rules}-battle.toml").changed({"mission.rounds": 2})
    assert lockstep.compare(battle, 1, seed=1, players=("heuristic", "random")).events["result"] > 0


def test_crowded_battles_agree_and_reach_every_kind_of_action_and_event(quick_battles):
    tallies = [crowds.play(number) for number in (*QUICK, *RARE)]
    battle, elsewhere = quick_battles[0], OF_ABILITIES | OF_MISSIONS
    unplayed = set(battle.action_kinds).difference(*(tally.actions for tally in tallies))
    unseen = set(battle.event_kinds).difference(*(tally.events for tally in tallies))
    assert unplayed - elsewhere == {"use_keyword"}  # the built-in keywords act by themselves
    assert unseen - elsewhere == set()


@pytest.mark.bulk
@pytest.mark.parametrize("number", range(10))
def test_battles_with_every_battle_card_agree(number):
    assert sorties.play(number).events["round"] > 0


@pytest.mark.parametrize("rules", [CLASSIC, CURRENT])
def test_they_field_every_built_in_card_and_leave_nothing_on_it_unmodelled(quick_battles, rules):
    built_in = cards.builtin(rules)
    fought = [battle for battle in quick_battles if cards.builtin(battle.rules) is built_in]
    fielded = {card["id"] for battle in fought for card in battle.to_dict()["cards"].values()}
    assert fielded >= {card.id for card in (*built_in.units, *built_in.upgrades)}
    assert not any(battle.unmodelled for battle in fought)


def test_they_have_each_mission_and_each_switch_both_ways(quick_battles):
    plans = [battles.plan(battle.to_dict()) for battle in quick_battles]
    assert {plan.mission.victory for plan in plans} == set(crowds.MISSIONS)
    assert len({switch for plan in plans for switch in plan.switches.items()}) == 2 * len(plans[0].switches)


def test_a_reference_that_is_a_tenth_of_a_millimetre_out_is_caught(monkeypatch):
    travel = routes.travel
    monkeypatch.setattr(routes, "travel", lambda unit, speed: travel(unit, speed) + 1)
    with pytest.raises(lockstep.Mismatch):
        crowds.play(0)
