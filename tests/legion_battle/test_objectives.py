"""Each objective card's map and scoring, in set positions."""

import pytest

from enfilade.legion import missions
from tests.legion_battle.briefing import CHIEFS, Briefing, objective
from tests.legion_battle.script import DONE

# Blue's territory, from x to x and y to y, and the points of interest.
MAPS = {
    "Shifting Priorities": ("18 72 0 9", "6,12 18,18 36,18 54,18 66,24"),
    "Recover the Research": ("18 72 0 9", "12,24 30,24 54,24 18,12 42,12 60,12"),
    "Close the Pocket": ("0 21 0 9; 51 72 0 9", "18,18 36,18 54,18"),
    "Breakthrough": ("18 72 0 9; 63 72 9 21", "24,6 66,18 48,30 6,18"),
    "Bunker Assault": ("12 60 0 9", "24,12 48,12 24,24 48,24"),
    "Intercept Signals": ("12 60 0 9", "18,18 54,18 36,6 36,30"),
    "Outflank": ("18 54 0 9; 0 6 0 24", "12,24 36,24 36,12 60,12"),
    "Cauldron": ("0 72 0 9", "18,9 54,9 27,18 45,18 18,27 54,27"),
    "Contact, Contact!": ("0 36 0 9; 6 18 9 24", "36,6 54,6 36,18 18,30 36,30"),
    "Payload": ("0 72 0 9", "15,12 36,18 57,24"),
}
RECON_MAPS = {
    "Intercept Signals": ("6 30 0 9", "6,18 30,18 18,6 18,30"),
    "Bunker Assault": ("6 30 0 9", "6,12 30,12 6,24 30,24"),
    "Close the Pocket": ("0 9 0 9; 27 36 0 9", "6,18 18,18 30,18"),
}


def place(game, token):
    return game.token(token)["x"] / 254, game.token(token)["y"] / 254


@pytest.mark.parametrize(
    ("name", "width", "zones", "points"),
    [(name, width, *one) for width, maps in ((72, MAPS), (36, RECON_MAPS)) for name, one in maps.items()],
)
def test_the_maps(name, width, zones, points):
    game = objective(name, table=[width, 36], chiefs=(CHIEFS[0], {"at": [35, 35]}))
    laid = [place(game, token) for token in range(game.state["mission.token_count"])]
    assert laid == [tuple(map(int, point.split(","))) for point in points.split()]
    blue = [tuple(map(int, zone.split())) for zone in zones.split(";")]
    red = [(width - right, width - left, 36 - far, 36 - near) for left, right, near, far in blue]
    found = [
        [(low[0] / 254, high[0] / 254, low[1] / 254, high[1] / 254) for low, high in side]
        for side in game.plan.zones
    ]
    assert found == [blue, red]


def test_those_are_all_the_maps():
    assert (set(MAPS), set(RECON_MAPS)) == (set(missions.objectives()), set(missions.objectives("recon")))


def test_close_the_pocket_scores_from_round_2_and_needs_a_majority():
    game = Briefing(
        {"objective": "Close the Pocket"}, [(36, 15), (18, 15), (54, 15)], [(18, 21), (54, 21), (57, 18)]
    )
    assert game.rounds() == []
    assert game.rounds() == ["Blue: +2 for securing Stockpile 2", "Red: +1 for securing Stockpile 3"]


@pytest.mark.parametrize(
    ("holder", "points"),
    [
        ({"at": [36, 13.5]}, 2),
        ({"at": [36, 13.4]}, 0),
        ({"at": [36, 10.5], "keywords": ["I'm Part of the Squad Too"]}, 2),
        ({"at": [36, 10.4], "keywords": ["I'm Part of the Squad Too"]}, 0),
        ({"at": [36, 15], "suppression": 9}, 0),
    ],
)
def test_a_leader_contests_within_half_a_range_unless_it_is_panicked(holder, points):
    game = objective("Close the Pocket", [holder])
    game.rounds()
    assert game.score == (points, 0)


@pytest.mark.parametrize(("labs", "points"), [(1, 0), (2, 1), (3, 2), (4, 3), (5, 3)])
def test_recover_the_research_counts_labs_that_are_contested_even_by_fewer(labs, points):
    places = [(12, 21), (30, 21), (54, 21), (18, 9), (42, 9)]
    game = objective("Recover the Research", places[:labs], [(12, 27), (15, 24)])
    game.rounds()
    assert game.score == (points, 0)


def test_breakthrough():
    game = objective("Breakthrough", [(48, 27), (24, 3), (21, 6)], [(24, 9)])
    assert game.rounds() == [
        "Blue: +1 for defending Checkpoint 2",
        "Blue: +2 for breaking through Checkpoint 3",
        "Red: +1 for defending Checkpoint 4",
    ]


def test_bunker_assault_razes_far_bunkers_at_3_wounds():
    game = objective("Bunker Assault", [(24, 9), (24, 21), {"at": [48, 21], "rank": "special_forces"}])
    game.rounds()
    assert [game.token(bunker)["count"] for bunker in range(4)] == [0, 0, 1, 2]
    assert game.rounds() == [
        "Blue: +3 for destroying Bunker 4",
        "Blue: +1 for securing Bunker 1",
        "Blue: +1 for securing Bunker 3",
    ]
    game.begin("b3")
    assert game.allows(game.going("b3", north=76))
    assert game.rounds() == ["Blue: +3 for destroying Bunker 3", "Blue: +1 for securing Bunker 1"]


def test_intercept_signals():
    game = objective("Intercept Signals", [(18, 15), (36, 3), (54, 15)], [(18, 21), (15, 18), (60, 30)])
    game.assign("named", "b0", "b1", "b2")
    game.assign("named", "r0", "r1", "r3")
    game.refuses(game.assigning("intel", "r2"), "mission")
    game.assign("intel", "r0", "r3")
    game.assign("intel", "b0", "b1")
    assert game.rounds() == [
        "Blue: +1 for intel at Comms tower 1",
        "Blue: +1 for securing Comms tower 2",
        "Red: +1 for securing Comms tower 1",
    ]


def test_lost_intel_passes_to_a_unit_at_a_secured_tower():
    game = objective("Intercept Signals", [(18, 10)], [(54, 21), {"at": [18, 24], "health": 1}, (60, 30)])
    game.assign("named", "b0", "b1")
    game.assign("named", "r0", "r2", "r3")
    game.assign("intel", "r0", "r2")
    game.assign("intel", "b0", "b1")
    game.begin("b1")
    game.strike("b1", "r2", "Gun", wounds=1)
    game.idle_until("assign")
    assert set(game.state.legal_actions()) == {game.assigning("intel", "r1"), DONE}


@pytest.mark.parametrize(("vanguards", "points"), [(["b1"], 2), (["b1", "b2"], 3)])
def test_outflank_rewards_two_vanguards_at_secured_flags(vanguards, points):
    game = objective("Outflank", [(12, 21), (36, 9), (66, 3)])
    game.refuses(game.assigning("vanguard", "b0"), "mission")
    game.assign("vanguard", *vanguards)
    game.play(DONE)
    game.rounds()
    assert game.score == (points, 0)


@pytest.mark.parametrize(("name", "from_the_flank"), [("b1", True), ("b2", False)])
def test_only_vanguards_enter_by_the_flank(name, from_the_flank):
    game = objective("Outflank", [{}, {}])
    game.assign("vanguard", "b1")
    game.play(DONE)
    game.begin(name)
    assert game.allows(game.action("deploy", name, x=700, y=5000)) == from_the_flank
    assert game.allows(game.action("deploy", name, x=9000, y=700)) != from_the_flank


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([(18, 6)], 1),
        ([(18, 24)], 0),
        ([(27, 15)], 0),
        ([(27, 15), (18, 6)], 2),
        ([(27, 15), (54, 6)], 1),
        ([(27, 15), (45, 15)], 1),
        ([(27, 15), (45, 15), (18, 6), (54, 6)], 5),
    ],
)
def test_cauldron(places, points):
    game = objective("Cauldron", places)
    game.rounds()
    assert game.score == (points, 0)


def test_cauldron_keeps_contesting_units_suppressed():
    game = objective("Cauldron", [{"at": [27, 15], "suppression": 1}, {"at": [36, 9], "suppression": 1}])
    game.rounds()
    assert (game["b1"]["suppression"], game["b2"]["suppression"]) == (1, 0)


def test_contact_doubles_points_in_enemy_territory():
    game = objective("Contact, Contact!", [(36, 3), (36, 15), (36, 27)], [(54, 9)])
    game.rounds()
    assert game.score == (1 + 1 + 2, 1)


@pytest.mark.parametrize(("y", "rerolled"), [(15, 3), (12, 2)])
def test_contact_gives_precise_1_to_contesting_units(y, rerolled):
    gun = {"name": "Gun", "range": "1-3", "dice": "4 black"}
    game = objective("Contact, Contact!", [{"at": [36, y], "aim": 1, "weapons": [gun]}], [(46, 13)])
    game.begin("b1")
    assert [event.kind for event in game.strike("b1", "r1", "Gun")].count("aimed_die") == rerolled


def test_a_payload_is_pushed_5_inches_at_most_and_scores_2_in_enemy_territory():
    game = objective("Payload", [(60, 24)])
    assert game.scores(game.idle_until("put_token")) == ["Blue: +1 for securing Payload 3"]
    game.refuses(game.putting(57, 29.1), "token")
    game.refuses(game.putting(60, 24), "token")
    assert game.scores(game.put((57, 29))) == ["Blue: +2 for delivering Payload 3"]
    assert game.rounds() == ["Blue: +2 for delivering Payload 3"]


def test_shifting_priorities_are_moved_by_the_side_that_does_not_secure_them():
    game = objective("Shifting Priorities", [(18, 15)], [(54, 21)])
    game.idle_until("put_token")
    assert (game.score, game.state.side) == ((1, 1), 0)
    game.put((54, 13))
    assert game.state.side == 1
    game.put((18, 23))
    assert (place(game, 1), place(game, 3)) == ((18, 23), (54, 13))
    assert game.rounds() == []


def verdict(game):
    events = []
    while not game.state.finished:
        events += game.finish_round()
    return game.state["round"], events[-1].text


def test_12_points_and_a_lead_end_the_battle_early():
    game = Briefing({"objective": "Close the Pocket"}, [(18, 15), (36, 15), (54, 15)])
    assert verdict(game) == (4, "Victory for Blue by an early lead")


def test_the_verdict_names_victory_points_and_then_the_tie_break():
    assert verdict(objective("Close the Pocket", [], [(18, 15)])) == (5, "Victory for Red on victory points")
    assert verdict(objective("Close the Pocket")) == (5, "The battle is a draw")
    game = objective("Close the Pocket", [(27, 8)], [{"at": [27, 14], "health": 1}])
    game.begin("b1")
    game.strike("b1", "r1", "Gun", wounds=1)
    assert verdict(game) == (5, "Victory for Blue on the tie-break of points destroyed")
