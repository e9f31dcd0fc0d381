"""Sight and cover between silhouettes, and "within", as the 2026 rulebook has them (pages 12, 20, 30, 34)."""

import pytest

from tests.legion_battle.script import CLASSIC, CURRENT, Script, kinds, unit
from tests.legion_battle.shooting import duel

NONE, LIGHT, HEAVY = range(3)


def block(x, y, width, depth=0.5, *, height=4, cover="heavy", **more):
    return {"at": [x, y], "size": [width, depth], "height": height, "cover": cover, **more}


def cover_of_vader(*terrain, rules=CURRENT, **battle):
    """Rebels shoot from (36, 10) at Vader on (36, 20). Both bases are 1.06 inches wide."""
    game = duel(rules, "Rebel Troopers", "Darth Vader", terrain=list(terrain), **battle)
    events = game.declare("shooter", "target", "Rifle")
    return next(event.option for event in events if event.kind == "cover")


def sees_vader(*terrain, card="Luke Skywalker", rules=CURRENT):
    game = duel(rules, card, "Darth Vader", terrain=list(terrain))
    return game.allows(game.action("attack", "shooter", "target"))


class TestSight:
    @pytest.mark.parametrize(("edge", "seen"), [(35.4, False), (35.6, True), (35.9, True)])
    def test_a_sliver_of_a_silhouette_is_enough(self, edge, seen):
        assert sees_vader(block(edge + 2, 15, 4)) == seen

    def test_the_classic_rules_keep_one_line_between_the_centres(self):
        assert not sees_vader(block(37.9, 15, 4), rules=CLASSIC)

    @pytest.mark.parametrize(("slit", "seen"), [(0, False), (0.3, True)])
    def test_two_pieces_hide_together_unless_there_is_a_slit_between_them(self, slit, seen):
        assert sees_vader(block(34, 15, 4), block(38 + slit, 15, 4)) == seen

    def test_a_slanting_line_may_thread_two_pieces_that_each_cut_a_straight_one(self):
        assert sees_vader(block(34.1, 12, 4), block(37.9, 18, 4))

    @pytest.mark.parametrize(("height", "seen"), [(1.6, True), (1.7, False)])
    def test_a_trooper_is_1_7_inches_tall(self, height, seen):
        assert sees_vader(block(36, 15, 4, height=height)) == seen

    @pytest.mark.parametrize(("y", "seen"), [(13, True), (19, False)])
    def test_a_walker_sees_over_a_wall_unless_the_trooper_is_close_behind_it(self, y, seen):
        assert sees_vader(block(36, y, 12), card="AT-ST") == seen

    @pytest.mark.parametrize(("y", "seen"), [(15, False), (18, True), (12, True)])
    def test_a_wood_hides_what_is_behind_it_but_not_from_or_for_a_mini_in_it(self, y, seen):
        assert sees_vader({"at": [36, y], "radius": 2, "height": 5}) == seen


class TestCover:
    @pytest.mark.parametrize(("edge", "cover"), [(36.1, HEAVY), (36.5, HEAVY), (36.6, NONE)])
    def test_near_terrain_need_only_cut_some_line_between_the_silhouettes(self, edge, cover):
        assert cover_of_vader(block(edge + 2, 19, 4)) == cover

    def test_the_classic_rules_need_the_centre_line_crossed(self):
        assert cover_of_vader(block(38.1, 19, 4), rules=CLASSIC) == NONE

    def test_a_post_thinner_than_the_bases_counts(self):
        assert cover_of_vader({"at": [36.25, 18], "radius": 0.1, "height": 4, "cover": "light"}) == LIGHT

    @pytest.mark.parametrize(("y", "cover"), [(16.3, HEAVY), (16.1, NONE), (21, NONE)])
    def test_it_must_be_within_half_a_range_and_in_front(self, y, cover):
        assert cover_of_vader(block(36, y, 3, kind="barricade", height=1)) == cover

    def test_terrain_that_the_attacking_leader_touches_gives_none(self):
        assert cover_of_vader(block(36, 14.77, 3, 8.47, height=1)) == NONE

    @pytest.mark.parametrize(("kind", "cover"), [("area", LIGHT), ("scatter", NONE)])
    def test_area_terrain_covers_a_mini_in_it_even_from_a_leader_in_it(self, kind, cover):
        assert cover_of_vader(block(36, 15, 4, 12, cover="light", kind=kind)) == cover

    def test_area_terrain_that_overlaps_only_the_back_of_a_base_covers_it(self):
        assert cover_of_vader(block(36, 22.4, 4, 4, cover="light")) == LIGHT

    def test_minis_wholly_hidden_are_obscured_at_any_distance(self):
        squad = {"minis": [[36, 20], [38.5, 20], [38.5, 21.2], [34.8, 20]]}
        game = Script(
            CURRENT,
            [unit("shooter", "Rebel Troopers", 36, 10)],
            [unit("target", "Stormtroopers", **squad)],
            terrain=[block(38.4, 14, 4)],
        )
        game.activate("shooter")
        assert [e.option for e in game.declare("shooter", "target", "Rifle") if e.kind == "cover"] == [HEAVY]

    @pytest.mark.parametrize(("at", "cover"), [([36, 14], HEAVY), ([37, 14], NONE), ([37, 18], HEAVY)])
    def test_a_point_of_interest_covers_a_mini_near_it_or_wholly_behind_it(self, at, cover):
        assert cover_of_vader(mission={"points_of_interest": [at]}) == cover

    def test_that_reading_is_a_switch(self):
        switches = {"point_of_interest_hides_at_any_distance": False}
        assert cover_of_vader(mission={"points_of_interest": [[36, 14]]}, switches=switches) == NONE


class TestWithin:
    @pytest.mark.parametrize("any_mini", [True, False])
    def test_a_clone_borrows_from_a_unit_that_is_near_any_of_its_minis(self, any_mini):
        clones = unit("clones", "Clone Trooper Infantry", minis=[[10, 10], [13, 10], [10, 11.2], [10, 8.8]])
        lender = unit(
            "lender", "Clone Trooper Infantry", minis=[[25, 10], [27, 10], [27, 12], [27, 8]], aim=1
        )
        droids = unit("droids", "B1 Battle Droids", 10, 24)
        game = Script(CURRENT, [clones, lender], [droids], switches={"within_is_from_any_mini": any_mini})
        game.activate("clones")
        assert ("aimed_die" in kinds(game.strike("clones", "droids", "DC-15A", 4))) == any_mini

    def test_a_force_card_is_still_measured_from_the_leader(self):
        adepts = {"name": "Adepts", "based_on": "Luke Skywalker", "minis": 2}
        blue = [unit("adepts", "Adepts + Force Push", minis=[[10, 10], [13, 10]])]
        red = [unit("near", "Darth Vader", 10, 16), unit("far", "Darth Vader", 19, 10)]
        game = Script(CURRENT, blue, red, cards={"units": [adepts]})
        game.activate("adepts")
        assert [game.allows(game.using("adepts", "Force Push", foe)) for foe in ("near", "far")] == [
            True,
            False,
        ]

    def test_an_attack_is_still_measured_from_the_leader(self):
        squad = unit("squad", "Fleet Troopers", minis=[[10, 10], [13, 10], [10, 11.2], [10, 8.8]])
        game = Script(CURRENT, [squad], [unit("vader", "Darth Vader", 25, 10)])
        game.activate("squad")
        assert not game.allows(game.action("attack", "squad", "vader"))
