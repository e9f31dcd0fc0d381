"""The end of step 9, step 10 and after: wounds, vehicle damage, suppression and tokens."""

from __future__ import annotations

from enfilade.reference.common.tree import End, Throw
from enfilade.reference.legion import dice
from enfilade.reference.legion.dice import BLANK, BLOCK, RED_DEFENSE, SURGE
from enfilade.reference.legion.state import DROID_TROOPER, VEHICLE_DAMAGE, Attack, Next, Outcome, State

DAMAGE_BY_FACE = {BLOCK: "damaged", BLANK: "disabled", SURGE: "weapon_destroyed"}


def _life_left(attack: Attack) -> int:
    defender = attack.defender
    thresholds = (defender.minis - 1) * defender.health + (defender.last_health or defender.health)
    return thresholds - defender.wounds_taken


def _defeated(attack: Attack, state: State) -> bool:
    return attack.defender.minis > 0 and state.wounds >= _life_left(attack)


def _minis_lost(attack: Attack, state: State) -> int:
    defender = attack.defender
    if not defender.minis or _defeated(attack, state):
        return defender.minis
    return min(defender.minis - 1, (defender.wounds_taken + state.wounds) // defender.health)


def suffer_wounds(attack: Attack, state: State) -> Next:
    defender, wounds = attack.defender, state.wounds
    if defender.minis:
        wounds = min(wounds, _life_left(attack))
    if attack.ranged and 0 < defender.visible < defender.minis:
        wounds = min(wounds, defender.visible * defender.health)
    return state.to(damage_vehicle, wounds=wounds)


def damage_vehicle(attack: Attack, state: State) -> Next:
    defender = attack.defender
    threshold = defender.resilience if attack.switches.damage_at_resilience else defender.resilience + 1

    def suffer(damage: str) -> State:
        return state.to(finish, vehicle_damage=VEHICLE_DAMAGE.index(damage))

    if not defender.resilience:
        return suffer("none")
    if _defeated(attack, state):
        return suffer("destroyed")
    if not attack.total_wounds < threshold <= attack.total_wounds + state.wounds:
        return suffer("none")
    if not attack.switches.damage_is_rolled:
        return suffer("damaged")
    return Throw(dice.DAMAGE_THROW, (RED_DEFENSE,), lambda roll: suffer(DAMAGE_BY_FACE[roll[0].face]))


def _suppression(attack: Attack, state: State) -> int:
    attacker = attack.attacker
    if not attack.can_suppress or _defeated(attack, state):
        return 0
    if attack.defender.shien_mastery and attack.ranged and not state.wounds:
        return 0
    return (attack.ranged and state.suppresses) + attacker.suppressive + (attacker.overwhelm and state.aimed)


def tokens_for_a_wound(attack: Attack) -> dict[str, int]:
    """The tokens that the defender gains if it is wounded and survives."""
    attacker, switches = attack.attacker, attack.switches
    machine = attack.at_vehicle or (attack.defender.type == DROID_TROOPER and switches.droids_are_machines)
    towed = attacker.tow_cable and attack.at_vehicle and switches.tow_cable_immobilizes
    return {
        "ion": attacker.ion if machine else 0,
        "poison": 0 if machine else attacker.poison,
        "immobilize": attacker.immobilize + towed,
    }


def finish(attack: Attack, state: State) -> Next:
    defender, defeated = attack.defender, _defeated(attack, state)
    tokens = tokens_for_a_wound(attack) if state.wounds and not defeated else {}
    regained = 1 if defender.nimble and state.spent.dodges else 0
    return End(
        Outcome(
            wounds=state.wounds,
            minis_lost=_minis_lost(attack, state),
            defeated=defeated,
            suppression=_suppression(attack, state),
            wounds_back=state.wounds_back,
            guardian_used=state.guarded > 0,
            guardian_wounds=state.guardian_wounds,
            dodges_left=defender.dodge - state.spent.dodges + regained,
            vehicle_damage=state.vehicle_damage,
            ion=tokens.get("ion", 0),
            poison=tokens.get("poison", 0),
            immobilize=tokens.get("immobilize", 0),
            spent=state.spent,
        )
    )
