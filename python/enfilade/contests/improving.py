"""The search for a better list: propose changes, race them, and measure the winners on fresh seeds."""

from __future__ import annotations

import json
import random
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from enfilade._common import files, limits, values
from enfilade._common.long_calls import Progress
from enfilade.contests import armies, records, settings
from enfilade.contests.armies import Army
from enfilade.contests.cautions import Cautions, Warn, cautions_for
from enfilade.contests.changes import Items, Limits, Proposer, Workshop
from enfilade.contests.matches import Fixture, Match, MatchJob
from enfilade.contests.racing import Race, candidates_for
from enfilade.contests.records import Record
from enfilade.contests.stages import Stages
from enfilade.contests.workshops import workshop_for
from enfilade.errors import Error
from enfilade.play import players as seats
from enfilade.runs.estimates import Estimate
from enfilade.runs.runner import Runner

USUAL_GAMES = {"legion": 24_000, "helldorado": 150_000}
LEAST_GAMES = 100  # for each step
_RACES, _TRIALS, _CONFIRMATION = 0.5, 0.22, 0.28  # shares of the games
_MOST_FIXTURES = 80
_FIRST_STAGE = "step-1-round-1"


class Change(NamedTuple):
    """One step to the better list. `gain` is in the score against the field, over the list before the step.

    `unmodelled` is what had no effect on the cards that it removes or adds, so that the gain leaves it out.
    """

    edits: tuple[str, ...]
    points: int
    record: Record
    gain: Estimate
    unmodelled: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "edits": list(self.edits),
            "points": self.points,
            **self.record.to_dict(),
            "gain": self.gain.to_dict(),
            "unmodelled": list(self.unmodelled),
        }


@dataclass(frozen=True, repr=False, kw_only=True)
class Improvement:
    """The result of `improve`. Every record and gain is from games that had no part in choosing the changes.

    `best` is the list after `changes`, as plain data. Changes whose gain those games did not bear out are in
    `unconfirmed`, and are not made.
    """

    name: str
    against: tuple[str, ...]
    best: dict[str, Any]
    points: int
    changes: tuple[Change, ...]
    unconfirmed: tuple[Change, ...]
    before: Record
    after: Record
    gain: Estimate
    candidates: int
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
        plain = (
            "points",
            "best",
            "candidates",
            "games",
            "seed",
            "signature",
            "seconds",
            "resumed",
            "provenance",
        )
        return {
            **Cautions(self.unmodelled, self.problems, self.notes).to_dict(),
            "name": self.name,
            "against": list(self.against),
            **{
                key: [change.to_dict() for change in getattr(self, key)] for key in ("changes", "unconfirmed")
            },
            **{key: getattr(self, key).to_dict() for key in ("before", "after", "gain")},
            **{key: getattr(self, key) for key in plain},
        }

    def save(self, path: files.Path) -> None:
        """Write the best list, as JSON that `check` and `simulate` read."""
        files.write_atomically(path, json.dumps(self.best, indent=2) + "\n")

    def __repr__(self) -> str:
        scores = f"{self.before.score.mean:.1%} to {self.after.score.mean:.1%}"
        return f"<Improvement of {self.name!r}: {len(self.changes)} changes, {scores}>"


class _Version(NamedTuple):
    items: Items
    army: Army


@dataclass(frozen=True)
class _Field:
    """The opponents, and the schedule on which any army meets them."""

    rivals: list[Army]
    places: list[settings.Setting]
    schedule: list[Fixture]
    players: Sequence[seats.Player]
    seed: int

    def job(
        self, entrants: Sequence[Army], games: int, stage: str, schedule: Sequence[Fixture] | None = None
    ) -> MatchJob:
        """Entrants share their dice on a race's part of the schedule. Anywhere else they must not."""
        rivals = range(len(entrants), len(entrants) + len(self.rivals))
        matches = [Match([(entrant, rival) for rival in rivals]) for entrant in range(len(entrants))]
        return MatchJob.of(
            [*entrants, *self.rivals],
            self.places,
            schedule or self.schedule,
            matches,
            self.players,
            self.seed,
            range(games),
            stage=stage,
            shared_dice=schedule is not None,
        )


def improve(
    army: object,
    against: object,
    games: int | None = None,
    *,
    keep: str | Sequence[str] = (),
    max_change: int | None = None,
    steps: int = 3,
    seed: int | None = None,
    players: seats.Players = "heuristic",
    missions: settings.Names = None,
    tables: settings.Names = None,
    cards: Any = None,
    rules: str | None = None,
    format: str | None = None,
    points: int | None = None,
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
) -> Improvement:
    """Search for up to `steps` legal changes that raise a list's score against one or more others.

    It plays at most `games` games. `keep` names units and upgrades to leave alone, `max_change` is the most
    points that may be taken out or put in, and `points` replaces the format's limit. A list that is not legal
    is made so by the first change. The other options are those of `simulate_lists`.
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
    stages = Stages(runner, _FIRST_STAGE)
    steps = values.whole(steps, "steps", 1, limits.IMPROVING_STEPS)
    if games is not None:
        games = values.whole(games, "games", LEAST_GAMES * steps, limits.GAMES)
    if max_change is not None:
        max_change = values.whole(max_change, "max_change", 0, limits.POINTS)
    both, seed = stages.players(seats.pair(players)), stages.seed(seed)
    mine, *rivals = entered = armies.read(
        [army, *armies.several(against, "against")], armies.Reading(cards, rules, format, partial, points)
    )
    if not rivals:
        raise Error("must hold at least one list", "against")
    games = games or USUAL_GAMES["legion" if isinstance(mine, armies.LegionArmy) else "helldorado"]
    shop = workshop_for(mine)
    kept = values.listed(keep, "keep", limits.CARD_LIST) if isinstance(keep, list | tuple) else [keep]
    places = settings.for_armies(entered, missions, tables)
    field = _Field(rivals, places, _schedule(places, len(rivals)), both, seed)
    search = _Search(
        shop,
        Proposer(shop, Limits(shop, kept, max_change), seed),
        field,
        stages,
        values.flag(strict, "strict"),
    )
    whole = field.job([mine], games, "")
    cautions = cautions_for(whole, entered, strict, warn)
    with stages.running(games):
        chain = [_Version(shop.items, mine)]
        for step in range(1, steps + 1):
            chain += search.step(chain[-1], f"step-{step}", games // steps)
        each = int(games * _CONFIRMATION) // len(chain) // (4 if len(chain) == 1 else 1)
        job = field.job([version.army for version in chain], _even(each), "confirmation")
        results = stages.run(job, "confirmation").by_match()
    changes = [
        search.change(*versions, *pair)
        for versions, pair in zip(pairwise(chain), pairwise(results), strict=True)
    ]
    needed = int(not shop.army(shop.items).verdict.legal)
    made = len(changes) if records.bounds(records.gain(results[needed], results[-1]))[1] > 0 else needed
    return Improvement(
        name=mine.name,
        against=tuple(rival.name for rival in rivals),
        best=shop.saved(chain[made].army),
        points=chain[made].army.verdict.points,
        changes=tuple(changes[:made]),
        unconfirmed=tuple(changes[made:]),
        before=results[0],
        after=results[made],
        gain=records.gain(results[0], results[made]) if made else Estimate(0.0, 0.0, 0.0),
        candidates=search.candidates,
        games=stages.games,
        seed=seed,
        signature=stages.signature,
        seconds=stages.seconds,
        resumed=stages.resumed,
        provenance=whole.provenance(),
        **cautions._asdict(),
    )


class _Search:
    def __init__(
        self, shop: Workshop, proposer: Proposer, field: _Field, stages: Stages, strict: bool
    ) -> None:
        self._shop, self._proposer, self._field, self._stages, self._strict = (
            shop,
            proposer,
            field,
            stages,
            strict,
        )
        self.candidates = 0

    def step(self, current: _Version, name: str, games: int) -> list[_Version]:
        """The winner of a race, if it then also beats the current list in a trial."""
        field, budget = self._field, int(games * _RACES)
        problems = self._shop.army(current.items).verdict.problems
        only_pay = {problem.rule for problem in problems} == {"points"}
        proposed = self._proposer.candidates(
            current.items, candidates_for(budget), only_pay, self._stages.check_time
        )
        runners = [_Version(*one) for one in proposed if self._is_playable(one[1])]
        if not runners:
            if problems:
                causes = "; ".join(problem.message for problem in problems)
                raise Error(f"is not legal, and no one change that is allowed mends it: {causes}", "army")
            return []
        self.candidates += len(runners)
        race = Race(len(runners), budget)
        chance = random.Random(f"{field.seed} {name}")
        shuffled = sorted(field.schedule, key=lambda _: chance.random())
        for number, (left, each, fixtures) in enumerate(race.rounds(), 1):
            # Each round takes the next part of the schedule, so that the leaders meet more and more of it.
            part, shuffled = shuffled[:fixtures], shuffled[fixtures:] + shuffled[:fixtures]
            stage = f"{name}-round-{number}"
            tally = self._stages.run(field.job([runners[one].army for one in left], each, stage, part), stage)
            race.enter(tally.by_match(), [tally.lead(match) / self._shop.limit for match in range(len(left))])
        winner = runners[race.winner]
        if problems:
            return [winner]
        stage = f"{name}-trial"
        job = field.job([current.army, winner.army], _even(int(games * _TRIALS) // 2), stage)
        change, low, _ = records.bounds(records.gain(*self._stages.run(job, stage).by_match()))
        # Ahead by about one standard error is enough to go on with: the confirmation has the last word.
        return [winner] if change > (change - low) / 2 else []

    def change(self, old: _Version, new: _Version, before: Record, after: Record) -> Change:
        lost, gained = (self._unmodelled(version.army) for version in (old, new))
        differing = tuple(name for name in (*lost, *gained) if (name in lost) != (name in gained))
        edits = tuple(self._shop.describe(old.items, new.items))
        return Change(edits, new.army.verdict.points, after, records.gain(before, after), differing)

    def _unmodelled(self, army: Army) -> tuple[str, ...]:
        side, cards = army.plain(), None
        if isinstance(army, armies.LegionArmy):
            side["list"], cards = army.listed, army.listed.cards
        return settings.battle_in(self._field.places[0], [side, side | {"name": "Rival"}], cards).unmodelled

    def _is_playable(self, army: Army) -> bool:
        """A legal army may still be past a limit of the battles, such as the minis in a unit."""
        try:
            return not (self._unmodelled(army) and self._strict)
        except Error:
            return False


def _schedule(places: Sequence[settings.Setting], rivals: int) -> list[Fixture]:
    """Each opponent equally often, in turn.

    A large field shares the settings out, since to read every battle would take longer than the games.
    """
    seatings = settings.seatings(places)
    each = min(len(seatings), max(_MOST_FIXTURES // rivals, 4))
    return [
        Fixture(*seatings[(turn + rival * each) % len(seatings)], rival)
        for turn in range(each)
        for rival in range(rivals)
    ]


def _even(games: int) -> int:
    return max(games - games % 2, 2)
