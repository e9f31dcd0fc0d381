"""Our amendments to Legion HQ's cards, its earlier files, and sets that release 0.1.0 imported."""

import json
import shutil
from pathlib import Path

import pytest

import enfilade
from enfilade._common.digests import hash_of
from enfilade.cards import UnitCard, fields, legion_hq, load, supplement
from enfilade.cards.loading import imported_path

EXPORT = Path(__file__).with_name("builder-export.json")
# The export under house rules that give Scrap Wardens 60 points and 3 wounds, as release 0.1.0 imported it.
OLD_IMPORT = Path(__file__).parents[1] / "fixtures/formats/cards-imported-1.json"


def stored_at():
    path = Path(imported_path())
    path.parent.mkdir(exist_ok=True)
    return path


@pytest.fixture
def amendments_to_the_wardens(monkeypatch):
    entry = {
        "name": "Scrap Wardens",
        "facts": {"base_mm": 50, "health": 5},
        "corrections": [
            {"wrong": {"speed": 2}, "right": {"speed": 1}},
            {"wrong": {"points": 55}, "right": {"points": 50}},
            {"weapon": "Flare", "wrong": {"dice": "1 white"}, "right": None},
        ],
    }
    monkeypatch.setattr(supplement, "_amendments", lambda: {"u1": entry})
    monkeypatch.setattr(supplement, "builder_ids", lambda: {(UnitCard, "scrap-wardens"): "u1"})


@pytest.mark.usefixtures("amendments_to_the_wardens")
def test_an_old_import_gains_the_amendments_and_keeps_its_owners_changes():
    shutil.copy(OLD_IMPORT, stored_at())
    for cards in (enfilade.cards.imported(), load(OLD_IMPORT)):
        wardens = cards.unit("Scrap Wardens")
        assert (wardens.base_mm, wardens.speed, wardens.points, wardens.health) == (50, 1, 60, 3)
        assert [weapon.name for weapon in wardens.weapons] == ["Pincers", "Rivet Gun", "Torch"]
        assert (len(cards.cards), len(cards.problems)) == (8, 1)
    assert stored_at().read_bytes() == OLD_IMPORT.read_bytes()


@pytest.mark.usefixtures("amendments_to_the_wardens")
def test_a_user_may_undo_an_amendment(tmp_path):
    (tmp_path / "mine.csv").write_text("name,speed\nScrap Wardens,2\n")
    enfilade.cards.import_file(EXPORT, tmp_path / "mine.csv")
    wardens = enfilade.cards.imported().unit("Scrap Wardens")
    assert (wardens.points, wardens.speed) == (50, 2)


def test_the_real_file_as_the_first_release_stored_it_opens_as_a_new_import(outside_data, real_cards):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(supplement, "amended", lambda card: card._replace(builder_id=""))
        stored = load(outside_data / "cards/legionhq/cards.json").to_dict()
    # The digest of what that release wrote. If it differs, a new fact has gone in supplement.json.
    every_card = json.dumps([stored[kind] for kind in fields.KINDS], sort_keys=True)
    assert hash_of(every_card.encode()) == "bc1f9cbb5dabcac8"

    next(unit for unit in stored["units"] if unit["name"] == "Tauntaun Riders")["courage"] = 3
    stored_at().write_text(json.dumps(stored))
    opened = enfilade.cards.imported().cards
    tauntauns = real_cards.unit("Tauntaun Riders")
    assert set(opened) ^ set(real_cards.cards) == {tauntauns, tauntauns._replace(courage=3)}


def test_the_corrections_to_units_are_made(outside_data, real_cards):
    corrections = json.loads((outside_data / "cards/upgrade-effects.json").read_text())["unit_corrections"]
    units = {card.builder_id: card for card in real_cards.units}
    # Han & Chewie cannot be fielded: their minis come from two cards that the file lacks.
    made = [row for row in corrections if row["id"] in units]
    assert (len(corrections), len(made)) == (56, 54)
    for row in made:
        card, (weapon, _, key) = units[row["id"]], row["field"].rpartition(": ")
        holder = card
        if weapon:
            holder = next(w for w in card.weapons if w.name == weapon.replace("Overwhelm", "Overpower"))
        value = getattr(holder, key)
        if key in ("keywords", "weapons"):
            names = [item.name if key == "weapons" else str(item) for item in value]
            assert not set(row["file_has"].split(" among ")[0].split(", ")) & set(names), row
            assert row["card_has"].startswith("no") or row["card_has"] in names, row
        else:
            assert (fields.written(value) or "-") == row["card_has"], row


def test_every_unit_has_a_base_and_every_amendment_a_card(real_cards):
    assert all(card.base_mm for card in real_cards.units)
    bases = [real_cards.unit(name).base_mm for name in ("Weequay Pirates", "Droidekas", "TSMEU-6", "AAT")]
    assert bases == [27, 50, 70, 150]
    names = {card.builder_id: card.name for card in real_cards.cards}
    assert [key for key, entry in supplement._amendments().items() if names[key] != entry["name"]] == []


def test_the_oddities_of_earlier_files_cost_no_card(cli, tmp_path):
    data = json.loads(EXPORT.read_text())
    data["g2"]["cardSubtype"] = "protocol"
    data["u1"]["upgradeBar"] += ["protocol", "sidecar"]
    data["u1"]["weapons"][0]["dice"] = {"r": None, "b": None, "w": None}
    data["u1"]["weapons"][1]["keywords"] = [{"name": "Impact 1,", "value": " Versatile"}]
    data["u1"]["weapons"][2]["range"] = "far"
    data["u3"]["keywords"][0]["value"] = "Republics"
    cards = legion_hq.read(data, "")
    wardens = cards.unit("Scrap Wardens")
    assert (len(cards.problems), cards.upgrade("Lucky Bolt").slot) == (1, "programming")
    assert wardens.slots == ("heavy_weapon", "gear", "programming")
    assert [weapon.name for weapon in wardens.weapons] == ["Rivet Gun", "Torch"]
    assert list(map(str, wardens.weapons[0].keywords)) == ["Impact 1", "Versatile"]
    assert cards.unit("Ore Crawler", faction="republic").hired_by == ("republic",)

    (tmp_path / "old.json").write_text(json.dumps(data))
    for told in (cli("cards", "import", tmp_path / "old.json"), cli("cards", "show", "wardens")):
        for oddity in ("'protocol' was read as programming", "'sidecar'", "'Pincers' has no dice", "'far'"):
            assert oddity in told.out


@pytest.mark.parametrize(
    "unit",
    [
        "Stormtroopers + Imperial March",
        "74-Z Speeder Bikes + Strike and Fade",
        "DF-90 Mortar Trooper + Dug In + Imperial March",
        "B1 Battle Droids + Electrobinoculars",
        'IG-11 + Grogu + "Nanny" Programming',
    ],
)
def test_a_card_may_waive_a_slot_or_a_restriction(real_cards, unit):
    assert real_cards.field(unit)._overfilled == []


@pytest.mark.parametrize("unit", ["AT-ST + Imperial March", "Droidekas + Electrobinoculars", "IG-11 + Grogu"])
def test_a_waiver_goes_no_further(real_cards, unit):
    with pytest.raises(enfilade.Error, match=r"only for|no gear slot"):
        real_cards.field(unit)
