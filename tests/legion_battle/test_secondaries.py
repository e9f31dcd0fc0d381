"""Each secondary objective, and the keywords that score, in set positions."""

import pytest

from tests.legion_battle.briefing import FAR_POINT, Briefing, secondary
from tests.legion_battle.script import DONE
from tests.legion_battle.stage import WALKER


def frail(x, y, **more):
    return {"at": [x, y], "health": 1, **more}


def kill(game, name, target):
    game.begin(name)
    return game.scores(game.strike(name, target, "Gun", wounds=1))


def act_on(game, kind, name, token):
    """A whole activation, which says how many actions were left after the one on the token."""
    game.begin(name)
    game.play(game.on_token(kind, name, token))
    left = game.state["activation.actions"]
    game.play(DONE)
    return left


def test_marked_targets():
    game = secondary(
        "Marked Targets", [(30, 10), (36, 10)], [frail(30, 20), frail(36, 20), (50, 30), (55, 30)]
    )
    game.assign("marked", "b0", "b1", "r0", "r1")
    game.refuses(game.assigning("marked", "r1"), "mission")
    game.assign("marked", "r3", "r4", "b2")
    assert kill(game, "b1", "r1") == ["Blue: +1 for Marked Targets"]
    game.rounds()
    assert kill(game, "b2", "r2") == []


def test_sweep_and_clear_ticks_each_box_once_and_one_a_round():
    victims = [frail(x, 20) for x in (28, 31, 34, 37, 40)]
    game = secondary("Sweep and Clear", [(34, 32), (30, 12)], victims)
    assert kill(game, "b1", "r1") == ["Blue: +2 for Sweep and Clear"]
    game.rounds()
    assert kill(game, "b2", "r2") == ["Blue: +1 for Sweep and Clear"]
    game.play(DONE)
    assert kill(game, "b1", "r3") == []
    game.rounds()
    assert kill(game, "b1", "r4") == ["Blue: +1 for Sweep and Clear"]
    game.rounds()
    assert kill(game, "b2", "r5") == []


def test_bring_them_to_heel():
    shaken = {"at": [30, 20], "suppression": 3, "health": 9}
    chiefs = ({"at": [1, 1], "rank": "commander"}, {"at": [71, 35], "rank": "commander", "courage": "-"})
    game = secondary("Bring Them to Heel", [(30, 10)], [shaken], chiefs=chiefs)
    assert kill(game, "b1", "r1") == ["Blue: +2 for suppression on every enemy"]
    assert game.rounds() == []
    game = secondary("Bring Them to Heel", [(30, 10)], [shaken | {"suppression": 12}])
    assert kill(game, "b1", "r1") == ["Blue: +2 for a panicked enemy"]
    assert game.rounds() == []
    assert kill(game, "b1", "r1") == []
    assert game.rounds() == ["Blue: +1 for suppressing more units"]


@pytest.mark.parametrize(("wounds", "scored"), [(0, []), (1, ["Blue: +2 for suppression on every enemy"])])
def test_bring_them_to_heel_passes_over_an_enraged_unit(wounds, scored):
    wookiee = {"at": [71, 35], "rank": "commander", "health": 4, "wounds": wounds, "keywords": {"enrage": 1}}
    chiefs = ({"at": [1, 1], "rank": "commander"}, wookiee)
    game = secondary("Bring Them to Heel", [(30, 10)], [{"at": [30, 20], "health": 9}], chiefs=chiefs)
    assert kill(game, "b1", "r1") == scored


@pytest.mark.parametrize(
    ("guards", "scored"), [([], ["Blue: +4 for destroying the enemy base"]), ([(50, 28)], [])]
)
def test_destroy_enemy_base(guards, scored):
    game = secondary("Destroy Enemy Base", [(50, 22)], guards)
    game.refuses(game.putting(20, 7), "token")
    game.put((20, 7.1), (50, 25))
    game.assign("bomb", "b1", "r0")
    assert game.rounds(2) == scored


def test_a_fallen_carriers_bomb_is_placed_by_the_enemy_and_claimed_for_free():
    game = secondary("Destroy Enemy Base", [frail(30, 12), (34, 12)], [(30, 22)])
    game.put((10, 10), (60, 25))
    game.assign("bomb", "b1", "r0")
    kill(game, "r1", "b1")
    assert game.state.side == 1
    game.refuses(game.putting(34.1, 12), "token")
    game.put((32, 12))
    game.play(DONE)
    assert act_on(game, "claim", "b2", 3) == 2
    assert game.token(3)["holder"] == game.numbers["b2"]


def test_recon_mission_observes_in_any_round_and_scores_from_round_2():
    game = secondary("Recon Mission", [(30, 10)], [(30, 22), (38, 18), (30, 25)])
    game.assign("scanner", "b1", "r0")
    game.begin("b1")
    assert game.scores(game.play(DONE)) == []
    assert [game[name]["observation"] for name in ("r1", "r2", "r3")] == [1, 1, 0]
    assert game.rounds(2) == ["Blue: +1 for Recon Mission"]


@pytest.mark.parametrize(("y", "scored"), [(10, ["Blue: +1 for Surface Scan"]), (6, [])])
def test_surface_scan_needs_two_carriers_out_of_their_territory(y, scored):
    game = secondary("Surface Scan", [(30, 10), (40, y)], [(60, 33)])
    game.assign("scanner", "b1", "b2", "r0", "r1")
    assert game.rounds(2) == scored


def test_surface_scan_pays_once_for_a_dropped_enemy_scanner():
    game = secondary("Surface Scan", [(30, 14), (34, 15)], [frail(30, 20)])
    game.assign("scanner", "b0", "b1", "r0", "r1")
    kill(game, "b1", "r1")
    game.put((31, 17))
    game.play(DONE)
    game.begin("b2")
    game.refuses(game.on_token("claim", "b2", 4), "claim")
    assert game.rounds(3) == ["Blue: +2 for an enemy scanner"]


@pytest.mark.parametrize(("waited", "points"), [(1, 1), (3, 2)])
def test_supply_run(waited, points):
    depot = {"points_of_interest": [{"at": [30, 12], "worth": 0}]}
    game = secondary("Supply Run", [(30, 15), {"at": [40, 15], **WALKER}], points=depot)
    game.refuses(game.putting(30, 12.4), "token")
    game.put((30, 18))
    game.refuses(game.putting(37, 18), "token")
    game.put((40, 18), (50, 18), (20, 18))
    assert act_on(game, "claim", "b1", 1) == 1
    game.begin("b2")
    game.refuses(game.on_token("claim", "b2", 2), "claim")
    game.rounds(waited)
    game.begin("b1")
    assert game.scores(game.play(game.on_token("cash", "b1", 1))) == [f"Blue: +{points} for a supply cache"]


def test_retrieve_the_data():
    game = secondary("Retrieve the Data", [(36, 15)])
    game.put((15, 18), (25, 18), (47, 18), (57, 18))
    assert act_on(game, "operate", "b1", 1) == 1
    assert game.rounds(2) == []
    act_on(game, "operate", "b1", 1)
    assert game.rounds(2) == ["Blue: +1 for a data core"]


@pytest.mark.parametrize(("taken", "points"), [(1, 0), (2, 1), (3, 1), (4, 2)])
def test_align_the_relay(taken, points):
    game = secondary("Align the Relay", [(36, 15), (10, 15), (20, 15), (50, 15)])
    game.refuses(game.putting(10, 20), "token")
    game.put((10, 18), (20, 18), (50, 18), (60, 18))
    for number in range(1, taken + 1):
        act_on(game, "operate", f"b{number}", number)
    game.rounds(2 if game.state["round"] == 1 else 1)
    assert game.score == (points, 0)


def test_failed_negotiations():
    game = secondary("Failed Negotiations", [(36, 10.5)], [(36, 25.6)])
    game.refuses(game.assigning("prisoner", "b0"), "mission")
    game.assign("prisoner", "b1", "r1")
    assert game.rounds(2) == ["Blue: +1 for prisoners"]


def test_secret_mission_scores_once_in_enemy_territory():
    spies = [{"at": [x, y], "keywords": ["Secret Mission"]} for x, y in ((30, 33), (40, 30))]
    assert Briefing(FAR_POINT, spies).rounds(3) == ["Blue: +1 for Secret Mission"]


def test_a_hunted_unit_carries_a_bounty_if_the_enemy_has_a_hunter():
    prey = [frail(30, 20, keywords=["Hunted"])]
    assert not Briefing(FAR_POINT, [(30, 10)], prey)["r1"]["bounty"]
    game = Briefing(FAR_POINT, [{"at": [30, 10], "keywords": ["Bounty"]}], prey)
    game.do("choose", "b1", "r0")
    assert kill(game, "b1", "r1") == ["Blue: +1 for Bounty"]


@pytest.mark.parametrize(("x", "wounds"), [(30, 1), (60, 0)])
def test_complete_the_mission_gives_critical_near_its_token(x, wounds):
    game = Briefing(FAR_POINT, [{"at": [30, 10], "keywords": ["Complete the Mission"]}], [(30, 20)])
    game.put((x, 17))
    game.begin("b1")
    game.declare("b1", "r1", "Gun")
    game.roll("surge", *["blank"] * wounds)
    assert game.health("r1") == [5 - wounds]
