"""A game from setup to its end: dominance, the zone, upkeep, and the sides' goes."""

from __future__ import annotations

from collections.abc import Iterator

from enfilade.play.actions import Action
from enfilade.reference.helldorado.battle import command, deployment
from enfilade.reference.helldorado.battle.activation import activate
from enfilade.reference.helldorado.battle.position import SIDES, Figure, Position, leader
from enfilade.reference.helldorado.battle.questions import CHANCE, Asking, Question, pick
from enfilade.reference.helldorado.battle.stats import abilities

DRAW = 2


def battle(position: Position) -> Asking[None]:
    yield from command.gather(position)
    holder = position.dominance = yield from _first_dominance(position)
    position.tell("dominance", holder)
    if position.plan.zones:
        position.zone = yield from pick(
            _zone_picker(position, holder), "zone", range(len(position.plan.zones))
        )
        position.tell("zone", option=position.zone)
    yield from deployment.deploy(position, holder)
    for _ in range(position.switches["turns"]):
        holder = _upkeep(position, holder)
        yield from _action_phase(position, holder)
        if _ended_by_wipeout(position):
            break
        _end_turn(position)
    first, second = (company.score for company in position.companies)
    won = winner(position)
    position.tell("end", option=DRAW if won is None else won, x=first, y=second)


def winner(position: Position) -> int | None:
    """The side that has won a finished game, or None in a draw."""
    survivor = leader([bool(position.fighters(side)) for side in SIDES])
    if survivor is not None and position.switches["wipeout_loses"]:
        return survivor
    return leader([company.score for company in position.companies])


def _first_dominance(position: Position) -> Asking[int]:
    def cmd(fighters: list[Figure], *ranks: str) -> int:
        return sum(fighter.profile.cmd for fighter in fighters if fighter.profile.rank in ranks)

    def score(fighters: list[Figure]) -> int:
        significant = sum(not fighter.printed("insignificant") for fighter in fighters)
        first_contact = sum(fighter.printed("first_contact") for fighter in fighters)
        return cmd(fighters, "officer", "independent") + significant + first_contact

    for measure in (score, len, lambda fighters: cmd(fighters, "officer")):
        holder = leader([measure(position.fighters(side)) for side in SIDES])
        if holder is not None:
            return holder
    return (yield from pick(CHANCE, "toss", SIDES))


def _zone_picker(position: Position, holder: int) -> int | str:
    seers = [sum(fighter.printed("prescient") for fighter in position.fighters(side)) for side in SIDES]
    if not any(seers):
        return CHANCE
    most = leader(seers)
    return holder if most is None else most


def _upkeep(position: Position, holder: int) -> int:
    """Begin a turn, and say who holds dominance in it."""
    position.turn += 1
    position.tell("round", option=position.turn)
    for side in SIDES:
        command.refresh(position, side)
        for figure in position.standing(side):
            for ability in abilities(position, figure) & {"enlightened", "bloodthirsty"}:
                position.tell(ability, figure.number)
    if position.turn > 1:
        deadlier = leader([company.killed for company in position.companies])
        holder = position.dominance = holder if deadlier is None else deadlier
        position.tell("dominance", holder)
    for company in position.companies:
        company.killed = 0
    for figure in position.figures:
        figure.activated = False
    return holder


def _action_phase(position: Position, holder: int) -> Asking[None]:
    side = (yield from pick(holder, "start", SIDES)) if position.switches["holder_picks_starter"] else holder
    position.tell("start", side)
    opening = True
    while position.waiting():
        if not position.waiting(side):
            side = 1 - side
        action = yield Question(side, _goes(position, side, opening))
        if action.kind == "order":
            yield from command.give_order(position, action)
            continue
        if action.kind == "pass":
            position.tell("pass", side)
        else:
            yield from activate(position, position.figures[action.unit])
            if _ended_by_wipeout(position):
                return
        side, opening = 1 - side, False


def _goes(position: Position, side: int, opening: bool) -> Iterator[Action]:
    """What a side may do with its go."""

    def unactivated(whose: int) -> int:
        lemures_count = position.switches["lemures_count_for_passing"]
        return len([figure for figure in position.waiting(whose) if lemures_count or not figure.is_lemure])

    yield from command.possible_orders(position, side)
    yield from (Action("activate", figure.number) for figure in position.waiting(side))
    if not opening and unactivated(1 - side) > unactivated(side):
        yield Action("pass")


def _ended_by_wipeout(position: Position) -> bool:
    return bool(position.switches["wipeout_ends"]) and not all(position.fighters(side) for side in SIDES)


def _end_turn(position: Position) -> None:
    for figure in position.standing():
        if figure.cursed:
            figure.cursed_turns -= 1
            if figure.cursed_turns == 0:
                figure.cursed = 0
                position.tell("curse_ends", figure.number)
    for figure in position.figures:
        figure.orders.clear()
    position.orders_given.clear()
