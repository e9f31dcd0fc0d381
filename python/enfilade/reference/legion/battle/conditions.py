"""An ability's tests, subjects and amounts, judged from where its own unit stands."""

from __future__ import annotations

from dataclasses import dataclass

from enfilade._common.values import fold
from enfilade.cards.model import RANKS
from enfilade.reference.legion import abilities, cards
from enfilade.reference.legion.abilities import TOKENS, Amount, Clauses, Passage, Test
from enfilade.reference.legion.battle import measuring, ordering
from enfilade.reference.legion.battle.mission_state import POINTS
from enfilade.reference.legion.battle.missions import ground
from enfilade.reference.legion.battle.world import Moment, Order, Power, Unit, World


@dataclass
class Scene:
    """An ability at one moment. `unit` is what its text calls `self`."""

    world: World
    power: Power
    unit: Unit
    moment: Moment
    successes: int = 0

    def named(self, name: str) -> Unit | None:
        moment = self.moment
        return {"self": self.unit, "it": moment.it, "attacker": moment.attacker, "defender": moment.defender}[
            name
        ]

    def conditions_hold(self) -> bool:
        return all(self.passes(self.named(about), tests) for about, tests in self.power.ability.conditions)

    def passes(self, unit: Unit | None, clauses: Clauses) -> bool:
        return unit is not None and all(
            negated != any(self._passes(unit, test) for test in tests) for negated, tests in clauses
        )

    def candidates(self, passage: Passage) -> list[Unit]:
        """The units that could be a passage's subject."""
        subject = passage.subject
        units = self.world.units if subject.kind in ("each", "chosen") else [self.named(subject.kind)]
        found = [unit for unit in units if unit and unit.alive and self.passes(unit, subject.clauses)]
        if passage.steps[0][0].verb == "order":
            return [unit for unit in found if ordering.can_order(self.world, self.unit, unit)]
        return found

    def count(self, amount: Amount) -> int:
        unit = self.unit
        times = {
            "": 1,
            "success": self.successes,
            "wound": unit.wounds,
            "lost mini": len(unit.roster) - len(unit.minis),
            "round": self.world.round,
            **unit.tokens,
        }
        total = amount.number * times[amount.per]
        return total if amount.most is None else min(total, amount.most)

    def _passes(self, unit: Unit, test: Test) -> bool:
        world, moment, card = self.world, self.moment, unit.printed.card
        match test.word:
            case "unit":
                return True
            case "allied" | "enemy":
                return (unit.side == self.unit.side) == (test.word == "allied")
            case "self" | "other":
                return (unit is self.unit) == (test.word == "self")
            case "named":
                return cards.is_called(card, test.value) or fold(test.value) == fold(card.affiliation)
            case "with" if test.value in TOKENS:
                return unit.tokens[test.value] > 0
            case "with":
                name, _, after_colon = test.value.partition(":")
                return any(map(unit.has, abilities.keyword_names(name, after_colon)))
            case "wounded":
                return unit.wounds > 0
            case "hurt":
                return unit.hurt
            case "engaged":
                return world.engaged(unit)
            case "suppressed":
                return unit.suppressed
            case "panicked":
                return measuring.panicked(world, unit)
            case "contesting":
                return ground.contests_any(world, unit, *POINTS)
            case "ordered":
                return unit.order == Order.FACEUP
            case "activated":
                return unit.order == Order.ACTIVATED
            case "moved":
                return bool((turn := world.turn_of(unit)) and turn.moved)
            case "within":
                force = bool(self.power.card and self.power.card.force)
                return measuring.reaches(self.unit, unit, int(test.value), from_leader=force)
            case "in sight":
                return unit is self.unit or measuring.sees(world, self.unit, unit)
            case "melee" | "ranged":
                return moment.attack == test.word
            case "weapon used":
                return moment.attacker is self.unit and self._weapon_card() in moment.weapon_cards
            case "action":
                return moment.action == test.value
            case "round":
                return world.round == int(test.value)
            case rank if fold(rank) in RANKS:
                return unit.rank == fold(rank)
        return test.word in (*card.type.split("_"), card.faction)

    def _weapon_card(self) -> int | None:
        """The `card` of the weapons that are printed beside this ability."""
        if not self.power.card:
            return None
        return -1 if self.power.card.of_the_unit else self.power.option
