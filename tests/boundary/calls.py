"""A good call of everything public. Each is built afresh, since some change their subject."""

import shutil
import tomllib
from functools import cache
from functools import partial as call
from pathlib import Path

import numpy as np

import enfilade
from enfilade import baseline, cards, dice, envs, helldorado, legion, play, reference
from tests.boundary.wrong import ROWS

EXAMPLES = Path(__file__).parents[2] / "examples"
ATTACK = {"attacker": {"dice": {"red": 2}, "aim": 1}, "defender": {"defense": "red", "minis": 2, "health": 1}}
FIGHTER = {"cbt": 2, "defense": 3, "life": 2, "damage": [1, 2, 3, 4, 5]}
EXCHANGE = {"rules": "helldorado-1635", "attacker": FIGHTER, "defender": FIGHTER}
LEGION_BATTLE = {"rules": "legion-2026", "sides": [{"units": ["Rebel Troopers"]}, {"units": ["AT-ST"]}]}
HELL_BATTLE = {
    "rules": "helldorado-1635",
    "sides": [{"fighters": ["Lantern Abbot"]}, {"fighters": ["Tithe Reaver"]}],
}
LIST = "Stormtroopers\n- DLT-19\n"
COLUMNS = {"attacker.dice.red": np.arange(ROWS), "defender.defense": "red"}
HELL_COLUMNS = {"attacker.cbt": np.arange(ROWS), "attacker.damage": [1, 2, 3, 4, 5], "defender.defense": 3}
HELL = {"rules": "helldorado-1635"}
BRIEFLY = {"timeout": 0.1}  # some of the wrong counts are within the limits
COMPANIES = [{"name": name, "fighters": [name]} for name in ("Lantern Abbot", "Tithe Reaver")]
ONE_THREAD = {"seed": 1, "threads": 1}
UNITS = ("Stormtroopers", "Rebel Troopers")
PICKLED = ["attack", "enfilade.odds legion", "enfilade.odds helldorado", "load helldorado"]
PICKLED += ["CardSet", "load_battle helldorado", "State", "record"]
D6 = dice.d(6)
POOL = dice.Pool({D6: 2}).reroll(1)
SIXES = dice.ByCount([0, 1, 2], of=6)
COIN = enfilade.Distribution([0.5, 0.5])


def example(name):
    return tomllib.loads((EXAMPLES / name).read_text("utf-8"))


@cache
def battle(game="legion"):
    return enfilade.load_battle(LEGION_BATTLE if game == "legion" else HELL_BATTLE)


@cache
def made(name):
    """The result of a good call."""
    return CALLS[name]()()


@cache
def ranked():
    return enfilade.tournament(COMPANIES, 1, **ONE_THREAD)


@cache
def improved():
    return enfilade.improve(*COMPANIES, 300, **ONE_THREAD)


def choosing(game="legion"):
    state = battle(game).start()
    play.Dice(1).roll(state)
    return state


def stepping():
    env = envs.VectorEnv(battle(), ROWS, seed=1, observations=True)
    env.reset()
    return env


def taking_turns():
    env = envs.aec_env(battle("helldorado"))
    env.reset(seed=1)
    return env


def in_gymnasium():
    env = envs.gymnasium_env(battle("helldorado"), ROWS)
    env.reset(seed=1)
    return env


def suite():
    if not Path("suite").exists():
        Path("suite").mkdir()
        shutil.copy(EXAMPLES / "attack.toml", "suite")
        baseline.record("suite")
    return "suite"


def troopers():
    return cards.builtin().field("Stormtroopers")


def unpickling(name):
    """The call that a pickle of this result makes as it loads."""
    function, arguments = (choosing("helldorado") if name == "State" else made(name)).__reduce__()[:2]
    return call(function, *arguments)


def _of_both_games(module):
    return {
        f"{module.__name__}.{function.__name__} {game}": lambda f=function, s=scenario, a=arguments: call(
            f, s, **a
        )
        for game, scenario in (("legion", ATTACK), ("helldorado", EXCHANGE))
        for function, arguments in (
            (module.odds, {}),
            (module.roll, {"n": ROWS, "seed": 1, **BRIEFLY}),
            (module.throw, {}),
        )
    }


CALLS = {
    **_of_both_games(enfilade),
    **_of_both_games(reference),
    **{f"a pickle of {name}": call(unpickling, name) for name in PICKLED},
    "load": lambda: call(enfilade.load, {"attacker": {"unit": UNITS[0]}, "defender": {"unit": UNITS[1]}}),
    "load helldorado": lambda: call(enfilade.load, EXCHANGE),
    "throw faces": lambda: call(enfilade.throw, ATTACK, faces="hit hit blank blank"),
    "roll quick": lambda: call(enfilade.roll, ATTACK, ROWS, play="quick", **BRIEFLY),
    "advise": lambda: call(enfilade.advise, ATTACK, "hit blank"),
    "odds_many": lambda: call(enfilade.odds_many, COLUMNS),
    "odds_many helldorado": lambda: call(enfilade.odds_many, HELL_COLUMNS, **HELL),
    "roll_many": lambda: call(enfilade.roll_many, COLUMNS, play="quick"),
    "roll_many helldorado": lambda: call(enfilade.roll_many, HELL_COLUMNS, **HELL),
    "Distributions.at_least": lambda: call(made("odds_many").wounds.at_least, 1),
    "focus": lambda: call(enfilade.focus, [{"dice": "r"}] * 2, ATTACK["defender"]),
    "reference.focus": lambda: call(reference.focus, [{"dice": "r"}] * 2, ATTACK["defender"]),
    "duel": lambda: call(enfilade.duel, FIGHTER, FIGHTER),
    "reference.duel": lambda: call(reference.duel, FIGHTER, FIGHTER),
    "DuelOdds.roll": lambda: call(made("duel").roll, ROWS, **BRIEFLY),
    "check": lambda: call(enfilade.check, LIST),
    "check company": lambda: call(enfilade.check, {"fighters": ["Lantern Abbot"]}),
    "matchup": lambda: call(enfilade.matchup, *UNITS),
    "Matchup.figure": lambda: call(made("matchup").figure),
    "Matchup.save": lambda: call(made("matchup").save, "matchup.json"),
    "compare": lambda: call(enfilade.compare, [UNITS[0], "+ DLT-19"], UNITS[1]),
    "simulate": lambda: call(enfilade.simulate, battle("helldorado"), ROWS, seed=1, threads=1, **BRIEFLY),
    "Simulation.replay": lambda: call(enfilade.simulate(battle("helldorado"), 1, seed=1).replay, 0),
    "sweep": lambda: call(enfilade.sweep, ATTACK, {"attacker.aim": [0]}, **BRIEFLY),
    "sweep battle": lambda: call(
        enfilade.sweep, battle("helldorado"), {"title": ["A"]}, 1, threads=1, **BRIEFLY
    ),
    "simulate_lists": lambda: call(enfilade.simulate_lists, *COMPANIES, 1, **ONE_THREAD, **BRIEFLY),
    "ListSimulation.replay": lambda: call(enfilade.simulate_lists(*COMPANIES, 1, **ONE_THREAD).replay, 0),
    "tournament": lambda: call(enfilade.tournament, COMPANIES, 1, **ONE_THREAD, **BRIEFLY),
    "Tournament.save": lambda: call(ranked().save, "tournament.json"),
    "improve": lambda: call(enfilade.improve, *COMPANIES, 300, **ONE_THREAD, **BRIEFLY),
    "Improvement.save": lambda: call(improved().save, "company.toml"),
    "baseline.record": lambda: call(baseline.record, suite()),
    "baseline.check": lambda: call(baseline.check, suite()),
    "Distribution": lambda: call(enfilade.Distribution, [1.0]),
    "Distribution.at_least": lambda: call(COIN.at_least, 1),
    "Distribution.at_most": lambda: call(COIN.at_most, 1),
    "Distribution.quantile": lambda: call(COIN.quantile, 1),
    "Distribution.then": lambda: call(COIN.then, abs),
    "summary": lambda: call(enfilade.summary, UNITS[0]),
    "helldorado.matchup": lambda: call(helldorado.matchup, *[{"fighters": ["Lantern Abbot"]}] * 2),
    "Distribution.sample": lambda: call(COIN.sample, 1),
    "d": lambda: call(dice.d, 6),
    "Die": lambda: call(dice.Die, [1, 2]),
    "Reroll": lambda: call(dice.Reroll),
    "ByCount": lambda: call(dice.ByCount, [0, 1], of=6),
    "ByFace": lambda: call(dice.ByFace, {6: 1}),
    "Pool": lambda: call(dice.Pool, {D6: 2}),
    "Pool.reroll": lambda: call(POOL.reroll),
    "Pool.odds": lambda: call(POOL.odds, SIXES),
    "Pool.roll": lambda: call(POOL.roll, SIXES, **BRIEFLY),
    "reference Pool.odds": lambda: call(reference.dice.odds, POOL, SIXES),
    "reference Pool.roll": lambda: call(reference.dice.roll, POOL, SIXES, **BRIEFLY),
    "builtin": lambda: call(cards.builtin),
    "cards.load": lambda: call(cards.load),
    "import_file": lambda: call(cards.import_file, EXAMPLES.parent / "tests/fixtures/formats/cards-1.json"),
    "coverage": lambda: call(cards.coverage),
    "search": lambda: call(cards.search, "vader"),
    "show": lambda: call(cards.show, "vader"),
    "CardSet": lambda: call(cards.CardSet, [troopers().card]),
    "CardSet.from_dict": lambda: call(cards.CardSet.from_dict, made("CardSet").to_dict()),
    "CardSet.unit": lambda: call(cards.builtin().unit, UNITS[0]),
    "CardSet.upgrade": lambda: call(cards.builtin().upgrade, "DLT-19"),
    "CardSet.field": lambda: call(cards.builtin().field, UNITS[0]),
    "CardSet.equipped": lambda: call(cards.builtin().equipped, troopers()),
    "CardSet.label": lambda: call(cards.builtin().label, troopers()),
    "FieldedUnit.misfit": lambda: call(troopers().misfit, made("CardSet.upgrade")),
    "attack": lambda: call(legion.attack, *UNITS),
    "attack with weapons": lambda: call(legion.attack, *UNITS, weapons="E-11"),
    "battle_coverage": lambda: call(legion.battle_coverage),
    "upgrades_for": lambda: call(cards.upgrades_for, UNITS[0]),
    "Attack": lambda: call(legion.Attack, ATTACK),
    "columns": lambda: call(legion.columns, [made("attack")]),
    "read_list": lambda: call(legion.read_list, LIST),
    "ArmyList.fielded": lambda: call(made("read_list").fielded),
    "check_company": lambda: call(helldorado.check_company, {"fighters": ["Lantern Abbot"]}),
    "load_profiles": lambda: call(helldorado.load_profiles),
    "Library.find": lambda: call(made("load_profiles").find, "Lantern Abbot", "name"),
    "load_battle": lambda: call(enfilade.load_battle, LEGION_BATTLE),
    "load_battle helldorado": lambda: call(enfilade.load_battle, HELL_BATTLE),
    "Battle.start": lambda: call(battle().start),
    "Battle.opening": lambda: call(battle().opening),
    "Battle.describe": lambda: call(battle().describe, choosing().heuristic()),
    "Battle.changed": lambda: call(battle().changed, {"title": "A"}),
    "State.apply": lambda: call(choosing().apply, list(choosing().heuristic())),
    "State.apply helldorado": lambda: call(
        choosing("helldorado").apply, list(choosing("helldorado").heuristic())
    ),
    "State.heuristic": lambda: call(choosing().heuristic),
    "State.refusal": lambda: call(choosing().refusal, choosing().heuristic()),
    "State.observation": lambda: call(choosing().observation, 0),
    "State.changed": lambda: call(choosing("helldorado").changed, {}),
    "State.__getitem__": lambda: call(choosing("helldorado").__getitem__, "units.0"),
    "State.from_dict": lambda: call(play.State.from_dict, choosing("helldorado").to_dict()),
    "Dice": lambda: call(play.Dice),
    "Dice.__setstate__": lambda: call(play.Dice(1).__setstate__, list(play.Dice(1).__reduce__()[2])),
    "Dice.choose": lambda: call(play.Dice(1).choose, choosing()),
    "Dice.step": lambda: call(play.Dice(1).step, choosing()),
    "Dice.roll": lambda: call(play.Dice(1).roll, choosing()),
    "Dice.finish": lambda: call(play.Dice(1).finish, choosing()),
    "play_games": lambda: call(play.play_games, battle(), ROWS, seed=1, **BRIEFLY),
    "best_actions": lambda: call(play.best_actions, choosing("helldorado"), ROWS, **BRIEFLY),
    "rollouts": lambda: call(play.rollouts, choosing("helldorado"), ROWS, **BRIEFLY),
    "redrawn": lambda: call(play.redrawn, choosing(), 0),
    "record": lambda: call(play.record, battle("helldorado"), seed=1),
    "replay": lambda: call(enfilade.replay, battle("helldorado"), seed=1),
    "Replay.save": lambda: call(made("record").save, "replay.jsonl"),
    "VectorEnv": lambda: call(envs.VectorEnv, battle(), ROWS),
    "VectorEnv.reset": lambda: call(stepping().reset),
    "VectorEnv.step": lambda: call(stepping().step, [0] * ROWS),
    "VectorEnv.state": lambda: call(stepping().state, 0),
    "ObservationLayout": lambda: call(envs.ObservationLayout, battle()),
    "ObservationLayout.observe": lambda: call(made("ObservationLayout").observe, choosing(), 0),
    "ObservationLayout.split": lambda: call(
        made("ObservationLayout").split, made("ObservationLayout.observe")
    ),
    "menu": lambda: call(envs.menu, choosing()),
    "gymnasium_env": lambda: call(envs.gymnasium_env, battle("helldorado"), ROWS),
    "GymnasiumEnv.reset": lambda: call(in_gymnasium().reset),
    "GymnasiumEnv.step": lambda: call(in_gymnasium().step, [0] * ROWS),
    "aec_env": lambda: call(envs.aec_env, battle()),
    "BattleEnv.reset": lambda: call(taking_turns().reset),
    "BattleEnv.step": lambda: call(taking_turns().step, 0),
    "BattleEnv.observe": lambda: call(taking_turns().observe, "side_0"),
    "BattleEnv.action_space": lambda: call(taking_turns().action_space, "side_0"),
    "BattleEnv.observation_space": lambda: call(taking_turns().observation_space, "side_0"),
}
