"""Missions and tables as a battle file names them, and building a mission from two decks."""

import json
from collections import Counter

import pytest

from enfilade import Error, load_battle
from enfilade.legion import battles, missions, read_list

FIRST = [
    "Payload",
    "Cauldron",
    "Outflank",
    "Supply Run",
    "Marked Targets",
    "Surface Scan",
    "Garrison",
    "Ordnance",
    "Black Ops",
]
SECOND = ["Breakthrough", "Sweep and Clear", "Advanced Intel"]


def battle(first=None, second=None, **keys):
    sides = [{"units": ["Rebel Troopers"], **(first or {})}, {"units": ["Stormtroopers"], **(second or {})}]
    return {"rules": "legion-2026", "sides": sides, **keys}


def scripted(*choices):
    """Makes these choices in turn, and keeps the dashboards that it was shown."""

    def choose(board, options):
        choose.seen.append(board)
        return choices[len(choose.seen) - 1]

    choose.seen = []
    return choose


def test_the_cards_of_each_format():
    kinds = missions.objectives, missions.secondaries, missions.advantages, missions.tables
    assert [len(kind()) for kind in kinds] == [10, 10, 14, 4]
    assert [len(kind("Recon")) for kind in kinds] == [3, 3, 3, 2]
    own = set(missions.advantages(faction="Rebels")) - set(missions.advantages(faction=""))
    assert own == {"No Time to Lose", "Scrambled Orders"}


def test_blue_reveals_one_kind_and_red_the_other_and_then_they_modify_in_turn():
    choose = scripted("secondary", "pass", "pass", "pass", "pass")
    built = missions.build(FIRST, SECOND, seed=1, choose=choose)
    decks, blue = (FIRST, SECOND), built.blue
    assert [board.player for board in choose.seen] == [blue, blue, 1 - blue, blue, 1 - blue]
    assert built.secondary in decks[blue]
    assert built.objective in decks[1 - blue]
    assert built.advantages[0] in FIRST
    assert built.advantages[1] == "Advanced Intel"


def test_each_modification():
    seed = next(n for n in range(9) if "first player wins" in missions.build(FIRST, SECOND, seed=n).steps[0])
    choose = scripted("objective", "objective", "enemy advantage", "secondary", "blue")
    built = missions.build(FIRST, SECOND, seed=seed, choose=choose)
    _, opening, replaced, forced, last = choose.seen
    assert replaced.objective in set(FIRST) - {opening.objective}
    assert forced.advantages[0] in set(FIRST) - {opening.advantages[0]}
    assert (opening.secondary, last.blue, built.blue) == ("Sweep and Clear", 0, 1)
    assert built.secondary in FIRST


def test_an_empty_deck_is_made_again_from_its_discards():
    built = missions.build(SECOND, SECOND, seed=1, choose=scripted("objective", *["advantage"] * 4))
    assert built.advantages == ("Advanced Intel", "Advanced Intel")


def test_seeds_reach_every_card_and_both_colours():
    for format_ in ("standard", "recon"):
        built = [missions.build(seed=seed, format=format_) for seed in range(300)]
        assert built[7] == missions.build(seed=7, format=format_)
        assert {one.objective for one in built} == set(missions.objectives(format_))
        assert {one.secondary for one in built} == set(missions.secondaries(format_))
        assert {one.advantages[0] for one in built} == set(missions.advantages(format_, faction=""))
        assert min(Counter(one.blue for one in built).values()) > 120


def test_a_seed_builds_what_the_file_does_not_name_and_the_stored_battle_names_it_all():
    given = battle(
        {"deck": SECOND, "advantage": "garrison"},
        {"deck": SECOND},
        mission={"seed": 5, "objective": "payload"},
    )
    stored = json.loads(json.dumps(load_battle(given).to_dict()))
    assert stored["mission"] == {"objective": "payload", "secondary": "Sweep and Clear"}
    assert [side["advantage"] for side in stored["sides"]] == ["Garrison", "Advanced Intel"]
    assert battles.plan(stored).mission == battles.plan(given).mission


def test_a_list_brings_its_deck(tmp_path):
    path = tmp_path / "list.json"
    deck = {"objective": ["Outflank"], "deployment": ["Supply Run"], "conditions": ["Ordnance"]}
    path.write_text(json.dumps({"units": [{"name": "Rebel Troopers"}], "battlefieldDeck": deck}))
    mission = battles.plan(
        battle({"list": str(path)}, {"list": read_list(path)}, mission={"seed": 1})
    ).mission
    assert mission[-3:] == ("Outflank", "Supply Run", ("Ordnance", "Ordnance"))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (battle(table="Ruined Town"), "table.*Ruined City"),
        (
            battle(table=[36, 36], mission={"objective": "Payload"}),
            "mission.objective.*Recon has Bunker Assault",
        ),
        (battle(table=[48, 36], mission={"seed": 1}), "mission.seed.*72 by 36"),
        (battle(mission={"secondary": "Supply Run"}), "mission.secondary.*needs an objective"),
        (battle({"advantage": "Garison"}), r"sides\[0\].advantage.*Garrison"),
        (battle(None, {"deck": ["Paylod"]}), r"sides\[1\].deck\[0\].*Payload"),
        (battle({"advantage": "Garrison"}, rules="legion-2018"), "advantage.*legion-2026"),
        (battle(mission={"objective": "Payload"}, rules="legion-2018"), "objective.*legion-2026"),
    ],
)
def test_what_is_wrong_is_named(given, message):
    with pytest.raises(Error, match=message):
        load_battle(given)
