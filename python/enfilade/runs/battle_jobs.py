"""Jobs that play games of a battle."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from enfilade._common import values
from enfilade.errors import Error
from enfilade.play import players as seats
from enfilade.play.battle import Battle, load_battle
from enfilade.play.games import play_games
from enfilade.runs import armies, grids
from enfilade.runs.jobs import Grain, Job
from enfilade.runs.tally import Columns

_CORE_PLAYERS = Grain(piece=128, least_shard=100, most_shard=20_000)
_PYTHON_PLAYERS = Grain(piece=0, least_shard=1, most_shard=100)
_SEARCH = Grain(piece=1, least_shard=1, most_shard=100)
_NOT_MEASURES = ("game", "swapped", "winner", "steps", "hash")


@dataclass(frozen=True)
class BattleJob(Job):
    players: tuple[seats.Player, seats.Player]
    swap: bool
    notes: tuple[str, ...] = ()  # of the army lists that were read

    index = "game"

    @classmethod
    def of(
        cls,
        battle: Battle,
        changes: Sequence[Mapping[str, Any]],
        games: range,
        seed: int,
        players: seats.Players,
        swap: bool,
        cards: object = None,
    ) -> BattleJob:
        recipe: dict[str, Any] = {"battle": battle.to_dict(), "changes": changes}
        notes = list(battle.notes)
        if any(map(armies.changes_army, changes[0])):
            varied = grids.each(changes, lambda cell: armies.with_armies(battle, cell, cards))
            recipe["armies"] = [cell.data for cell in varied]
            notes += [note for cell in varied for note in cell.notes]
        seated, swap = seats.pair(players), values.flag(swap, "swap")
        return cls(json.dumps(recipe), games, seed, seated, swap, tuple(dict.fromkeys(notes)))

    @property
    def cells(self) -> Sequence[Battle]:
        return _battles(self.recipe)

    @property
    def grain(self) -> Grain:
        if any(map(callable, self.players)):
            return _PYTHON_PLAYERS
        return _SEARCH if seats.searches(self.players) else _CORE_PLAYERS

    def provenance(self, cell: int = 0) -> dict[str, Any]:
        battle = self.cells[cell]
        players = seats.versions(battle, self.players)
        return battle.provenance | {"players": players, "seed": self.seed, "swap": self.swap}

    def check_described(self) -> None:
        check_named(self.players)

    def rows(self, cell: int, games: range, threads: int, timeout: float | None) -> Columns:
        return play_games(
            self.cells[cell],
            len(games),
            seed=self.seed,
            start=games.start,
            players=self.players,
            swap=self.swap,
            flat=True,
            threads=threads,
            timeout=timeout,
        )

    def measures(self, rows: Columns) -> Columns:
        winner = rows["winner"]
        return {
            "first_wins": winner == 0,
            "second_wins": winner == 1,
            "draws": winner < 0,
            **{name: column for name, column in rows.items() if name not in _NOT_MEASURES},
        }


def check_named(players: Sequence[seats.Player]) -> None:
    for player in filter(callable, players):
        if "<" in getattr(player, "__qualname__", "<") and getattr(player, "version", None) is None:
            raise Error(
                "a lambda, a partial, an inner function or an object has no name to resume by: "
                "with `out`, give it a `version` attribute that tells it from others",
                "players",
            )


@lru_cache(maxsize=4)
def _battles(recipe: str) -> list[Battle]:
    """A worker that is sent many shards of one job reads its battles once."""
    parts = json.loads(recipe)
    battle = load_battle(parts["battle"])
    built = []
    for index, changes in enumerate(parts["changes"]):
        with grids.naming(changes):
            base = load_battle(parts["armies"][index]) if "armies" in parts else battle
            rest = {path: value for path, value in changes.items() if not armies.changes_army(path)}
            built.append(base.changed(rest) if rest else base)
    return built
