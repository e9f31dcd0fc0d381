"""One unit's activation, from its first die to its poison."""

from __future__ import annotations

from enfilade.play.actions import Action
from enfilade.reference.legion.battle import (
    actions,
    advantages,
    arriving,
    deployment,
    mobility,
    moving,
    suppression,
    wounds,
)
from enfilade.reference.legion.battle.measuring import is_near_marker, panicked, reaches
from enfilade.reference.legion.battle.missions import assets, reactions
from enfilade.reference.legion.battle.moments import Moment
from enfilade.reference.legion.battle.questions import Flow, choose_or_decline, roll, roll_white
from enfilade.reference.legion.battle.world import Order, Turn, Unit, World
from enfilade.reference.legion.dice import BLANK, RED_DEFENSE, WHITE_DEFENSE

AI_KEYWORDS = ("ai_attack", "ai_move", "ai_dodge", "ai_aim")


def activate(world: World, unit: Unit, *, extra: bool = False) -> Flow[None]:
    """An `extra` activation leaves the unit's order as it is."""
    ordered = unit.order == Order.FACEUP and not extra
    if extra:
        unit.extra_activations -= 1
    else:
        unit.order = Order.ACTIVATED
    world.activations += 1
    world.tell("activation", unit)
    world.turn = turn = Turn(unit, actions=2, ordered=ordered)
    yield from assets.offer_to_cash(world, unit)
    yield from advantages.activation_starts(world, unit)
    yield from world.announce(Moment("activation start", unit))
    yield from deployment.infiltrate(world, unit)
    if unit.alive:
        if unit.lasting("courage none"):
            world.lose(unit, "suppression")
        lost = (yield from _roll_for_damage(world, unit)) + (yield from _roll_for_ion(world, unit))
        turn.actions = max(0, turn.actions - lost)
        yield from _rally(world, unit)
    if unit.alive:
        turn.programmed = not ordered and _ai_wakes(unit) and not unit.may_not("ai")
        if unit.on_table and panicked(world, unit):
            yield from _panic(world, unit)
        else:
            turn.actions = max(0, turn.actions - _pinned(unit))
            world.tell("actions", unit, 0, turn.actions, world.cause("suppression" if _pinned(unit) else ""))
            yield from _act(world, turn)
    if unit.alive:
        yield from _finish(world, turn)
    world.turn = None


def _rally(world: World, unit: Unit) -> Flow[None]:
    """Steps 3 and 4."""
    die, successes = RED_DEFENSE if unit.has("indomitable") else WHITE_DEFENSE, 0
    for _ in range(_rally_dice(world, unit)):
        successes += (yield from roll(world, unit, die, "rally")) != BLANK
    yield from suppression.shed(
        world, unit, min(successes, 1) if unit.has("slow_rally") else successes, rallying=True
    )
    if not world.switches.keywords_at_activation_end:
        yield from _inspire(world, unit)
    yield from world.announce(Moment("after rally", unit))


def _rally_dice(world: World, unit: Unit) -> int:
    if not unit.tokens["suppression"] or unit.may_not("rallying"):
        return 0
    painters = {one.side for one in world.markers if one.kind == "graffiti" and is_near_marker(unit, one, 2)}
    return max(1, unit.tokens["suppression"] + (unit.side in painters) - (1 - unit.side in painters))


def _has_ai(unit: Unit) -> bool:
    return any(map(unit.has, AI_KEYWORDS))


def _ai_wakes(unit: Unit) -> bool:
    halved = unit.vehicle and 2 * len(unit.minis) <= len(unit.roster)
    return _has_ai(unit) and (unit.suppressed or unit.damage == "damaged" or halved)


def _pinned(unit: Unit) -> bool:
    """Whether suppression costs the unit an action."""
    return unit.suppressed and unit.printed.type != "droid_trooper"


def _roll_for_damage(world: World, unit: Unit) -> Flow[int]:
    """The actions that a damaged vehicle loses."""
    if unit.damage != "damaged" or (_has_ai(unit) and world.switches.ai_replaces_damage_roll):
        return 0
    return (yield from roll_white(world, unit, 1, "damaged")).count(BLANK)


def _roll_for_ion(world: World, unit: Unit) -> Flow[int]:
    """The actions that ion tokens cost."""
    if not world.switches.ion_is_rolled:
        return unit.tokens["ion"]
    return int(BLANK in (yield from roll_white(world, unit, unit.tokens["ion"], "ion")))


def _inspire(world: World, unit: Unit) -> Flow[None]:
    for _ in range(unit.has("inspire")):
        shaken = [
            ally
            for ally in world.allies(unit)
            if ally.tokens["suppression"] and reaches(unit, ally, 2)
            if not ally.may_not("losing suppression")
        ]
        action = yield from choose_or_decline(
            unit.side, [Action("choose", unit.number, ally.number) for ally in shaken]
        )
        if not action:
            return
        world.lose(world.units[action.target], "suppression", 1, by="inspire")


def master_the_force(world: World, unit: Unit) -> None:
    spent = [card for card in unit.resting if unit.printed.cards[card].force]
    world.ready(unit, spent[: unit.has("master_of_the_force")], by="master of the force")


def _panic(world: World, unit: Unit) -> Flow[None]:
    world.tell("panic", unit)
    reactions.drop_assets(world, unit)
    if not world.switches.panic_flees:
        world.lose(unit, "suppression", unit.courage)
    elif (yield from moving.flee(world, unit)):
        yield from actions.react(world, unit)
    yield from world.announce(Moment("panics", unit))


def _act(world: World, turn: Turn) -> Flow[None]:
    """Steps 6 to 10."""
    unit = turn.unit
    if arriving.is_held_back(unit):
        yield from arriving.arrive_late(world, unit)
        return
    owes_compulsory = (yield from _enter(world, turn)) if unit.in_reserve else True
    if not unit.on_table:
        return
    yield from _offer_compel(world, turn)
    put_off = False
    if mobility.must_keep_moving(unit) and owes_compulsory:
        put_off = yield from _compulsory_move(world, turn, may_wait=world.switches.compulsory_move_may_wait)
    yield from actions.take_actions(world, turn)
    if put_off and unit.alive:
        yield from _compulsory_move(world, turn, may_wait=False)


def _note_move(turn: Turn, *, is_action: bool) -> None:
    turn.moved = True
    turn.programmed &= not turn.unit.has("ai_move")
    if is_action:
        turn.taken.append("move")
        turn.begin_move()


def _enter(world: World, turn: Turn) -> Flow[bool]:
    """Returns whether a speeder would still owe its compulsory move."""
    unit = turn.unit
    action = yield from deployment.enter(world, unit, turn.actions)
    entry = action and deployment.entry(world, unit, action)
    if not action or not entry:
        return False
    turn.actions -= entry.cost
    _note_move(turn, is_action=True)
    turn.chosen_moves += not entry.compulsory
    deployment.come_in(world, unit, action, entry)
    if world.switches.standby_comes_first:
        yield from actions.react(world, unit)
        moving.reward_standard_move(world, unit)
    else:
        moving.reward_standard_move(world, unit)
        yield from actions.react(world, unit)
    yield from arriving.unload(world, unit)
    return not entry.compulsory


def _compels(ally: Unit, unit: Unit) -> bool:
    named = (*ally.printed.compel, *["corps trooper"] * ally.has("compel"))
    return unit.is_among(named) and not ally.lasting("lose keyword", "compel") and reaches(ally, unit, 2)


def _offer_compel(world: World, turn: Turn) -> Flow[None]:
    unit = turn.unit
    driven = unit.has("dauntless") or any(_compels(ally, unit) for ally in world.allies(unit))
    if (
        driven
        and _pinned(unit)
        and (yield from choose_or_decline(unit.side, [Action("accept", unit.number)]))
    ):
        world.gain(unit, "suppression", by="compel")
        turn.free_move = True


def _compulsory_move(world: World, turn: Turn, *, may_wait: bool) -> Flow[bool]:
    """Returns whether the move was put off."""
    if turn.unit.speed <= 0:
        return False
    move = moving.CompulsoryMove(world, turn.unit)
    action = yield from move.ask(may_wait)
    if may_wait and not action:
        return True
    yield from move.make(action)
    if action:
        _note_move(turn, is_action=world.switches.compulsory_move_is_action)
        if world.switches.compulsory_move_is_action and not world.switches.standby_comes_first:
            yield from actions.react(world, turn.unit)
    return False


def _finish(world: World, turn: Turn) -> Flow[None]:
    unit = turn.unit
    if world.switches.keywords_at_activation_end:
        yield from _inspire(world, unit)
    yield from world.announce(Moment("activation end", unit))
    if not unit.alive:
        return
    reactions.activation_ends(world, unit)
    if world.switches.keywords_at_activation_end:
        master_the_force(world, unit)
    unused = [card for card in unit.resting if card not in turn.cards]
    world.ready(unit, [card for card in unused if unit.printed.cards[card].cycle], by="cycle")
    poison = unit.tokens["poison"]
    for token in ("ion", "poison", "immobilize"):
        world.lose(unit, token)
    yield from wounds.suffer(world, unit, poison)
