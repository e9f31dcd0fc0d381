"""The sides take turns to move fighters out of the line-up."""

from __future__ import annotations

from functools import partial

from enfilade.play.actions import Action
from enfilade.reference.helldorado.battle import movement
from enfilade.reference.helldorado.battle.position import Position
from enfilade.reference.helldorado.battle.questions import Asking, Question


def deploy(position: Position, holder: int) -> Asking[None]:
    for figure in position.standing():
        figure.activated = not position.plan.units[figure.number].deploys
    side = 1 - holder
    while position.waiting():
        if not position.waiting(side):
            side = 1 - side
        action = yield Question(side, [Action("line_up")], partial(_allowed, position, side))
        if action.kind == "deploy":
            position.figures[action.unit].at = action.x, action.y
            position.tell("deploy", action.unit, x=action.x, y=action.y)
        for figure in position.waiting(side):
            figure.activated = action.kind == "line_up" or figure.number == action.unit
        side = 1 - side


def _allowed(position: Position, side: int, action: Action) -> bool:
    figure = next((each for each in position.waiting(side) if each.number == action.unit), None)
    if figure is None or action != Action("deploy", action.unit, x=action.x, y=action.y):
        return False
    depth, at = position.plan.table.depth, (action.x, action.y)
    from_its_edge = action.y if figure.at[1] < depth / 2 else depth - action.y
    return (
        from_its_edge + figure.radius <= depth // 4
        and movement.fits(position, figure, at)
        and not position.in_contact(figure, at)
    )
