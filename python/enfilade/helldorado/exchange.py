"""A loaded exchange, and the questions that it answers."""

from __future__ import annotations

from enfilade._common import values
from enfilade._common.provenance import provenance
from enfilade._core import helldorado as _core
from enfilade.errors import Error
from enfilade.helldorado import rules, stats
from enfilade.helldorado.results import ExchangeOdds
from enfilade.helldorado.scenario import complete
from enfilade.helldorado.stats import ROLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from enfilade.helldorado.rolls import ExchangeRolls
    from enfilade.helldorado.throws import ExchangeThrow

_PICKLE_VERSION = 1
_GRANTS = {"enlightened": "fanatic", "bloodthirsty": "teleportation"}


class Exchange:
    """One melee exchange or one shot, immutable. `enfilade.load` makes one from a scenario."""

    __slots__ = ("_scenario", "_scene", "_unmodelled")

    def __init__(self, scenario: dict[str, Any], unmodelled: tuple[str, ...]) -> None:
        self._scenario = scenario
        self._unmodelled = unmodelled
        self._scene = _core.Scene(
            [self._for_core(scenario[role]) for role in ROLES],
            [(self._for_core(one), one["side"] == "defender") for one in scenario["bystanders"]],
            scenario["shot"],
            scenario["switches"],
        )

    @property
    def rules(self) -> str:
        return rules.NAME

    @property
    def switches(self) -> dict[str, int]:
        return dict(self._scenario["switches"])

    @property
    def unmodelled(self) -> tuple[str, ...]:
        """Abilities that were read but have no effect here."""
        return self._unmodelled

    @property
    def shot(self) -> bool:
        return bool(self._scenario["shot"])

    @property
    def names(self) -> tuple[str, ...]:
        """The attacker's, the defender's and then the bystanders'."""
        bystanders = enumerate(self._scenario["bystanders"], 1)
        return (
            *(self._scenario[role]["name"] or role.title() for role in ROLES),
            *(one["name"] or f"Bystander {number}" for number, one in bystanders),
        )

    def to_dict(self) -> dict[str, Any]:
        """The complete scenario, which loads again."""
        from copy import deepcopy

        return deepcopy(self._scenario)

    def __eq__(self, other: object) -> bool:
        return self._scenario == other._scenario if isinstance(other, Exchange) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.names)

    def __reduce__(self) -> tuple[Callable[..., Exchange], tuple[Any, ...]]:
        return _unpickle, (_PICKLE_VERSION, self._scenario)

    def __repr__(self) -> str:
        return f"<Exchange: {self.names[0]} {'shoots at' if self.shot else 'fights'} {self.names[1]}>"

    def _for_core(self, fighter: dict[str, Any]) -> dict[str, Any]:
        held = fighter["abilities"]
        active = {*held, *(granted for name, granted in _GRANTS.items() if name in held)}
        effects = [changes for name, changes in self._scenario["effects"].items() if name in active]
        cursed, turns = stats.curse(fighter["cursed"], "cursed")
        return {
            **{key: -1 if value == stats.DASH else value or 0 for key, value in fighter.items()},
            **{f"abilities.{name}": value for name, value in held.items()},
            "cursed": cursed,
            "cursed_turns": turns,
            "damage": (self.shot and fighter["shot_damage"]) or fighter["damage"],
            "changes": [sum(changes[stat] for changes in effects) for stat in stats.CHANGEABLE],
        }

    def _provenance(self, **facts: object) -> dict[str, object]:
        return provenance(rules.NAME, self.switches, effects=self.to_dict()["effects"], **facts)

    def _report(self, made: dict[str, object]) -> dict[str, Any]:
        """What every result's `to_dict` ends with. `made` is its provenance."""
        return {"unmodelled": list(self._unmodelled), "scenario": self.to_dict(), "provenance": made}

    def _odds(self, play: str, at_least: int | None, timeout: float | None = None) -> ExchangeOdds:
        values.timeout(timeout)
        play, at_least = _aim(play, at_least)
        return ExchangeOdds(self, self._scene.odds(), play, at_least)

    def _roll(
        self,
        n: int,
        seed: int,
        threads: int,
        play: str,
        start: int,
        lanes: str | None,
        out: object,
        timeout: float | None,
        at_least: int | None,
    ) -> ExchangeRolls:
        from enfilade._common import arrays
        from enfilade._common.lanes import path_number
        from enfilade.helldorado.rolls import ExchangeRolls, require_room

        path = path_number(lanes)
        play, _ = _aim(play, at_least)
        damage, hits = arrays.output(out, n), arrays.new(n)
        require_room(damage, max(self._scene.harm_tables()[1][1]))
        self._scene.roll(n, damage, hits, seed, start, threads, timeout, path)
        return ExchangeRolls(self, damage, hits, seed, start, play)

    def _throw(
        self,
        seed: int | None,
        index: int,
        faces: object,
        play: str,
        at_least: int | None,
        timeout: float | None,
    ) -> ExchangeThrow:
        from enfilade.helldorado.throws import throw

        _aim(play, at_least)
        return throw(self, seed, index, faces)

    def _advise(self, faces: object, at_least: int | None, timeout: float | None) -> Any:
        raise Error("Hell Dorado leaves nothing to advise on: reroll every miss that you may", "rules")


def read_exchange(data: Mapping[str, Any], strict: bool = False, cards: object = None) -> Exchange:
    """The exchange that a scenario describes."""
    return Exchange(*complete(data, strict, cards))


def _aim(play: str, at_least: int | None) -> tuple[str, int | None]:
    """These change no die in Hell Dorado, but are checked and reported as in Legion."""
    return values.play(play), values.at_least(at_least)


def _unpickle(version: int, scenario: dict[str, Any]) -> Exchange:
    values.version(version, _PICKLE_VERSION, "exchange")
    return read_exchange(scenario)
