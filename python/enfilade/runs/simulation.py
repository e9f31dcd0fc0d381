"""Many games of one battle, summed up."""

from __future__ import annotations

from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, NamedTuple

from enfilade._common import files, values
from enfilade._common.long_calls import Progress
from enfilade.play.battle import BattleSource, load_battle
from enfilade.play.players import Players
from enfilade.runs.battle_jobs import BattleJob
from enfilade.runs.estimates import Estimate
from enfilade.runs.jobs import Job, span
from enfilade.runs.runner import Runner, Totals

if TYPE_CHECKING:
    from enfilade.play.replays import Replay

DEFAULT_GAMES = 1000


class UnitResult(NamedTuple):
    """The damage that a unit deals in a game, and the rate at which it is still standing at the end."""

    name: str
    side: int
    damage: Estimate
    survival: Estimate

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"damage": self.damage.to_dict(), "survival": self.survival.to_dict()}


class Simulation:
    """The result of `simulate`. Pairs are in the order of `sides`, which swapping edges does not change.

    `signature` is the sum of the games' hashes: two runs that share it have played the same games.
    `resumed` counts the games that were read from `out` and not played again.
    """

    def __init__(self, job: Job, totals: Totals) -> None:
        self._job = job
        tally, battle = totals.tallies[0], job.cells[0]
        measures = tally.measures()
        self.battle = battle
        self.sides = battle.sides
        self.games = tally.games
        self.seed = job.seed
        self.start = job.games.start
        self.wins = (tally.totals["first_wins"], tally.totals["second_wins"])
        self.draws = tally.totals["draws"]
        self.activations = tally.totals["activations"]
        self.win_rates = (measures["first_wins"], measures["second_wins"])
        self.draw_rate = measures["draws"]
        self.scores = (measures["first_score"], measures["second_score"])
        self.rounds = measures["rounds"]
        self.units = tuple(
            UnitResult(
                unit.name, unit.side, measures[f"damage.{unit.name}"], measures[f"survived.{unit.name}"]
            )
            for unit in battle.units
        )
        self.measures = measures
        self.signature = tally.signature
        self.seconds = totals.seconds
        self.resumed = totals.resumed
        self.unmodelled = battle.unmodelled
        self.provenance = job.provenance()

    def replay(self, game: int) -> Replay:
        """Play one of the run's games again, by its index, and record it."""
        from enfilade.play.replays import record

        job = self._job
        assert isinstance(job, BattleJob)
        game = values.whole(game, "game", job.games[0], job.games[-1])
        return record(self.battle, game, seed=job.seed, players=job.players, swap=job.swap)

    def columns(self) -> dict[str, list[Any]]:
        """A row for each unit, as pandas and Polars take them."""
        columns: dict[str, list[Any]] = {
            "unit": [unit.name for unit in self.units],
            "side": [self.sides[unit.side] for unit in self.units],
        }
        for measure in ("damage", "survival"):
            for suffix, part in (("", "mean"), ("_low", "low"), ("_high", "high")):
                columns[measure + suffix] = [getattr(getattr(unit, measure), part) for unit in self.units]
        return columns

    def to_dict(self) -> dict[str, Any]:
        return {
            "title": self.battle.title,
            "sides": list(self.sides),
            "games": self.games,
            "wins": list(self.wins),
            "draws": self.draws,
            "activations": self.activations,
            "seconds": self.seconds,
            "signature": self.signature,
            "seed": self.seed,
            "start": self.start,
            "resumed": self.resumed,
            "win_rates": [rate.to_dict() for rate in self.win_rates],
            "draw_rate": self.draw_rate.to_dict(),
            "scores": [score.to_dict() for score in self.scores],
            "rounds": self.rounds.to_dict(),
            "units": [unit.to_dict() for unit in self.units],
            "unmodelled": list(self.unmodelled),
            "provenance": self._job.provenance(),
        }

    def __repr__(self) -> str:
        rates = ", ".join(
            f"{side} {rate.mean:.1%}" for side, rate in zip(self.sides, self.win_rates, strict=True)
        )
        return f"<Simulation of {self.battle.title!r}, {self.games:,} games: {rates}>"


def simulate(
    battle: BattleSource,
    games: int = DEFAULT_GAMES,
    *,
    seed: int | None = None,
    start: int = 0,
    players: Players = "heuristic",
    swap: bool = False,
    cards: Any = None,
    strict: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    scheduler: object = None,
    out: files.Path | None = None,
    shard_size: int | None = None,
    progress: Progress | None = None,
    timeout: float | None = None,
) -> Simulation:
    """Play games `start` to `start + games - 1` of a seed's run.

    With `swap`, the sides exchange table edges in every other game. The games run on all of this machine's
    cores, unless there is an `executor` from `concurrent.futures` or a Dask `scheduler` (an address or a
    client); `threads` is then for each shard, and 1 unless given. The result is the same wherever they run.
    `out` is a folder for a Parquet row per game, from which the same call resumes.
    `progress(done, total)` is called on this thread.
    """
    runner = Runner(
        threads=threads,
        executor=executor,
        scheduler=scheduler,
        out=out,
        shard_size=shard_size,
        progress=progress,
        timeout=timeout,
    )
    loaded = load_battle(battle, cards=cards, strict=strict)
    job = BattleJob.of(loaded, [{}], span(games, start), runner.seed(seed), runner.players(players), swap)
    return Simulation(job, runner.run(job))
