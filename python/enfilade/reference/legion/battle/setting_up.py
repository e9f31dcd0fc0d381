"""What battle cards and the keywords about them do before deployment."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from enfilade.play.actions import Action
from enfilade.reference.legion.battle import advantages
from enfilade.reference.legion.battle.mission_state import MARKS, MOST_TOKENS
from enfilade.reference.legion.battle.missions import assets, ground, putting, reactions
from enfilade.reference.legion.battle.questions import Flow, choose, choose_or_decline
from enfilade.reference.legion.battle.world import Unit, World

PLACED = {"Supply Run": "cache", "Retrieve the Data": "core", "Align the Relay": "relay"}
AT_THE_CENTRE = {"Retrieve the Data": "core", "Align the Relay": "relay", "Failed Negotiations": "meeting"}
CARRIED = {
    "Destroy Enemy Base": ("bomb", 1),
    "Recon Mission": ("scanner", 1),
    "Surface Scan": ("scanner", 2),
    "Failed Negotiations": ("prisoner", 1),
}


def set_up(world: World) -> Flow[None]:
    world.after_suppression = partial(reactions.suppressed, world)
    sides = world.blue, 1 - world.blue
    yield from _objective(world, sides)
    yield from _secondary(world, sides)
    for side in sides:
        yield from _advantage(world, side)
    yield from _bounties(world)
    for side in sides:
        for unit in world.army(side):
            if unit.has("complete_the_mission") and len(world.goals.tokens) < MOST_TOKENS:
                yield from putting.put_new(world, side, world.goals.new("priority", side))


def assign(
    world: World, side: int, mark: str, number: int, among: list[Unit], *, may: bool = False
) -> Flow[None]:
    """A side gives a mark or an asset to some units that lack it."""
    units = [unit for unit in among if not ground.has_mark(world, unit, mark)]
    for _ in range(min(number, len(units))):
        options = [Action("assign", unit.number, 0, MARKS.index(mark)) for unit in units]
        ask: Callable[..., Flow[Action | None]] = choose_or_decline if may else choose
        action = yield from ask(side, options)
        if not action:
            return
        units.remove(world.units[action.unit])
        world.tell(*action)
        if mark in ("scanner", "bomb", "prisoner"):
            token = world.goals.new(mark, side)
            token.status, token.holder = "held", action.unit
        else:
            world.goals.marks[action.unit].add(mark)


def _objective(world: World, sides: tuple[int, int]) -> Flow[None]:
    if world.mission.victory == "signals":
        for side in sides:
            yield from assign(world, side, "named", 3, world.army(side))
        for side in sides:
            named = [unit for unit in world.army(1 - side) if ground.has_mark(world, unit, "named")]
            yield from assign(world, side, "intel", 2, named)
    if world.mission.victory == "outflank":
        for side in sides:
            led = [unit for unit in world.army(side) if unit.rank != "commander"]
            yield from assign(world, side, "vanguard", 3, led, may=True)


def _secondary(world: World, sides: tuple[int, int]) -> Flow[None]:
    card, goals = world.mission.secondary, world.goals
    if card in AT_THE_CENTRE:
        centre = world.table.width // 2, world.table.depth // 2
        putting.lay(world, world.blue, goals.new(AT_THE_CENTRE[card]), centre)
    for side in sides:
        if card == "Marked Targets":
            yield from assign(world, side, "marked", 2, world.army(side))
            yield from assign(world, side, "marked", 2, world.army(1 - side))
        if card == "Destroy Enemy Base":
            yield from putting.put_new(world, side, goals.new("base", side))
        for _ in range(2 * (card in PLACED)):
            yield from putting.put_new(world, side, goals.new(PLACED[card]))
    for side in sides if card in CARRIED else ():
        kind, number = CARRIED[card]
        yield from assign(
            world, side, kind, number, [unit for unit in world.army(side) if assets.may_carry(unit, kind)]
        )


def _advantage(world: World, side: int) -> Flow[None]:
    match world.mission.advantages[side]:
        case "Fortified Position":
            for _ in range(3):
                if not (yield from putting.put_new(world, side, world.goals.new("barricade", side))):
                    return
        case "Garrison":
            yield from advantages.garrison(world, side)
        case "Scrambled Orders":
            yield from putting.put_new(world, side, world.goals.new("scrambler", side))
        case "Ordnance":
            world.goals.new("ordnance", side)
        case "Strafing Run":
            world.goals.new("air_support", side)


def _bounties(world: World) -> Flow[None]:
    stack = world.switches.bounties_may_stack
    hunters = [unit for unit in world.units if unit.has("bounty")]
    for hunter in sorted(hunters, key=lambda unit: stack and unit.side != world.blue):
        options = [
            Action("choose", hunter.number, enemy.number)
            for enemy in world.army(1 - hunter.side)
            if enemy.rank in ("commander", "operative") and (stack or not enemy.bounty)
        ]
        if options:
            action = yield from choose(hunter.side, options)
            world.units[action.target].bounty = True
            world.tell("bounty", hunter, action.target)
    for unit in world.units:
        if unit.has("hunted") and any(hunter.side != unit.side for hunter in hunters):
            unit.bounty = True
            world.tell("assign", unit, 0, MARKS.index("bounty"))
