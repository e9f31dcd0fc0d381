"""Steps 2 to 4: form the pool, roll it, reroll it and convert its surges."""

from __future__ import annotations

from collections.abc import Iterator

from enfilade.reference.common.tree import ATTACKER, Choice, Die, Roll, Throw
from enfilade.reference.legion import dice
from enfilade.reference.legion.aftermath import suffer_wounds
from enfilade.reference.legion.cancelling import apply_cover
from enfilade.reference.legion.dice import BLACK, BLANK, CRIT, HIT, RED, SURGE, WHITE, count
from enfilade.reference.legion.state import SURGE_TO_CRIT, SURGE_TO_HIT, Attack, Next, State


def choose_makashi(attack: Attack, state: State) -> Next:
    attacker, defender = attack.attacker, attack.defender
    if not (attacker.makashi_mastery and attack.melee and attacker.pierce):
        return state.to(form_pool)
    lifts_immunity = defender.immune_pierce or (
        defender.immune_melee_pierce and attack.switches.makashi_beats_all
    )
    habit = bool(attacker.pierce >= 2 and lifts_immunity)
    return Choice(ATTACKER, [False, True], habit, lambda used: state.to(form_pool, makashi=used))


def form_pool(attack: Attack, state: State) -> Next:
    attacker, defender = attack.attacker, attack.defender
    red, black, white = attacker.red, attacker.black, attacker.white
    if attacker.spray:
        in_sight = defender.visible or defender.minis or 1
        red, black, white = red * in_sight, black * in_sight, white * in_sight
    if attacker.cumbersome and attack.switches.cumbersome_downgrades:
        red, black, white = 0, red, black + white

    def finish(pool: tuple[int, int, int]) -> State:
        red, black, white = pool
        may_snipe = bool(attacker.sniper_team) and black + white > 0
        if attacker.sniper_team:
            red, black, white = red + black, white, 0
        if attacker.vaapad_mastery:
            white += min(attacker.wounds_taken, 3)
        hand: tuple[Die, ...] = (RED,) * red + (BLACK,) * black + (WHITE,) * white
        return state.to(roll_attack, hand=hand, may_snipe=may_snipe)

    pools = [(red, black, white)]
    for upgrades in (attacker.anti_materiel, attacker.anti_personnel, attacker.assault):
        pools = list(dict.fromkeys(better for pool in pools for better in _upgraded(*pool, upgrades)))
    return Choice(ATTACKER, pools, pools[0], finish)


def _upgraded(red: int, black: int, white: int, upgrades: int) -> Iterator[tuple[int, int, int]]:
    """The pools that one effect can make, those that upgrade more white dice first."""
    upgrades = min(upgrades, black + white)
    for whites in range(min(upgrades, white), -1, -1):
        blacks = upgrades - whites
        if blacks <= black:
            yield red + blacks, black - blacks + whites, white - whites


def roll_attack(attack: Attack, state: State) -> Next:
    return _throw(attack, state, dice.ATTACK_THROW)


def roll_aim(attack: Attack, state: State) -> Next:
    return _throw(attack, state, dice.FIRST_AIM_THROW + state.spent.aims - 1)


def roll_observation(attack: Attack, state: State) -> Next:
    return _throw(attack, state, dice.FIRST_OBSERVATION_THROW + state.spent.observation - 1)


def _throw(attack: Attack, state: State, number: int) -> Next:
    def land(thrown: Roll) -> State:
        counts_already = bool(attack.switches.rerolled_hits_suppress) and count(thrown, HIT, CRIT) > 0
        return state.land(thrown).to(choose_reroll, suppresses=state.suppresses or counts_already)

    return Throw(number, state.hand, land)


def _surge_chart(attack: Attack) -> str:
    """What a surge becomes without Critical or a token."""
    attacker = attack.attacker
    if attacker.surge == SURGE_TO_CRIT or attacker.jedi_hunter:
        return CRIT
    if attacker.surge == SURGE_TO_HIT or attacker.hold_the_line:
        return HIT
    return BLANK


def _critical(attack: Attack) -> int:
    return attack.attacker.critical + (2 if attack.attacker.complete_the_mission else 0)


def choose_reroll(attack: Attack, state: State) -> Next:
    attacker, chart = attack.attacker, _surge_chart(attack)
    has_aim = state.spent.aims < attack.aims
    has_observation = state.spent.observation < attack.defender.observation
    reach = 2 + attacker.precise

    def stop() -> State:
        return state.to(convert_surges)

    def aim(lifted: Roll) -> State:
        kept = dice.without(state.roll, lifted)
        return state.spend(aims=1).to(roll_aim, roll=kept, hand=dice.in_hand(lifted), aimed=True)

    def observe(lifted: Roll) -> State:
        kept = dice.without(state.roll, lifted)
        return state.spend(observation=1).to(roll_observation, roll=kept, hand=dice.in_hand(lifted))

    def options() -> Iterator[State]:
        yield stop()
        if has_observation:
            yield from map(observe, dice.lifts(state.roll, 1, 1, surge_is_crit=chart == CRIT))
        if has_aim:
            least = 0 if attacker.duelist and attack.melee and not state.aimed else 1  # for its Pierce alone
            yield from map(aim, dice.lifts(state.roll, least, reach, surge_is_crit=chart == CRIT))

    if not has_aim and not has_observation:
        return stop()
    convertible = _critical(attack) + attacker.surge_tokens if chart == BLANK else len(state.roll)
    duds = dice.duds(state.roll, convertible)
    habit = stop() if not duds else aim(duds[:reach]) if has_aim else observe(duds[:1])
    return Choice(ATTACKER, options(), habit, lambda chosen: chosen)


def convert_surges(attack: Attack, state: State) -> Next:
    chart, surges = _surge_chart(attack), count(state.roll, SURGE)
    most_critical = min(_critical(attack), surges)
    most_tokens = min(attack.attacker.surge_tokens, surges) if chart == BLANK else 0

    def convert(choice: tuple[int, int]) -> State:
        critical, tokens = choice
        faces = [shown.face for shown in state.roll if shown.face != SURGE]
        faces += [CRIT] * critical + [HIT] * tokens + [chart] * (surges - critical - tokens)
        crits, hits, blanks = faces.count(CRIT), faces.count(HIT), faces.count(BLANK)
        paid = state.spend(attacker_surges=tokens)
        return paid.to(improve_results, roll=(), crits=crits, hits=hits, blanks=blanks)

    options = (
        (critical, tokens)
        for tokens in range(most_tokens + 1)
        for critical in range(most_critical, -1, -1)
        if critical + tokens <= surges
    )
    return Choice(ATTACKER, options, (most_critical, min(most_tokens, surges - most_critical)), convert)


def improve_results(attack: Attack, state: State) -> Next:
    """Marksman and Jar'Kai Mastery: each token turns a blank to a hit, or a hit to a crit."""
    attacker = attack.attacker
    dodges = attacker.dodge if attacker.jarkai_mastery and attack.melee else 0
    aims = attack.aims - state.spent.aims if attacker.marksman else 0

    def improve(choice: tuple[int, int]) -> State:
        new_hits, new_crits = choice
        paid_dodges = min(dodges, new_hits + new_crits)
        return state.spend(attacker_dodges=paid_dodges, aims=new_hits + new_crits - paid_dodges).to(
            choose_sniper_wound,
            blanks=state.blanks - new_hits,
            hits=state.hits + new_hits - new_crits,
            crits=state.crits + new_crits,
        )

    options = (
        (new_hits, tokens - new_hits)
        for tokens in range(dodges + aims + 1)
        for new_hits in range(min(tokens, state.blanks), -1, -1)
        if tokens - new_hits <= state.hits + new_hits
    )
    new_hits = min(state.blanks, dodges + aims)
    spare = max(0, dodges + aims - new_hits - min(attacker.lethal, aims))
    return Choice(ATTACKER, options, (new_hits, min(state.hits + new_hits, spare)), improve)


def choose_sniper_wound(attack: Attack, state: State) -> Next:
    state = state._replace(suppresses=state.suppresses or state.results > 0)
    keep = state.to(apply_cover)
    if not (state.may_snipe and state.crits):
        return keep
    snipe = state.to(suffer_wounds, crits=0, hits=0, blanks=0, wounds=1)
    return Choice(ATTACKER, [keep, snipe], snipe if state.results <= 2 else keep, lambda chosen: chosen)
