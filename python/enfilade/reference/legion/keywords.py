"""The abilities that keywords stand for, as docs/spec/legion-keywords.md defines them."""

from __future__ import annotations

import re
from functools import cache

from enfilade.cards.model import Ability, Keyword
from enfilade.reference.legion import abilities

_TOGETHER = "has 1 (other allied within 2, with Mandalorians Are Stronger Together)"
_SEEN = "lose keyword Incognito for the game"

# Each row that `use_keyword` names, in order.
ROWS = (
    ("attack_run", Ability("activation start", "speed +1 | speed -1", may=True)),
    ("bolster", Ability("action", "up to X allied within 2: gain surge 1")),
    (
        "calculate_odds",
        Ability(
            "action", "1 allied trooper within 2, in sight: gain aim 1; gain dodge 1; gain suppression 1"
        ),
    ),
    ("defend", Ability("ordered", "gain dodge X")),
    ("demoralize", Ability("after rally", "up to X enemy within 2, repeating: gain suppression 1")),
    ("disciplined", Ability("ordered", "remove suppression X", condition="with suppression", may=True)),
    ("fire_support", Ability("ordered", "gain standby 1")),
    ("generator", Ability("end phase", "gain shield X")),
    ("observe", Ability("action", "1 enemy within 3, in sight: gain observation X")),
    ("quick_thinking", Ability("action", "gain aim 1; gain dodge 1")),
    (
        "regenerate",
        Ability(
            "activation end",
            "roll 1 per wound at most X white defense for block or surge; heal 1 per success",
            condition="wounded",
        ),
    ),
    ("reinforcements", Ability("end phase", "move 1", condition="round 1")),
    ("smoke", Ability("action", "place smoke X")),
    ("strategize", Ability("action", "gain suppression 1; X allied within 2: gain aim 1; gain dodge 1")),
    ("target", Ability("ordered", "gain aim X")),
    ("ataru_mastery", Ability("after attack", "gain dodge 1")),
    ("ataru_mastery", Ability("after defending", "gain aim 1")),
    (
        "distract",
        Ability(
            "free action",
            "1 enemy trooper within 2, in sight: mark for the round;"
            "self: lose keyword Inconspicuous for the round",
        ),
    ),
    ("distract", Ability("always", "each marked: must attack (self)")),
    (
        "divine_influence",
        Ability(
            "always",
            "keyword Guardian 2 for (self); rule guards crits",
            who="each other allied trooper within 1, in sight, named Ewok",
        ),
    ),
    ("enrage", Ability("always", "keyword Charge; courage none", condition="wounds X")),
    (
        "exemplar",
        Ability("always", "each other allied within 2, in sight, kin: borrow 1 aim dodge surge from (self)"),
    ),
    ("incognito", Ability("after attack", _SEEN)),
    ("incognito", Ability("after defending", _SEEN)),
    ("incognito", Ability("activation start", _SEEN, may=True)),
    ("juyo_mastery", Ability("after rally", "extra action", condition="wounded")),
    (
        "latent_power",
        Ability(
            "activation end",
            "gain suppression 1; roll 1 red defense;"
            "1 enemy within 1, rolled surge: gain suppression 2; gain immobilize 2;"
            "1 allied trooper within 1, not droid, wounded or with poison, rolled blank:"
            "heal 1 if wounded | remove poison 1 if with poison",
            may=True,
        ),
    ),
    (
        "mandalorians_are_stronger_together",
        Ability("after attack", "gain dodge 1", condition=f"spent aim, {_TOGETHER}"),
    ),
    (
        "mandalorians_are_stronger_together",
        Ability("after defending", "gain aim 1", condition=f"spent dodge, {_TOGETHER}"),
    ),
    ("master_storyteller", Ability("action", "up to 1 allied within 2, named Ewok, per round: gain surge 2")),
    (
        "mechanized_infantry",
        Ability(
            "activation phase start",
            "up to 1 other allied vehicle within 2: gain aim 1 | gain dodge 1;"
            "self: gain aim 1 if option 1; gain dodge 1 if option 2",
        ),
    ),
    ("one_step_ahead", Ability("revealed", "move 1", condition="not pips equal or undeployed")),
    ("one_step_ahead", Ability("revealed", "up to 1 allied: move 1", condition="pips equal, not undeployed")),
    (
        "override",
        Ability(
            "activation start",
            "gain suppression 1; it: forbid ai",
            on="other allied within 3, with AI, not ordered",
            condition="not panicked",
            may=True,
        ),
    ),
    (
        "ruthless",
        Ability(
            "activation start",
            "it: wound 1; extra action",
            on="other allied corps trooper within 2, in sight, ordered",
            may=True,
        ),
    ),
    (
        "self_destruct",
        Ability(
            "action",
            "each other within 1, in sight: roll X black attack; wound 1 per rolled crit or surge;"
            "gain suppression 1 per rolled hit; self: defeat",
            condition="half wounded",
        ),
    ),
    ("swashbuckler", Ability("after attack", "gain dodge 1", condition="spent aim")),
    (
        "tempted",
        Ability(
            "after attack",
            "attack action | move 2 unhindered",
            on="enemy within 3",
            condition="killed",
            may=True,
            limit="once per round",
        ),
    ),
    ("unstoppable", Ability("activation phase start", "extra order token")),
    (
        "victory_or_death",
        Ability(
            "after defending", "gain suppression 1; gain aim 1 | gain dodge 1", condition="wounding", may=True
        ),
    ),
    (
        "we_fight_for_our_family",
        Ability("after attack", "1 other allied within 2, with We Fight for Our Family: gain dodge 1"),
    ),
    ("wound", Ability("setup", "wound X")),
    (
        "wheel_mode",
        Ability(
            "activation start",
            "speed 3 for the activation; lose keyword Unconcerned; keyword AI: Move; keyword Cover 2;"
            "forbid attacks; forbid shields",
            may=True,
            until="round",
        ),
    ),
)

_ITEM = re.compile(r"(aim|dodge|surge|standby|recover|move)(?: (\d+|x)\b)?")
_GREEN = "token aim or token dodge"


@cache
def of_row(row: int, x: int) -> abilities.Ability:
    _, written = ROWS[row]
    do, condition = (text.replace("X", str(x)) for text in (written.do, written.condition))
    return abilities.read(written._replace(do=do, condition=condition))


def _items(keyword: Keyword) -> list[tuple[str, str]]:
    """Each item after the colon, with its number."""
    return [
        (item, "1 per pip" if number == "x" else number or str(keyword.x or 1))
        for item, number in _ITEM.findall(keyword.of.lower())
    ]


def _step(item: str, number: str) -> str:
    return {"recover": "recover", "move": "move action"}.get(item, f"gain {item} {number}")


def _the_way(keyword: Keyword) -> str:
    items = _items(keyword)
    kin = "other allied within 2, named Children of the Watch"
    if len(items) == 1:
        return f"up to {items[0][1]} {kin}: {_step(items[0][0], '1')}"
    ways = (f"up to {n} {kin}, option {way}: {_step(item, '1')}" for way, (item, n) in enumerate(items, 1))
    return "; ".join(("nothing | nothing", *ways))


def _first_aid(keyword: Keyword, free: bool) -> Ability:
    x, capacity = keyword.x or 1, re.search(r"\d+", keyword.of)
    do = f"heal {x} if wounded | restore {x} if fallen | "
    if keyword.name == "repair":
        who = "droid or vehicle, not with Unconcerned, wounded or fallen or damaged or with ion"
        do += f"remove ion {x} if with ion | mend if damaged"
    else:
        who = "trooper, not droid, wounded or fallen or with poison"
        do += f"remove poison {x} if with poison"
    return Ability(
        "free action" if free else "action",
        do,
        who=f"1 allied within 1, in sight, {who}",
        limit=f"{capacity[0] if capacity else 1} times per game",
    )


def of_card(keyword: Keyword, free: bool) -> tuple[Ability, ...]:
    """The abilities of a keyword that is a card, or none. `free` is its upgrade's `action`."""
    x = keyword.x or 1
    words, last_x = keyword.of, re.search(r" (\d+)$", keyword.of)
    if keyword.name == "advanced_targeting" and last_x:
        words, x = words[: last_x.start()], int(last_x[1])
    who = " or ".join(f"like {part.strip()}" for part in words.split(",") if part.strip())
    near = f"other allied within 2, {who}"
    if keyword.of == "X":
        return (Ability("always", f"keyword {keyword.name} 1 per pip"),)
    if keyword.name in ("repair", "treat"):
        return (_first_aid(keyword, free),)
    if keyword.name == "pulling_the_strings":
        return (Ability("action", f"1 trooper, {near}: attack action | move action"),)
    if not keyword.of:
        return ()
    match keyword.name:
        case "advanced_targeting":
            return (Ability("form pool", f"gain aim {x}", condition=f"one pool; defender is {who}"),)
        case "aid":
            do = f"up to 1 {near}, in sight, repeating, per amount: take that 1 from self;"
            do += "self: gain suppression 1 per removed"
            return (Ability("gained", do, condition=f"{_GREEN} or token surge", may=True),)
        case "cache":
            return (Ability("setup", "; ".join(f"store {item} {n}" for item, n in _items(keyword))),)
        case "direct":
            return (Ability("issue orders", f"1 allied within 2, {who}: order"),)
        case "guardian":
            return (Ability("always", f"keyword Guardian {x} for ({who})"),)
        case "guidance":
            ways = "gain aim 1 | gain dodge 1 | recover | gain standby 1 | move action"
            return (Ability("action", f"1 {near}: {ways}"),)
        case "independent":
            joint = " | " if " or " in keyword.of.lower() else "; "
            do = joint.join(_step(*item) for item in _items(keyword))
            return (Ability("activation phase start", do, condition="not ordered"),)
        case "retinue":
            return (
                Ability("activation phase start", "gain aim 1 | gain dodge 1", condition=f"has 1 ({near})"),
                Ability("always", f"back up ({who})"),
            )
        case "teamwork":
            return (
                Ability("gained", f"each {near}: gain that 1", condition=_GREEN),
                Ability("gained", "gain that 1", on=near, condition=_GREEN),
            )
        case "this_is_the_way":
            return (Ability("ordered", _the_way(keyword)),)
    return ()
