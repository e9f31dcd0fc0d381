import io
import json
from pathlib import Path

import pytest

import enfilade
from enfilade.legion import read_list

EXAMPLES = Path(__file__).parents[2] / "examples"


def paste(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize("faction", ["rebel", "empire", "republic", "separatist"])
def test_the_examples_are_legal(cli, faction):
    result = cli("check", EXAMPLES / f"lists/{faction}.txt", "--json")
    verdict = json.loads(result.out)
    assert (result.status, verdict["legal"], verdict["points"], verdict["faction"]) == (
        0,
        True,
        1000,
        faction,
    )


def test_an_illegal_list_from_standard_input(cli, monkeypatch):
    paste(monkeypatch, "2x Stormtroopers: DLT-19\nPalace Guards (75)".encode("utf-16"))
    result = cli("check", "-", "--json")
    verdict = json.loads(result.out)
    assert (result.status, verdict["legal"], verdict["points"]) == (1, False, 124)
    assert [unit["upgrades"] for unit in verdict["units"][:2]] == [["DLT-19 Stormtrooper"]] * 2
    assert [unit["matched"] for unit in verdict["units"]] == [True, True, False]
    assert verdict["provenance"]["cards"] == enfilade.cards.builtin().hash


def test_the_report_sets_both_totals_side_by_side(cli, monkeypatch):
    paste(monkeypatch, b"Total: 90\n2x Stormtroopers")
    out = cli("check").out
    assert "2 corps units, and the least allowed is 3" in out
    assert "the command hand, since the list gives none" in out
    assert out.endswith("Not legal, 2 problems: 2 units, 84 of 1000 points (the list says 90)\n")


def test_a_company_goes_to_the_other_game(cli, monkeypatch):
    path = EXAMPLES / "companies/lanterns.toml"
    assert json.loads(cli("check", path, "--json").out) == enfilade.helldorado.check_company(path).to_dict()
    paste(monkeypatch, path.read_bytes())
    result = cli("check", "--points", 10)
    assert result.status == 1
    assert "the limit is 10" in result.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.txt"], "missing.txt: cannot be read"),
        ([EXAMPLES / "lists/rebel.txt", "--format", "recno"], "Did you mean 'recon'"),
        ([EXAMPLES / "lists/rebel.txt", "--rules", "helldorado-1635"], "is not a Hell Dorado company"),
        ([EXAMPLES / "companies/lanterns.toml", "--format", "recon"], "is for Legion lists"),
    ],
)
def test_bad_input_exits_with_2(cli, arguments, words):
    result = cli("check", *arguments)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


def test_a_list_that_was_read_keeps_its_cards():
    army = read_list(EXAMPLES / "lists/empire.txt")
    assert enfilade.check(army).legal
    with pytest.raises(enfilade.Error, match="give them to read_list"):
        enfilade.check(army, rules="legion-2018")


@pytest.mark.parametrize(
    ("number", "units", "upgrades", "commands", "unknown", "legal"),
    [
        ("01", 11, 19, 7, 0, True),
        ("03", 13, 19, 7, 0, True),
        ("05", 9, 20, 0, 2, False),
        ("06", 9, 9, 7, 0, True),
        ("07", 9, 17, 7, 1, False),
        ("09", 6, 12, 0, 0, False),  # today's Imperial Officer must take a doctrine
    ],
)
def test_real_lists(outside_data, real_cards, number, units, upgrades, commands, unknown, legal):
    (path,) = (outside_data / "lists").glob(f"{number}-*")
    for army in (read_list(path), read_list(path, cards=real_cards)):
        assert (len(army.entries), sum(len(entry.upgrades) for entry in army.entries)) == (units, upgrades)
        assert len(army.commands) + len(army.unmatched_commands) == commands
    assert [problem.rule for problem in army.problems] == ["unknown"] * unknown
    assert enfilade.check(army).legal == legal


def test_every_card_is_found_under_the_name_that_builders_export(real_cards):
    for card in real_cards.units:
        name = f"{card.name} {card.title}"
        titled = f"{card.name} ({card.title})" if card.title else card.name
        for source in ({"armyFaction": card.faction, "units": [name]}, f"{card.faction}\n2x {titled} 70 x 2"):
            assert read_list(source, cards=real_cards).entries[-1].unit.card == card
    for card in real_cards.upgrades:
        text = f"Stormtroopers (42): Tenacity (6), {card.full_name} ({card.points}) = 9"
        army = read_list(f"{text}\nAT-ST\n - {card.full_name} ({card.points})", cards=real_cards)
        assert (len(army.entries), sum(len(entry.upgrades) for entry in army.entries)) == (2, 3), card.name
    for card in real_cards.commands:
        army = read_list(f"Stormtroopers\nAmbush•, {card.name}••, Push••", cards=real_cards)
        assert army.commands[1].name == card.name
