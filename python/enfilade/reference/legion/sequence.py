"""Several attacks in a row on one unit, as one tree, so that each choice is made for the whole sequence."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from enfilade.reference.common.tree import Choice, End, Throw
from enfilade.reference.legion import START, VEHICLE_DAMAGE
from enfilade.reference.legion.state import Attack, Outcome, State


class Toll(NamedTuple):
    """What the attacks so far have done to the defender, and what it still holds."""

    dodges_left: int
    shields_left: int
    surge_tokens: int
    observation: int
    wounds: int = 0
    minis_lost: int = 0
    defeated: bool = False
    suppression: int = 0
    wounds_back: int = 0
    vehicle_damage: int = 0

    def after(self, outcome: Outcome) -> Toll:
        return Toll(
            dodges_left=outcome.dodges_left,
            shields_left=self.shields_left - outcome.spent.shields,
            surge_tokens=self.surge_tokens - outcome.spent.defender_surges,
            observation=self.observation - outcome.spent.observation,
            wounds=self.wounds + outcome.wounds,
            minis_lost=self.minis_lost + outcome.minis_lost,
            defeated=outcome.defeated,
            suppression=0 if outcome.defeated else self.suppression + outcome.suppression,
            wounds_back=self.wounds_back + outcome.wounds_back,
            vehicle_damage=self._damage_after(outcome),
        )

    def _damage_after(self, outcome: Outcome) -> int:
        if outcome.defeated:
            return VEHICLE_DAMAGE.index("destroyed")
        return self.vehicle_damage or outcome.vehicle_damage


class Moment(NamedTuple):
    """`made` attacks are over, and the next has come as far as `state`."""

    made: int
    toll: Toll
    state: State = START


class Volleys:
    """The rules of a sequence. A volley is an attacker's keys after 0, 1, 2... wounds; its last serves on."""

    def __init__(self, volleys: Sequence[Sequence[Mapping[str, int]]], switches: Mapping[str, bool]) -> None:
        self._volleys = volleys
        self._switches = switches
        self._fresh = fresh = Attack(volleys[0][0], switches).defender
        self._attacks: dict[tuple[int, Toll], Attack] = {}
        self.start = Moment(0, Toll(fresh.dodge, fresh.shields, fresh.surge_tokens, fresh.observation))

    def __call__(self, moment: Moment) -> Moment | Throw[Moment] | Choice[Moment] | End[Toll]:
        made, toll, state = moment
        if made == len(self._volleys):
            return End(toll)
        if toll.defeated:
            return Moment(made + 1, toll)
        if (made, toll) not in self._attacks:
            self._attacks[made, toll] = self._attack(made, toll)
        node = state.step(self._attacks[made, toll], state)
        if isinstance(node, End):
            return Moment(made + 1, toll.after(node.result))
        if isinstance(node, State):
            return Moment(made, toll, node)
        inner = node.then

        def then(picked: Any) -> Moment:
            return Moment(made, toll, inner(picked))

        if isinstance(node, Throw):
            return Throw(node.number, node.dice, then)
        return Choice(node.side, node.options, node.habit, then)

    def _attack(self, made: int, toll: Toll) -> Attack:
        volley, fresh = self._volleys[made], self._fresh
        values = volley[min(toll.wounds, len(volley) - 1)]
        minis = fresh.minis - toll.minis_lost
        now = {
            "minis": minis,
            "visible": min(values["defender.visible"], minis) if minis else values["defender.visible"],
            "wounds_taken": fresh.wounds_taken + toll.wounds - toll.minis_lost * fresh.health,
            "suppression": fresh.suppression + toll.suppression,
            "dodge": toll.dodges_left,
            "shields": toll.shields_left,
            "surge_tokens": toll.surge_tokens,
            "observation": toll.observation,
        }
        attack = Attack({**values, **{f"defender.{key}": n for key, n in now.items()}}, self._switches)
        attack.total_wounds = fresh.wounds_taken + toll.wounds
        return attack
