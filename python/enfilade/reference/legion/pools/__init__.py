"""Attacks whose sides are named cards. Only the reading of options and of names is shared with the core's."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from enfilade._common import rule_sets, values
from enfilade.cards.choosing import resolve
from enfilade.cards.model import COLOURS
from enfilade.errors import Error
from enfilade.legion import reading
from enfilade.legion.keywords import FIELDS, read_switches
from enfilade.legion.pools.keys import plain_keys, read_picks
from enfilade.legion.pools.units import take_unit
from enfilade.legion.scenario import SIDES, names_units
from enfilade.reference.common.tree import NO_DEADLINE
from enfilade.reference.legion.answers import Answers
from enfilade.reference.legion.pools import shooting
from enfilade.reference.legion.pools.account import Account, account
from enfilade.reference.legion.pools.parties import party, tokens_of
from enfilade.reference.legion.pools.playing import Choice, Outlook, Values, attacks_in
from enfilade.reference.legion.pools.scene import Scene
from enfilade.reference.legion.pools.situation import situation_of
from enfilade.reference.legion.pools.units import Unit

# What the core takes for equal means.
_TIE = 1e-12


class Formed(NamedTuple):
    """An attack, with the parts of `enfilade.legion.Attack` that the reference uses."""

    values: Values
    rules: str
    switches: dict[str, bool]
    title: str = ""
    accounts: tuple[Account, ...] = ()  # of keywords and cards, not of abilities
    rivals: tuple[Values, ...] = ()  # every attack that some choices lead to

    @property
    def dice(self) -> dict[str, int]:
        return {colour: self.values[f"attacker.dice.{colour}"] for colour in COLOURS}


def mean_wounds(attack: Formed) -> Fraction | float:
    mean: Fraction = Answers(attack, lambda wounds: (0, wounds), NO_DEADLINE).odds()["wounds"].mean
    return mean


def read_scenario(data: dict[str, Any], cards: object, strict: bool) -> Any:
    if not names_units(data):
        return reading.read_scenario(data, cards, strict)
    formed = form(data, cards)
    values.strict(strict, [name for one in formed.accounts for name in one.unmodelled])
    return formed


def form(
    data: Mapping[str, Any], cards: object = None, mean: Callable[[Formed], Fraction | float] = mean_wounds
) -> Formed:
    """The attack that both players' best choices lead to. A test may pass a quicker `mean`."""
    scenario = values.table(data, "")
    rules = rule_sets.read_legion(scenario.get("rules", rule_sets.DEFAULT))
    card_set = resolve(cards, rules)
    tables = {side: values.table(scenario.get(side, {}), side) for side in SIDES}
    named = {side: found for side in SIDES if (found := take_unit(tables[side], side, card_set))}
    units = {side: Unit(unit.card, unit.upgrades) for side, unit in named.items()}
    picked = tables["attacker"].pop("weapons", ()) if "attacker" in units else ()
    keys, _ = plain_keys(
        scenario, tables, rules, len(units["attacker"].minis) if "attacker" in units else None
    )
    given = {key: FIELDS[key].read(x) if isinstance(x, str) else x for key, x in keys.items() if "." in key}

    situation = situation_of(keys)
    parties = {side: party(units.get(side), side, given, situation) for side in SIDES}
    scene = shooting.at_usual_range(Scene(situation, given, parties, tokens_of(parties["defender"], given)))
    picks, able = {}, []
    if "attacker" in units:
        target = shooting.target_of(scene, parties["defender"].keywords)
        able = shooting.usable(scene, parties["attacker"].keywords, target, scene.tokens["attacker", "aim"])
        arms, carried = shooting.carried(scene)
        offered = [(w.name, arms.cards[w].name if w in arms.cards else "", w in able) for w in carried]
        picks = {carried[place]: count for place, count in read_picks(picked or (), offered).items()}

    plain = Formed({}, rules, read_switches(rules, keys.get("switches")))
    outlook = shooting.outlook_of(scene, picks)
    rivals = tuple(attacks_in(outlook))
    solve = cache(lambda numbers: mean(plain._replace(values=dict(numbers))))
    best = _best(outlook, lambda attack: solve(tuple(attack.items())) if len(rivals) > 1 else 0)
    if best is None:
        raise Error(f"{units['attacker'].name} has no weapon to use {scene.situation.where}", "range")
    if "guardian" in units and not any(attack["guardian.keywords.guardian"] for attack in rivals):
        raise Error(f"{units['guardian'].name} does not have Guardian", "guardian")

    accounts = []
    for side, unit in units.items():
        own = [key.rpartition(".")[2] for key in given if key.startswith(f"{side}.keywords.")]
        at_hand = [weapon for weapon in able if side == "attacker" and (not picks or weapon in picks)]
        accounts.append(account(unit, side, situation, at_hand, own))
    title = " against ".join(
        card_set.label(named[side]) if side in named else f"the {side}" for side in SIDES[:2]
    )
    return plain._replace(values=best, title=title, accounts=tuple(accounts), rivals=rivals)


def _best(outlook: Outlook, mean: Callable[[Values], Fraction | float]) -> Values | None:
    if not isinstance(outlook, Choice):
        return outlook
    ends = [_best(option, mean) for option in outlook.options]
    sign = 1 if outlook.side == "attacker" else -1
    worths = [sign * (-1 if end is None else mean(end)) for end in ends]
    return next(end for end, worth in zip(ends, worths, strict=True) if worth >= max(worths) - _TIE)
