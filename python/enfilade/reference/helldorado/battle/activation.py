"""One figure's activation: what it may do, and what each action does."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from enfilade._common.terrain import Point
from enfilade.play.actions import Action
from enfilade.reference.helldorado.battle import attacks, command, lemures, movement, shooting
from enfilade.reference.helldorado.battle.position import Figure, Position, Status
from enfilade.reference.helldorado.battle.questions import Asking, Question
from enfilade.reference.helldorado.battle.stats import abilities

PACES = {"walk": 1, "run": 2, "assault": 1, "charge": 2, "disengage": 1}  # how many times DPT
NAMING_A_POINT = frozenset({*PACES, "summon"})


def activate(position: Position, figure: Figure) -> Asking[None]:
    figure.activated = True
    position.activations += 1
    position.tell("activation", figure.number)
    action = yield Question(figure.side, _on_the_spot(position, figure), partial(_allowed, position, figure))
    yield from _perform(position, figure, action)
    if action.kind == "walk" and figure.profile.tir is not None and position.switches["walk_then_shoot"]:
        shots = (option for option in _on_the_spot(position, figure) if option.kind in ("shoot", "wait"))
        yield from _perform(position, figure, (yield Question(figure.side, shots)))
    for fallen in position.figures:
        if fallen.status == Status.FALLEN:
            yield from command.settle_death(position, fallen)


def _on_the_spot(position: Position, figure: Figure) -> Iterator[Action]:
    """The legal actions that name no point."""
    yield Action("wait", figure.number)
    if figure.profile.cbt is not None:
        yield from (Action("melee", figure.number, enemy.number) for enemy in position.in_contact(figure))
    yield from (Action("shoot", figure.number, enemy.number) for enemy in shooting.targets(position, figure))
    yield from (Action("cast", figure.number, enemy.number) for enemy in lemures.targets(position, figure))


def _allowed(position: Position, figure: Figure, action: Action) -> bool:
    """Whether an action that names a point is legal."""
    kind, to = action.kind, (action.x, action.y)
    if kind not in NAMING_A_POINT or action.unit != figure.number or action.option or action.facing:
        return False
    if position.engaged(figure) != (kind == "disengage"):
        return False
    if kind in ("walk", "run", "disengage"):
        ends_free = not position.in_contact(figure, to)
        return action.target == 0 and ends_free and movement.can_reach(position, figure, to, PACES[kind])
    if action.target not in range(len(position.figures)):
        return False
    target = position.figures[action.target]
    if kind == "summon":
        return lemures.can_summon(position, figure, target, to)
    return (
        figure.profile.cbt is not None
        and target in position.in_contact(figure, to)
        and movement.can_reach(position, figure, to, PACES[kind])
        and bool(command.ways_to_pay(position, figure.side, movement.price_of_fear(position, figure, to)))
    )


def _perform(position: Position, figure: Figure, action: Action) -> Asking[None]:
    position.events.append(action)
    target, to = position.figures[action.target], (action.x, action.y)
    match action.kind:
        case "walk" | "run":
            figure.at = to
        case "assault" | "charge":
            yield from _enter_contact(position, figure, to)
            yield from attacks.melee(position, figure, target, charge=action.kind == "charge")
        case "melee":
            yield from attacks.melee(position, figure, target)
        case "disengage":
            yield from _disengage(position, figure, to)
        case "shoot":
            yield from attacks.shot(position, figure, target)
        case "summon":
            yield from lemures.summon(position, target, to)
        case "cast":
            lemures.cast(position, figure, target)


def _enter_contact(position: Position, mover: Figure, to: Point) -> Asking[None]:
    mover.at = to
    for enemy in movement.feared(position, mover, to):
        position.tell("frightened", mover.number, enemy.number)
    price, permanent = movement.price_of_fear(position, mover, to), position.switches["frightening_permanent"]
    yield from command.spend(position, mover.side, price, permanent=bool(permanent))


def _disengage(position: Position, leaver: Figure, to: Point) -> Asking[None]:
    switches = position.switches
    slips_away = switches["teleport_leaves_freely"] and "teleportation" in abilities(position, leaver)
    strikers = [enemy for enemy in position.in_contact(leaver) if enemy.profile.cbt is not None]
    if strikers and switches["disengage_attack"] and not slips_away:
        strike = yield Question(
            1 - leaver.side, [Action("strike", s.number, leaver.number) for s in strikers]
        )
        position.events.append(strike)
        yield from attacks.melee(position, position.figures[strike.unit], leaver, one_sided=True)
    if leaver.status == Status.STANDING:
        leaver.at = to
        position.tell("moved", leaver.number, x=to[0], y=to[1])
