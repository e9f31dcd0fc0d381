"""The tokens that a unit may spend on a pool: its own, and those of its cards and its allies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from enfilade.reference.legion.battle.measuring import reaches, sees
from enfilade.reference.legion.battle.world import MOST_TOKENS, Unit, World

SHARED = ("aim", "dodge", "surge")


class Purse:
    """It may borrow one of the tokens that are `wanted`. A guardian wants none, and has only its own."""

    def __init__(
        self, world: World, unit: Unit, wanted: Sequence[str] = (), barred: Unit | None = None
    ) -> None:
        self.world, self.unit = world, unit
        self.stock = world.sides[unit.side].stock
        self.has_cache = bool(wanted and unit.has("cache"))
        self.spends_stock = bool(wanted and unit.has("spends_stock"))
        allies = [ally for ally in world.allies(unit) if wanted and ally is not barred]
        self.loans = Counter(
            {
                (ally, token): ally.tokens[token]
                for ally in allies
                for token in SHARED
                if unit.relates("borrow all", ally, token)
            }
        )
        others = [ally for ally in allies if not any((ally, token) in self.loans for token in SHARED)]
        single = next(self._single_loans(others, wanted), None)
        if single:
            self.loans[single] = 1
        may_download = not single and not self.spends_stock and unit.has("downloads")
        self.download = next((token for token in wanted if may_download and self.stock[token]), "")

    def _single_loans(self, allies: Sequence[Unit], wanted: Sequence[str]) -> Iterator[tuple[Unit, str]]:
        for token in wanted:
            for ally in allies:
                if ally.tokens[token] and (
                    self._is_fellow_clone(ally) or self.unit.relates("borrow", ally, token)
                ):
                    yield ally, token

    def _is_fellow_clone(self, ally: Unit) -> bool:
        regs = all(
            one.printed.type == "clone_trooper" and not one.has("were_not_regs") for one in (self.unit, ally)
        )
        return regs and reaches(self.unit, ally, 2) and sees(self.world, self.unit, ally)

    def count(self, token: str) -> int:
        if self.unit.may_not(token):
            return 0
        lent = sum(number for (_, kind), number in self.loans.items() if kind == token)
        on_cards = self.unit.stored[token] * self.has_cache + self.stock[token] * self.spends_stock
        return min(self.unit.tokens[token] + on_cards + lent + (token == self.download), MOST_TOKENS)

    def spend(self, token: str, amount: int) -> None:
        world, unit, left = self.world, self.unit, amount

        def taken(held: int) -> int:
            nonlocal left
            left -= (part := min(left, held))
            return part

        world.note(unit, "spent", token, amount)
        world.lose(unit, token, taken(unit.tokens[token]))
        world.store(unit, token, -taken(unit.stored[token] * self.has_cache))
        self.stock[token] -= taken(self.stock[token] * self.spends_stock)
        for (ally, kind), number in self.loans.items():
            world.lose(ally, token, taken(number * (kind == token)))
        if taken(token == self.download and self.stock[token] > 0):
            self.stock[token] -= 1
            world.gain(unit, "immobilize")
