"""Brings the fields of a state that an earlier release saved up to today's layout."""

from __future__ import annotations

from typing import Any

from enfilade._core import legion_battle
from enfilade.legion.battle_file.plan import TOKENS, Plan

_STAGES_1 = """
    each begin_round end_round promote bounty deployment deploy scout enter command reveal priority_roll
    nominate entourage orders coordinate fill_pools next_turn turn draw pick damaged_roll ion_roll rally_roll
    inspire take_stock compel end_activation actions alert react choose_subject push resettle place climb_roll
    compulsory crash form next_pool defend gather_dice attack_dice afflict tow wound casualty choke
    damage_roll destroy_weapon
"""
# Version 1 had one `mark` for all of these.
_MARKS = {
    "each": "then",
    "ion_roll": "successes",
    "rally_roll": "successes",
    "climb_roll": "successes",
    "orders": "among",
    "defend": "among",
    "compulsory": "count",
    "end_activation": "step",
}
_FOR_THE_ACTIVATION = 2
_LYING = 1


def migrated(plan: Plan, fields: dict[str, Any], version: int, stages: list[str] | None) -> dict[str, Any]:
    """`stages` are the names behind the saved numbers. A field that is left out keeps its default."""
    names = _STAGES_1.split() if stages is None else stages
    tasks = fields["agenda"][: fields["depth"]] if version == 1 else fields["agenda"]
    if version == 1:
        for task in tasks:
            _split_mark(plan, task, names[task["stage"]])
        if tasks and names[tasks[-1]["stage"]] == "push":
            tasks.insert(-1, _force_push(plan, fields["activation"]["unit"], tasks[-1], len(names)))
            fields["depth"] += 1
        names = [*names, "ability"]
        fields["mission"] = _points_of_interest(plan)
        _keep_gained_keywords(fields, any(names[task["stage"]] == "end_activation" for task in tasks))
    today = {name: number for number, name in enumerate(legion_battle.stages())}
    for task in tasks:
        task |= {key: today[names[task[key]]] for key in ("stage", "then") if key in task}
    return fields | {"agenda": tasks}


def _points_of_interest(plan: Plan) -> dict[str, Any]:
    """They have become tokens of the state, since some objectives move them."""
    places = (plan.table.pieces[piece].box.low for piece, _ in plan.mission.points_of_interest)
    tokens = [{"x": x, "y": y, "status": _LYING} for x, y in places]
    return {"tokens": tokens, "token_count": len(tokens)}


def _split_mark(plan: Plan, task: dict[str, int], stage: str) -> None:
    mark = task.pop("mark")
    if stage in _MARKS:
        task[_MARKS[stage]] = mark
    elif stage == "choose_subject":
        task["ability"] = _ability(plan, task["unit"], "spotter" if TOKENS[mark] == "aim" else "take_cover")


def _force_push(plan: Plan, pusher: int, push: dict[str, int], stage: int) -> dict[str, int]:
    """The ability that a push is now a step of, as it stands once that step has been played."""
    push["step"] = 1
    ability = _ability(plan, pusher, "push")
    return {
        "stage": stage,
        "ability": ability,
        "side": push["side"],
        "unit": pusher,
        "other": push["unit"],
        "step": 2,
    }


def _ability(plan: Plan, unit: int, effect: str) -> int:
    """The number of a unit's ability, among all those on cards."""
    owners = [
        (index, card.effect)
        for index, one in enumerate(plan.units)
        for card in one.cards
        for _ in range(card.abilities)
    ]
    return owners.index((unit, effect))


def _keep_gained_keywords(fields: dict[str, Any], under_way: bool) -> None:
    activation = fields["activation"]
    gained = {keyword: int(activation.pop(keyword, 0)) for keyword in ("arsenal", "full_pivot")}
    fields["modifiers"] = [
        {
            "unit": activation["unit"],
            "keyword": legion_battle.keyword_number(keyword),
            "amount": amount,
            "until": _FOR_THE_ACTIVATION,
        }
        for keyword, amount in gained.items()
        if amount and under_way
    ]
    fields["modifier_count"] = len(fields["modifiers"])
