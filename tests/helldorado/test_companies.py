"""Company building: a test for each rule."""

import json
from pathlib import Path

import pytest

import enfilade
from enfilade.helldorado import check_company

COMPANIES = Path(__file__).parents[2] / "examples/companies"


def card(faction, abilities="", **more):
    return {"faction": faction, "cost": 10, "def": 4, "life": 9, "abilities": abilities, **more}


CARDS = {
    "Captain": card("westerners", rank="officer"),
    "Leader": card("westerners", "Leader", rank="officer"),
    "Prince": card("westerners", "Prestige 2", rank="officer"),
    "Warlord": card("mercenaries", rank="officer"),
    "Herald": card("westerners", "Prestige 1", rank="independent", limit=1),
    "Pikeman": card("westerners"),
    "Sellsword": card("mercenaries"),
    "Imp": card("demons"),
    "Wretch": card("lost", "Cannon Fodder 2"),
    "Guard": card("saracens", "Loyal, Cannon Fodder 3"),
    "Squire": card("westerners", "Loyal"),
    "Retainer": card("mercenaries", "Loyal (Saracens)"),
    "Avenger": card("lost", "Rancor (Westerners)"),
    "Grudger": card("lost", "Rancor (Demons)"),
    "Deserter": card("mercenaries", "Rancor (Westerners)"),
    "Wisp": card("westerners", rank="lemure"),
    "Drifter": card(None),
}


def broken(*fighters, points=500, **switches):
    report = check_company({"fighters": fighters, "points": points, "switches": switches}, cards=CARDS)
    assert report.legal == (not report.problems)
    return [problem.rule for problem in report.problems]


def test_points():
    assert broken("Captain", "2 x Pikeman", points=30) == []
    assert broken("Captain", "Pikeman x2", points=29) == ["points"]


def test_a_fighter_with_no_cost_is_noted():
    report = check_company({"fighters": ["Captain"]}, cards={"Captain": CARDS["Captain"] | {"cost": None}})
    assert (report.legal, len(report.notes)) == (True, 1)


def test_one_officer():
    assert broken("Pikeman") == broken("Captain", "Leader") == ["officer"]


def test_copies_troopers_and_lemures():
    assert broken("Captain", "2 Herald") == ["copies"]
    assert broken("Captain", "8 x Pikeman") == broken("Leader", "10 x Pikeman") == []
    assert broken("Captain", "9 x Pikeman") == broken("Leader", "11 x Pikeman") == ["troopers"]
    assert broken("Captain", "Wisp") == ["lemure"]


def test_factions():
    assert (
        broken("Captain", "Imp")
        == broken("Captain", "Drifter")
        == broken("Warlord", "Pikeman")
        == ["faction"]
    )


def test_mercenaries_join_anyone_but_their_officers_do_not():
    assert broken("Captain", "5 x Sellsword") == broken("Warlord", "Sellsword", mercenary_limit=0) == []
    assert broken("Captain", "Warlord") == ["officer", "faction"]
    assert broken("Captain", "2 x Sellsword", mercenary_limit=1) == ["mercenaries"]


def test_prestige_admits_x_foreign_fighters():
    assert broken("Prince", "2 x Imp", "Sellsword") == []
    assert broken("Prince", "3 x Imp") == ["prestige"]
    assert broken("Captain", "Herald", "Imp") == ["faction"]
    assert broken("Captain", "Herald", "Imp", prestige_officer_only=False) == []


def test_cannon_fodder_counts_as_the_officers_faction_up_to_x_copies():
    assert broken("Captain", "2 x Wretch") == broken("Prince", "4 x Wretch") == []
    assert broken("Captain", "3 x Wretch") == ["faction"]
    assert broken("Prince", "3 x Wretch", cannon_fodder_strict=True) == ["prestige"]


def test_loyal_beats_prestige_cannon_fodder_and_hire():
    assert broken("Prince", "Squire") == []
    assert broken("Prince", "Guard") == broken("Captain", "Retainer") == ["loyal"]


def test_rancor_blocks_only_prestige_under_the_named_faction():
    assert broken("Prince", "Avenger") == ["rancor"]
    assert broken("Prince", "Grudger") == broken("Prince", "Deserter") == []
    assert broken("Prince", "Sellsword", "Deserter", mercenary_limit=1) == []


def test_every_problem_is_listed():
    found = broken("Prince", "Captain", "2 x Herald", "Guard", "Avenger", "3 x Imp", points=50)
    assert sorted(found) == ["copies", "loyal", "officer", "points", "prestige", "rancor"]


@pytest.mark.parametrize("name", ["lanterns", "reavers"])
def test_the_example_companies_are_legal(cli, name):
    result = cli("check", COMPANIES / f"{name}.toml", "--json")
    report = json.loads(result.out)
    assert (result.status, report["legal"], len(report["units"])) == (0, True, 10)


def test_an_illegal_company_exits_with_1_and_a_slip_names_its_file(cli, tmp_path):
    path = tmp_path / "company.toml"
    path.write_text('rules = "helldorado-1635"\nfighters = ["Tithe Reaver", "Debtor Arquebusier"]')
    result = cli("check", path)
    assert (result.status, "Westerners" in result.out) == (1, True)
    path.write_text('fighters = [{ name = "Tithe Reaver", count = 0 }]')
    with pytest.raises(enfilade.Error, match=r"company\.toml: fighters\[0\]"):
        check_company(path)


def test_an_unknown_fighter_is_one_problem_among_the_others():
    report = check_company({"fighters": ["Captain", "Leader", "2 x Pikman"]}, cards=CARDS)
    assert [problem.rule for problem in report.problems] == ["unknown", "officer"]
    assert "Pikeman" in report.problems[0].message
    assert (len(report.units), report.points, report.notes) == (4, 20, ())
