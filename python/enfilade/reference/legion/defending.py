"""Steps 7 to 9: roll the defense dice, reroll them, convert their surges and compare."""

from __future__ import annotations

from collections.abc import Iterator

from enfilade.reference.common.tree import DEFENDER, Choice, Roll, Throw
from enfilade.reference.legion import dice, pierce
from enfilade.reference.legion.aftermath import suffer_wounds
from enfilade.reference.legion.dice import BLOCK, SURGE, WHITE_DEFENSE, count
from enfilade.reference.legion.state import DEFENSE_DICE, Attack, Next, Numbers, State


def deflects(attack: Attack, unit: Numbers) -> bool:
    """Whether today's Deflect, which needs no dodge, acts for the defender or the guardian."""
    if attack.switches.masteries_need_dodge or attack.attacker.high_velocity:
        return False
    return bool(unit.deflect and attack.ranged)


def deflected_wounds(attack: Attack, unit: Numbers, surges: int) -> int:
    """The wounds that today's Deflect returns."""
    if not deflects(attack, unit) or attack.attacker.immune_deflect:
        return 0
    return surges if unit.shien_mastery else min(surges, 1)


def _classic_dodge(attack: Attack, state: State) -> bool:
    return bool(attack.switches.masteries_need_dodge and state.spent.dodges)


def _classic_deflect(attack: Attack) -> bool:
    return bool(attack.defender.deflect and not attack.attacker.immune_deflect)


def _surges_block(attack: Attack, state: State) -> bool:
    defender = attack.defender
    classic_mastery = _classic_deflect(attack) or defender.soresu_mastery or defender.djem_so_mastery
    return bool(
        defender.surge
        or defender.hold_the_line
        or defender.complete_the_mission
        or (defender.block and state.spent.dodges)
        or deflects(attack, defender)
        or (classic_mastery and _classic_dodge(attack, state))
    )


def _wounds_back(attack: Attack, state: State, surges: int) -> int:
    defender = attack.defender
    classic_mastery = _classic_deflect(attack) or defender.soresu_mastery or defender.ataru_mastery
    if classic_mastery and _classic_dodge(attack, state) and attack.ranged:
        return surges
    return deflected_wounds(attack, defender, surges)


def gather_defense(attack: Attack, state: State) -> Next:
    defender, switches = attack.defender, attack.switches
    senses = attack.ranged or switches.danger_sense_in_melee
    danger_sense = min(defender.danger_sense, attack.suppression) if senses else 0
    own = state.results + danger_sense + pierce.impervious_dice(attack, state)
    vaapad = min(defender.wounds_taken, 3) if defender.vaapad_mastery else 0
    hand = DEFENSE_DICE[defender.defense] * own + (WHITE_DEFENSE,) * vaapad
    if not state.results and not switches.extra_dice_without_hits:
        hand = ()
    # From here on a crit is just a hit.
    return state.to(roll_defense, hand=hand, hits=state.results, crits=0)


def roll_defense(attack: Attack, state: State) -> Next:
    return _throw(state, dice.DEFENSE_THROW)


def roll_soresu(attack: Attack, state: State) -> Next:
    return _throw(state, dice.SORESU_THROW)


def roll_uncanny_luck(attack: Attack, state: State) -> Next:
    return _throw(state, dice.UNCANNY_LUCK_THROW)


def _throw(state: State, number: int) -> Next:
    return Throw(number, state.hand, lambda thrown: state.land(thrown).to(choose_reroll))


def choose_reroll(attack: Attack, state: State) -> Next:
    defender, switches, roll = attack.defender, attack.switches, state.roll
    has_luck = defender.uncanny_luck and not state.used_luck
    may_soresu = defender.soresu_mastery and attack.ranged and not switches.masteries_need_dodge
    has_soresu = may_soresu and not state.used_soresu
    stop = state.to(convert_surges, used_luck=False, used_soresu=False)

    def luck(lifted: Roll) -> State:
        kept = dice.without(roll, lifted)
        return state.to(roll_uncanny_luck, roll=kept, hand=dice.in_hand(lifted), used_luck=True)

    def soresu(lifted: Roll) -> State:
        kept = dice.without(roll, lifted)
        return state.to(roll_soresu, roll=kept, hand=dice.in_hand(lifted), used_soresu=True)

    def options() -> Iterator[State]:
        yield stop
        if has_luck:
            yield from map(luck, dice.lifts(roll, 1, defender.uncanny_luck))
        if has_soresu:
            yield from map(soresu, dice.lifts(roll, 1 if switches.soresu_subset else len(roll), len(roll)))

    def habit() -> State:
        duds = dice.duds(roll, len(roll) if _surges_block(attack, state) else defender.surge_tokens)
        if has_soresu and not state.used_luck and 2 * (len(roll) - len(duds)) < len(roll):
            return soresu(duds if switches.soresu_subset else roll)
        return luck(duds[: defender.uncanny_luck]) if has_luck and duds else stop

    if not has_luck and not has_soresu:
        return stop
    return Choice(DEFENDER, options(), habit(), lambda chosen: chosen)


def convert_surges(attack: Attack, state: State) -> Next:
    surges = count(state.roll, SURGE)
    if _surges_block(attack, state):
        blocks, most = count(state.roll, BLOCK, SURGE), 0
    else:
        blocks, most = count(state.roll, BLOCK), min(surges, attack.defender.surge_tokens)
    back = state.wounds_back + _wounds_back(attack, state, surges)

    def convert(tokens: int) -> State:
        return state.spend(defender_surges=tokens).to(
            compare, roll=(), blocks=blocks + tokens, wounds_back=back
        )

    needed = max(0, state.results + pierce.acting(attack, state) - blocks) if state.results else 0
    return Choice(DEFENDER, range(most + 1), min(most, needed), convert)


def compare(attack: Attack, state: State) -> Next:
    blocks = max(0, state.blocks - pierce.acting(attack, state))
    return state.to(suffer_wounds, hits=0, blocks=0, wounds=max(0, state.results - blocks))
