import json
from collections import Counter

import pytest

import enfilade
from enfilade import Error, check, improve, simulate_lists
from enfilade.contests import armies
from enfilade.contests.changes import Item, Limits, Proposer
from enfilade.contests.improving import _schedule
from enfilade.contests.settings import Setting
from enfilade.contests.workshops import workshop_for
from tests.contests.support import ABBOT, CELL, EMPIRE, ESCORT, ONE_SETTING, PATROL, RAIDERS, never_plays
from tests.runs.support import result_of


def proposed(army, count, keep=(), most_points=None, cards=None):
    [entered] = armies.read([army], armies.Reading(cards, None, None, False))
    shop = workshop_for(entered)
    return shop, list(
        Proposer(shop, Limits(shop, keep, most_points), 1).candidates(shop.items, count, False, int)
    )


def test_unspent_points_are_spent_and_the_gain_holds_in_other_games(tmp_path):
    calls = []
    result = improve(
        ESCORT, RAIDERS, 1500, seed=1, out=tmp_path / "run", progress=lambda *call: calls.append(call)
    )
    assert result.gain.low > 0.2
    assert sum(change.gain.mean for change in result.changes) == pytest.approx(result.gain.mean)
    assert calls[-1] == (result.games, result.games)
    assert result.games <= 1500
    result.save(tmp_path / "best.json")
    verdict = check(tmp_path / "best.json")
    assert (verdict.legal, verdict.points) == (True, result.points)
    score = simulate_lists(tmp_path / "best.json", RAIDERS, 400, seed=2).record.score
    assert score.low < result.after.score.high
    assert result.after.score.low < score.high
    again = improve(ESCORT, RAIDERS, 1500, out=tmp_path / "run", threads=1)
    assert (result_of(again), again.resumed) == (result_of(result), result.games)


@pytest.mark.bulk
def test_luck_is_seldom_reported_as_a_gain():
    """Every candidate is the same company under other names, so every gain in a race is luck."""
    card = {
        "faction": "lost",
        "cost": 10,
        "cbt": 3,
        "defense": 3,
        "life": 3,
        "dpt": 5,
        "damage": [1, 2, 3, 4, 5],
    }
    cards = {f"Twin {n}": card for n in range(12)} | {"Chief": card | {"rank": "officer"}}
    twins = {"points": 20, "cards": cards, "fighters": ["Chief", "Twin 0"]}
    results = [
        improve(twins, twins, 400, steps=1, seed=seed, tables="Ash Plain", threads=1) for seed in range(40)
    ]
    assert any(result.unconfirmed for result in results)
    assert sum(bool(result.changes) for result in results) <= 2
    for result in results:
        if not result.changes:
            assert [one["name"] for one in result.best["fighters"]] == twins["fighters"]
            assert result.gain.mean == 0


def test_a_legion_list_is_improved_within_its_format(cli, tmp_path):
    for name, army in (("mine", PATROL), ("theirs", CELL), ("other", CELL | {"name": "Other"})):
        (tmp_path / f"{name}.json").write_text(json.dumps(army))
    mine, theirs, other, best = (tmp_path / f"{name}.json" for name in ("mine", "theirs", "other", "best"))
    setting = ("--mission", ONE_SETTING["missions"], "--table", ONE_SETTING["tables"], "--steps", 2)
    done = cli(
        "improve",
        mine,
        "--against",
        theirs,
        other,
        "--games",
        700,
        "--seed",
        1,
        "--save",
        best,
        *setting,
        "--json",
    )
    result, verdict = json.loads(done.out), check(best)
    assert result["against"] == ["Cell", "Other"]
    assert result["gain"]["low"] > 0
    assert (verdict.legal, verdict.format, verdict.points) == (True, "recon", result["changes"][-1]["points"])
    assert "would write over" in cli("improve", mine, "--against", theirs, "--save", mine).err
    assert "--against" in cli("improve", mine).err


def test_the_command_prints_each_change_with_its_gain(cli, tmp_path):
    for name, army in (("mine", ESCORT), ("theirs", RAIDERS)):
        (tmp_path / name).write_text(json.dumps(army))
    out = cli("improve", tmp_path / "mine", "--against", tmp_path / "theirs", "--games", 900, "--seed", 1).out
    assert "Change 1: gain +" in out
    assert "\n  Add " in out


def test_a_list_that_is_over_its_points_is_cut_down_and_nothing_more():
    result = improve(RAIDERS, ABBOT, 200, points=check(RAIDERS).points - 1, steps=1, seed=1)
    assert check(result.best).legal
    assert [edit.split()[0] for change in result.changes for edit in change.edits] == ["Remove"]


def test_candidates_are_legal_different_and_of_every_kind():
    shop, found = proposed(EMPIRE, 40)
    assert len({tuple(sorted(items)) for items, _ in found} - {tuple(sorted(shop.items))}) == 40
    for _, army in found:
        verdict = check(shop.saved(army))
        assert (verdict.legal, verdict.army.fielded()) == (True, army.listed.fielded())
    edits = "\n".join(edit for items, _ in found for edit in shop.describe(shop.items, items))
    assert all(word in edits for word in ("Add ", "Remove ", " add ", ": remove "))


@pytest.mark.bulk
def test_candidates_from_a_builders_cards_read_back_as_they_were_saved(outside_data):
    cards = enfilade.cards.load(outside_data / "cards/legionhq/cards.json")
    for path in sorted((outside_data / "lists").glob("*.json")):
        shop, found = proposed(path, 10, cards=cards)
        assert len(found) == 10
        for _, army in found:
            verdict = check(shop.saved(army), cards=cards)
            assert (verdict.legal, verdict.army.fielded()) == (True, army.listed.fielded())


def test_what_is_kept_stays_and_few_points_move():
    def cards(army):
        return Counter((unit.card, card) for unit in army.fielded() for card in (unit.card, *unit.upgrades))

    listed = enfilade.legion.read_list(PATROL)
    _, found = proposed(PATROL, 25, keep=["vader", "DLT-19"], most_points=45)
    assert len(found) == 25
    for _, army in found:
        units = army.listed.fielded()
        assert listed.fielded()[0] in units
        assert any("DLT-19" in unit.name for unit in units)
        for moved in (cards(listed) - cards(army.listed), cards(army.listed) - cards(listed)):
            assert sum(card.points for _, card in moved.elements()) <= 45


def test_a_change_is_told_as_a_player_would_make_it():
    shop, _ = proposed(CELL, 1)
    luke, troopers, _, _, fleet = shop.items
    scopes = enfilade.cards.builtin().upgrade("Targeting Scopes").id
    assert shop.describe(shop.items, (luke, Item(troopers.card, (scopes,)), fleet, fleet)) == [
        "Rebel Troopers: add Targeting Scopes",
        "Remove Rebel Troopers (2 times)",
        "Add Fleet Troopers",
    ]


def test_with_nothing_to_change_the_list_stays():
    result = improve(ESCORT, RAIDERS, 300, max_change=0, seed=1)
    assert (result.candidates, result.changes, result.points) == (0, (), check(ESCORT).points)


@pytest.mark.parametrize("rivals", [1, 2, 3, 7, 32])
def test_a_field_is_met_evenly_and_in_every_setting(rivals):
    schedule = _schedule([Setting(str(n % 10), str(n // 10), {}) for n in range(40)], rivals)
    assert len(set(Counter(fixture.pairing for fixture in schedule).values())) == 1
    assert {fixture.setting for fixture in schedule} == set(range(40))
    assert len(set(schedule)) == len(schedule) <= 128


@pytest.mark.parametrize(
    ("army", "against", "options", "cause"),
    [
        (PATROL, CELL, {"keep": "Darth Vadr"}, "keep.*Darth Vader"),
        (PATROL, [], {}, "against"),
        (PATROL, [CELL, RAIDERS], {}, "helldorado"),
        (PATROL, CELL, {"games": 10}, "games"),
        (PATROL, CELL, {"max_change": -5}, "max_change"),
        (RAIDERS, ABBOT, {"points": 5}, "not legal.*the limit is 5"),
    ],
)
def test_bad_input_is_refused_before_any_game(army, against, options, cause):
    with pytest.raises(Error, match=cause):
        improve(army, against, players=never_plays, **options)


def test_a_units_card_lists_what_it_can_equip(cli):
    cards = enfilade.cards.builtin()
    for unit in cards.units:
        offered = enfilade.cards.upgrades_for(unit)
        for card in cards.upgrades if unit.rank == "corps" else offered[:2]:
            verdict = check({"faction": unit.faction, "units": [{"name": unit.id, "upgrades": [card.id]}]})
            barred = any(
                problem.rule == "restriction" or "has no" in problem.cause
                for problem in verdict.problems
                if problem.unit
            )
            assert barred != (card in offered), (unit.name, card.name)
    assert "Heavy Weapon: DLT-19 Stormtrooper (" in cli("cards", "show", "Stormtroopers").out
    [shown] = json.loads(cli("cards", "show", "Snowtroopers", "--json").out)["cards"]
    assert [one["id"] for one in shown["can_equip"]] == [
        c.id for c in enfilade.cards.upgrades_for("Snowtroopers")
    ]
