import json
import re
import tomllib
from pathlib import Path

import pytest

import enfilade
from enfilade import Error, cards, load_battle
from enfilade._core import legion_battle
from enfilade.legion import battles
from tests.legion_battle.tour import SIGHTS

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
BUNKER = {"at": [20, 20], "size": [6, 6], "height": 4, "going": "impassable"}


def battle(*blue, red=("Stormtroopers",), side=None, **more):
    sides = [{"units": list(blue or ["Luke Skywalker"]), **(side or {})}, {"units": list(red)}]
    return {"rules": "legion-2018", "sides": sides, **more}


def at(unit, x, y, **more):
    return {"unit": unit, "at": [x, y], **more}


def spread(*places):
    return {"unit": "Rebel Troopers", "minis": list(places)}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (battle(at("Luke", 10, 10), red=[at("AT-ST", 11, 10)]), "Luke Skywalker: overlaps AT-ST"),
        (battle(spread([9, 9], [9.5, 9], [9, 11], [11, 9])), "Rebel Troopers: has overlapping bases"),
        (battle(spread([9, 9], [14, 9], [9, 11], [11, 9])), "out of cohesion"),
        (battle(spread([9, 9], [11, 9])), "has 4 minis, but 2 places"),
        (battle(at("Luke", 0.2, 10)), "Luke Skywalker: is not wholly on the table"),
        (battle(at("Luke", 80, 10)), "Luke Skywalker: is not wholly on the table"),
        (battle(at("Luke", 20, 20), terrain=[BUNKER]), "stands on impassable terrain"),
        (battle(at("Rebel Troopers", 1, 1), table=[2, 2]), "has no room for its minis"),
        (battle(*["Rebel Troopers"] * 33), "has 33 entries, and the limit is 32"),
        (battle(*[{"unit": "Rebel Troopers", "count": 17}] * 2), "has 34 units"),
        (battle(red=[]), "sides[1].units: has 0 units"),
        (battle(terrain=[BUNKER] * 65), "terrain: has 65 entries, and the limit is 64"),
        (battle(terrain=[BUNKER | {"at": [71, 20]}]), "terrain[0]: is off the table"),
        (battle(terrain=[{"at": [5, 5]}]), "needs either a size"),
        (battle(terrain=[{"at": [5, 5], "radius": 0}]), "of some size"),
        (battle(table=[200, 36]), "between 0 and 120 inches"),
        (battle(table=[float("nan"), 36]), "between 0 and 120 inches"),
        (battle(side={"zones": [{"y": [30, 40]}]}), "sides[0].zones[0].y: is off the table"),
        (battle(side={"zones": []}), "has no deployment zone"),
        (battle(at("Luke", 9, 9, wounds=6)), "wounds: must be between 0 and 5"),
        (battle(at("Luke", 9, 9, ready=2)), "standby: must be between 0 and 1"),
        (battle(at("Luke", 9, 9, ready=1, standby=1)), "means the same as standby"),
        (battle(at("AT-RT", 9, 9, suppression=1)), "cannot hold suppression"),
        (battle(at("74-Z", 9, 9, damage="damaged")), "has no resilience"),
        (battle(at("Luke", 9, 9, locked="Stormtroopers")), "enemy unit with a place"),
        (battle("Rebel Troopers + Z-6 + MPL-57 Ion"), "too few heavy weapon slots"),
        (battle("Rebel Troopers + Force Push"), "has no force slot"),
        (battle({"unit": "Luke", "upgardes": []}), "Did you mean 'upgrades'"),
        (battle(switches={"displacment": False}), "Did you mean 'displacement'"),
        (battle(cards={"Stormtroopers": {"minis": 17}}), "Stormtroopers.minis: must be between 1 and 16"),
        (battle(cards={"Stormtroopers": {"helth": 2}}), "Did you mean 'health'"),
        (battle(mission={"victory": "hold"}), "points_of_interest: are needed"),
        (battle(mission={"objective": "Close the Packet"}), "Did you mean 'Close the Pocket'"),
        (battle(mission={"objective": "Breakthrough"}, table=[36, 36]), "72 by 36"),
        (battle(side={"hand": [{"name": "Go", "pips": 1}]}), "hand[0].orders: is missing"),
        (
            battle(side={"hand": [{"name": "Go", "pips": 1, "orders": 1, "commander": "Leia"}]}),
            "in this army",
        ),
        (battle(version=2), "version"),
        ({"rules": "legion-2018", "sides": []}, "a battle needs two"),
    ],
)
def test_an_impossible_set_up_is_refused_with_its_cause(data, message):
    with pytest.raises(Error, match=re.escape(message)):
        load_battle(data)


def test_any_value_anywhere_is_read_or_refused():
    data = tomllib.loads((EXAMPLES / "legion-preview-battle.toml").read_text())
    data["sides"][0] |= {
        "zones": [{"y": [0, 6]}],
        "hand": [{"name": "Go", "pips": 1, "orders": 1, "units": ["corps"]}],
    }
    data["sides"] = [side | {"units": side["units"][:2]} for side in data["sides"]]

    def places(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    refused = 0
    for holder, key in list(places(data)):
        kept = holder[key]
        for holder[key] in (None, -1, 10**30, "?", [[]], {"x": {}}):
            try:
                load_battle(data).start()
            except Error:
                refused += 1
        holder[key] = kept
    assert refused > 300


def test_sides_that_cannot_swap_say_so():
    loaded = load_battle(battle(at("Luke", 52, 16), terrain=[BUNKER]))
    assert loaded.start()["units.0.minis.0.x"] == 52 * 254
    with pytest.raises(Error, match="cannot swap, because then Luke Skywalker stands on impassable"):
        loaded.start(swapped=True)


def test_the_translation_s_words_are_accepted():
    def position(ready, locked, immobilized, resistance):
        blue = (
            at("Luke", 10, 10, **{ready: True, locked: "Stormtroopers"}),
            at("AT-RT", 30, 5, damage=immobilized),
        )
        return battle(*blue, red=[at("Stormtroopers", 10, 14)], cards={"AT-RT": {resistance: 2}})

    loaded = load_battle(position("ready", "locked", "immobilized", "resistance"))
    assert battles.plan(loaded.to_dict()) == battles.plan(
        position("standby", "engaged", "disabled", "resilience")
    )
    luke, walker, _ = loaded.start()["units"][:3]
    assert (luke["standby"], luke["melee"], walker["damage"]) == (1, 0b100, 2)


def test_a_user_s_command_card_orders_only_the_units_that_it_names():
    card = {
        "name": "Charge!",
        "pips": 0,
        "orders": 2,
        "commander": "Luke Skywalker",
        "units": ["corps", "AT-RT"],
    }
    army = at("Luke", 10, 5), at("Rebel Troopers", 15, 5), at("Rebel Commandos", 20, 5), at("AT-RT", 5, 5)
    state = load_battle(battle(*army, red=[at("Stormtroopers", 10, 30)], side={"hand": [card]})).start()
    state.apply(("command",))
    state.apply(("nominate", 0))
    assert [action.target for action in state.legal_actions() if action.kind == "order"] == [1, 3]


def test_an_army_can_be_a_list_file(tmp_path):
    (tmp_path / "rebel.txt").write_bytes((EXAMPLES / "lists" / "rebel.txt").read_bytes())
    data = {"rules": "legion-2026", "sides": [{"list": "rebel.txt"}, {"units": ["Darth Vader"]}]}
    (tmp_path / "battle.json").write_text(json.dumps(data))
    loaded = load_battle(tmp_path / "battle.json")
    (tmp_path / "rebel.txt").unlink()
    assert sum(unit.points for unit in battles.plan(loaded.to_dict()).units if unit.side == 0) == 1000


def test_a_battle_keeps_the_cards_that_it_was_read_with(tmp_path):
    (tmp_path / "house.toml").write_text('[[units]]\nname = "Stormtroopers"\nhealth = 3\n')
    (tmp_path / "battle.json").write_text(json.dumps(battle(cards="house.toml")))
    loaded = load_battle(tmp_path / "battle.json")
    assert load_battle(loaded.to_dict()).start()["units.1.minis.0.health"] == 3
    assert loaded.changed({"cards.Stormtroopers.health": 2}).start()["units.1.minis.0.health"] == 2


def test_a_unit_and_an_upgrade_may_share_a_name():
    loaded = load_battle(battle("Clone Trooper Infantry + Clone Trooper Infantry") | {"rules": "legion-2026"})
    assert battles.plan(loaded.to_dict()).units[0].minis == 5
    assert load_battle(loaded.to_dict()) == loaded


def test_what_is_not_modelled_is_named():
    data = battle(cards={"Stormtroopers": {"keywords": ["Precise 1", "Claim"]}})
    assert load_battle(data).unmodelled == ("Stormtroopers: Claim",)
    with pytest.raises(Error, match="Claim"):
        load_battle(data, strict=True)


def test_every_imported_unit_plays_or_is_refused(outside_data):
    imported = cards.load(outside_data / "cards" / "legionhq" / "cards.json")
    played = 0
    for card in imported.units:
        try:
            loaded = load_battle(battle(card.id, red=[card.id]) | {"rules": "legion-2026"}, cards=imported)
        except Error:
            continue
        assert load_battle(loaded.to_dict()) == loaded
        played += len(enfilade.play.play_games(loaded, 1, seed=1, threads=1)["winner"])
    assert played > 0.95 * len(imported.units)


@pytest.mark.parametrize(("year", "points"), [(2018, 800), (2026, 1000)])
def test_the_examples_are_full_size_and_wholly_modelled(year, points):
    units = battles.plan(load_battle(EXAMPLES / f"legion-{year}-battle.toml", strict=True).to_dict()).units
    for side in (0, 1):
        assert points - 10 <= sum(unit.points for unit in units if unit.side == side) <= points


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_preview_playthrough_shows(sight):
    assert re.search(
        SIGHTS[sight], (EXAMPLES / "playthroughs" / "legion-preview-battle.txt").read_text("utf-8")
    )


def test_the_preview_battle_fills_all_nine_slots():
    used = load_battle(EXAMPLES / "legion-preview-battle.toml").to_dict()["cards"].values()
    assert {card["slot"] for card in used if "slot" in card} == set(cards.model.SLOTS[:9])


def test_the_docs_list_every_switch_and_keyword():
    steps = (ROOT / "docs" / "spec" / "legion-battle-rules.md").read_text("utf-8")
    for name, presets, meaning in legion_battle.switches():
        assert f"| `{name}` | {' | '.join(map(str, presets))} | {meaning} |" in steps
    pages = [ROOT / "docs" / "legion-keywords.md", *(ROOT / "docs" / "spec").glob("legion-*.md")]
    manual = " ".join(page.read_text("utf-8") for page in pages)
    assert [name for name in legion_battle.modelled_keywords() if name not in " ".join(manual.split())] == []


def test_only_a_unit_that_may_stand_by_holds_the_token():
    with pytest.raises(Error, match="cannot hold a standby token"):
        load_battle(battle(at("AT-RT", 10, 10, ready=True)))
    with pytest.raises(Error, match="cannot stand by"):
        load_battle(battle(at("AT-RT", 10, 10))).start().changed({"units.0.standby": 1})


def test_a_trooper_cannot_be_given_vehicle_damage():
    with pytest.raises(Error, match="no resilience"):
        load_battle(battle()).start().changed({"units.0.damage": 2})


def test_the_last_round_always_scores():
    late = load_battle(EXAMPLES / "legion-2026-battle.toml").changed({"mission.scoring_from": 9})
    assert enfilade.play.play_games(late, 4, seed=1, threads=1)["score"].any()
