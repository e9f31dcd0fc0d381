"""An army list whose names have been matched to cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from enfilade.cards.card_set import CardSet
from enfilade.cards.fielded import FieldedUnit
from enfilade.cards.model import CommandCard, UnitCard
from enfilade.errors import Error


class Problem(NamedTuple):
    """A rule that a list breaks, or a name in it that no one card answers to."""

    rule: str
    cause: str
    unit: str | None = None
    suggestions: tuple[str, ...] = ()
    where: str | None = None  # "line 4" or "units[2]"

    def _refusal(self, source: str | None = None) -> Error:
        return Error(self.cause, self.where, self.suggestions, source)

    @property
    def message(self) -> str:
        return str(self._refusal())

    def to_dict(self) -> dict[str, Any]:
        place = {"unit": self.unit, "where": self.where}
        return {"rule": self.rule, "message": self.message, **place, "suggestions": list(self.suggestions)}


class Entry(NamedTuple):
    """One unit fielded. `name` and `upgrades` are the cards' names, or the list's words where none fits."""

    name: str
    upgrades: tuple[str, ...]
    unit: FieldedUnit | None  # with the upgrades that were matched
    written: str
    where: str
    unmatched: tuple[Problem, ...] = ()
    candidates: tuple[UnitCard, ...] = ()  # what an ambiguous name may mean
    loadout: tuple[str, ...] = ()  # set aside, as written

    @property
    def points(self) -> int | None:
        return self.unit.points if self.unit else None


@dataclass(frozen=True, repr=False)
class ArmyList:
    """What a list says. Whether it is legal is for `enfilade.check`.

    `notes` tell of each guess, and of each line that was passed over.
    """

    name: str
    source: str
    rules: str
    cards: CardSet
    faction: str
    battle_force: str
    entries: tuple[Entry, ...]
    commands: tuple[CommandCard, ...]
    unmatched_commands: tuple[Problem, ...]
    contingencies: tuple[str, ...]
    battle_cards: tuple[str, ...]
    stated_format: str
    stated_points: int | None
    stated_limit: int | None
    notes: tuple[str, ...]
    first_edition: bool = False  # its limit and its points are that edition's

    @property
    def problems(self) -> tuple[Problem, ...]:
        """The names that no one card answers to."""
        return (*self._unmatched, *self.unmatched_commands)

    @property
    def left_out(self) -> list[str]:
        """What `fielded(partial=True)` leaves out, and why."""
        return [problem.message for problem in self._unmatched]

    @property
    def _unmatched(self) -> list[Problem]:
        return list(dict.fromkeys(problem for entry in self.entries for problem in entry.unmatched))

    def fielded(self, *, partial: bool = False) -> tuple[FieldedUnit, ...]:
        """The units, with any upgrades that they must equip.

        A unit or an upgrade that was not matched is refused, or with `partial` is left out.
        """
        if self._unmatched and not partial:
            first, *others = self._unmatched
            if not others:
                raise first._refusal(self.source)
            lines = "".join(f"\n  {message}" for message in self.left_out)
            raise Error(f"has {len(others) + 1} names that were not matched:{lines}", source=self.source)
        return tuple(self.cards.equipped(entry.unit) for entry in self.entries if entry.unit)

    def __repr__(self) -> str:
        return f"<ArmyList {self.name!r}: {len(self.entries)} units, {len(self.problems)} names unmatched>"
