"""Steps 4 to 10 of an attack: one pool's guardian, tokens, dice and aftermath."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from enfilade.play.actions import Action
from enfilade.reference.legion import Attack, Outcome
from enfilade.reference.legion.battle import moving, routes, scenario, wounds
from enfilade.reference.legion.battle.commentary import Commentary
from enfilade.reference.legion.battle.declaring import Declaration, Pool
from enfilade.reference.legion.battle.measuring import reaches, sees
from enfilade.reference.legion.battle.questions import Flow, choose_freely, choose_or_decline
from enfilade.reference.legion.battle.world import MOST_TOKENS, Moment, Turn, Unit, World


class Purse:
    """The tokens that a unit may spend on a pool: its own, and one that a fellow clone lends."""

    def __init__(
        self, world: World, unit: Unit, wanted: Iterable[str] = (), barred: Unit | None = None
    ) -> None:
        self.world, self.unit = world, unit
        loans = (
            (token, ally)
            for token in wanted
            for ally in world.allies(unit)
            if unit.printed.type == ally.printed.type == "clone_trooper" and ally is not barred
            if ally.tokens[token] and reaches(unit, ally, 2) and sees(world, unit, ally)
        )
        self.borrowed, self.lender = next(loans, ("", unit))

    def count(self, token: str) -> int:
        if self.unit.may_not(token):
            return 0
        return min(self.unit.tokens[token] + (token == self.borrowed), MOST_TOKENS)

    def spend(self, token: str, amount: int) -> None:
        own = min(amount, self.unit.tokens[token])
        self.world.lose(self.unit, token, own)
        self.world.lose(self.lender, token, amount - own)


def attack(world: World, turn: Turn, action: Action) -> Flow[None]:
    """A whole attack, from the action that names its first defender."""
    world.lose(turn.unit, "aim", action.option)
    declaration = Declaration(world, turn, long_shot=bool(action.option))
    yield from resolve(world, turn, (yield from declaration.complete(world.units[action.target])))


def resolve(world: World, turn: Turn, pools: Sequence[Pool]) -> Flow[None]:
    attacker = turn.unit

    def moment(name: str, it: Unit, pool: Pool, weapon_cards: tuple[int, ...] = ()) -> Flow[None]:
        kind = "melee" if pool.melee else "ranged"
        return world.announce(Moment(name, it, attacker, pool.defender, kind, weapon_cards))

    world.attacking = True
    for pool in pools:
        if pool.defender.alive:
            yield from moment("form pool", attacker, pool, tuple(one.weapon.card for one in pool.volleys))
            yield from moment("defend", pool.defender, pool)
        if pool.defender.alive:
            guardian = None if pool.melee else (yield from _brace(world, pool.defender))
            if attacker.has("hunter") and pool.defender.trooper and pool.defender.wounds:
                world.gain(attacker, "aim")
            outcome = yield from _roll_pool(world, turn, pool, guardian)
            yield from _aftermath(world, attacker, pool, guardian, outcome)
        world.end_effects("attack")
    world.attacking = False
    for pool in sorted(pools, key=lambda pool: pool.defender.number):
        yield from moment("after defending", pool.defender, pool)
    yield from moment("after attack", attacker, pools[0])


def _guardians(world: World, defender: Unit) -> Iterator[Unit]:
    if defender.vehicle or defender.has("guardian"):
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
    may_duck = bool(defender.has("duck_and_cover") and defender.printed.courage)
    while True:
        options = [] if guardian else [Action("guard", ally.number) for ally in _guardians(world, defender)]
        options += [Action("accept", defender.number)] if may_duck else []
        action = yield from choose_or_decline(defender.side, options)
        if not action:
            return guardian
        if action.kind == "guard":
            guardian = world.units[action.unit]
            world.tell("guard", guardian, defender)
        else:
            may_duck = False
            world.gain(defender, "suppression")


def _roll_pool(world: World, turn: Turn, pool: Pool, guardian: Unit | None) -> Flow[Outcome]:
    attacker, defender = turn.unit, pool.defender
    attacking = Purse(world, attacker, ("aim", "surge"))
    defending = Purse(world, defender, ("dodge", "surge"), barred=guardian)
    keys = scenario.attacker_keys(world, turn, pool) | scenario.defender_keys(world, attacker, pool)
    keys |= {"attacker.aim": attacking.count("aim"), "attacker.surge_tokens": attacking.count("surge")}
    keys |= {"attacker.dodge": attacking.count("dodge")}
    keys |= {"defender.dodge": defending.count("dodge"), "defender.surge_tokens": defending.count("surge")}
    if guardian:
        keys |= scenario.guardian_keys(guardian, defender)
        guarding = Purse(world, guardian)
        keys |= {"guardian.dodge": guarding.count("dodge"), "guardian.surge_tokens": guarding.count("surge")}

    dice = Attack(keys, vars(world.switches))
    outcome = yield from Commentary(world, dice, attacker, defender, guardian or defender).play()

    spent = outcome.spent
    attacking.spend("aim", spent.aims)
    attacking.spend("surge", spent.attacker_surges)
    attacking.spend("dodge", spent.attacker_dodges)
    defending.spend("dodge", spent.dodges)
    defending.spend("surge", spent.defender_surges)
    defending.spend("shield", spent.shields)
    defending.spend("observation", spent.observation)
    if guardian:
        world.lose(guardian, "dodge", spent.guardian_dodges)
        world.lose(guardian, "surge", spent.guardian_surges)
    if defender.has("nimble") and spent.dodges:
        world.gain(defender, "dodge")
    return outcome


def _aftermath(
    world: World, attacker: Unit, pool: Pool, guardian: Unit | None, outcome: Outcome
) -> Flow[None]:
    defender = pool.defender
    exposed = [mini for mini in pool.exposed if mini.health]
    if world.switches.hidden_minis_are_safe:
        dealt, victims = outcome.wounds, exposed
    else:
        dealt, victims = min(outcome.wounds, sum(mini.threshold for mini in exposed)), defender.minis
    world.tell("result", attacker, defender, dealt)

    if guardian and outcome.guardian_used:
        if world.switches.guardians_are_suppressed:
            world.gain(guardian, "suppression")
        yield from wounds.suffer(world, guardian, outcome.guardian_wounds, attacker)

    yield from wounds.suffer(world, defender, dealt, attacker, victims)
    world.gain(defender, "suppression", outcome.suppression)
    world.gain(defender, "ion", outcome.ion)
    world.gain(defender, "poison", outcome.poison)
    world.gain(defender, "immobilize", outcome.immobilize)

    towed = dealt and scenario.pool_has(attacker, pool, "tow_cable")
    if towed and defender.alive and defender.vehicle and defender.printed.notched:
        yield from _tow(world, attacker.side, defender)
    yield from wounds.suffer(world, attacker, outcome.wounds_back, defender)


def _tow(world: World, side: int, unit: Unit) -> Flow[None]:
    action = yield from choose_freely(
        side, lambda: routes.pivots(unit), lambda one: routes.may_pivot(unit, one, 90)
    )
    if action:
        moving.pivot(world, unit, action)
