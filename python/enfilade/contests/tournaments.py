"""Lists, or players, round robin."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from enfilade._common import files, limits, spreadsheets, values
from enfilade._common.file_kinds import kinds_of
from enfilade._common.long_calls import Progress
from enfilade._common.words import numbered
from enfilade.contests import armies, ratings, records, sequential, settings
from enfilade.contests.cautions import Cautions, Warn, cautions_for
from enfilade.contests.matches import Fixture, Match, MatchJob
from enfilade.contests.records import Record
from enfilade.contests.stages import Stages
from enfilade.errors import Error, how_to_install, quoted
from enfilade.legion.analysis.reports import format_of, pictures
from enfilade.play import players as seats
from enfilade.play.battle import Battle, from_file, load_battle
from enfilade.runs.estimates import Estimate
from enfilade.runs.runner import Runner

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_GAMES = 400
MOST_UNTIL_DECIDED = 20_000


class Standing(NamedTuple):
    """One entrant's games against all the others. `entrant` is its place among those that were given."""

    name: str
    entrant: int
    record: Record
    score: Estimate
    rating: Estimate

    def to_dict(self) -> dict[str, Any]:
        estimates = {"score": self.score.to_dict(), "rating": self.rating.to_dict()}
        return {"name": self.name, "entrant": self.entrant, **self.record.to_dict(), **estimates}


@dataclass(frozen=True, repr=False, kw_only=True)
class Tournament:
    """The result of `tournament`. `standings` has the best first.

    `cross_table[i][j]` is the record of `names[i]` against `names[j]`, and None where they are the same.
    `verdict` is None unless the games were played `until_decided`.
    """

    names: tuple[str, ...]
    standings: tuple[Standing, ...]
    cross_table: tuple[tuple[Record | None, ...], ...]
    verdict: str | None
    margin: float
    games: int
    seed: int
    signature: str
    seconds: float
    resumed: int
    unmodelled: tuple[str, ...]
    problems: tuple[str, ...]
    notes: tuple[str, ...]
    provenance: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {
            **Cautions(self.unmodelled, self.problems, self.notes).to_dict(),
            "names": list(self.names),
            "standings": [standing.to_dict() for standing in self.standings],
            "cross_table": [[record and record.to_dict() for record in row] for row in self.cross_table],
            **{
                key: getattr(self, key)
                for key in ("verdict", "games", "seed", "signature", "seconds", "resumed")
            },
            "provenance": self.provenance,
        }

    def rows(self) -> list[dict[str, Any]]:
        """A row for each entrant against each other, for a data frame."""
        return [
            {"name": name, "opponent": opponent, "games": record.games, **record._asdict()}
            | dict(zip(("score", "score_low", "score_high"), record.score, strict=True))
            for name, row in zip(self.names, self.cross_table, strict=True)
            for opponent, record in zip(self.names, row, strict=True)
            if record is not None
        ]

    def figure(self) -> Figure:
        """The cross table as a heat map, beside the ratings."""
        try:
            from enfilade.contests.heat_map import heat_map
        except ImportError as error:
            raise Error(f"pictures need matplotlib ({error}): {how_to_install('plot')}") from None
        return heat_map(self)

    def save(self, path: files.Path) -> None:
        """Write a .png, .svg, .csv or .json file."""
        kind, rows = format_of(path), self.rows()
        if kind == "csv":  # without the mark, Excel takes accents for Windows-1252
            text = spreadsheets.to_csv(rows, list(rows[0]))
            files.write_atomically(path, text if text.isascii() else f"\ufeff{text}")
        elif kind == "json":
            files.write_atomically(path, json.dumps(self.to_dict(), allow_nan=False))
        else:
            files.write_atomically(path, pictures().rendered(self.figure(), kind))

    def __repr__(self) -> str:
        return f"<Tournament of {len(self.names)}, {self.games:,} games: {self.standings[0].name} leads>"


class _Draw(NamedTuple):
    """Who meets whom, and where."""

    names: list[str]
    entered: list[armies.Army]
    places: list[settings.Setting]
    schedule: list[Fixture]
    matches: list[Match]


def tournament(
    lists: object,
    games: int | None = None,
    *,
    seed: int | None = None,
    players: seats.Players = "heuristic",
    until_decided: bool = False,
    margin: float = 0.05,
    missions: settings.Names = None,
    tables: settings.Names = None,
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
) -> Tournament:
    """Play `games` games between each pair of lists, with seats and edges swapped.

    Given two or more `players`, it is they that compete: with each list on both sides, or in each battle that
    is given in place of a list. With `until_decided`, two entrants stop as soon as one is shown to be better,
    or the score to lie within `margin` of a half, and `games` is the most that they play. The other options
    are those of `simulate_lists`.
    """
    until_decided = values.flag(until_decided, "until_decided")
    runner = Runner(
        threads=threads,
        executor=executor,
        scheduler=scheduler,
        out=out,
        shard_size=shard_size,
        progress=progress,
        timeout=timeout,
    )
    stages = Stages(runner, _look(0) if until_decided else "")
    usual = MOST_UNTIL_DECIDED if until_decided else DEFAULT_GAMES
    games = usual if games is None else values.whole(games, "games", 1, limits.GAMES)
    if not isinstance(margin, Real) or not 0 < margin < 0.5:
        raise Error(f"must be a share above 0 and below 0.5, not {quoted(margin)}", "margin")
    seated = stages.players(list(map(seats.checked, armies.several(players, "players"))))
    if not seated:
        raise Error("must name at least one", "players")
    seed = stages.seed(seed)
    draw = _draw(
        armies.several(lists, "lists"),
        seated,
        armies.Reading(cards, rules, format, partial),
        missions,
        tables,
    )
    if until_decided and len(draw.names) != 2:
        raise Error(f"compares two lists or two players, and there are {len(draw.names)}", "until_decided")

    def job(played: range) -> MatchJob:
        return MatchJob.of(draw.entered, draw.places, draw.schedule, draw.matches, seated, seed, played)

    whole = job(range(games))
    cautions = cautions_for(whole, draw.entered, strict, warn)
    verdict = None
    with stages.running(len(whole.games)):
        if until_decided:
            results, cycle = [Record()], 2 * len(draw.schedule)
            for number, played in enumerate(sequential.looks(cycle, games)):
                results = [records.total([*results, *stages.run(job(played), _look(number)).by_match()])]
                if (verdict := sequential.verdict(results[0], float(margin))) != "undecided":
                    break
        else:
            results = stages.run(whole).by_match()
    table = _cross_table(len(draw.names), results)
    return Tournament(
        names=tuple(draw.names),
        standings=_standings(draw.names, table, until_decided),
        cross_table=table,
        verdict=verdict,
        margin=float(margin),
        games=stages.games,
        seed=seed,
        signature=stages.signature,
        seconds=stages.seconds,
        resumed=stages.resumed,
        provenance=whole.provenance(),
        **cautions._asdict(),
    )


def _look(number: int) -> str:
    return f"look-{number + 1:03}"


def _draw(
    given: list[Any],
    players: Sequence[seats.Player],
    how: armies.Reading,
    missions: settings.Names,
    tables: settings.Names,
) -> _Draw:
    battles = [_battle(one, how.cards_for) for one in given if _is_battle(one)]
    lists = [one for one in given if not _is_battle(one)]
    if len(players) == 1 and (battles or len(lists) < 2):
        raise Error("must be two or more army lists, unless two or more players are to compete", "lists")
    if not given:
        raise Error("must hold a list or a battle for the players to play", "lists")
    if not lists and (missions or tables):
        raise Error("are for army lists, since a battle has its own", "missions and tables")
    entered = armies.read(lists, how)
    places = settings.for_armies(entered, missions, tables) if entered else []
    if len(players) == 1:
        schedule = [Fixture(*seating) for seating in settings.seatings(places)]
        matches = [Match([pair]) for pair in combinations(range(len(entered)), 2)]
        return _Draw([army.name for army in entered], entered, places, schedule, matches)
    # Where both sides are one list, a change of seats is the same battle, so every setting has both.
    arenas = [(len(places) + number, len(entered)) for number in range(len(battles))]
    arenas += [(setting, army) for army in range(len(entered)) for setting in range(len(places))]
    arenas.sort(key=lambda arena: (arena[0] - arena[1]) % max(len(places), 1))
    schedule = [
        Fixture(setting, flipped, pairing) for setting, pairing in arenas for flipped in (False, True)
    ]
    pairings: list[tuple[int, ...]] = [*((army, army) for army in range(len(entered))), ()]
    matches = [Match(pairings, pair) for pair in combinations(range(len(players)), 2)]
    places += [settings.Setting(battle.title, "", battle.to_dict()) for battle in battles]
    return _Draw(numbered(list(map(seats.name_of, players))), entered, places, schedule, matches)


def _is_battle(given: object) -> bool:
    return isinstance(given, Battle) or "battle" in kinds_of(given)


def _battle(given: Any, cards_for: armies.CardsFor) -> Battle:
    if isinstance(given, Battle):
        return given
    if isinstance(given, Mapping):
        return load_battle(given, cards=cards_for(str(given.get("rules"))))
    return from_file(given, cards_for)


def _cross_table(count: int, results: Sequence[Record]) -> tuple[tuple[Record | None, ...], ...]:
    table: list[list[Record | None]] = [[None] * count for _ in range(count)]
    for (first, second), record in zip(combinations(range(count), 2), results, strict=True):
        table[first][second], table[second][first] = record, record.reversed()
    return tuple(map(tuple, table))


def _standings(
    names: list[str], table: Sequence[Sequence[Record | None]], stopped: bool
) -> tuple[Standing, ...]:
    totals = [records.total(record for record in row if record is not None) for row in table]
    if stopped:  # an ordinary interval would be too narrow for a run that chose its own end
        scores = list(map(sequential.interval, totals))
        rated = [ratings.of_score(score, totals[0].games) for score in scores]
    else:
        scores = [record.score for record in totals]
        pairs = {
            (i, j): record for i, row in enumerate(table) for j, record in enumerate(row) if record and i < j
        }
        rated = ratings.fit(len(names), pairs)
    standings = map(Standing, names, range(len(names)), totals, scores, rated)
    return tuple(sorted(standings, key=lambda standing: -standing.rating.mean))
