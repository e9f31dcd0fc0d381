"""Lists of real cards: their exceptions, what layouts leave unsaid, and our agreement with the builder."""

import pytest

import enfilade
from enfilade.cards import CardSet, Restriction, UpgradeCard
from tools import list_agreement

EMPIRE = "General Veers\n3x Stormtroopers\n"


@pytest.fixture
def check(real_cards):
    return lambda text: enfilade.check(text, cards=real_cards)


def rules(verdict):
    return [problem.rule for problem in verdict.problems]


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        (f"{EMPIRE}Snowtroopers + Imperial March\nE-Web + Dug In\nOccupier Tank + Door Gunners", []),
        (
            f"{EMPIRE}Snowtroopers + Stormtrooper Captain + Imperial March + Tenacity",
            ["slots", "restriction"],
        ),
        (f"{EMPIRE}Snowtroopers + Imperial Probe Droid + Flametrooper", []),
        (f"{EMPIRE}Scout Troopers + Imperial Probe Droid + Imperial Probe Droid", ["slots", "restriction"]),
        ("Count Dooku\n3x B1 Battle Droids + Electrobinoculars + Portable Scanner", []),
        ("Battle Force: Shadow Collective\nMaul, A Rival + The Darksaber\n2x Black Sun Enforcers", []),
        ("Battle Force: Shadow Collective\nMaul, A Rival\n2x Black Sun Enforcers", ["ranks"]),
        ("Imperial Officer\n3x Stormtroopers", ["required"]),
        ("Yoda\nJedi Knight + Lightsaber\n3x Clone Trooper Infantry", ["required"]),
        ("907/1600\nGeneral Veers\n6x Stormtroopers\n4x AT-ST", []),
        (f"Format: Grand Army\n{EMPIRE}", ["ranks"]),
        (f"Format: Escalation\n{EMPIRE}2x AT-ST\n3x Dewback Rider\n2x Imperial Death Troopers", ["points"]),
    ],
)
def test_the_exceptions_on_cards_and_the_formats(check, text, broken):
    assert rules(check(text)) == broken


def test_a_discount_needs_its_unit(check):
    droid = "K-2SO + Jyn's SE-14 Blaster"
    alone, with_jyn = (check(f"{droid}\n{other}").units[0].points for other in ("Leia Organa", "Jyn Erso"))
    assert alone - with_jyn == 5


def test_a_demand_that_the_builder_does_not_make_is_a_warning(check):
    verdict = check(f"{EMPIRE}Snowtroopers + Imperial Comms Technician")
    assert verdict.legal
    assert any("Snowtroopers must take a comms upgrade" in line for line in verdict.unchecked)


def test_a_users_own_card_makes_its_demands():
    walkers = Restriction("name", "AT-ST")
    card = UpgradeCard("feud", "Feud", "gear", 1, must_fill=("grenades",), never_with=walkers)
    cards = CardSet([*enfilade.cards.builtin().cards, card])
    army = "Darth Vader\n2x Stormtroopers\nStormtroopers + Feud"
    assert rules(enfilade.check(f"{army}\nAT-ST", cards=cards)) == ["required", "restriction"]
    assert enfilade.check(f"{army} + Impact Grenades", cards=cards).legal


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("- Luke Skywalker (120): Saber Throw (10) = 130", "Luke Skywalker, Hero of the Rebellion"),
        (
            "Luke Skywalker (130)\n - Saber Throw (10)\nRebel Troopers (43)\n - Impact Grenades (3)",
            "Hero of the",
        ),
        ("240/1000 (4 activations)\nLuke Skywalker\n3x Rebel Troopers", "Hero of the Rebellion"),
        ("62/1000 (1 activation)\nWookiee Warriors\nFaction: Rebels", "Freedom Fighters"),
        ("Kraken - Kraken (90)\nB1 Battle Droids (38)", "Kraken"),
        ({"units": ["Clone Commandos (DS) Delta Squad"]}, "Delta Squad"),
    ],
)
def test_a_namesake_is_settled(check, text, unit):
    first = check(f"{text}\n" if isinstance(text, str) else text).units[0]
    assert (first.matched, unit in first.name, set(first.upgrades) <= {"Saber Throw"}) == (True, True, True)


def test_a_namesake_stays_open_where_the_total_fits_none(check):
    assert "ambiguous" in rules(check("241/1000 (4 activations)\nLuke Skywalker\n3x Rebel Troopers"))


def test_free_upgrades_are_given_only_where_the_layout_omits_them(check):
    clones = "Clone Captain Rex = 95\n3x Clone Trooper Infantry\nThe Bad Batch"
    assert rules(check(clones)) == ["required"]
    verdict = check(f"{clones} = 170")
    assert (verdict.legal, len(verdict.units[-1].upgrades)) == (True, 5)
    assert "omits free upgrades" in verdict.notes[0]
    maul = check("Maul, A Rival\n").points
    assert check(f"Maul = {maul}\n2x Black Sun Enforcers").units[0].upgrades == ("The Darksaber (Maul)",)


def test_a_battle_force_is_inferred_only_where_it_makes_the_list_legal():
    clones = "Obi-Wan Kenobi\nClone Trooper Infantry\n"
    verdict = enfilade.check(f"{clones}Saber-Class Tank")
    assert (verdict.legal, verdict.army.battle_force) == (True, "212th Attack Battalion")
    assert "not legal without one" in verdict.notes[-1]
    for army in (
        clones,
        f"Battle Force: none\n{clones}Saber-Class Tank",
        {"units": [*clones.splitlines(), "Saber-Class Tank"]},
    ):
        verdict = enfilade.check(army)
        assert (rules(verdict), verdict.army.battle_force) == (["ranks"], "")


@pytest.mark.parametrize(
    ("layout", "least"), [("json", 0.97), ("link", 0.97), ("standard", 0.9), ("tournament", 0.85)]
)
def test_agreement_with_the_builder(outside_data, real_cards, layout, least):
    rows = list_agreement.read_rows(outside_data / "lists/generated.jsonl")
    missed = [how for row in rows if (how := list_agreement.disagreement(row, layout, real_cards))]
    assert 1 - len(missed) / len(rows) >= least, missed
