"""The end of step 6: a guardian rolls against the results that it took."""

from __future__ import annotations

from enfilade.reference.common.tree import ATTACKER, Choice, Throw
from enfilade.reference.legion import dice, pierce
from enfilade.reference.legion.defending import deflected_wounds, deflects, gather_defense
from enfilade.reference.legion.dice import BLOCK, SURGE, count
from enfilade.reference.legion.state import DEFENSE_DICE, Attack, Next, State


def roll_guardian(attack: Attack, state: State) -> Next:
    hand = DEFENSE_DICE[attack.guardian.defense] * state.guarded
    return Throw(dice.GUARDIAN_THROW, hand, lambda roll: state.to(guard_with_soresu, roll=roll))


def guard_with_soresu(attack: Attack, state: State) -> Next:
    guardian = attack.guardian
    if not (guardian.soresu_mastery and guardian.dodge and state.roll) or attack.attacker.high_velocity:
        return state.to(pierce_guardian)
    paid = state.spend(guardian_dodges=1)
    if attack.switches.masteries_need_dodge:
        return paid.to(pierce_guardian)
    if 2 * _blocks(attack, state) >= len(state.roll):
        return state.to(pierce_guardian)
    return Throw(
        dice.GUARDIAN_REROLL, dice.in_hand(state.roll), lambda roll: paid.to(pierce_guardian, roll=roll)
    )


def _classic_soresu(attack: Attack, state: State) -> bool:
    return bool(attack.switches.masteries_need_dodge and state.spent.guardian_dodges)


def _surges_block(attack: Attack, state: State) -> bool:
    return bool(attack.guardian.surge) or deflects(attack, attack.guardian) or _classic_soresu(attack, state)


def _tokens(attack: Attack, state: State) -> int:
    """The surge tokens that the guardian spends on its roll."""
    if _surges_block(attack, state) or not attack.switches.guardian_keeps_defenses:
        return 0
    return min(attack.guardian.surge_tokens, count(state.roll, SURGE))


def _blocks(attack: Attack, state: State) -> int:
    if _surges_block(attack, state):
        return count(state.roll, BLOCK, SURGE)
    return count(state.roll, BLOCK) + _tokens(attack, state)


def pierce_guardian(attack: Attack, state: State) -> Next:
    guardian = attack.guardian
    blocks, surges = _blocks(attack, state), count(state.roll, SURGE)
    back = surges if _classic_soresu(attack, state) else deflected_wounds(attack, guardian, surges)
    immune = guardian.immune_pierce and attack.switches.guardian_keeps_defenses
    unspent = pierce.unspent(attack, state)
    most = 0 if immune else min(blocks, unspent)

    def spend(pierced: int) -> State:
        return state.spend(guardian_surges=_tokens(attack, state)).to(
            gather_defense,
            roll=(),
            spent_pierce=pierced,
            guardian_wounds=state.guarded - blocks + pierced,
            wounds_back=state.wounds_back + back,
        )

    return Choice(ATTACKER, range(most, -1, -1), min(most, max(0, unspent - state.results)), spend)
