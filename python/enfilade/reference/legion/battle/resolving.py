"""Steps 4 to 10 of an attack: one pool's guardian, tokens, dice and aftermath."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from enfilade.play.actions import Action
from enfilade.reference.legion import Attack, Outcome, Spent, cancelling
from enfilade.reference.legion.battle import moving, notes, routes, scattering, scenario, wounds
from enfilade.reference.legion.battle.commentary import Commentary
from enfilade.reference.legion.battle.declaring import Declaration, Pool
from enfilade.reference.legion.battle.measuring import reaches, sees
from enfilade.reference.legion.battle.moments import Fight, Moment
from enfilade.reference.legion.battle.purse import Purse
from enfilade.reference.legion.battle.questions import Flow, choose_freely, choose_or_decline
from enfilade.reference.legion.battle.world import MOST_TOKENS, Turn, Unit, World
from enfilade.reference.legion.state import State


def attack(world: World, turn: Turn, action: Action) -> Flow[None]:
    """A whole attack, from the action that names its first defender."""
    world.lose(turn.unit, "aim", action.option)
    world.note(turn.unit, "spent", "aim", action.option)
    declaration = Declaration(world, turn, long_shot=bool(action.option))
    turn.attacks += 1
    pools = yield from declaration.complete(world.units[action.target])
    yield from resolve(world, turn, pools, spent_aim=bool(action.option))


def resolve(world: World, turn: Turn, pools: Sequence[Pool], *, spent_aim: bool = False) -> Flow[None]:
    attacker, fight = turn.unit, Fight([pool.defender for pool in pools], spent_aim)
    in_person = not pools[0].detonation

    def moment(name: str, it: Unit, pool: Pool) -> Moment:
        kind = "overrun" if pool.overrun else "melee" if pool.melee else "ranged"
        weapons = tuple(volley.weapon for volley in pool.volleys for _ in range(volley.copies))
        return Moment(name, it, attacker, pool.defender, attack=kind, weapons=weapons, fight=fight)

    world.uses["attack"].clear()
    world.attacking, world.attacker = True, attacker
    for pool in pools:
        if pool.defender.alive:
            if in_person:
                yield from world.announce(moment("form pool", attacker, pool))
            yield from world.announce(moment("defend", pool.defender, pool))
        if pool.defender.alive:
            guardian = None if pool.melee else (yield from _brace(world, pool.defender))
            yield from notes.answer(world)
        if pool.defender.alive:
            if in_person and attacker.has("hunter") and pool.defender.trooper and pool.defender.wounds:
                world.gain(attacker, "aim", by="hunter")
            common = moment("", attacker, pool)
            outcome = yield from _roll_pool(world, turn, pool, guardian, common)
            yield from _aftermath(world, common, pool, guardian, outcome)
        world.end_effects("attack", limits=False)
    world.attacking, world.attacker = False, None
    if in_person and world.switches.standby_comes_first:
        yield from world.alert(attacker)
    for pool in sorted(pools, key=lambda pool: pool.defender.number):
        yield from world.announce(moment("after defending", pool.defender, pool))
    if in_person:
        yield from world.announce(moment("after attack", attacker, pools[0]))


def _guardians(world: World, defender: Unit) -> Iterator[Unit]:
    if defender.vehicle or (defender.is_a_guardian and not defender.has("guarded_anyway")):
        return
    for ally in world.allies(defender):
        able = ally.trooper and not (ally.suppressed and world.switches.guardians_are_suppressed)
        if (
            able
            and scenario.guard_strength(ally, defender)
            and reaches(ally, defender, 1)
            and sees(world, ally, defender)
        ):
            yield ally


def _brace(world: World, defender: Unit) -> Flow[Unit | None]:
    """The defender may duck and cover, and take a guardian, which is returned."""
    guardian = None
    may_duck = bool(defender.has("duck_and_cover") and defender.courage)
    while True:
        too_late = guardian or world.switches.guardian_follows_the_roll
        options = [] if too_late else [Action("guard", ally.number) for ally in _guardians(world, defender)]
        options += [Action("accept", defender.number)] if may_duck else []
        action = yield from choose_or_decline(defender.side, options)
        if not action:
            return guardian
        if action.kind == "guard":
            guardian = world.units[action.unit]
            world.tell("guard", guardian, defender)
        else:
            may_duck = False
            world.gain(defender, "suppression", by="duck and cover")


def _spend_as_guardian(world: World, guardian: Unit, spent: Spent) -> None:
    world.lose(guardian, "dodge", spent.guardian_dodges)
    world.lose(guardian, "surge", spent.guardian_surges)


def _suffer_as_guardian(world: World, guardian: Unit, taken: int, common: Moment) -> Flow[None]:
    if world.switches.guardians_are_suppressed:
        world.gain(guardian, "suppression", by="guardian")
    yield from wounds.suffer(world, guardian, taken, common.attacker, by_attack=True)
    yield from world.announce(Moment("after guarding", guardian, source=common.attacker))


class Guardians:
    """The guardians of one pool, who step in one after another once its hits are known."""

    def __init__(self, keys: dict[str, int], defending: Purse) -> None:
        self.keys, self.defending = dict(keys), defending
        self.called: list[Unit] = []

    def call(self, dice: Commentary, state: State) -> Flow[State | None]:
        """Settle with the guardian that has just rolled, if any, and ask for the next."""
        world, defender = dice.world, dice.defender
        if self.called:
            _spend_as_guardian(world, dice.guardian, state.spent)
            yield from _suffer_as_guardian(world, dice.guardian, state.guardian_wounds, dice.moment)
        willing = [
            ally
            for ally in _guardians(world, defender)
            if ally not in self.called
            if state.hits or (state.crits and ally.has("guards_crits"))
        ]
        action = yield from choose_or_decline(
            defender.side, [Action("guard", ally.number) for ally in willing]
        )
        if not action:
            return None
        dice.guardian = guardian = world.units[action.unit]
        self.called.append(guardian)
        world.tell("guard", guardian, defender)

        self.keys |= scenario.guardian_keys(guardian, defender)
        for token, key in (("dodge", "guardian.dodge"), ("surge", "guardian.surge_tokens")):
            lent = self.defending.loans[guardian, token]
            self.keys[key] = max(0, Purse(world, guardian).count(token) - lent)
        gained = min(state.gained_pierce, state.spent_pierce)
        self.keys["attacker.keywords.pierce"] -= state.spent_pierce - gained
        dice.attack = Attack(self.keys, vars(world.switches))
        return state.to(
            cancelling.use_guardian,
            gained_pierce=state.gained_pierce - gained,
            spent_pierce=0,
            spent=state.spent._replace(guardian_dodges=0, guardian_surges=0),
        )


def _roll_pool(world: World, turn: Turn, pool: Pool, guardian: Unit | None, common: Moment) -> Flow[Outcome]:
    attacker, defender = turn.unit, pool.defender
    attacking = Purse(world, attacker, ("aim", "surge"))
    defending = Purse(world, defender, ("dodge", "surge"), barred=guardian)
    keys = scenario.attacker_keys(world, turn, pool) | scenario.defender_keys(world, attacker, pool)
    rerolls = 0 if pool.detonation else sum(attacker.lasting("reroll dice"))
    keys["defender.observation"] = min(keys["defender.observation"] + rerolls, MOST_TOKENS)
    if not pool.detonation:
        keys |= {"attacker.aim": attacking.count("aim"), "attacker.surge_tokens": attacking.count("surge")}
        keys |= {"attacker.dodge": attacking.count("dodge")}
    keys |= {"defender.dodge": defending.count("dodge"), "defender.surge_tokens": defending.count("surge")}
    if guardian:
        keys |= scenario.guardian_keys(guardian, defender)
        guarding = Purse(world, guardian)
        keys |= {"guardian.dodge": guarding.count("dodge"), "guardian.surge_tokens": guarding.count("surge")}

    if pool.overrun:
        keys |= {key: 0 for key in keys if key.rpartition(".")[2] in scenario.ONLY_IN_MELEE}

    dice = Attack(keys, vars(world.switches))
    late = world.switches.guardian_follows_the_roll and not pool.melee
    commentary = Commentary(world, dice, attacker, defender, guardian or defender, common, pool.detonation)
    outcome = yield from commentary.play(Guardians(keys, defending).call if late else None)

    spent = outcome.spent
    attacking.spend("aim", spent.aims)
    attacking.spend("surge", spent.attacker_surges)
    attacking.spend("dodge", spent.attacker_dodges)
    defending.spend("dodge", spent.dodges)
    defending.spend("surge", spent.defender_surges)
    world.lose(defender, "shield", spent.shields)
    world.note(defender, "spent", "shield", spent.shields)
    world.lose(defender, "observation", spent.observation - rerolls)
    assert common.fight
    common.fight.spent_aim |= spent.aims > 0
    common.fight.dodged |= {defender} if spent.dodges else set()
    if guardian:
        _spend_as_guardian(world, guardian, spent)
    if defender.has("nimble") and spent.dodges:
        world.gain(defender, "dodge", by="nimble")
    return outcome


def _aftermath(
    world: World, common: Moment, pool: Pool, guardian: Unit | None, outcome: Outcome
) -> Flow[None]:
    attacker, defender = common.attacker, pool.defender
    assert attacker
    assert common.fight
    exposed = [mini for mini in pool.exposed if mini.health]
    if world.switches.hidden_minis_are_safe:
        dealt, victims = outcome.wounds, exposed
    else:
        dealt, victims = min(outcome.wounds, sum(mini.threshold for mini in exposed)), defender.minis
    if dealt:
        due = replace(common, name="wounds due", it=defender, amount=dealt)
        yield from world.announce(due)
        dealt = due.amount
        outcome = outcome if dealt else outcome._replace(ion=0, poison=0, immobilize=0)
    common.fight.wounded |= {defender} if dealt else set()
    world.tell("result", attacker, defender, dealt)

    if guardian and outcome.guardian_used:
        yield from _suffer_as_guardian(world, guardian, outcome.guardian_wounds, common)

    yield from wounds.suffer(world, defender, dealt, attacker, victims, by_attack=True)
    world.gain(defender, "suppression", outcome.suppression)
    world.gain(defender, "ion", outcome.ion)
    world.gain(defender, "poison", outcome.poison)
    world.gain(defender, "immobilize", outcome.immobilize)

    towed = dealt and scenario.pool_has(attacker, pool, "tow_cable")
    if towed and defender.alive and defender.vehicle and defender.printed.notched:
        yield from _tow(world, attacker.side, defender)
    if world.switches.cards_act_in_full and scenario.pool_has(attacker, pool, "scatter"):
        yield from scattering.scatter(world, attacker, defender)
    yield from wounds.suffer(world, attacker, 0 if pool.detonation else outcome.wounds_back, defender)


def _tow(world: World, side: int, unit: Unit) -> Flow[None]:
    action = yield from choose_freely(
        side, lambda: routes.pivots(unit), lambda one: routes.may_pivot(unit, one, 90)
    )
    if action:
        moving.pivot(world, unit, action)
