"""Pierce, which several steps ask about: how much the pool has, and what stops it."""

from __future__ import annotations

from enfilade.reference.legion.state import Attack, State


def printed(attack: Attack, state: State) -> int:
    """The weapons' own Pierce, less Makashi Mastery's price."""
    return attack.attacker.pierce - state.makashi


def unspent(attack: Attack, state: State) -> int:
    return printed(attack, state) + state.gained_pierce - state.spent_pierce


def immune(attack: Attack, state: State) -> bool:
    defender = attack.defender
    duels = defender.duelist and attack.melee and state.spent.dodges > 0
    if (defender.immune_pierce or duels) and not state.makashi:
        return True
    return bool(defender.immune_melee_pierce and attack.melee and not _makashi_beats_all(attack, state))


def impervious_dice(attack: Attack, state: State) -> int:
    switches = attack.switches
    if not (_impervious(attack, state) and switches.impervious_adds_dice):
        return 0
    if immune(attack, state) and not switches.impervious_with_immunity:
        return 0
    gained = state.gained_pierce if switches.impervious_counts_gained_pierce else 0
    spent = 0 if switches.impervious_counts_spent_pierce else state.spent_pierce
    return max(0, printed(attack, state) + gained - spent)


def acting(attack: Attack, state: State) -> int:
    """The most blocks that step 8 can cancel."""
    if immune(attack, state):
        return 0
    if _impervious(attack, state) and not attack.switches.impervious_adds_dice:
        return max(0, unspent(attack, state) - 1)
    return unspent(attack, state)


def _impervious(attack: Attack, state: State) -> bool:
    return bool(attack.defender.impervious) and not _makashi_beats_all(attack, state)


def _makashi_beats_all(attack: Attack, state: State) -> bool:
    return state.makashi and bool(attack.switches.makashi_beats_all)
