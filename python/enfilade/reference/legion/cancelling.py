"""Steps 5 and 6: cover and dodges, then what each side does to the attack dice."""

from __future__ import annotations

from enfilade.reference.common.tree import ATTACKER, DEFENDER, Choice, Roll, Throw
from enfilade.reference.legion import dice, pierce
from enfilade.reference.legion.defending import gather_defense
from enfilade.reference.legion.dice import BLOCK, RED_DEFENSE, SURGE, WHITE_DEFENSE, count
from enfilade.reference.legion.guarding import roll_guardian
from enfilade.reference.legion.state import ALL_ARMOR, Attack, Next, State


def final_cover(attack: Attack) -> int:
    """0 for none, 1 for light and 2 for heavy."""
    attacker, defender, switches = attack.attacker, attack.defender, attack.switches
    if not attack.ranged or defender.unconcerned or attacker.death_from_above:
        return 0
    if attacker.blast and not defender.immune_blast:
        return 0
    terrain = 0 if attack.at_vehicle and not switches.vehicles_take_cover else defender.terrain
    enough = defender.courage if switches.cover_needs_suppressed else 1
    pinned = attack.can_suppress and attack.suppression >= enough
    cover = min(2, terrain + pinned + defender.cover + defender.smoke)
    if cover == 1 and defender.low_profile and not switches.cover_is_rolled:
        cover = 2
    return max(0, cover - attacker.sharpshooter)


def apply_cover(attack: Attack, state: State) -> Next:
    cover = final_cover(attack)
    if not (attack.switches.cover_is_rolled and cover and state.hits):
        return state.to(spend_dodges, hits=max(0, state.hits - cover))
    sure_blocks = 1 if attack.defender.low_profile else 0
    die = RED_DEFENSE if attack.defender.dug_in else WHITE_DEFENSE

    def cancel(roll: Roll) -> State:
        saved = count(roll, BLOCK) if cover == 1 else count(roll, BLOCK, SURGE)
        return state.to(spend_dodges, hits=state.hits - sure_blocks - saved)

    return Throw(dice.COVER_THROW, (die,) * (state.hits - sure_blocks), cancel)


def _dodge_triggers_a_keyword(attack: Attack, state: State) -> bool:
    defender = attack.defender
    classic_mastery = attack.switches.masteries_need_dodge and (
        (defender.deflect and not attack.attacker.immune_deflect)
        or defender.soresu_mastery
        or defender.djem_so_mastery
        or (defender.ataru_mastery and attack.ranged)
    )
    duels = defender.duelist and attack.melee and not state.makashi
    return bool(defender.block or duels or classic_mastery)


def spend_dodges(attack: Attack, state: State) -> Next:
    defender = attack.defender
    held = 0 if attack.attacker.high_velocity else defender.dodge
    open_crits = state.crits if defender.outmaneuver else 0

    def dodge(choice: tuple[int, int]) -> State:
        dodges, crits = choice
        hits = min(state.hits, dodges - crits)
        ripostes = defender.djem_so_mastery and attack.switches.masteries_need_dodge and hits + crits > 0
        return state.spend(dodges=dodges).to(
            modify_by_attacker, hits=state.hits - hits, crits=state.crits - crits, wounds_back=int(ripostes)
        )

    options = (
        (dodges, crits)
        for dodges in range(held + 1)
        for crits in range(min(dodges, open_crits), -1, -1)
        if crits == open_crits or dodges - crits <= state.hits  # no dodge is wasted while it could cancel
    )
    dodges = min(held, state.hits + open_crits)
    crits = max(0, dodges - state.hits)
    if dodges == 0 and held and state.crits and _dodge_triggers_a_keyword(attack, state):
        dodges = 1
    return Choice(DEFENDER, options, (dodges, crits), dodge)


def modify_by_attacker(attack: Attack, state: State) -> Next:
    """Ion's flips, Ram, Impact and Primitive."""
    attacker, defender, switches = attack.attacker, attack.defender, attack.switches
    flips = min(attacker.ion, state.results, defender.shields) if switches.ion_flips_shields else 0

    rammed_blanks = min(attacker.ram, state.blanks)
    rammed_hits = min(attacker.ram - rammed_blanks, state.hits)
    hits, crits = state.hits - rammed_hits, state.crits + rammed_blanks + rammed_hits

    if defender.armor:
        impacts = min(attacker.impact + defender.weak_point, hits)
        hits, crits = hits - impacts, crits + impacts
        if attacker.primitive:
            hits, crits = hits + crits, 0

    # No later step touches a blank, so Djem So's wound is known here.
    ripostes = defender.djem_so_mastery and not switches.masteries_need_dodge and attack.melee
    return state.spend(shields=flips).to(
        gain_pierce,
        hits=hits,
        crits=crits,
        blanks=0,
        suppresses=state.suppresses or bool(switches.ram_suppresses and rammed_blanks),
        wounds_back=state.wounds_back + bool(ripostes and state.blanks > rammed_blanks),
    )


def gain_pierce(attack: Attack, state: State) -> Next:
    """Duelist's Pierce, and aims spent on Lethal."""
    duelist = 1 if attack.attacker.duelist and attack.melee and state.aimed else 0
    most = min(attack.attacker.lethal, attack.aims - state.spent.aims)
    return Choice(
        ATTACKER,
        range(most + 1),
        0 if pierce.immune(attack, state) else most,
        lambda aims: state.spend(aims=aims).to(apply_armor, gained_pierce=duelist + aims),
    )


def apply_armor(attack: Attack, state: State) -> Next:
    armor = attack.defender.armor
    return state.to(apply_backup, hits=0 if armor == ALL_ARMOR else max(0, state.hits - armor))


def _allies_can_help(attack: Attack) -> bool:
    return attack.ranged and not attack.at_vehicle and not attack.defender.guardian


def apply_backup(attack: Attack, state: State) -> Next:
    cancelled = 2 if attack.defender.backup and _allies_can_help(attack) else 0
    return state.to(flip_shields, hits=max(0, state.hits - cancelled))


def flip_shields(attack: Attack, state: State) -> Next:
    most = min(attack.defender.shields - state.spent.shields, state.results) if attack.ranged else 0

    def flip(shields: int) -> State:
        crits = min(shields, state.crits)
        hits = shields - crits
        return state.spend(shields=shields).to(
            use_guardian, crits=state.crits - crits, hits=state.hits - hits
        )

    return Choice(DEFENDER, range(most + 1), most, flip)


def use_guardian(attack: Attack, state: State) -> Next:
    open_results = state.results if attack.guardian.divine_influence else state.hits
    most = min(attack.guardian.guardian, open_results) if _allies_can_help(attack) else 0

    def guard(results: int) -> State:
        hits = min(results, state.hits)
        left = state._replace(hits=state.hits - hits, crits=state.crits - (results - hits), guarded=results)
        return left.to(roll_guardian if results else gather_defense)

    return Choice(DEFENDER, range(most + 1), most, guard)
