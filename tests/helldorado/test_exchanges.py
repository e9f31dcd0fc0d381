"""One exchange or shot: solved cases, published examples, each switch, and rolled against exact."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import enfilade

RULES = "helldorado-1635"
CASES = json.loads(Path(__file__).with_name("exchanges.json").read_text())
EXAMPLE = Path(__file__).parents[2] / "examples/helldorado-exchange.toml"
TABLE = [2, 3, 5, 7, 9]


def exchange(attacker=(), defender=(), **top):
    """Five dice against DEF 4, and no answer, unless the arguments say otherwise."""
    first = {"cbt": 5, "def": 4, "damage": TABLE, **dict(attacker)}
    return enfilade.load({"rules": RULES, "attacker": first, "defender": {"def": 4, **dict(defender)}, **top})


def mean_hits(*fighters, **top):
    return enfilade.odds(exchange(*fighters, **top)).attacker_hits.mean


@pytest.mark.parametrize("case", CASES)
def test_cases_from_a_separate_solver(case):
    odds = enfilade.odds(case["scenario"])
    assert odds.damage_to_defender.pmf == pytest.approx(case["damage_to_defender"], abs=1e-11)
    assert odds.damage_to_attacker.pmf == pytest.approx(case["damage_to_attacker"], abs=1e-11)


@pytest.mark.parametrize("attacker", [{"cbt": 7}, {"cbt": 4, "support": 1, "vae_victis": 2}])
def test_a_pool_of_seven_is_five_dice_and_two_rerolls(attacker):
    throw = enfilade.throw(exchange(attacker), faces=[1, 1, 1, 1, 4, 6, 2])
    assert (throw.attacker_hits, throw.damage_to_defender) == (2, 3)
    assert throw.steps[1:3] == ["Attacker rolls 1 1 1 1 4", "Attacker rerolls misses: 6 2"]


@pytest.mark.parametrize(("automatic", "damage"), [(True, 2), (False, 0)])
def test_a_pool_of_twelve_deals_two_past_protection_only_by_a_switch(automatic, damage):
    twelve = exchange({"cbt": 12}, {"pr": 3}, switches={"automatic_damage": automatic})
    assert enfilade.throw(twelve, faces=[1] * 10).damage_to_defender == damage


@pytest.mark.parametrize("name", ["master_at_arms", "Man at Arms", "Maître d'armes"])
def test_cursed_and_master_at_arms_add_up_to_five(name):
    assert mean_hits({"cursed": 1}, {"abilities": {name: 1}}) == 103 / 64
    assert mean_hits({"cursed": "4/2"}, {"abilities": {name: 4}}) == 5 / 4


def test_circular_strike_halves_before_protection_attacking_or_defending():
    whirl = {"cbt": 4, "damage": TABLE, "abilities": {"circular_strike": True}}
    others = [{"pr": 1}, {"pr": 9}, {"side": "attacker"}]
    faces = [6, 6, 6, 6, 6, 6, 6, 1]
    assert enfilade.throw(exchange(whirl, whirl | {"pr": 4}, bystanders=others), faces=faces).bystanders == [
        2,
        0,
        2,
    ]
    after = exchange(whirl, whirl | {"pr": 4}, bystanders=others, switches={"circular_strike_after_pr": True})
    assert enfilade.throw(after, faces=faces).bystanders == [0, 0, 2]


def test_both_can_die():
    frail = {"cbt": 1, "life": 5, "wounds_taken": 3, "damage": TABLE}
    odds = enfilade.odds(exchange(frail, frail | {"def": 3}))
    chances = odds.defender_dies, odds.attacker_dies, odds.both_die, odds.either_dies
    assert chances == pytest.approx((2 / 3, 1 / 2, 1 / 3, 5 / 6))
    assert enfilade.odds(exchange()).both_die is None


def test_a_shot_is_one_sided_and_uses_the_better_of_cover_and_protection():
    shooter = {"tir": 1, "shot_damage": [8, 8, 8, 8, 8], "vae_victis": 2}
    target = {"cbt": 9, "damage": TABLE, "pr": 2, "cover": 3, "abilities": {"master_at_arms": 3}}
    odds = enfilade.odds(exchange(shooter, target, shot=True))
    assert (odds.damage_to_defender.mean, odds.damage_to_attacker.mean) == (2.5, 0)
    added = exchange(shooter, target, shot=True, switches={"cover_adds_to_pr": True})
    assert enfilade.odds(added).damage_to_defender.mean == 1.5


@pytest.mark.parametrize(
    ("attacker", "defender", "top", "hits"),
    [
        ({"cbt": "-", "vae_victis": 2}, {}, {}, 0),
        ({"cbt": 1, "support": 5}, {}, {}, 1.5),
        ({"charge": True, "life": 9, "wounds_taken": 6, "wounded_at": 3}, {}, {}, 1.5),
        ({"cbt": 1, "modifier": -4}, {}, {}, 0),
        ({"cbt": 1, "vae_victis": 3, "abilities": {"bloodthirsty": 1}}, {}, {}, 2),
        ({"cbt": 1, "abilities": "Enlightened"}, {}, {"effects": {"fanatic": {"CBT": 2}}}, 1.5),
        ({"cbt": 3}, {"def": 7}, {}, 0),
        ({"cbt": 3}, {"def": 7}, {"switches": {"natural_rolls": True}}, 0.5),
        ({"tir": 1, "cursed": 1}, {}, {"shot": True}, 0.25),
        ({"tir": 1, "cursed": 1}, {}, {"shot": True, "switches": {"cursed_melee_only": True}}, 0.5),
    ],
)
def test_what_changes_the_pool(attacker, defender, top, hits):
    assert mean_hits(attacker, defender, **top) == pytest.approx(hits)


def test_rolled_agrees_with_exact():
    exact, rolls = enfilade.odds(EXAMPLE), enfilade.roll(EXAMPLE, 200_000, seed=2, threads=1)
    pairs = [
        (getattr(exact, name), getattr(rolls, name)) for name in ("damage_to_defender", "damage_to_attacker")
    ]
    for distribution, rolled in [*pairs, (exact.bystanders[0], rolls.bystanders[0])]:
        shares = np.bincount(rolled, minlength=len(distribution.pmf)) / len(rolls)
        assert shares == pytest.approx(distribution.pmf, abs=0.005)
    assert rolls.either_dies.mean() == pytest.approx(exact.either_dies, abs=0.005)


@pytest.mark.threads
def test_rolls_depend_on_the_seed_and_the_index_alone():
    whole = enfilade.roll(EXAMPLE, 20_000, seed=7, threads=1)
    out = np.zeros(30_000, np.int32)[::-2]
    assert enfilade.roll(EXAMPLE, 15_000, seed=7, start=5000, threads=3, out=out).damage_to_defender is out
    assert np.array_equal(out, whole.damage_to_defender[5000:])
    throw = enfilade.throw(EXAMPLE, seed=7, index=123)
    assert (throw.attacker_hits, throw.defender_hits) == (whole.attacker_hits[123], whole.defender_hits[123])
    assert enfilade.throw(EXAMPLE, faces=throw.faces).steps == throw.steps


def test_an_exchange_and_its_results_pickle_and_load_again():
    loaded = enfilade.load(EXAMPLE)
    assert enfilade.load(json.loads(json.dumps(loaded.to_dict()))) == loaded
    for result in (
        loaded,
        enfilade.odds(loaded, at_least=3),
        enfilade.roll(loaded, 9),
        enfilade.throw(loaded),
    ):
        for protocol in (0, pickle.HIGHEST_PROTOCOL):
            again = pickle.loads(pickle.dumps(result, protocol))
            assert json.dumps(again.to_dict()) == json.dumps(result.to_dict())


def test_an_unknown_ability_is_named_or_refused():
    loaded = exchange({"abilities": "Tenacious, Healer 5, Frightening"})
    assert enfilade.odds(loaded).to_dict()["unmodelled"] == ["healer", "tenacious"]
    with pytest.raises(enfilade.Error, match="healer"):
        enfilade.load(loaded.to_dict(), strict=True)
    with pytest.raises(enfilade.Error) as refused:
        exchange({"abilities": {"circular_strik": True}})
    assert refused.value.suggestions == ["circular_strike"]


@pytest.mark.parametrize(
    ("field", "attacker", "top"),
    [
        ("attacker.cbt", {"cbt": -1}, {}),
        ("attacker.cbt", {"cbt": 10**40}, {}),
        ("attacker.cbtt", {"cbtt": 1}, {}),
        ("attacker.defense", {"defense": 3}, {}),
        ("attacker.damage", {"damage": [1, 2, 3]}, {}),
        ("attacker.damage", {"damage": None}, {}),
        ("attacker.vae_victis", {"vae_victis": 3}, {}),
        ("attacker.cursed", {"cursed": "2/0"}, {}),
        ("attacker.wounds_taken", {"life": 3, "wounds_taken": 3}, {}),
        ("attacker.life", {"wounded_at": 3}, {}),
        ("attacker.abilities.master_at_arms", {"abilities": {"master_at_arms": True}}, {}),
        ("bystanders", {}, {"bystanders": [{}] * 13}),
        ("bystanders[0].pr", {}, {"bystanders": [{"pr": "thick"}]}),
        ("switches.automatic_damages", {}, {"switches": {"automatic_damages": True}}),
        ("effects.fanatic.life", {}, {"effects": {"fanatic": {"life": 1}}}),
    ],
)
def test_a_bad_value_names_its_field(field, attacker, top):
    with pytest.raises(enfilade.Error) as refused:
        exchange(attacker, **top)
    assert refused.value.field == field


@pytest.mark.parametrize("faces", [[1] * 4, [1] * 6, [1, 1, 1, 1, 7], 5])
def test_a_script_must_fit_the_exchange(faces):
    with pytest.raises(enfilade.Error, match="faces"):
        enfilade.throw(exchange(), faces=faces)


def test_the_commands_show_an_exchange(cli):
    assert "4.542465" in cli("odds", EXAMPLE).out
    assert "Bystander 1 dies" in cli("roll", EXAMPLE, "-n", 50, "--seed", 1).out
    assert "must reroll hits" in cli("roll", EXAMPLE, "--seed", 1).out
    assert json.loads(cli("odds", EXAMPLE, "--json").out)["damage_to_attacker"]["mean"] == 0.90625


def test_a_first_answer_loads_no_heavy_library():
    program = f"import enfilade, sys; enfilade.odds({CASES[0]['scenario']}).to_dict(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], check=True, capture_output=True, text=True
    ).stdout
    assert not {"numpy", "msgspec", "typer", "rich"} & set(loaded.split())
