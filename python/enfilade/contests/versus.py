"""One list against another, across missions, tables, seats and edges."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from enfilade._common import files, limits, values
from enfilade._common.long_calls import Progress
from enfilade.contests import armies, records, settings
from enfilade.contests.cautions import Cautions, Warn, cautions_for
from enfilade.contests.matches import Fixture, Match, MatchJob, MatchTally
from enfilade.contests.records import Record
from enfilade.contests.stages import Stages
from enfilade.play import players as seats
from enfilade.runs.estimates import Estimate
from enfilade.runs.jobs import span
from enfilade.runs.runner import Runner, Totals
from enfilade.runs.simulation import DEFAULT_GAMES, Simulation

if TYPE_CHECKING:
    from enfilade.play.replays import Replay

_CHECK = "_check"  # PyArrow passes over a folder of such a name, so `out` still reads as one table


class SecondOpinion(NamedTuple):
    """A sample under other players. `shift` is the first list's score there, less its usual score.

    The `verdict` "holds" if the sample clearly has the same favourite, and is "reversed" if it clearly has
    the other. It "emerges" if only the sample has one. Otherwise the sample is "inconclusive".
    """

    player: str
    record: Record
    shift: Estimate
    verdict: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "player": self.player,
            **self.record.to_dict(),
            "shift": self.shift.to_dict(),
            "verdict": self.verdict,
        }


@dataclass(frozen=True)
class _Played:
    job: MatchJob
    tally: MatchTally
    places: list[settings.Setting]
    schedule: list[Fixture]


class ListSimulation(Simulation):
    """The result of `simulate_lists`: a Simulation, whose `battle` is the first of its battles.

    `record`, and those in `missions` and `tables`, are as the first list sees them.
    """

    def __init__(
        self, played: _Played, stages: Stages, cautions: Cautions, check: SecondOpinion | None
    ) -> None:
        super().__init__(played.job, Totals([played.tally], stages.resumed, stages.seconds))
        self._match = played.job
        fixtures = played.tally.records()[0]

        def grouped(label: Callable[[settings.Setting], str]) -> dict[str, Record]:
            groups = defaultdict(list)
            for number, record in fixtures.items():
                groups[label(played.places[played.schedule[number].setting])].append(record)
            return {name: records.total(group) for name, group in groups.items()}

        self.record = records.total(fixtures.values())
        self.tie_breaks = self.record.tie_breaks
        self.missions = grouped(lambda setting: setting.mission)
        self.tables = grouped(lambda setting: setting.table)
        self.check = check
        self.unmodelled, self.problems, self.notes = cautions

    def replay(self, game: int) -> Replay:
        """Play one of the run's games again, by its index, and record it."""
        return self._match.replay(values.whole(game, "game", self.start, self.start + self.games - 1))

    def to_dict(self) -> dict[str, Any]:
        return {
            **Cautions(self.unmodelled, self.problems, self.notes).to_dict(),
            **super().to_dict(),
            "tie_breaks": self.tie_breaks,
            "missions": [{"mission": name, **record.to_dict()} for name, record in self.missions.items()],
            "tables": [{"table": name, **record.to_dict()} for name, record in self.tables.items()],
            "check": self.check and self.check.to_dict(),
        }


def simulate_lists(
    first: object,
    second: object,
    games: int = DEFAULT_GAMES,
    *,
    seed: int | None = None,
    start: int = 0,
    players: seats.Players = "heuristic",
    missions: settings.Names = None,
    tables: settings.Names = None,
    check: int = 0,
    check_with: seats.Player = "search",
    cards: Any = None,
    rules: str | None = None,
    format: str | None = None,
    partial: bool = False,
    strict: bool = False,
    warn: Warn | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    scheduler: object = None,
    out: files.Path | None = None,
    shard_size: int | None = None,
    progress: Progress | None = None,
    timeout: float | None = None,
) -> ListSimulation:
    """Play two Legion lists, or two Hell Dorado companies, on each built-in mission and table.

    Each is anything that `enfilade.check` takes. `missions` and `tables` name fewer. `check` is a number of
    further games for `check_with` to play on both sides. `warn` is given what is not modelled or not legal,
    before any game. The other options are those of `simulate`.
    """
    stages = Stages(
        Runner(
            threads=threads,
            executor=executor,
            scheduler=scheduler,
            out=out,
            shard_size=shard_size,
            progress=progress,
            timeout=timeout,
        )
    )
    wanted, check = span(games, start), values.whole(check, "check", 0, limits.GAMES)
    both, checker = stages.players(seats.pair(players)), seats.checked(check_with)
    seed = stages.seed(seed)
    entered = armies.read([first, second], armies.Reading(cards, rules, format, partial))
    places = settings.for_armies(entered, missions, tables)
    schedule = [Fixture(*seating) for seating in settings.seatings(places)]
    match = [Match([(0, 1)])]
    job = MatchJob.of(entered, places, schedule, match, both, seed, wanted, by_unit=True)
    cautions = cautions_for(job, entered, strict, warn)
    opinion = None
    with stages.running(len(wanted) + check):
        tally = stages.run(job)
        if check:
            sample = MatchJob.of(
                entered, places, schedule, match, [checker], seed, range(check), stage=_CHECK
            )
            opinion = _opinion(seats.name_of(checker), tally, stages.run(sample, _CHECK))
    return ListSimulation(_Played(job, tally, places, schedule), stages, cautions, opinion)


def _opinion(player: str, usual: MatchTally, sample: MatchTally) -> SecondOpinion:
    # A small sample reaches only some of the settings, and is set against the usual games of just those.
    mine, theirs = sample.records()[0], usual.records()[0]
    record = records.total(mine.values())
    alike = records.total(theirs[fixture] for fixture in mine if fixture in theirs)
    return SecondOpinion(player, record, records.gain(alike, record), verdict_of(alike, record))


def verdict_of(usual: Record, sample: Record) -> str:
    before, after = favourite(usual), favourite(sample)
    if after is None:
        return "inconclusive"
    return "emerges" if before is None else "holds" if before == after else "reversed"


def favourite(record: Record) -> int | None:
    """The side whose score is clearly over a half, if either's is."""
    _, low, high = records.bounds(record.score)
    return 0 if low > 0.5 else 1 if high < 0.5 else None
