"""Jobs that roll a single attack or exchange many times."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from enfilade import questions
from enfilade._common import values
from enfilade.cards.card_set import CardSet
from enfilade.runs import estimates, grids
from enfilade.runs.estimates import Estimate
from enfilade.runs.jobs import Grain, Job
from enfilade.runs.subjects import Scenario
from enfilade.runs.tally import Columns

# Whichever of these a scenario's results have. The first that it has is what `at_least` speaks of.
MEASURES = (
    *("wounds", "minis_lost", "suppression", "wounds_back", "guardian_wounds"),
    *("damage_to_defender", "damage_to_attacker", "defender_dies", "attacker_dies", "both_die"),
)
_ROLLS = Grain(piece=250_000, least_shard=100_000, most_shard=1_000_000)


@dataclass(frozen=True)
class ScenarioJob(Job):
    play: str
    at_least: int | None

    index = "roll"

    @classmethod
    def of(
        cls,
        scenario: Scenario,
        changes: Sequence[Mapping[str, Any]],
        games: range,
        seed: int,
        play: str,
        at_least: int | None,
    ) -> ScenarioJob:
        parts = {"scenario": scenario.data, "changes": changes}
        if scenario.cards is not None:
            # Where the cards came from is no part of the job.
            parts["cards"] = scenario.cards.to_dict() | {"source": "", "problems": []}
        if at_least is not None:
            at_least = values.whole(at_least, "at_least", 0, 255)
        return cls(json.dumps(parts), games, seed, values.play(play), at_least)

    @property
    def cells(self) -> Sequence[Any]:
        return _scenarios(self.recipe)

    @property
    def grain(self) -> Grain:
        return _ROLLS

    def provenance(self, cell: int = 0) -> dict[str, Any]:
        return {**self._roll(cell, range(0), 1, None).provenance, "at_least": self.at_least}

    def rows(self, cell: int, games: range, threads: int, timeout: float | None) -> Columns:
        rolled = self._roll(cell, games, threads, timeout).columns()
        found = {name: rolled[name] for name in MEASURES if name in rolled}
        if self.at_least is not None:
            found["at_least"] = next(iter(found.values())) >= self.at_least
        return {"roll": np.arange(games.start, games.stop, dtype=np.uint64), **found}

    def measures(self, rows: Columns) -> Columns:
        return {name: column for name, column in rows.items() if name != self.index}

    def solve(self, cell: int, timeout: float | None) -> tuple[dict[str, Estimate], dict[str, Any]]:
        """A cell's exact measures and their provenance, with no dice."""
        odds = questions.odds(self.cells[cell], play=self.play, at_least=self.at_least, timeout=timeout)
        found = {name: value for name in MEASURES if (value := getattr(odds, name, None)) is not None}
        means = {name: getattr(value, "mean", value) for name, value in found.items()}
        if self.at_least is not None:
            means["at_least"] = next(iter(found.values())).at_least(self.at_least)
        return {name: estimates.exact(mean) for name, mean in means.items()}, odds.provenance

    def _roll(self, cell: int, games: range, threads: int, timeout: float | None) -> Any:
        return questions.roll(
            self.cells[cell],
            len(games),
            seed=self.seed,
            start=games.start,
            play=self.play,
            at_least=self.at_least,
            threads=threads,
            timeout=timeout,
        )


@lru_cache(maxsize=4)
def _scenarios(recipe: str) -> list[Any]:
    parts = json.loads(recipe)
    cards = CardSet.from_dict(parts["cards"]) if "cards" in parts else None
    return grids.each(parts["changes"], Scenario(parts["scenario"], cards).load)
