"""Legal changes to an army, drawn at random, for either game."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from enfilade._common import limits, values
from enfilade.contests.armies import Army
from enfilade.errors import unknown

_TRIES = 25  # for each candidate that is wanted


class Item(NamedTuple):
    """A unit's card and its upgrades, or a fighter's profile, each by its key."""

    card: str
    upgrades: tuple[str, ...] = ()


Items = tuple[Item, ...]


class Workshop(ABC):
    """What one game's armies are made of. `items` are those of the army that was given."""

    items: Items
    limit: int

    @abstractmethod
    def name(self, card: str) -> str: ...

    @abstractmethod
    def cost(self, card: str) -> int: ...

    @abstractmethod
    def recruits(self) -> Sequence[Item]:
        """The units that the army might hold, each with what it must equip."""

    def upgrades_for(self, item: Item) -> Sequence[str]:
        """Those that the unit might take, if it had room."""
        return ()

    def equip(self, item: Item, upgrade: str, chance: random.Random) -> Item:
        """The unit with one more upgrade, in place of another if it has no room."""
        return item

    @abstractmethod
    def army(self, items: Items) -> Army:
        """The army of these units, with the verdict on it."""

    @abstractmethod
    def saved(self, army: Army) -> dict[str, Any]:
        """What `enfilade check` reads."""

    def points(self, items: Iterable[Item]) -> int:
        return sum(self.cost(card) for item in items for card in (item.card, *item.upgrades))

    def describe(self, before: Items, after: Items) -> list[str]:
        """What a player must do to turn one army into the other."""
        added, lines = list((Counter(after) - Counter(before)).elements()), []
        for old in (Counter(before) - Counter(after)).elements():
            alike = [item for item in added if item.card == old.card]
            if not alike:
                lines.append(f"Remove {self._with_upgrades(old)}")
                continue
            new = max(alike, key=lambda item: len(set(item.upgrades) & set(old.upgrades)))
            added.remove(new)
            edits = (("remove", old, new), ("add", new, old))
            words = [
                f"{verb} {self.name(c)}" for verb, a, b in edits for c in a.upgrades if c not in b.upgrades
            ]
            kept = Item(old.card, tuple(card for card in old.upgrades if card in new.upgrades))
            shared = sum(item.card == old.card for item in before) > 1
            lines.append(
                f"{self._with_upgrades(kept) if shared else self.name(old.card)}: {', '.join(words)}"
            )
        lines += (f"Add {self._with_upgrades(item)}" for item in added)
        return [line + f" ({times} times)" * (times > 1) for line, times in Counter(lines).items()]

    def _with_upgrades(self, item: Item) -> str:
        return " + ".join(map(self.name, (item.card, *item.upgrades)))


class Limits:
    """What must stay of the army. A kept unit stays as it is, and a kept upgrade on its unit."""

    def __init__(self, shop: Workshop, keep: Sequence[object], most_points: int | None) -> None:
        self._shop, self.most_points = shop, most_points
        self._original = _cards(shop.items)
        names = {card: shop.name(card) for _, card in self._original}
        self.kept = {card for name in keep for card in _named(values.name(name, "keep"), names)}
        self._units = Counter(item for item in shop.items if item.card in self.kept)
        self._cards = Counter({pair: count for pair, count in self._original.items() if pair[1] in self.kept})

    def allow(self, items: Items) -> bool:
        cards = _cards(items)
        if self._units - Counter(items) or self._cards - cards:
            return False
        moved = (self._original - cards, cards - self._original)
        changed = max(sum(self._shop.cost(card) for _, card in one.elements()) for one in moved)
        return self.most_points is None or changed <= self.most_points


class Proposer:
    """Makes one change, drops upgrades or a unit to pay for it, and may spend what is left over."""

    def __init__(self, shop: Workshop, keep: Limits, seed: int) -> None:
        self._shop, self._keep, self._chance = shop, keep, random.Random(seed)
        self._seen = {tuple(sorted(shop.items))}

    def candidates(
        self, items: Items, count: int, only_pay: bool, between: Callable[[], None]
    ) -> Iterator[tuple[Items, Army]]:
        """Up to `count` legal armies that have not been proposed before. `only_pay` only takes cards out."""
        edits = [self._add_unit, self._replace_unit, self._replace_unit, self._remove_unit, self._spend]
        if any(map(self._shop.upgrades_for, items)):
            edits += [self._add_upgrade] * 3 + [self._remove_upgrade]
        for _ in range(count * _TRIES):
            between()
            units = list(items)
            self._pay(units, None if only_pay else self._pick(edits)(units))
            if not only_pay and self._chance.random() < 0.6:
                self._spend(units)
            changed, key = tuple(units), tuple(sorted(units))
            if key in self._seen or not 1 <= len(units) <= limits.SIDE_UNITS or not self._keep.allow(changed):
                continue
            self._seen.add(key)
            if (army := self._shop.army(changed)).verdict.legal:
                yield changed, army
                if (count := count - 1) == 0:
                    return

    def _pick(self, options: Sequence[Any]) -> Any:
        return options[int(self._chance.random() * len(options))]  # only random() is the same in every Python

    def _loose(self, units: list[Item]) -> list[int]:
        return [place for place, unit in enumerate(units) if unit.card not in self._keep.kept]

    def _recruit(self, units: list[Item], most: int) -> Item | None:
        """A copy of a unit that the army has, or a new one with up to two upgrades."""
        most = min(most, limits.POINTS if self._keep.most_points is None else self._keep.most_points)
        pool = units if self._chance.random() < 0.25 else self._shop.recruits()
        if not (affordable := [item for item in pool if self._shop.points([item]) <= most]):
            return None
        item: Item = self._pick(affordable)
        for _ in range(0 if pool is units else self._pick((0, 1, 1, 2))):
            item = self._better(item, most - self._shop.points([item])) or item
        return item

    def _better(self, item: Item, most: int) -> Item | None:
        options = [
            c for c in self._shop.upgrades_for(item) if self._shop.cost(c) <= most and c not in item.upgrades
        ]
        if not options:
            return None
        # The dearer of two, since there are many cheap cards that games can hardly tell apart.
        card = max(self._pick(options), self._pick(options), key=self._shop.cost)
        return self._shop.equip(item, card, self._chance)

    def _add_unit(self, units: list[Item]) -> Item | None:
        if item := self._recruit(units, self._shop.limit // 4):
            units.append(item)
        return item

    def _remove_unit(self, units: list[Item]) -> None:
        if loose := self._loose(units):
            del units[self._pick(loose)]
            self._spend(units)

    def _replace_unit(self, units: list[Item]) -> Item | None:
        if not (loose := self._loose(units)):
            return None
        place = self._pick(loose)
        room = self._shop.limit - self._shop.points(units) + self._shop.points([units[place]])
        item = self._recruit(units, room + self._shop.limit // 50)
        units[place] = item or units[place]
        return item

    def _add_upgrade(self, units: list[Item], most: int = limits.POINTS) -> Item | None:
        if not (loose := self._loose(units)):
            return None
        place = self._pick(loose)
        item = self._better(units[place], most)
        units[place] = item or units[place]
        return item

    def _remove_upgrade(self, units: list[Item], spared: Item | None = None) -> None:
        held = [
            (place, card)
            for place in self._loose(units)
            for card in units[place].upgrades
            if units[place] is not spared and card not in self._keep.kept and self._shop.cost(card)
        ]
        if held:
            place, card = self._pick(held)
            units[place] = Item(units[place].card, tuple(c for c in units[place].upgrades if c != card))

    def _pay(self, units: list[Item], spared: Item | None) -> None:
        trimmed = list(units)
        for _ in range(3):
            if self._shop.points(trimmed) > self._shop.limit:
                self._remove_upgrade(trimmed, spared)
        if self._shop.points(trimmed) <= self._shop.limit:
            units[:] = trimmed
        while self._shop.points(units) > self._shop.limit:
            if not (loose := [place for place in self._loose(units) if units[place] is not spared]):
                return
            del units[self._pick(loose)]

    def _spend(self, units: list[Item]) -> None:
        for _ in range(2):
            left = self._shop.limit - self._shop.points(units)
            if item := self._recruit(units, left):
                units.append(item)
            elif left > 0:
                self._add_upgrade(units, left)


def _cards(items: Items) -> Counter[tuple[str, str]]:
    """Each card, with that of the unit that holds it."""
    return Counter((item.card, card) for item in items for card in (item.card, *item.upgrades))


def _named(name: str, names: dict[str, str]) -> list[str]:
    """The cards of this name, or else those whose names hold its words."""
    wanted, folded = values.fold(name), {card: values.fold(own) for card, own in names.items()}
    found = [card for card, own in folded.items() if own == wanted]
    found = found or [card for card, own in folded.items() if wanted and f"_{wanted}" in f"_{own}"]
    if not found:
        raise unknown("unit or upgrade of this list", name, names.values(), "keep")
    return found
