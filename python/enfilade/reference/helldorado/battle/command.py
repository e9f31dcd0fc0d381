"""Binary Command: gathering, refreshing, spending and losing Light and Dark tokens, and giving orders."""

from __future__ import annotations

from collections.abc import Iterator

from enfilade.play.actions import Action
from enfilade.reference.common import table
from enfilade.reference.helldorado.battle.position import Figure, Majority, Position, Status, Tokens
from enfilade.reference.helldorado.battle.questions import Asking, pick


def gather(position: Position) -> Asking[None]:
    """Each company's pool is its fighters' CMD. Its player gives a tint to the unmarked part."""

    def cmd(side: int, tint: str) -> int:
        return sum(each.profile.cmd for each in position.fighters(side) if each.profile.tint == tint)

    for side, company in enumerate(position.companies):
        company.base = company.current = Tokens(cmd(side, "light"), cmd(side, "dark"))
    for side, company in enumerate(position.companies):
        unmarked, dark = cmd(side, "none"), position.plan.unmarked_dark[side] or 0
        if unmarked and position.plan.unmarked_dark[side] is None:
            dark = yield from pick(side, "assign", range(unmarked + 1))
            position.tell("assign", side, option=dark)
        company.base = company.current = Tokens(
            company.base.light + unmarked - dark, company.base.dark + dark
        )


def refresh(position: Position, side: int) -> None:
    company = position.companies[side]
    tokens = company.current = company.base
    if tokens.light > tokens.dark:
        company.majority = Majority.LIGHT
    elif tokens.dark > tokens.light:
        company.majority = Majority.DARK
    else:
        company.majority = Majority.NEITHER
    position.tell("refresh", side, option=company.majority, x=tokens.light, y=tokens.dark)


def ways_to_pay(position: Position, side: int, cost: int, tint: str = "none") -> list[int]:
    """How many Dark tokens there are in each way that a side can cover a cost."""
    held = position.companies[side].current
    splits = {"light": [0], "dark": [cost], "none": list(range(cost + 1))}[tint]
    return [dark for dark in splits if dark <= held.dark and cost - dark <= held.light]


def spend(
    position: Position, side: int, cost: int, *, permanent: bool = False, tint: str = "none"
) -> Asking[None]:
    if cost == 0:
        return
    ways = ways_to_pay(position, side, cost, tint)
    dark = ways[0] if len(ways) == 1 else (yield from pick(side, "pay", ways))
    paid = Tokens(cost - dark, dark)
    company = position.companies[side]
    company.current = _less(company.current, paid)
    if permanent:
        company.base = _less(company.base, paid)
    position.tell("spend", side, option=permanent, x=paid.light, y=paid.dark)


def settle_death(position: Position, dead: Figure) -> Asking[None]:
    """The dead figure's company loses its CMD, and the other scores its cost."""
    card, company, killers = dead.profile, position.companies[dead.side], position.companies[1 - dead.side]
    dark = card.cmd if card.tint == "dark" else 0
    if card.cmd and card.tint == "none" and company.base.light and company.base.dark:
        dark = yield from pick(dead.side, "lose", range(card.cmd + 1), dead.number)
    dead.status = Status.DEAD
    position.tell("killed", dead.number)
    if card.cmd:
        lost, before = Tokens(card.cmd - dark, dark), company.base
        company.base, company.current = _less(company.base, lost), _less(company.current, lost)
        taken = _less(before, company.base)
        position.tell("lose", dead.number, x=taken.light, y=taken.dark)
    killers.score += card.cost
    if not dead.is_lemure or position.switches["lemures_count_for_dominance"]:
        killers.killed += card.cost if position.switches["dominance_by_points"] else 1


def _less(held: Tokens, lost: Tokens) -> Tokens:
    """What one tint cannot cover comes from the other, and neither goes below 0."""
    light_short, dark_short = max(0, lost.light - held.light), max(0, lost.dark - held.dark)
    return Tokens(max(0, held.light - lost.light - dark_short), max(0, held.dark - lost.dark - light_short))


def possible_orders(position: Position, side: int) -> Iterator[Action]:
    friends = position.standing(side)
    for number, (giver, order) in enumerate(position.orders):
        available = position.switches["orders_repeat"] or number not in position.orders_given
        if giver in friends and available and ways_to_pay(position, side, order.cost, order.tint):
            for friend in friends:
                near = order.range is None or table.within(giver.base, friend.base, order.range)
                if near and number not in friend.orders:
                    yield Action("order", giver.number, friend.number, number)


def give_order(position: Position, action: Action) -> Asking[None]:
    giver, order = position.orders[action.option]
    position.events.append(action)
    position.orders_given.add(action.option)
    position.figures[action.target].orders.add(action.option)
    yield from spend(position, giver.side, order.cost, permanent=order.permanent, tint=order.tint)
