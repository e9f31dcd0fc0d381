import copy
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import enfilade
from enfilade._common import spreadsheets
from enfilade.cards import CardSet, builtin, legion_hq, load
from enfilade.cards.loading import imported_path

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
EXPORT = Path(__file__).with_name("builder-export.json")


def shown(things):
    return [str(thing) for thing in things]


def test_the_export_is_read_with_its_oddities():
    cards = load(EXPORT)
    wardens = cards.unit("Scrap Wardens")
    assert (wardens.minis, wardens.health, wardens.courage, wardens.rank) == (3, 2, None, "special_forces")
    assert shown(wardens.keywords) == ["Armor 1", "AI: Dodge, Move"]
    assert shown(weapon.range for weapon in wardens.weapons) == ["melee", "melee-2", "1+", "1"]
    crawler = cards.unit("Ore Crawler", faction="rebel")
    assert (crawler.resilience, crawler.courage, crawler.weapons[0].range) == (5, None, None)
    assert shown(crawler.weapons[1].keywords) == ["Fixed: Front", "Impact 3"]
    assert cards.unit("Ore Crawler", faction="empire").hired_by == ("empire", "separatist")
    assert cards.commands[0].commanders == ("Foreman", "Clerk")
    assert cards.commands[0].needs_all
    assert cards.problems == ("Placeholder (entry 'u4'): health: must be between 1 and 99, not 0",)


def test_an_upgrades_tags_are_not_taken_for_grants():
    unit = load(EXPORT).field("Scrap Wardens + Welder + Oilcan")
    welder, oilcan, bolt = unit.upgrades
    assert (welder.keywords, shown(welder.card_keywords), shown(welder.conditional)) == (
        (),
        ["Leader"],
        ["Precise 1"],
    )
    assert (welder.gaps, bolt.gaps, bolt.limit) == (("minis", "health"), ("text",), 2)
    assert [(mini.upgrade, mini.health) for mini in unit.minis[:2]] == [(welder, 2), (oilcan, 1)]


def test_namesakes_are_named_so_that_they_can_be_told_apart():
    with pytest.raises(enfilade.Error) as refusal:
        load(EXPORT).field("Ore Crawler")
    assert refusal.value.suggestions == ["Ore Crawler (Rebel)", "Ore Crawler (Mercenary)"]


@pytest.mark.parametrize(
    ("name", "surge", "expected"), [("AT-RT", "h", "crit"), ("AT-RT", "", "none"), ("Other", "h", "hit")]
)
def test_a_correction_needs_the_same_card_and_the_wrong_value(name, surge, expected):
    walker = json.loads(EXPORT.read_text())["u2"] | {"id": "ao", "cardName": name}
    walker["stats"]["hitsurge"] = surge
    assert legion_hq.read({"ao": walker}, "").units[0].attack_surge == expected


def places(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    return [path, *(place for key, child in children for place in places(child, (*path, key)))]


WHOLE = json.loads(EXPORT.read_text())


@given(
    st.sampled_from(places(WHOLE)[1:]),
    st.sampled_from([None, "", "?", -5, 1e400, 10**40, True, [], [[]], ["OR"], [1, 2, 3], {}, {"name": {}}]),
)
def test_a_damaged_card_is_reported_and_the_rest_load(place, value):
    data = node = copy.deepcopy(WHOLE)
    for key in place[:-1]:
        node = node[key]
    node[place[-1]] = value
    cards = legion_hq.read(data, "")
    assert len(cards.cards) + len(cards.problems) == len(WHOLE)
    assert CardSet.from_dict(cards.to_dict()).cards == cards.cards


def test_import_is_used_by_commands_and_not_by_the_api(cli):
    imported = cli("cards", "import", EXPORT)
    assert "3 units, 2 upgrades, 1 counterparts" in imported.out
    assert "Not imported: Placeholder" in imported.out
    answer = cli("cards", "show", "wardens")
    assert "Rivet Gun: melee-2; 2 black; Suppressive" in answer.out
    assert "imported cards" in answer.err
    assert enfilade.cards.search("wardens") == []
    for way_out in (["--cards", "builtin"], ["--rules", "legion-2018"]):
        assert cli("cards", "show", "Stormtroopers", *way_out).status == 0
    assert cli("cards", "forget").status == 0
    assert cli("cards", "show", "wardens").status == 2


def test_a_failed_import_keeps_the_earlier_one(cli, tmp_path):
    cli("cards", "import", EXPORT)
    (tmp_path / "cut.json").write_text(EXPORT.read_text()[:900])
    assert cli("cards", "import", tmp_path / "cut.json").status == 2
    assert enfilade.cards.imported().hash == load(EXPORT).hash


def test_a_damaged_import_says_how_to_recover(cli):
    cli("cards", "import", EXPORT)
    Path(imported_path()).write_text('{"format": "enfilade-cards", "version": 2}')
    answer = cli("cards", "search")
    assert answer.status == 2
    assert "saved in format 2" in answer.err
    assert "cards forget" in answer.err
    assert cli("cards", "search", "--cards", EXPORT).status == 0


def test_the_first_stored_format_opens():
    assert load(FORMATS / "cards-1.json").field("Scrap Wardens + Welder").points == 77


def test_toml_and_csv_changes_agree():
    cards = load(FORMATS / "card-changes-1.toml")
    assert cards.field("Stormtroopers + DLT-19").points == 62
    assert cards.unit("Stormtroopers")._replace(points=42) == builtin().unit("Stormtroopers")
    assert shown(cards.unit("cafe militia").keywords) == ["Low Profile", "Danger Sense 1"]
    assert cards.hash == load(FORMATS / "card-changes-1.csv").hash != builtin().hash


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_as_people_save_it(tmp_path, encoding):
    text = (
        "Café league\r\n\r\n NAME ;Cost;Notes;\r\n;;;\r\nstormtroopers ; 44,0 ;too cheap;\r\nTenacity;5\r\n"
    )
    (tmp_path / "points.csv").write_bytes(text.encode(encoding))
    cards = load(tmp_path / "points.csv")
    assert (cards.unit("Stormtroopers").points, cards.upgrade("Tenacity").points) == (44, 5)
    assert cards.unit("Stormtroopers").name == "Stormtroopers"


def test_the_translations_words(tmp_path):
    (tmp_path / "old.csv").write_text(
        "Name,Resistance,Type\nAT-RT,1,Repulser vehicle\nB1 Battle Droids,,Infantry"
    )
    cards = load(tmp_path / "old.csv")
    assert (cards.unit("AT-RT").resilience, cards.unit("AT-RT").type) == (1, "repulsor_vehicle")
    assert cards.unit("B1").type == "trooper"


def test_a_card_based_on_another(tmp_path):
    (tmp_path / "house.toml").write_text(
        '[[unit]]\nname = "Veterans"\nbased_on = "Stormtroopers"\ncourage = 2'
    )
    cards = load(tmp_path / "house.toml")
    assert (cards.unit("Veterans").courage, cards.unit("Veterans").points) == (2, 42)
    assert cards.unit("Stormtroopers").courage == 1


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "name,points\nStormtoopers,4", "line 2: name: .* not a known card.*'Stormtroopers'"),
        ("a.csv", "name,points\nStormtroopers,1.000", "line 2: points: must be a whole number"),
        ("a.csv", "name,pionts\nStormtroopers,4", "pionts.*Did you mean 'points'"),
        ("a.csv", "name,points\nStormtroopers,4,5", "column 3, which has no heading"),
        ("a.csv", "name,points\nTenacity,4\nTenacity,5", "line 3.*given differently.*line 2"),
        ("a.csv", "name,points\nClone Trooper Infantry,4", "both a unit and an upgrade"),
        ("a.csv", 'name,points\n"Tenacity,4', "not valid CSV"),
        ("a.csv", "name,points\n", "holds no cards"),
        pytest.param("a.csv", "name,points\n" + "B1,1\n" * 10_001, "limit of 10,000 rows", id="long"),
        ("a.toml", '[[units]]\nname = "New"\npoints = 1', "needs faction, rank, defense"),
        ("a.toml", '[[units]]\nname = "AT-ST"\nweapons = [{name = "Gun", dice = "2 green"}]', "weapons.dice"),
        ("a.toml", '[[unitz]]\nname = "AT-ST"', "Did you mean 'units'"),
    ],
)
def test_a_bad_file_names_the_place_and_the_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(enfilade.Error, match=message) as refusal:
        load(tmp_path / name)
    assert name in refusal.value.source


def test_text_in_csv_output_cannot_become_a_formula():
    rows = [{"name": "=1+1", "n": -2}, {"name": " @x", "n": None}, {"name": ["-a", "b"], "n": 0.5}]
    text = spreadsheets.to_csv(rows, ["name", "n"])
    assert text == "name,n\n'=1+1,-2\n' @x,\n'-a; b,0.5\n"
    assert spreadsheets.read_rows(text, "", ["name"])[0].cells == {"name": "=1+1", "n": "-2"}


def test_search_and_coverage(cli):
    found = json.loads(cli("cards", "search", "empire", "corps", "--json").out)["cards"]
    assert [card["name"] for card in found] == ["Stormtroopers", "Snowtroopers"]
    assert "HH-12 Stormtrooper" in cli("cards", "search", "cumbersome").out
    report = json.loads(cli("cards", "coverage", "--cards", EXPORT, "--json").out)
    assert (report["modelled"]["Armor"], report["no_bearing"]["AI"]) == (1, 1)
    assert report["incomplete_cards"]["Lucky Bolt"] == ["card text"]
    assert "Precise" in cli("cards", "coverage").out


def test_a_number_after_a_keyword_is_searched_for_as_its_value():
    found = {card.name for card in enfilade.cards.search("Armor 5")}
    assert ("AT-ST" in found, "AT-RT" in found) == (True, False)


@pytest.mark.parametrize("edition", ["2018", "2026"])
def test_the_built_in_cards_are_the_same_when_they_are_checked(edition):
    from enfilade.cards.card_set import CardSet, builtin, packaged

    checked = CardSet.from_dict({key: value for key, value in packaged(edition).items() if key != "hash"})
    assert builtin(f"legion-{edition}").cards == checked.cards


@pytest.mark.parametrize("second_row", ["Lucky Coin,,4", "Lucky Coin,gear,", "Lucky Coin,gear,4"])
def test_a_card_in_two_rows_is_said_to_be_given_twice(tmp_path, second_row):
    (tmp_path / "mine.csv").write_text(f"name,slot,points\nLucky Coin,gear,3\n{second_row}\n")
    with pytest.raises(enfilade.Error, match="line 3: name: 'Lucky Coin' is given twice"):
        enfilade.cards.load(tmp_path / "mine.csv")
