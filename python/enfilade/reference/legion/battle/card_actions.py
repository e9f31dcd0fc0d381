"""The actions that unit and upgrade cards give."""

from __future__ import annotations

from collections.abc import Callable

from enfilade.legion.battle_file.plan import Card
from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.legion.battle import declaring, moving, resolving, wounds
from enfilade.reference.legion.battle.measuring import BAND, reaches
from enfilade.reference.legion.battle.questions import Flow, choose_or_decline
from enfilade.reference.legion.battle.routes import Route
from enfilade.reference.legion.battle.world import Turn, Unit, World

WITHOUT_TARGET = ("spotter", "take_cover", "dodge", "arsenal", "full_pivot")


def options(world: World, turn: Turn) -> list[Action]:
    """Every use of a card that has a fit target, whether or not the unit can pay for it."""
    unit, found = turn.unit, []
    for number, card in enumerate(unit.printed.cards):
        if number in unit.exhausted or number in turn.cards:
            continue
        if card.effect in WITHOUT_TARGET:
            found.append(Action("use", unit.number, 0, number))
        else:
            targets = [enemy for enemy in world.enemies(unit) if _may_target(world, turn, card, enemy)]
            found += [Action("use", unit.number, target.number, number) for target in targets]
    return found


def _may_target(world: World, turn: Turn, card: Card, enemy: Unit) -> bool:
    if card.effect not in ("suppress", "push", "choke", "throw") or not reaches(turn.unit, enemy, card.range):
        return False
    if card.effect == "throw":
        return declaring.may_throw(world, turn, enemy)
    spared = ("commander", "operative") if world.switches.choke_spares_operatives else ("commander",)
    return enemy.trooper and not (card.effect == "choke" and enemy.rank in spared)


def use(world: World, turn: Turn, action: Action) -> Flow[None]:
    unit, target = turn.unit, world.units[action.target]
    card = unit.printed.cards[action.option]
    world.tell("use", unit, 0, action.option)
    turn.cards.add(action.option)
    unit.exhaust(action.option)
    match card.effect:
        case "spotter":
            yield from _support(world, unit, card.x, "aim", lambda _: True)
        case "take_cover":
            anyone = world.switches.support_reaches_farther
            yield from _support(world, unit, card.x, "dodge", lambda ally: anyone or ally.trooper)
        case "dodge":
            world.gain(unit, "dodge", card.x)
        case "arsenal":
            unit.gained["arsenal"] += card.x
        case "full_pivot":
            unit.gained["full_pivot"] = 1
        case "suppress":
            world.gain(target, "suppression", card.x)
        case "choke":
            yield from _choke(world, unit, card, target)
        case "push":
            yield from moving.offer_move(
                unit.side, Route(world, target, "move", card.x if target.speed > 0 else 0)
            )
        case "throw":
            yield from resolving.resolve(world, turn, declaring.throw(world, turn, target))


def _support(world: World, unit: Unit, most: int, token: str, fit: Callable[[Unit], bool]) -> Flow[None]:
    """Hand a token to each of some nearby allies."""
    bands = 2 if world.switches.support_reaches_farther else 1
    allies = [ally for ally in world.army(unit.side) if fit(ally) and reaches(unit, ally, bands)]
    choices = [Action("choose", unit.number, ally.number) for ally in allies]
    for _ in range(most):
        action = yield from choose_or_decline(unit.side, choices)
        if not action:
            return
        choices.remove(action)
        world.gain(world.units[action.target], token)


def _choke(world: World, unit: Unit, card: Card, target: Unit) -> Flow[None]:
    if world.switches.choke_spares_operatives:
        yield from wounds.suffer(world, target, card.x, unit)
        return
    in_reach = [mini for mini in target.minis if table.within(unit.leader.base, mini.base, card.range * BAND)]
    victim = yield from wounds.pick(unit.side, target, in_reach)
    wounds.wound(world, target, victim, card.x, unit)
