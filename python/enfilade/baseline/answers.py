"""Finds a folder's scenarios and battles, and works out their answers."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from enfilade import questions
from enfilade._common import files, rule_sets, scenarios, values
from enfilade._common.long_calls import Deadline
from enfilade.baseline import stored
from enfilade.baseline.stored import Entry
from enfilade.cards.choosing import resolve
from enfilade.errors import Error
from enfilade.helldorado.duels import duel
from enfilade.helldorado.exchange import Exchange
from enfilade.legion.focus_fire import focus
from enfilade.play.battle import Battle
from enfilade.runs import subjects
from enfilade.runs.simulation import simulate

# Rounding keeps a sum that was taken in another order out of the diff.
DECIMALS = 12
_NOT_ANSWERS = ("provenance", "scenario", "scenarios", "dice", "removed", "order", "orders", "steps")
_DUEL_ANSWERS = ("wins", "both_die", "stalemate", "mean_exchanges")


class Answered(NamedTuple):
    """`noise` is how far each of a battle's answers would move, 19 times in 20, with other dice."""

    entry: Entry
    noise: dict[str, float]


def survey(folder: Path) -> tuple[list[str], list[str]]:
    """The scenarios and battles under a folder, and its other TOML and JSON files.

    Hidden folders, and those with a baseline of their own, are left out.
    """
    asked: list[str] = []
    skipped: list[str] = []
    for parent, children, names in os.walk(folder):
        children[:] = [c for c in children if c[0] != "." and not Path(parent, c, stored.NAME).exists()]
        for name in names:
            if name[0] != "." and name != stored.NAME and name.lower().endswith((".toml", ".json")):
                path = Path(parent, name)
                (asked if _asks(path) else skipped).append(path.relative_to(folder).as_posix())
    return sorted(asked), sorted(skipped)


def _asks(path: Path) -> bool:
    try:
        data = files.read_data(path)
    except Error:
        return True  # it may be meant as one, and answering it says what is wrong
    keys = dict.fromkeys(map(values.fold, data)) if isinstance(data, dict) else {}
    return subjects.is_scenario(keys) or "sides" in keys


@dataclass(frozen=True, kw_only=True)
class Answerer:
    cards_for: Callable[[str], object]
    games: int
    seed: int
    players: str
    threads: int | None
    deadline: Deadline

    def answer(self, path: Path, progress: Callable[[float], object]) -> Answered:
        """`progress` is told the share of this file that is done."""
        try:
            data = scenarios.read_file(path)
            if "attackers" in data:
                cards = self.cards_for(rule_sets.read(data["rules"]))
                odds = focus(data, cards=cards, timeout=self.deadline.left()).to_dict()
            elif isinstance(subject := subjects.read(path, self.cards_for), Battle):
                return self._battle(subject, path.parent, progress)
            else:
                loaded = subject.load({})
                odds = questions.odds(loaded, timeout=self.deadline.left()).to_dict() | self._duel(loaded)
        except Error as error:
            raise error.within(path) from None
        answers = _numbers({key: value for key, value in odds.items() if key not in _NOT_ANSWERS}, "")
        entry = Entry("scenario", odds["provenance"]["rules"], dict(answers), None, tuple(odds["unmodelled"]))
        return Answered(entry, {})

    def _duel(self, loaded: object) -> dict[str, Any]:
        """How an exchange would end, if it can be fought to the death."""
        if isinstance(loaded, Exchange):
            try:
                odds = duel(loaded, timeout=self.deadline.left()).to_dict()
                return {"duel": {key: odds[key] for key in _DUEL_ANSWERS}}
            except Error:
                self.deadline.left()
        return {}

    def _battle(self, battle: Battle, folder: Path, progress: Callable[[float], object]) -> Answered:
        run = simulate(
            battle,
            self.games,
            seed=self.seed,
            players=self.players,
            swap=True,
            threads=self.threads,
            progress=lambda done, total: progress(done / total),
            timeout=self.deadline.left(),
        )
        answers = {name: round(estimate.mean, DECIMALS) for name, estimate in run.measures.items()}
        noise = {
            name: (high - low) / math.sqrt(2)
            for name, (_, low, high) in run.measures.items()
            if low is not None and high is not None
        }
        notes = tuple(note.removeprefix(f"{folder}{os.sep}") for note in battle.notes)  # folders move
        entry = Entry("battle", battle.rules, answers, run.signature, battle.unmodelled, notes)
        return Answered(entry, noise)


def legion_cards(cards: object) -> Callable[[str], object]:
    """Reads card files once for each Legion rule set. A Hell Dorado file names its own profiles."""
    given = None if isinstance(cards, list | tuple) and not cards else cards
    return cache(lambda rules: resolve(given, rules) if rules in rule_sets.LEGION else None)


def _numbers(value: Any, path: str) -> Iterator[tuple[str, float]]:
    """Every number in a result, by its dotted path."""
    if isinstance(value, Mapping | list):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _numbers(item, values.path(path, str(key)))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield path, round(value, DECIMALS) + 0.0  # adding 0.0 drops the sign of a zero


def share_of(progress: Callable[[int, int], object], index: int, count: int) -> Callable[[float], object]:
    """Reports a part of file number `index`. Progress runs to 100 for each file."""
    return lambda share: progress(int((index + share) * 100), count * 100)
