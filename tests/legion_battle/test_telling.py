"""How an attack reads, event by event, and how a replay lays the events out."""

import re
from pathlib import Path

from tests.legion_battle.script import CLASSIC, CURRENT, unit
from tests.legion_battle.shooting import duel, wall
from tests.legion_battle.stage import stage

PLAYTHROUGH = Path(__file__).parents[2] / "examples" / "playthroughs" / "legion-2026-battle.txt"


def told(events):
    return [event.text for event in events if event.kind not in ("weapon", "gain", "lose")]


def test_an_attack_tells_its_range_cover_rerolls_and_totals():
    game = duel(CURRENT, "Stormtroopers", mine={"aim": 1}, theirs={"dodge": 1}, terrain=[wall(19)])
    events = game.declare("shooter", "target", "E-11", 4)
    events += game.roll("crit", "hit", "surge", "blank", "hit", "block", "blank", "blank", "block", "blank")
    assert [text for text in told(events) if " rolls to attack" not in text][:14] == [
        "shooter shoots at target at range 2",
        "target has heavy cover",
        "shooter rerolls with aim token 1: white hit",
        "shooter has 3 hits and 1 crit after surges",
        "target rolls white for cover: block",
        "target rolls white for cover: blank",
        "target rolls white for cover: blank",
        "target cancels 1 hit with cover",
        "target cancels 1 hit by dodging",
        "target has 2 hits left to block",
        "target rolls red to defend: block",
        "target rolls red to defend: blank",
        "target has 1 block after surges",
        "shooter deals 1 wound to target",
    ]


def test_deflect_is_named():
    game = duel(CURRENT, "Stormtroopers", "Darth Vader")
    game.declare("shooter", "target", "E-11", 1)
    assert "target sends 1 wound back to shooter with Deflect" in told(game.roll("hit", "surge"))


def test_uncanny_luck_and_pierce_are_named():
    game = duel(CLASSIC, "Luke Skywalker", "Han Solo")
    game.declare("shooter", "target", "Blaster")
    texts = told(game.roll("crit", "crit", "block", "blank", "block"))
    assert "target rolls white again with Uncanny Luck: block" in texts
    assert "shooter cancels 2 blocks with Pierce" in texts


def test_a_guardian_rolls_its_own_dice():
    game = duel(
        CLASSIC,
        "Stormtroopers",
        "Leia Organa + Esteemed Leader",
        red=[unit("friend", "Rebel Troopers", 40, 20)],
    )
    game.declare("shooter", "target", "E-11", 1)
    game.do("guard", "friend")
    assert told(game.roll("hit", "block"))[2:5] == [
        "target cancels 1 hit with its guardian",
        "friend rolls white as a guardian: block",
        "friend has 1 block after surges",
    ]


def test_a_replay_joins_dice_and_losses_and_keeps_the_round_out_of_activations():
    text = PLAYTHROUGH.read_text("utf-8")
    assert re.search(r"rolls to attack: red \w+, (red \w+, )*black \w+", text)
    assert re.search(r"takes 2 wounds and loses 2 minis\n", text)
    assert "\n  End Phase\n    Score for " in text
    assert "\n  Order token of " in text
    assert not re.search(r"    Order token|on mini|\(s\)", text)


def test_the_picture_shows_cover_and_who_holds_each_point():
    piece = {"name": "Wall", "at": [10, 10], "size": [3, 1], "height": 1, "cover": "heavy"}
    state = stage(mission={"points_of_interest": [[36, 13], [60, 5]]}, terrain=[piece]).state
    assert [area.side for area in state.view().areas if area.kind == "objective"] == [0, None]
    assert [area.cover for area in state.battle.board.areas if area.name == "Wall"] == ["heavy"]
