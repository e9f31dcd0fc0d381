"""Whatever a release stored opens in every later one. The samples are never written again."""

import json
import lzma
import pickle
from pathlib import Path

import pytest

import enfilade
from enfilade import Distribution, baseline, cards, helldorado, legion, play
from enfilade.runs.store import read_manifest

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests/fixtures/formats"
PATROL = ["Darth Vader", "Stormtroopers", "Stormtroopers", "Snowtroopers"]


def unpickled(path):
    return pickle.loads(path.read_bytes())


def mean_wounds(attack):
    return round(enfilade.odds(attack).wounds.mean, 6)


def damage_back(exchange):
    return enfilade.odds(exchange).damage_to_attacker.mean


def troopers_cost(path):
    return cards.load(path).unit("Stormtroopers").points


def wardens_cost(card_set):
    return card_set.field("Scrap Wardens + Welder").points


def unit_names(path):
    return [unit.card.name for unit in legion.read_list(path).fielded()]


def plays_out(state):
    return play.Dice(1).finish(state).activations > 0


def saved_state_plays_out(path):
    return plays_out(play.State.from_dict(json.loads(path.read_text("utf-8"))))


def battle_plays_out(path):
    return plays_out(enfilade.load_battle(path).start())


def duel_switches(path):
    return enfilade.duel("Gaff Hand", "Wick Bearer", rules=path).provenance["switches"]


def has_come_along(dice):
    return (dice.seed, dice.game) == (1, 2) and dice.__reduce__() != play.Dice(1, 2).__reduce__()


# How each sample is opened, and what that gives.
SAMPLES = {
    "army-list-1.json": (unit_names, PATROL),
    "army-list-1.txt": (unit_names, PATROL),
    "attack-1.pickle": (lambda path: mean_wounds(unpickled(path)), 2.11892),
    "baseline-1": (lambda path: baseline.check(path).passed, True),
    "baseline-battle-1": (lambda path: baseline.check(path).passed, True),
    "battle-1.pickle": (lambda path: plays_out(unpickled(path).start()), True),
    "card-changes-1.csv": (troopers_cost, 44),
    "card-changes-1.toml": (troopers_cost, 44),
    "cards-1.json": (lambda path: wardens_cost(cards.load(path)), 77),
    "cards-imported-1.json": (lambda path: wardens_cost(cards.load(path)), 82),
    "cards-1.pickle": (lambda path: wardens_cost(unpickled(path)), 77),
    "dice-1.pickle": (lambda path: has_come_along(unpickled(path)), True),
    "distribution-1.pickle": (unpickled, Distribution([0.25, 0.5, 0.25])),
    "exchange-1.pickle": (lambda path: damage_back(unpickled(path)), 0.90625),
    "focus-1.toml": (lambda path: round(enfilade.focus(path).wounds.mean, 6), 1.5),
    "helldorado-battle-1.toml": (battle_plays_out, True),
    "helldorado-company-1.toml": (lambda path: enfilade.check(path).points, 84),
    "helldorado-profiles-1.csv": (lambda path: helldorado.load_profiles(path)["Salt Captain"].cost, 40),
    "helldorado-profiles-1.toml": (lambda path: helldorado.load_profiles(path)["Reed Queen"].cost, 50),
    "helldorado-rules-1.toml": (lambda path: duel_switches(path)["automatic_damage"], True),
    "helldorado-scenario-1.toml": (damage_back, 0.90625),
    "legion-battle-1.toml": (battle_plays_out, True),
    "legion-scenario-1.toml": (mean_wounds, 1),
    "legion-scenario-named-1.json": (mean_wounds, 2.11892),
    "replay-1.jsonl": (lambda path: enfilade.replay(path).text().startswith("The toll road"), True),
    "run-1": (lambda path: read_manifest(path)["job"]["games"], 4),
    "run-2": (lambda path: read_manifest(path)["job"]["games"], 4),
    "state-helldorado-1.json": (saved_state_plays_out, True),
    "state-helldorado-1.pickle": (lambda path: plays_out(unpickled(path)), True),
    "states-1.jsonl.xz": (lambda path: lzma.decompress(path.read_bytes()).count(b'"enfilade-state"'), 65),
    "state-legion-1.json": (saved_state_plays_out, True),
    "state-legion-1.pickle": (lambda path: plays_out(unpickled(path)), True),
}


@pytest.mark.parametrize("name", sorted({*SAMPLES, *(path.name for path in FORMATS.glob("[!.]*"))}))
def test_the_sample_opens(name):
    read, expected = SAMPLES[name]
    assert read(FORMATS / name) == expected


def test_the_manual_names_every_sample():
    page = (ROOT / "docs/formats.md").read_text("utf-8")
    assert not [name for name in SAMPLES if f"`{name}`" not in page]
