"""Kinds of terrain, and moving through them, as the 2026 rulebook has them (pages 12 to 14, and 23 to 28)."""

import math

import pytest

from enfilade import Error, load_battle
from enfilade._common import terrain
from tests.legion_battle.script import CLASSIC, CURRENT, DONE, Script, kinds, unit
from tests.legion_battle.shooting import duel
from tests.legion_battle.test_movement import FAR_AWAY, farthest, mover, strip

BARRICADE = {"at": [36, 14], "size": [3, 0.5], "height": 1, "cover": "heavy"}


def obstacle(height, **more):
    return {"at": [36, 12.5], "size": [20, 0.5], "height": height, "kind": "obstacle", **more}


def in_box(place, radius, piece):
    """Whether a base overlaps a rectangular piece."""
    gaps = (
        max(0, abs(p - 254 * c) - 127 * s) for p, c, s in zip(place, piece["at"], piece["size"], strict=True)
    )
    return math.hypot(*gaps) < radius


class TestKinds:
    @pytest.mark.parametrize(
        ("changes", "kind"),
        [
            ({}, "barricade"),
            ({"size": [1, 12]}, "barricade"),
            ({"going": "impassable"}, "obstacle"),
            ({"going": "difficult"}, "area"),
            ({"size": [3, 3]}, "area"),
            ({"height": 2}, "area"),
            ({"cover": "light"}, "area"),
            ({"kind": "Scatter"}, "scatter"),
        ],
    )
    def test_a_piece_with_no_kind_gets_the_one_that_its_other_keys_suggest(self, changes, kind):
        assert (
            terrain.read_table({"terrain": [BARRICADE | changes]}, (72, 36), kinds=True).pieces[0].kind
            == kind
        )

    def test_a_barricade_is_an_inch_high_and_heavy_cover_unless_given(self):
        given = {"terrain": [{"at": [9, 9], "size": [3, 1], "kind": "barricade"}]}
        [piece] = terrain.read_table(given, (72, 36), kinds=True).pieces
        assert (piece.height, piece.cover) == (254, "heavy")

    def test_an_unknown_kind_is_refused(self):
        with pytest.raises(Error, match="barricade"):
            mover(CURRENT, "AT-ST", terrain=[BARRICADE | {"kind": "baricade"}])

    def test_hell_dorado_has_no_kinds(self):
        battle = load_battle("tests/fixtures/formats/helldorado-battle-1.toml")
        with pytest.raises(Error, match="kind"):
            battle.changed({"terrain": [{"at": [9, 9], "radius": 1, "kind": "area"}]})


class TestBarricades:
    @pytest.mark.parametrize(
        ("rules", "card", "may"),
        [(CURRENT, "Stormtroopers", False), (CURRENT, "AT-RT", True), (CLASSIC, "Stormtroopers", True)],
    )
    def test_no_trooper_ends_on_one(self, rules, card, may):
        game = mover(rules, card, terrain=[BARRICADE])
        assert game.allows(game.going("mover", north=101.6)) == may

    def test_troopers_cross_one_at_full_speed_and_form_up_off_it(self):
        game = mover(CURRENT, "B1 Battle Droids", terrain=[BARRICADE])
        assert farthest(game) == 152
        game.move("mover", north=122)
        assert [in_box(place, 135, BARRICADE) for place in game.places("mover")] == [False] * 6

    @pytest.mark.parametrize(
        ("kind", "cover"), [("trooper", 2), ("creature_trooper", 0), ("heavy_droid_trooper", 0)]
    )
    def test_it_is_no_cover_for_a_creature_or_a_heavy_trooper(self, kind, cover):
        game = duel(
            CURRENT,
            "Rebel Troopers",
            y=15,
            terrain=[BARRICADE],
            cards={"Stormtroopers": {"type": kind, "minis": 1}},
        )
        assert [e.option for e in game.declare("shooter", "target", "Rifle") if e.kind == "cover"] == [cover]


class TestObstacles:
    @pytest.mark.parametrize(
        ("card", "height", "crosses"),
        [("Stormtroopers", 1.7, True), ("Stormtroopers", 2, False), ("AT-RT", 2, True), ("AT-RT", 4, False)],
    )
    def test_a_standard_move_crosses_one_no_taller_than_the_mover(self, card, height, crosses):
        assert (farthest(mover(CURRENT, card, terrain=[obstacle(height)])) > 100) == crosses

    @pytest.mark.parametrize(
        ("card", "piece", "climbs"),
        [
            ("Stormtroopers", obstacle(6), True),
            ("Stormtroopers", obstacle(7), False),
            ("ARC Troopers", obstacle(12), True),
            ("ARC Troopers", obstacle(2, going="impassable"), False),
        ],
    )
    def test_a_taller_one_is_climbed_unless_it_is_impassable(self, card, piece, climbs):
        assert (farthest(mover(CURRENT, card, terrain=[piece]), "climb") == 102) == climbs

    def test_a_jump_crosses_impassable_ground_but_does_not_end_on_it(self):
        game = mover(CURRENT, "Luke Skywalker", terrain=[strip("impassable", 4)])
        assert game.allows(game.going("mover", north=120, kind="jump"))
        assert not game.allows(game.going("mover", north=63, kind="jump"))

    def test_no_mini_is_lost_for_want_of_room(self):
        sides = [{"at": [x, 13.5], "size": [0.5, 2.5]} for x in (35, 37)]
        ends = [{"at": [36, y], "size": [4, 0.5]} for y in (12.5, 14.5)]
        game = mover(CURRENT, "Rebel Troopers", terrain=[obstacle(4, **wall) for wall in sides + ends])
        assert "casualty" not in kinds(game.move("mover", north=89, kind="climb"))
        leader, *others = game.places("mover")
        assert [math.dist(leader, other) < 4 * 254 for other in others] == [True] * 3


class TestDifficultGround:
    def test_it_slows_a_repulsor(self):
        assert farthest(mover(CURRENT, "Saber-Class Tank", terrain=[strip("difficult")])) == 219

    def test_a_speeder_owes_only_the_slower_move_and_does_not_crash(self):
        game = mover(CURRENT, "74-Z Speeder Bikes", terrain=[strip("difficult")])
        assert not game.allows(game.going("mover", north=160))
        assert "crash" not in kinds(game.move("mover", north=169))

    def test_one_mini_that_starts_in_it_slows_the_unit(self):
        squad = unit("mover", "Stormtroopers", minis=[[36, 10], [37.2, 10], [34.8, 10], [36, 8]])
        game = Script(
            CURRENT, [squad], [FAR_AWAY], terrain=[{"at": [36, 7], "radius": 1, "going": "difficult"}]
        )
        game.activate("mover")
        assert farthest(game) == 102

    @pytest.mark.parametrize(("y", "north", "enters"), [(17.6, 152, False), (15.6, 101, True)])
    def test_only_after_a_move_at_the_slower_speed_may_a_mini_end_in_it(self, y, north, enters):
        marsh = {"at": [36, y], "size": [10, 2], "going": "difficult"}
        game = mover(CURRENT, "B1 Battle Droids", terrain=[marsh])
        game.move("mover", north=north)
        assert any(in_box(place, 135, marsh) for place in game.places("mover")) == enters


class TestNotchedBases:
    @pytest.mark.parametrize(
        ("rules", "gap", "passes"), [(CURRENT, 3.9, False), (CURRENT, 4, True), (CLASSIC, 0.5, True)]
    )
    def test_the_whole_base_must_fit_through_a_gap(self, rules, gap, passes):
        walls = [
            {"at": [36 + side * (4 + gap / 2), 14], "size": [8, 1], "height": 10, "going": "impassable"}
            for side in (1, -1)
        ]
        game = mover(rules, "AT-ST", terrain=walls)
        assert game.allows(game.going("mover", north=215)) == passes

    def test_difficult_ground_under_the_edge_of_the_base_slows_it(self):
        assert (
            farthest(mover(CURRENT, "AT-ST", terrain=[{"at": [38, 14], "radius": 0.5, "going": "difficult"}]))
            == 169
        )

    @pytest.mark.parametrize("rules", [CURRENT, CLASSIC])
    def test_today_it_turns_for_free_before_it_reverses(self, rules):
        game = mover(rules, "AT-ST")
        assert game.allows(game.going("mover", east=-100, kind="reverse")._replace(facing=0)) == (
            rules == CURRENT
        )

    @pytest.mark.parametrize("east", [219, -219])
    def test_a_hovering_tank_strafes_at_one_less_speed_and_keeps_its_facing(self, east):
        game = mover(CURRENT, "Saber-Class Tank")
        assert not game.allows(game.going("mover", east=east * 1.01, kind="strafe"))
        assert kinds(game.move("mover", east=east, kind="strafe")) == ["strafe"]
        assert (game.places("mover"), game["mover"]["facing"]) == ([(9144 + 10 * east, 2540)], 90)
        game.play(game.action("aim", "mover"))
        assert game.state.legal_actions() == [DONE]

    def test_a_walker_does_not_strafe(self):
        game = mover(CURRENT, "AT-ST")
        game.refuses(game.going("mover", east=100, kind="strafe"), "strafe")
