"""Duels: sums that a player can check, rolled against exact, and the command."""

import json
from pathlib import Path

import numpy as np
import pytest

import enfilade

EXAMPLES = Path(__file__).parents[2] / "examples"
COIN = {"cbt": 1, "def": 4, "life": 1, "damage": [1, 2, 3, 4, 5]}
POST = {"cbt": "-", "def": 4, "life": 1}


def test_two_coins_end_three_ways_alike():
    duel = enfilade.duel(COIN, COIN)
    assert (*duel.wins, duel.both_die, duel.mean_exchanges) == pytest.approx((1 / 3, 1 / 3, 1 / 3, 4 / 3))
    assert duel.exchanges.pmf[:4] == pytest.approx([0, 3 / 4, 3 / 16, 3 / 64])
    assert (duel.stalemate, duel.verdict) == (0, "even")


def test_a_curse_runs_out_after_two_exchanges_a_turn():
    timed = enfilade.duel(COIN | {"cursed": "1/1"}, POST)
    assert timed.exchanges.pmf[1:4] == pytest.approx([1 / 4, 3 / 16, 9 / 32])
    assert enfilade.duel(COIN | {"cursed": 1}, POST).mean_exchanges == pytest.approx(4)


def test_vae_victis_lasts_until_the_cmd_is_gone():
    duel = enfilade.duel(COIN, POST, vae_victis=(2, 0), cmd=(3, 0))
    assert duel.exchanges.pmf[1:4] == pytest.approx([7 / 8, 1 / 8 * 3 / 4, 1 / 32 * 1 / 2])


def test_fighters_who_cannot_hurt_each_other_are_in_stalemate():
    duel = enfilade.duel(COIN | {"pr": 5}, COIN | {"pr": 5})
    assert (duel.verdict, duel.stalemate, duel.mean_exchanges, duel.exchanges) == ("stalemate", 1, None, None)
    assert duel.roll(5).to_dict()["stalemate"] == 5


def test_wounds_can_bring_a_stalemate():
    # One wound costs each fighter its only die.
    frail = COIN | {"life": 2, "wounded_at": 1}
    duel = enfilade.duel(frail, frail)
    assert (*duel.wins, duel.stalemate, duel.mean_exchanges) == pytest.approx((1 / 3, 1 / 3, 1 / 3, 10 / 3))


def test_a_very_long_duel_has_an_exact_mean_and_its_rolls_time_out():
    feeble = {"cbt": 5, "cursed": 5, "life": 1, "damage": [0, 0, 0, 0, 1]}
    duel = enfilade.duel(feeble, POST | {"def": 6, "life": 200})
    assert (duel.wins[0], duel.mean_exchanges) == pytest.approx((1, 200 * 36**5), rel=1e-12)
    with pytest.raises(enfilade.Error, match="timeout"):
        duel.roll(1, timeout=0.05)


@pytest.mark.threads
@pytest.mark.parametrize(
    "duel",
    [
        lambda: enfilade.duel(EXAMPLES / "helldorado-duel.toml"),
        lambda: enfilade.duel(
            "Tithe Reaver", "bell warden", vae_victis=(3, 1), cmd=(7, 2), cursed=("2/2", 0)
        ),
        lambda: enfilade.duel(COIN | {"life": 3, "wounded_at": 2}, COIN | {"life": 2, "wounded_at": 1}),
    ],
)
def test_rolled_duels_agree_with_exact_ones(duel):
    exact = duel()
    rolls = exact.roll(60_000, seed=3, threads=2)
    shares = np.bincount(rolls.outcomes, minlength=4) / 60_000
    assert shares == pytest.approx([*exact.wins, exact.both_die, exact.stalemate], abs=0.008)
    assert rolls.to_dict()["mean_exchanges"] == pytest.approx(exact.mean_exchanges, rel=0.01)
    assert np.array_equal(exact.roll(50, seed=3, start=10, threads=1).exchanges, rolls.exchanges[10:60])


def test_a_rule_file_gives_fanatic_an_effect():
    pair = "Wick Bearer", "Gaff Hand"
    housed = enfilade.duel(*pair, rules=EXAMPLES / "helldorado-house-rules.toml")
    assert housed.wins[0] > enfilade.duel(*pair).wins[0]


def test_the_command_takes_names_and_files(cli, tmp_path):
    (tmp_path / "coin.toml").write_text(
        'CBT = 1\nDEF = 4\nPV = 1\n"Dégâts" = "1/2/3/4/5"\n', encoding="utf-8"
    )
    result = json.loads(cli("duel", tmp_path / "coin.toml", tmp_path / "coin.toml", "--json").out)
    assert (result["fighters"], result["both_die"]) == (["coin", "coin"], pytest.approx(1 / 3))
    shown = cli("duel", "salt captain", "Gaff Hand", "--cards", EXAMPLES / "helldorado-profiles.csv")
    assert "Salt Captain wins" in shown.out
    assert "stalemate" in cli("duel", "Ash Moth", "Spark Moth").out
    slip = cli("duel", "Gaff Hnad", "Ash Moth")
    assert (slip.status, "Gaff Hand" in slip.err) == (2, True)


@pytest.mark.parametrize(
    ("field", "fighters", "options"),
    [
        ("defender.life", (COIN, {"def": 4}), {}),
        ("defender.life", (COIN, POST | {"life": 201}), {}),
        ("attacker.cmd", (COIN, POST), {"vae_victis": (1, 0)}),
        ("vae_victis", (COIN, POST), {"vae_victis": 1}),
        ("attacker", (7, POST), {}),
        ("second", ("Gaff Hand",), {}),
        ("bystanders", (EXAMPLES / "helldorado-exchange.toml",), {}),
        ("rules", (COIN, POST), {"rules": "legion-2026"}),
    ],
)
def test_a_bad_duel_names_its_field(field, fighters, options):
    with pytest.raises(enfilade.Error) as refused:
        enfilade.duel(*fighters, **options)
    assert refused.value.field == field


def test_the_verdict_tells_namesakes_apart():
    verdict = enfilade.duel("Gaff Hand", "Gaff Hand", cursed=("2/1", 0)).verdict
    assert verdict == "the second Gaff Hand is favoured"
