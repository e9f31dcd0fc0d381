"""Every ability of a battle, with the place where it is printed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from enfilade.legion.battle_file.plan import Command
from enfilade.reference.legion import abilities, cards, keywords
from enfilade.reference.legion.abilities import SPANS, Ability, Clauses
from enfilade.reference.legion.clauses import Condition, read_clauses, read_conditions, split

if TYPE_CHECKING:
    from enfilade.reference.legion.battle.world import Unit

Key: TypeAlias = tuple[object, ...]
FROM_BATTLE_CARDS = ("incognito", "reinforcements")


class CommandCard(NamedTuple):
    """A command card, with its text read."""

    name: str
    pips: int
    orders: int
    returns: bool
    permanent: bool
    standing: bool
    characters: tuple[int, ...]
    units: tuple[int, ...]  # that it may order
    receivers: tuple[tuple[int, Clauses], ...]  # each with how many orders it has room for
    nominee: Clauses
    playable_if: tuple[Condition, ...]
    weapons: tuple[cards.Weapon, ...]
    abilities: tuple[Ability, ...]


def read_command(card: Command, number: int) -> CommandCard:
    receivers = tuple(map(_receiver, split(abilities.tidy(card.receivers), ";")))
    return CommandCard(
        name=card.name,
        pips=card.pips,
        orders=sum(room for room, _ in receivers) or card.orders,
        returns=card.returns,
        permanent=card.permanent,
        standing=card.standing,
        characters=card.characters,
        units=card.units,
        receivers=receivers,
        nominee=read_clauses(abilities.tidy(card.nominee)),
        playable_if=read_conditions(abilities.tidy(card.playable_if)),
        weapons=tuple(cards.command_weapon(weapon, number) for weapon in card.weapons),
        abilities=tuple(map(abilities.read, card.abilities)),
    )


def _receiver(text: str) -> tuple[int, Clauses]:
    number, _, tests = ("1 self" if text == "self" else text).partition(" ")
    return int(number), read_clauses(tests)


class Power(NamedTuple):
    """An ability where it is printed. `kind` and `option` are those of the action that starts it."""

    side: int
    holder: Unit | None  # None for a command card
    kind: str
    option: int
    place: int  # among the card's abilities
    ability: Ability

    @property
    def key(self) -> Key:
        return self.side, self.holder, self.kind, self.option, self.place

    @property
    def is_a_row(self) -> bool:
        return self.kind == "use_keyword"

    @property
    def card(self) -> cards.Card | None:
        return self.holder.printed.cards[self.option] if self.holder and self.kind == "use" else None

    @property
    def keyword(self) -> str:
        """The keyword that it stems from, if any."""
        if self.is_a_row:
            return keywords.ROWS[self.option][0]
        return self.card.keyword if self.card else ""

    @property
    def card_key(self) -> Key:
        """What its marks and charges belong to: its card, or one keyword of one unit."""
        return self.side, self.holder, self.kind, self.keyword if self.is_a_row else self.option

    def has_weapon(self, weapon: cards.Weapon) -> bool:
        """Whether a weapon is printed on the same card."""
        if self.holder is None:
            return weapon.command == self.option
        if not self.card or weapon.command >= 0:
            return False
        return weapon.card == (-1 if self.card.of_the_unit else self.option)


class Catalogue:
    """A row is listed, with an X of 1, for each unit that has its keyword or might be given it."""

    def __init__(self, units: Sequence[Unit], hands: Sequence[Sequence[CommandCard]]) -> None:
        printed = [ability for unit in units for card in unit.printed.cards for ability in card.abilities]
        printed += [ability for hand in hands for card in hand for ability in card.abilities]
        steps = [step for ability in printed for step in ability.all_steps if step.verb == "keyword"]
        givable = {name for step in steps for name in step.words}.union(FROM_BATTLE_CARDS)

        self._at: defaultdict[tuple[int, str], list[Power]] = defaultdict(list)
        self._giving: defaultdict[tuple[str, str], list[Power]] = defaultdict(list)
        self.marks_last: dict[Key, str] = {}
        for side, hand in enumerate(hands):
            for unit in units:
                for power in _of_unit(unit, givable) if unit.side == side else ():
                    self._enter(power)
            for number, card in enumerate(hand):
                for place, ability in enumerate(card.abilities):
                    self._enter(Power(side, None, "use_command", number, place, ability))

    def _enter(self, power: Power) -> None:
        ability = power.ability
        self._at[power.side, ability.when].append(power)
        if ability.when == "always":
            for kind in {(step.verb, word) for step in ability.all_steps for word in ("", *step.words)}:
                self._giving[kind].append(power)
        for span in (step.until or ability.until for step in ability.all_steps if step.verb == "mark"):
            so_far = self.marks_last.get(power.card_key, span)
            self.marks_last[power.card_key] = max(so_far, span, key=SPANS.index)

    def at(self, side: int, moment: str) -> list[Power]:
        """A side's abilities of a moment, in the order that they are looked at."""
        return self._at.get((side, moment), [])

    def giving(self, verb: str, word: str) -> list[Power]:
        """The `always` abilities that have such a step."""
        return self._giving.get((verb, word), [])


def _of_unit(unit: Unit, givable: set[str]) -> Iterator[Power]:
    for row, (keyword, _) in enumerate(keywords.ROWS):
        if keyword in givable or keyword in unit.printed.keywords:
            yield Power(unit.side, unit, "use_keyword", row, 0, keywords.of_row(row, 1))
    for number, card in enumerate(unit.printed.cards):
        for place, ability in enumerate(card.abilities):
            yield Power(unit.side, unit, "use", number, place, ability)
