"""The advantage cards that are used on units."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from enfilade.play.actions import Action
from enfilade.reference.legion.battle import ordering, strikes, suppression, wounds
from enfilade.reference.legion.battle.mission_state import ADVANTAGES
from enfilade.reference.legion.battle.missions import putting
from enfilade.reference.legion.battle.questions import Flow, choose_or_decline
from enfilade.reference.legion.battle.world import Unit, World

FOR_CLONES, FOR_VEHICLES, TO_AIM_AND_DODGE, TO_RECOVER = 1, 2, 3, 4


def _pick(
    world: World, side: int, units: Iterable[Unit], options: Iterable[int] = (0,)
) -> Flow[Action | None]:
    card = 1 + ADVANTAGES.index(world.mission.advantages[side])
    uses = [Action("advantage", unit.number, card, option) for unit in units for option in options]
    if action := (yield from choose_or_decline(side, uses)):
        world.tell(*action)
    return action


def _up_to(
    world: World, side: int, number: int, units: list[Unit], effect: Callable[[Unit], None]
) -> Flow[None]:
    for _ in range(number):
        if not (action := (yield from _pick(world, side, units))):
            return
        units.remove(world.units[action.unit])
        effect(world.units[action.unit])


def _give(unit: Unit, keyword: str) -> None:
    unit.world.goals.keywords[unit.number] = keyword


def _aim_and_dodge(unit: Unit) -> None:
    unit.world.gain(unit, "aim")
    unit.world.gain(unit, "dodge")


def garrison(world: World, side: int) -> Flow[None]:
    corps = [unit for unit in world.army(side) if unit.rank == "corps"]
    return _up_to(world, side, 1, corps, lambda unit: _give(unit, "prepared_position"))


def _go_covert(unit: Unit) -> None:
    if unit.has("infiltrate"):
        _aim_and_dodge(unit)
    else:
        _give(unit, "infiltrate")


def end_command_phase(world: World) -> Flow[None]:
    """The strikes are called, amid what happens as round 1's Activation Phase starts."""
    opening = (world.priority, 1 - world.priority) if world.round == 1 else ()
    for side in opening:
        if world.mission.advantages[side] == "Advanced Intel":
            world.sides[side].passes += 1
            world.tell("extra_pass", side)
    yield from strikes.call(world)
    for side in opening:
        army = world.army(side)
        match world.mission.advantages[side]:
            case "Cunning Deployment":
                yield from _up_to(world, side, 3, army, lambda unit: world.gain(unit, "dodge"))
            case "Armored Assault":
                vehicles = [unit for unit in army if unit.vehicle]
                yield from _up_to(world, side, 3, vehicles, lambda unit: world.gain(unit, "aim"))
            case "Rapid Deployment":
                clones = [
                    unit for unit in army if unit.rank == "corps" and unit.printed.type == "clone_trooper"
                ]
                yield from _up_to(world, side, 2, clones, lambda unit: _give(unit, "reinforcements"))
            case "Black Ops":
                squads = [unit for unit in army if unit.trooper and unit.rank in ("corps", "special_forces")]
                yield from _up_to(world, side, 1, [one for one in squads if len(one.minis) <= 6], _go_covert)


def before_orders(world: World, side: int) -> Flow[None]:
    card, uses = world.mission.advantages[side], world.goals.advantage_uses
    while card == "Command Override" and uses[side] < 2:
        droids = [
            unit
            for unit in world.army(side)
            if any(unit.has(f"ai_{deed}") for deed in ("aim", "attack", "dodge", "move"))
            and ordering.can_order(world, unit, unit)
        ]
        if not (action := (yield from _pick(world, side, droids))):
            return
        uses[side] += 1
        yield from ordering.give_order(world, world.units[action.unit], world.units[action.unit])
    for _ in range(2 if card == "Coordinated Strike" and not uses[side] else 0):
        units = [
            unit
            for unit in world.army(side)
            if unit.printed.card.faction == "republic"
            and not unit.printed.coordinate
            and unit.number not in world.goals.coordinating
        ]
        if not (action := (yield from _pick(world, side, units, (FOR_CLONES, FOR_VEHICLES)))):
            return
        uses[side] = 1
        world.goals.coordinating[action.unit] = (
            "Clone Trooper" if action.option == FOR_CLONES else "Republic Vehicle"
        )


def activation_starts(world: World, unit: Unit) -> Flow[None]:
    player = world.sides[unit.side]
    if world.mission.advantages[unit.side] != "No Time to Lose" or not player.passes:
        return
    if action := (yield from _pick(world, unit.side, [unit], (TO_AIM_AND_DODGE, TO_RECOVER))):
        player.passes -= 1
        if action.option == TO_RECOVER:
            yield from suppression.recover(world, unit)
        else:
            _aim_and_dodge(unit)


def catch_up(world: World) -> Flow[None]:
    """At a pause, dropped assets are put down and Extreme Discipline is offered."""
    goals = world.goals
    yield from putting.put_dropped(world)
    while goals.shaken:
        unit = world.units[min(goals.shaken)]
        goals.shaken.remove(unit.number)
        able = unit.alive and unit.tokens["suppression"] and goals.advantage_uses[unit.side] < 2
        if able and (yield from _pick(world, unit.side, [unit])):
            goals.advantage_uses[unit.side] += 1
            world.lose(unit, "suppression")
            yield from wounds.suffer(world, unit, 1)
            yield from putting.put_dropped(world)
