"""Plays a battle in the core and in its plain Python twin at once, and compares them after every step.

`python -m enfilade.reference.lockstep BATTLE --games N` makes a long run, and compares their speeds too.
"""

from __future__ import annotations

import argparse
import importlib
import random
import sys
import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

from enfilade.errors import Error
from enfilade.play import Action, Battle, Dice, Event, play_games
from enfilade.play.battle import BattleSource, load_battle
from enfilade.play.players import Players

Deed: TypeAlias = tuple[Any, ...]  # an action or an event: kind, unit, target, option, x, y, facing

_ACTORS = {"first": 0, "second": 1, "chance": "chance", None: None}


class Twin(Protocol):
    """A game's rules in plain Python, built from `Battle.to_dict()`. Its state is any mutable object."""

    @property
    def candidate_kinds(self) -> Collection[str]:
        """Kinds of action that the core's menu only samples. The twin judges them, and does not list them."""

    def start(self, swapped: bool) -> tuple[Any, Sequence[Deed]]: ...
    def actor(self, state: Any) -> int | str | None: ...
    def menu(self, state: Any) -> Mapping[Deed, Any]: ...
    def refusal(self, state: Any, action: Deed) -> str: ...
    def apply(self, state: Any, action: Deed) -> Sequence[Deed]: ...
    def fields(self, state: Any) -> Mapping[str, Any]: ...
    def outcome(self, state: Any) -> Mapping[str, Any]: ...


class Mismatch(AssertionError):  # noqa: N818
    """The core and the reference disagree."""


@dataclass
class Tally:
    """What a run covered. `probes` counts the altered actions that both judged alike."""

    games: int = 0
    steps: int = 0
    probes: int = 0
    actions: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)


def twin_of(battle: Battle) -> Twin:
    twin: Twin = importlib.import_module(f"enfilade.reference.{battle.game}.battle").Game(battle.to_dict())
    return twin


class Pair:
    """One game in the core and in the reference. `state` is the core's, and `twin_state` the reference's."""

    def __init__(
        self, battle: BattleSource, swapped: bool = False, *, twin: Twin | None = None, menus: float = 1.0
    ) -> None:
        self._menus, self._draw = menus, random.Random(0).random
        self.battle = load_battle(battle)
        self.twin = twin or twin_of(self.battle)
        self.steps = 0
        self._last = "the opening"
        self.state, self.opening = self.battle.opening(swapped)
        self.twin_state, events = self.twin.start(swapped)
        self._compare(self.opening, events)

    def refusal(self, action: Action) -> str | None:
        """The rule that the core says an action breaks, if the reference agrees that it breaks one."""
        action = Action(*action)
        rule = self.state.refusal(action)
        if not self.state.finished:
            other = self.twin.refusal(self.twin_state, tuple(action))
            if bool(rule) != bool(other):
                raise self._mismatch(str(action), rule or "legal", other or "legal")
        return rule

    def apply(self, action: Action) -> list[Event]:
        """Play an action in both, and compare all that follows. An illegal one raises the core's Error."""
        action = Action(*action)
        self.refusal(action)
        events = self.state.apply(action)
        self.steps += 1
        self._last = f'"{self.battle.describe(action)}", {action}'
        self._compare(events, self.twin.apply(self.twin_state, tuple(action)))
        return events

    def _compare(self, events: list[Event], twin_events: Sequence[Deed]) -> None:
        self._same("events", [event[:-1] for event in events], [tuple(event) for event in twin_events])
        self._same("actor", _ACTORS[self.state.actor], self.twin.actor(self.twin_state))
        self._within("fields", self.state.fields, self.twin.fields(self.twin_state))
        if self.state.finished:
            outcome = self.twin.outcome(self.twin_state)
            for name, value in self.state.outcome._asdict().items():
                self._same(name, value, tuple(outcome[name]) if isinstance(value, tuple) else outcome[name])
        elif self.state.actor == "chance" or self._draw() < self._menus:
            self._compare_menus()

    def _compare_menus(self) -> None:
        menu = self.twin.menu(self.twin_state)
        if self.state.actor == "chance":
            total = sum(menu.values())
            shares = {Action(*action): Fraction(weight) / total for action, weight in menu.items()}
            self._same("chance", dict(self.state.chance_outcomes()), shares)
            return
        offered = self.state.legal_actions()
        sampled = {action for action in offered if action.kind in self.twin.candidate_kinds}
        listed = set(offered) - sampled
        self._same("actions that the other lacks", sorted(listed - set(menu)), sorted(set(menu) - listed))
        for action in sampled:
            if rule := self.refusal(action):
                raise self._mismatch(f"{action}, which is on the menu", rule, "illegal too")

    def _within(self, path: str, core: Any, reference: Any) -> None:
        """The reference may leave out fields, and the unused end of a list."""
        if core == reference:
            return
        if isinstance(reference, Mapping) and isinstance(core, dict):
            for name, value in reference.items():
                if core.get(name) != value:
                    self._within(f"{path}.{name}", core.get(name, "no such field"), value)
        elif isinstance(reference, list | tuple) and isinstance(core, list) and len(reference) <= len(core):
            for index, value in enumerate(reference):
                self._within(f"{path}.{index}", core[index], value)
        else:
            raise self._mismatch(path, core, reference)

    def _same(self, what: str, core: object, reference: object) -> None:
        if core != reference:
            raise self._mismatch(what, core, reference)

    def _mismatch(self, what: str, core: object, reference: object) -> Mismatch:
        return Mismatch(
            f"step {self.steps}, after {self._last}: {what}\n  core:      {core}\n  reference: {reference}"
        )


def compare(
    battle: BattleSource,
    games: int,
    *,
    seed: int,
    start: int = 0,
    players: Players = "random",
    menus: float = 1.0,
) -> Tally:
    """Play seeded games in both, swapping sides in the odd ones. Raises Mismatch at the first difference.

    Before each choice both also judge a few altered actions, and now and then a legal one of those is played.
    Whole menus are most of the cost, so a long run may compare only the share `menus` of them.
    """
    battle = load_battle(battle)
    twin, tally = twin_of(battle), Tally()
    for game in range(start, start + games):
        try:
            _play(Pair(battle, game % 2 == 1, twin=twin, menus=menus), Dice(seed, game), players, tally)
        except Exception as failure:
            failure.add_note(f"in game {game} of seed {seed} of {battle.title!r}, with players {players}")
            raise
    return tally


def _play(pair: Pair, dice: Dice, players: Players, tally: Tally) -> None:
    rng = random.Random(f"{dice.seed} {dice.game}")
    tally.events.update(event.kind for event in pair.opening)
    played: list[Action] = []
    while not pair.state.finished:
        action = dice.choose(pair.state, players)
        deciding = pair.state.side is not None
        if deciding or rng.random() < 0.1:
            offered = rng.choice(pair.state.legal_actions())
            stale = rng.choice(played[-40:] or [action])
            probes = [altered(action, pair.battle, rng), altered(offered, pair.battle, rng), stale]
            legal = [probe for probe in probes if not pair.refusal(probe)]
            tally.probes += len(probes)
            if deciding and legal and rng.random() < 0.15:
                action = legal[0]
        tally.events.update(event.kind for event in pair.apply(action))
        tally.actions[action.kind] += 1
        tally.steps += 1
        played.append(action)
    tally.games += 1


def altered(action: Action, battle: Battle, rng: random.Random) -> Action:
    """An action that is a little off, or now and then far off."""
    name = rng.choice(Action._fields)
    if (action.x or action.y) and rng.random() < 0.6:
        reach = max(1, round(battle.board.scale * rng.choice((0, 0.1, 1, 4))))
        return action._replace(
            x=action.x + rng.randint(-reach, reach), y=action.y + rng.randint(-reach, reach)
        )
    if name == "kind":
        return action._replace(kind=rng.choice(list(battle.action_kinds)))
    near = getattr(action, name) + rng.choice((-1, 1))
    wild = rng.choice((-1, 256, 2**31 - 1, 1 - 2**31))
    change: dict[str, Any] = {name: rng.choice((near, near, rng.randrange(len(battle.units)), wild))}
    return action._replace(**change)


def speed_ratio(battle: BattleSource, games: int = 2, *, seed: int = 1) -> float:
    """How many times faster the core is on the same games, between heuristic players.

    The core also makes the choices and rolls the dice; the reference is handed them, and only applies them.
    """
    battle = load_battle(battle)
    twin, reference = twin_of(battle), 0.0
    for game in range(games):
        state, dice, actions = battle.start(), Dice(seed, game), []
        while not state.finished:
            actions.append(tuple(dice.step(state)[0]))
        began = time.perf_counter()
        twin_state, _ = twin.start(False)
        for action in actions:
            twin.apply(twin_state, action)
        reference += time.perf_counter() - began
        if tuple(twin.outcome(twin_state)["damage"]) != state.outcome.damage:
            raise Mismatch(f"game {game} of seed {seed} ends differently in the reference")
    core = []
    for _ in range(5):
        began = time.perf_counter()
        play_games(battle, games, seed=seed, threads=1)
        core.append(time.perf_counter() - began)
    return reference / min(core)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m enfilade.reference.lockstep", description=compare.__doc__
    )
    parser.add_argument("battles", nargs="+", metavar="BATTLE")
    parser.add_argument("--games", type=int, default=100, help="for each battle and kind of player")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=int, default=0, help="the index of the first game")
    parser.add_argument("--players", help="random and then heuristic, unless given")
    given = parser.parse_args(arguments)
    try:
        for path in given.battles:
            for players in [given.players] if given.players else ("random", "heuristic"):
                tally = compare(path, given.games, seed=given.seed, start=given.start, players=players)
                print(f"{path}: {tally.games} {players} games agree over {tally.steps:,} steps", flush=True)
            print(f"{path}: the core is {speed_ratio(path, seed=given.seed):,.0f} times as fast", flush=True)
    except (Mismatch, Error) as failure:
        print(failure, *getattr(failure, "__notes__", ()), sep="\n", file=sys.stderr)
        return 2 if isinstance(failure, Error) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
