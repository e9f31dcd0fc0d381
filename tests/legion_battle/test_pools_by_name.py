"""A pool that is formed by names is the pool that a battle forms in the same position."""

from collections import Counter
from itertools import product

import pytest

import enfilade
from enfilade.cards import builtin, load
from enfilade.legion.keywords import FIELDS
from enfilade.play import Action
from tests.legion_battle.script import CLASSIC, CURRENT, DONE, unit

CHARMS = """
[[upgrades]]
name = "Coin"
slot = "gear"
points = 1
needs_no_slot = true
abilities = [
  { when = "form pool", do = "keyword Pierce 1; add dice 1 white; upgrade dice 2; gain aim 1" },
  { when = "defend", do = "gain dodge 1; surge block; attacker: lose keyword Precise" },
]
[[upgrades]]
name = "Flag"
slot = "force"
points = 1
needs_no_slot = true
abilities = [
  { when = "always", if = "trooper", do = "keyword Cover 1; courage +1; keyword Critical 1" },
  { when = "activation start", do = "surge crit; keyword Anti-Personnel 1" },
  { when = "form pool", on = "enemy", if = "ranged; it is with aim", do = "it: forbid spending aim" },
  { when = "form pool", if = "defender is vehicle", do = "keyword Impact 1 per aim" },
]
"""
# A battle places the wounds itself, so its pool does not hold the defender's size.
SIZE = ("minis", "health", "last_health", "resilience", "wounds_taken")
VEHICLE = FIELDS["defender.type"].words["vehicle"]


def options_now(state, weapon):
    """What a question must say of the position in which the battle's attacker picks its first weapon."""
    ours, theirs = state["units.0"], state["units.1"]
    options = {"aim": ours["aim"], "surge_tokens": ours["surge"], "attacker_dodge": ours["dodge"]}
    options |= {key: theirs[key] for key in ("dodge", "suppression", "observation")}
    options |= {"defender_surge_tokens": theirs["surge"], "shields": theirs["shield"]}
    arc = {"left": "sides", "right": "sides"}.get(arc := (*weapon.arcs, "front")[0], arc)
    return options | {"moved": state["activation.moved"], "arc": arc}


def in_a_battle(rules, cards, attacker, defender):
    """The first pool of a ranged attack with all that may fire, and the options that say the same by name."""
    ours = unit("ours", attacker, 36, 10, facing=90, aim=1, surge=1)
    theirs = unit("theirs", defender, 36, 21, facing=270, dodge=1)
    sides = [{"name": name, "units": [one], "hand": []} for name, one in (("Blue", ours), ("Red", theirs))]
    battle = enfilade.load_battle({"rules": rules, "table": [72, 36], "sides": sides}, cards=cards)
    state, fired, options = battle.start(), Counter(), None
    weapons = enfilade.legion.battles.plan(battle.to_dict()).units[0].weapons
    wanted = ("weapon", "attack", "draw", "activate", "token", "done", "roll_defense")
    while (legal := state.legal_actions())[0].kind != "roll_attack":
        action = next((one for kind in wanted for one in legal if one.kind == kind), legal[0])
        if action.kind == "roll_defense":
            action = Action("roll_defense", option=2)
        if action == DONE and not fired and any(one.kind == "aim" for one in legal):
            return None
        if action.kind == "weapon":
            fired[weapons[action.option].name] += action.target
            options = options or options_now(state, weapons[action.option])
            options["range"] = state["attack.pools.0.band"]
        state.apply(action)
    return state["dice.attack"], options | {"weapons": dict(fired)}


def differences(pool, attack):
    named = dict(zip(pool, attack.values.values(), strict=True))
    skipped = {*SIZE, *["courage"] * (pool["type"] == VEHICLE)}  # a vehicle's is never read
    if not named["jarkai_mastery"]:
        skipped.add("attacker_dodge")
    if any(line.startswith("The weapons' keywords") for line in attack.pool):
        # A battle upgrades white dice first, and a question whichever are best.
        for dice in (pool, named):
            red, black, white = dice.pop("red"), dice.pop("black"), dice.pop("white")
            dice["dice"] = red + black + white, 2 * red + black
    return {key: (pool[key], named[key]) for key in pool.keys() - skipped if pool[key] != named[key]}


def same_pools(rules, cards, pairs):
    """How many of the pairs could be compared."""
    compared = 0
    for attacker, defender in pairs:
        if found := in_a_battle(rules, cards, attacker, defender):
            pool, options = found
            attack = enfilade.legion.attack(attacker, defender, rules=rules, cards=cards, **options)
            assert not differences(pool, attack), (attacker, defender, options)
            compared += 1
    return compared


@pytest.mark.parametrize("rules", [CLASSIC, CURRENT])
def test_built_in_cards(rules):
    cards = builtin(rules)
    units = [cards.field(card) for card in cards.units]
    armed = [
        f"{cards.label(one)} + {card.id}"
        for one, card in product(units, cards.upgrades)
        if card.weapons and not one.misfit(card) and card.slot != "grenades"
    ]
    names = list(map(cards.label, units))
    pairs = [(one, names[7 * place % len(names)]) for place, one in enumerate(names + armed)]
    assert same_pools(rules, cards, pairs) > len(pairs) // 2


def test_house_cards_with_abilities(tmp_path):
    (tmp_path / "charms.toml").write_text(CHARMS)
    charms = ("", " + Coin", " + Flag", " + Coin + Flag")
    ours = [name + charm for name in ("Stormtroopers + DLT-19", "AT-ST") for charm in charms]
    theirs = [name + charm for name in ("Rebel Troopers", "AT-RT") for charm in charms]
    assert same_pools(CURRENT, load(tmp_path / "charms.toml"), product(ours, theirs)) == 64
