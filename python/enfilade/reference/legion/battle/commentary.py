"""One pool's dice at quick play, with an event for each die and for what each rule does to them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from enfilade.reference.common.tree import Choice, Die, End, Shown, Throw
from enfilade.reference.legion import START, attacking, cancelling, defending, dice, guarding, pierce
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, roll, roll_to_attack
from enfilade.reference.legion.battle.world import Unit, World
from enfilade.reference.legion.state import Attack, Outcome, State

PURPOSE_OF_THROW = {
    dice.COVER_THROW: "cover",
    dice.GUARDIAN_THROW: "guard",
    dice.GUARDIAN_REROLL: "soresu",
    dice.DEFENSE_THROW: "attack",
    dice.SORESU_THROW: "soresu",
    dice.UNCANNY_LUCK_THROW: "luck",
}
BOOSTS = ("surges", "marksman", "impact", "primitive")
RIPOSTES = ("deflect", "soresu", "djem_so", "ataru")
# In the order that the event `cancel` numbers them.
CANCELLERS = (
    cancelling.apply_cover,
    cancelling.spend_dodges,
    cancelling.apply_armor,
    cancelling.apply_backup,
    cancelling.use_guardian,
)


@dataclass
class Commentary:
    world: World
    attack: Attack
    attacker: Unit
    defender: Unit
    guardian: Unit
    moment: Moment  # what all the moments of this pool have in common
    from_a_charge: bool = False
    hits_are_known: bool = False

    def __post_init__(self) -> None:
        unit = self.defender
        self._added = {kind: sum(unit.lasting("add defense", kind)) for kind in ("white", "own")}
        self._upgrades, self._downgrades = (
            sum(unit.lasting(f"{way}grade defense")) for way in ("up", "down")
        )

    def play(
        self, call_guardian: Callable[[Commentary, State], Flow[State | None]] | None = None
    ) -> Flow[Outcome]:
        """`call_guardian` is asked as the defense dice are gathered, and may go back to a guardian's step."""
        if self.attack.ranged:
            cover, terrain = cancelling.final_cover(self.attack), self.attack.defender.terrain
            self.world.tell("cover", self.defender, 0, cover, (cover > terrain) + 2 * (cover < terrain))
        state = START
        while True:
            if state.step is defending.gather_defense and state.results and not self.hits_are_known:
                self.hits_are_known = True
                state = yield from self._announce("hits known", self.defender, state)
            if isinstance(node := state.step(self.attack, state), End):
                break
            after = yield from self._settle(node)
            self._tell_wounds_back(state, after)
            self._tell_attack_dice(state, after)
            self._tell_defense_dice(state, after)
            if state.step is attacking.roll_attack and after.roll and not self.from_a_charge:
                after = yield from self._announce("attack rolled", self.attacker, after)
            elif state.step is defending.roll_defense and after.roll:
                after = yield from self._announce("defense rolled", self.defender, after)
            elif state.step is defending.gather_defense:
                guarded = (yield from call_guardian(self, state)) if call_guardian else None
                after = guarded or after._replace(hand=self._defense_dice(after))
            state = after
        outcome: Outcome = node.result
        return outcome

    def _announce(self, name: str, it: Unit, state: State) -> Flow[State]:
        """Abilities may change the dice as they lie."""
        lying = state._replace(hits=0) if name == "defense rolled" else state
        moment = replace(self.moment, name=name, it=it, dice=lying)
        yield from self.world.announce(moment)
        assert moment.dice
        if name == "defense rolled":
            return moment.dice._replace(
                hits=state.hits, used_luck=moment.rerolled, used_soresu=moment.rerolled
            )
        if moment.rerolled:
            self.attack.aims = 0
            vars(self.attack.attacker)["dodge"] = vars(self.attack.defender)["observation"] = 0
        return moment.dice

    def _defense_dice(self, state: State) -> tuple[Die, ...]:
        """Those that have been gathered, with what abilities add and change."""
        unit = self.defender
        if not state.results:
            return state.hand
        counts = {"red": state.hand.count(dice.RED_DEFENSE), "white": state.hand.count(dice.WHITE_DEFENSE)}
        counts["white"] += self._added["white"]
        if unit.printed.defense in counts:
            counts[unit.printed.defense] += self._added["own"]
        red = counts["red"] + min(counts["white"], self._upgrades)
        red = max(0, red - self._downgrades)
        return (dice.RED_DEFENSE,) * red + (dice.WHITE_DEFENSE,) * (sum(counts.values()) - red)

    def _settle(self, node: State | Throw[State] | Choice[State]) -> Flow[State]:
        """The state after a rule's choice is made, or its dice are thrown."""
        if isinstance(node, Choice):
            return node.then(node.habit)
        if isinstance(node, State):
            return node
        shown = []
        for die in node.dice:
            shown.append(Shown(die, (yield from self._roll(die, node.number))))
        return node.then(tuple(sorted(shown)))

    def _roll(self, die: Die, throw: int) -> Flow[str]:
        if throw >= dice.ATTACK_THROW:
            aim = 0 if throw >= dice.FIRST_OBSERVATION_THROW else throw - dice.FIRST_AIM_THROW + 1
            return roll_to_attack(self.world, self.attacker, die, aim)
        guards = throw in (dice.GUARDIAN_THROW, dice.GUARDIAN_REROLL)
        return roll(self.world, self.guardian if guards else self.defender, die, PURPOSE_OF_THROW[throw])

    def _tell_wounds_back(self, before: State, after: State) -> None:
        wounds = after.wounds_back - before.wounds_back
        if not wounds or self.from_a_charge:
            return
        sender, cause = self.defender, "djem_so"
        if before.step is guarding.pierce_guardian:
            sender, cause = (
                self.guardian,
                "soresu" if self.attack.switches.masteries_need_dodge else "deflect",
            )
        elif before.step is defending.convert_surges:
            deflects = self.attack.defender.deflect and not self.attack.attacker.immune_deflect
            cause = "deflect" if deflects else "soresu" if self.attack.defender.soresu_mastery else "ataru"
        self.world.tell("reflect", sender, self.attacker, wounds, RIPOSTES.index(cause))

    def _tell_attack_dice(self, before: State, after: State) -> None:
        rule, lost = before.step, (before.hits - after.hits, before.crits - after.crits)
        boost = None
        if rule is attacking.convert_surges and before.roll:
            boost = "surges"
        elif rule is attacking.improve_results and any(lost):
            boost = "marksman"
        elif rule is cancelling.modify_by_attacker and any(lost):
            boost = "primitive" if self.attack.attacker.primitive else "impact"
        if boost:
            self.world.tell("hits", self.attacker, after.hits, after.crits, BOOSTS.index(boost))
        for kind, count in enumerate(lost):
            if count and rule in CANCELLERS:
                self.world.tell("cancel", self.defender, kind, count, CANCELLERS.index(rule))

    def _tell_defense_dice(self, before: State, after: State) -> None:
        rule, pierced = before.step, 0
        if rule is guarding.pierce_guardian:
            pierced = after.spent_pierce
            self.world.tell("blocks", self.guardian, 0, after.guarded - after.guardian_wounds + pierced)
        elif rule is defending.gather_defense and before.results:
            self.world.tell("defend", self.defender, 0, before.results)
        elif rule is defending.convert_surges and before.results:
            self.world.tell("blocks", self.defender, 0, after.blocks)
        elif rule is defending.compare and before.results:
            pierced = min(before.blocks, pierce.acting(self.attack, before))
        if pierced:
            self.world.tell("pierce", self.attacker, 0, pierced)
