"""A job of matches. Each match goes round a schedule of battles, with a game from each edge in each."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from enfilade._common import digests, limits
from enfilade._common.long_calls import Deadline
from enfilade.cards.card_set import CardSet
from enfilade.contests import armies as entered
from enfilade.contests import records, settings
from enfilade.contests.records import Record
from enfilade.legion.army.army_list import ArmyList
from enfilade.legion.lists.reading import read_list
from enfilade.play import players as seats
from enfilade.play.battle import Battle, load_battle
from enfilade.play.games import play_games
from enfilade.runs.battle_jobs import check_named
from enfilade.runs.jobs import Grain, Job
from enfilade.runs.tally import Columns, Tally

if TYPE_CHECKING:
    from enfilade.play.replays import Replay

_BATTLES_KEPT = 128
_CORE_PLAYERS = Grain(piece=256, least_shard=200, most_shard=20_000)
_SEARCH = Grain(piece=2, least_shard=2, most_shard=100)
_PYTHON_PLAYERS = Grain(piece=0, least_shard=1, most_shard=100)
_NOT_MEASURES = ("game", "match", "fixture", "swapped", "winner", "steps", "hash")


class Fixture(NamedTuple):
    """A place in the schedule. If `flipped`, the match's second entrant is the battle's first side."""

    setting: int
    flipped: bool
    pairing: int = 0


class Match(NamedTuple):
    """`pairings` hold two armies' numbers each, or nothing where the setting has armies of its own."""

    pairings: Sequence[Sequence[int]]
    players: Sequence[int] = (0, -1)


@dataclass
class MatchTally(Tally):
    """Besides the usual sums, for each match and fixture: a Record's numbers, and the lead in points left."""

    sums: dict[tuple[int, int], list[int]] = field(default_factory=dict)

    def add(self, other: Tally) -> None:
        assert isinstance(other, MatchTally)
        super().add(other)
        for key, numbers in other.sums.items():
            self.enter(key, numbers)

    def enter(self, key: tuple[int, int], numbers: Sequence[int]) -> None:
        before = self.sums.get(key, [0] * len(numbers))
        self.sums[key] = [old + new for old, new in zip(before, numbers, strict=True)]

    def records(self) -> dict[int, dict[int, Record]]:
        """By match, and then by fixture."""
        found: dict[int, dict[int, Record]] = defaultdict(dict)
        for (match, fixture), numbers in sorted(self.sums.items()):
            found[match][fixture] = Record(*numbers[:4])
        return found

    def by_match(self) -> list[Record]:
        return [records.total(fixtures.values()) for fixtures in self.records().values()]

    def lead(self, match: int) -> int:
        return sum(numbers[4] for key, numbers in self.sums.items() if key[0] == match)


@dataclass(frozen=True)
class MatchJob(Job):
    """Game g is game `g % length` of match `g // length`. Its row is in the order of the match's entrants."""

    players: tuple[seats.Player, ...]

    index = "game"

    @classmethod
    def of(
        cls,
        armies: Sequence[entered.Army],
        places: Sequence[settings.Setting],
        schedule: Sequence[Fixture],
        matches: Sequence[Match],
        players: Sequence[seats.Player],
        seed: int,
        games: range,
        *,
        stage: str = "",
        shared_dice: bool = False,
        by_unit: bool = False,
    ) -> MatchJob:
        """Each match plays `games`, which start at 0 unless there is only one. A `stage` has its own dice."""
        recipe = {
            "cards": entered.used_cards(armies),
            "armies": [army.plain() for army in armies],
            "settings": places,
            "schedule": schedule,
            "matches": matches,
            "length": len(games) if len(matches) > 1 else limits.LAST_INDEX,
            "stage": stage,
            "shared_dice": shared_dice,
            "by_unit": by_unit,
        }
        every = range(len(games) * len(matches)) if len(matches) > 1 else games
        return cls(json.dumps(recipe), every, seed, tuple(players))

    @property
    def _plan(self) -> _Plan:
        return _plan(self.recipe)

    @property
    def cells(self) -> Sequence[Battle]:
        return [self.battle(0, 0)]

    @property
    def grain(self) -> Grain:
        if any(map(callable, self.players)):
            return _PYTHON_PLAYERS
        return _SEARCH if any(seats.searches((one, one)) for one in self.players) else _CORE_PLAYERS

    def battle(self, match: int, fixture: int) -> Battle:
        plan = self._plan
        setting, flipped, pairing = plan.schedule[fixture]
        return plan.battle(setting, tuple(plan.matches[match].pairings[pairing][:: -1 if flipped else 1]))

    def unmodelled(self) -> tuple[str, ...]:
        """What the settings and the armies leave without effect. Reading them also refuses a bad one."""
        plan, seen = self._plan, set[int]()
        battles = [
            self.battle(0, fixture) for fixture in range(min(len(plan.schedule), len(self.games) // 2 + 1))
        ]
        for number, match in enumerate(plan.matches):
            for fixture, (_, _, pairing) in enumerate(plan.schedule):
                if not seen.issuperset(match.pairings[pairing]):
                    seen.update(match.pairings[pairing])
                    battles.append(self.battle(number, fixture))
        return tuple(dict.fromkeys(name for battle in battles for name in battle.unmodelled))

    def provenance(self, cell: int = 0) -> dict[str, Any]:
        players = list(map(seats.name_of, self.players))
        return self.cells[0].provenance | {
            "battle": self._plan.digest,
            "players": players,
            "seed": self.seed,
            "swap": True,
        }

    def description(self) -> dict[str, Any]:
        plan = self._plan
        described = self.provenance() | {
            "start": self.games.start,
            "games": len(self.games),
            "armies": [army["name"] for army in plan.armies],
            "matches": plan.matches,
            "fixtures": [
                {
                    "mission": plan.settings[setting].mission,
                    "table": plan.settings[setting].table,
                    "flipped": flipped,
                }
                for setting, flipped, _ in plan.schedule
            ],
        }
        plain: dict[str, Any] = json.loads(json.dumps(described))
        return plain

    def check_described(self) -> None:
        check_named(self.players)

    def replay(self, game: int) -> Replay:
        from enfilade.play.replays import record

        match, fixture, number = self._plan.locate(game)
        seed, players = self._dice_and_players(match, fixture)
        return record(self.battle(match, fixture), number, seed=seed, players=players, swap=True)

    def rows(self, cell: int, games: range, threads: int, timeout: float | None) -> Columns:
        groups: dict[tuple[int, int], list[int]] = defaultdict(list)
        for game in games:
            groups[self._plan.locate(game)[:2]].append(game)
        play = partial(self._play, deadline=Deadline(timeout))
        if self.grain is _CORE_PLAYERS and 1 < threads <= len(groups):
            # A fixture has too few games to share out, and one thread can read a battle while others play.
            pool = ThreadPoolExecutor(threads)
            try:
                parts = list(pool.map(partial(play, threads=1), groups.items()))
            finally:
                pool.shutdown(cancel_futures=True)
        else:
            parts = [play(group, threads=threads) for group in groups.items() or [((0, 0), [])]]
        order = np.argsort(np.concatenate([part["game"] for part in parts]))
        return {name: np.concatenate([part[name] for part in parts])[order] for name in parts[0]}

    def measures(self, rows: Columns) -> Columns:
        winner = rows["winner"]
        kept = {name: column for name, column in rows.items() if name not in _NOT_MEASURES}
        return {"first_wins": winner == 0, "second_wins": winner == 1, "draws": winner < 0, **kept}

    def new_tallies(self) -> list[Tally]:
        return [MatchTally()]

    def count(self, tallies: list[Tally], rows_by_cell: Iterator[Columns]) -> None:
        [tally], [rows] = tallies, rows_by_cell
        assert isinstance(tally, MatchTally)
        super().count(tallies, iter([rows]))
        winner = rows["winner"]
        lead = rows["first_points_left"] - rows["second_points_left"]
        numbers = np.stack([winner == 0, winner < 0, winner == 1, rows["tie_break"], lead], axis=1)
        keys, places = np.unique(
            np.stack([rows["match"], rows["fixture"]], axis=1), axis=0, return_inverse=True
        )
        sums = np.zeros((len(keys), numbers.shape[1]), np.int64)
        np.add.at(sums, places.ravel(), numbers)
        for (match, fixture), row in zip(keys.tolist(), sums.tolist(), strict=True):
            tally.enter((match, fixture), row)

    def _dice_and_players(self, match: int, fixture: int) -> tuple[int, seats.Pair]:
        """Each fixture has a seed of its own, so that no two games share their luck."""
        plan = self._plan
        seed = int(digests.digest([self.seed, plan.stage, 0 if plan.shared_dice else match, fixture]), 16)
        first, second = (self.players[number] for number in plan.matches[match].players)
        return seed, (second, first) if plan.schedule[fixture].flipped else (first, second)

    def _play(self, group: tuple[tuple[int, int], list[int]], threads: int, deadline: Deadline) -> Columns:
        (match, fixture), games = group
        plan, battle = self._plan, self.battle(match, fixture)
        seed, players = self._dice_and_players(match, fixture)
        start = plan.locate(games[0])[2] if games else 0
        rows = play_games(
            battle,
            len(games),
            seed=seed,
            start=start,
            players=players,
            swap=True,
            threads=threads,
            timeout=deadline.left(),
        )
        _, flipped, pairing = plan.schedule[fixture]
        order = sorted(range(len(battle.units)), key=lambda unit: battle.units[unit].side != flipped)
        winner, score, survived = rows["winner"], rows["score"], rows["survived"][:, order]
        sides = np.array([battle.units[unit].side != flipped for unit in order])
        both_stand = survived[:, sides].any(axis=1) & survived[:, ~sides].any(axis=1)
        made = {
            "game": np.array(games, np.uint64),
            "match": np.full(len(games), match, np.int32),
            "fixture": np.full(len(games), fixture, np.int32),
            "swapped": rows["swapped"] != flipped,
            "winner": np.where(winner < 0, winner, winner ^ np.int8(flipped)),
            "tie_break": (winner >= 0) & (score[:, 0] == score[:, 1]) & both_stand,
            **{name: rows[name] for name in ("rounds", "activations", "steps", "hash")},
            "first_score": score[:, int(flipped)],
            "second_score": score[:, 1 - flipped],
        }
        costs = [plan.costs(army) for army in plan.matches[match].pairings[pairing]] or [[], []]
        for side, name in enumerate(("first_points_left", "second_points_left")):
            made[name] = survived[:, sides == side][:, : len(costs[side])] @ np.array(costs[side], np.int32)
        if plan.by_unit:
            for name, column in (("damage", rows["damage"][:, order]), ("survived", survived)):
                made |= {f"{name}.{unit.name}": column[:, i] for i, unit in enumerate(self.cells[0].units)}
        return made


class _Plan:
    """A recipe that has been read. It builds each battle when that is first wanted."""

    def __init__(self, recipe: str) -> None:
        parts = json.loads(recipe)
        self.digest = digests.digest(parts)
        self.cards = None if parts["cards"] is None else CardSet.from_dict(parts["cards"])
        self.armies: list[dict[str, Any]] = parts["armies"]
        self.settings = [settings.Setting(*setting) for setting in parts["settings"]]
        self.schedule = [Fixture(*fixture) for fixture in parts["schedule"]]
        self.matches = [Match(*match) for match in parts["matches"]]
        self.length: int = parts["length"]
        self.stage, self.shared_dice, self.by_unit = parts["stage"], parts["shared_dice"], parts["by_unit"]
        self.battle = lru_cache(_BATTLES_KEPT)(self._battle)
        self._listed = lru_cache(None)(self._read_list)

    def locate(self, game: int) -> tuple[int, int, int]:
        """A game's match and fixture, and its number among that fixture's games."""
        match, within = divmod(game, self.length)
        lap, fixture = divmod(within // 2, len(self.schedule))
        return match, fixture, 2 * lap + within % 2

    def costs(self, army: int) -> list[int]:
        if company := self.armies[army].get("company"):
            cost_of = {card["name"]: card.get("cost", 0) for card in company["cards"]}
            return [cost_of[fighter["name"]] for fighter in company["fighters"]]
        return [unit.points for unit in self._listed(army).fielded()]

    def _read_list(self, army: int) -> ArmyList:
        return read_list(self.armies[army]["list"], cards=self.cards)

    def _battle(self, number: int, pairing: tuple[int, ...]) -> Battle:
        setting = self.settings[number]
        if not pairing:
            return load_battle(setting.battle)
        sides = [self.armies[army] | ({"list": self._listed(army)} if self.cards else {}) for army in pairing]
        return settings.battle_in(setting, sides, self.cards)


@lru_cache(maxsize=2)
def _plan(recipe: str) -> _Plan:
    """A worker that is sent many shards of one job reads it once."""
    return _Plan(recipe)
