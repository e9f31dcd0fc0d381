"""The twin of `enfilade.focus`."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from itertools import permutations
from operator import attrgetter
from typing import Any, NamedTuple

from enfilade._common import values
from enfilade.legion.volleys import read_volleys
from enfilade.reference.common import results
from enfilade.reference.common.options import objective
from enfilade.reference.common.tree import Deadline, Tree, Worth, mean
from enfilade.reference.legion import pools
from enfilade.reference.legion.answers import damage_chances, reported
from enfilade.reference.legion.sequence import Moment, Toll, Volleys
from enfilade.reference.legion.state import Attack

COUNTS = ("wounds", "minis_lost", "suppression", "wounds_back", "dodges_left", "shields_left")


class Step(NamedTuple):
    attacker: str
    mean_wounds: Fraction
    kill_chance: Fraction | None


class Order(NamedTuple):
    order: tuple[int, ...]
    chance: Fraction | None
    mean: Fraction


def focus(
    attackers: Any,
    defender: Any = None,
    *,
    order: str = "given",
    at_least: int | None = None,
    play: str = "best",
    cards: object = None,
    strict: bool = False,
    timeout: float | None = None,
    **options: Any,
) -> results.Result:
    """The exact result of several attacks in a row on one defender, in fractions."""
    every_order = values.word(order, "order", ("given", "best")) == "best"
    quick = objective(play, at_least) is None
    deadline = Deadline(timeout)
    names, loaded = read_volleys(attackers, defender, options, cards, strict, pools.read_scenario)
    volleys, switches = [[attack.values for attack in volley] for volley in loaded], loaded[0][0].switches
    first = Attack(volleys[0][0], switches)
    has_minis = first.defender.minis > 0

    def worth(toll: Toll) -> Worth:
        return int(toll.wounds >= at_least if at_least else toll.defeated), toll.wounds

    def tolls_after_each(places: tuple[int, ...]) -> list[dict[Toll, Fraction]]:
        rules = Volleys([volleys[place] for place in places], switches)
        tolls: list[dict[Toll, Fraction]] = [defaultdict(Fraction) for _ in places]
        tree: Tree[Moment, Toll] = Tree(rules, None if quick else worth, deadline)
        for before, after, chance in tree.moves(rules.start):
            if isinstance(after, Moment) and after.made > before.made:
                tolls[before.made][after.toll] += chance
        return tolls

    given = tuple(range(len(volleys)))
    tried: dict[tuple[int, ...], list[dict[Toll, Fraction]]] = {}
    for places in permutations(given) if every_order else [given]:
        if not any([volleys[n] for n in places] == [volleys[n] for n in other] for other in tried):
            tried[places] = tolls_after_each(places)
    worths = {
        places: mean((worth(toll), p) for toll, p in tolls[-1].items()) for places, tolls in tried.items()
    }
    ranked = sorted(worths, key=worths.__getitem__, reverse=True)
    best, ends = ranked[0], tried[ranked[0]][-1]

    steps = [
        Step(
            names[place],
            sum((toll.wounds * chance for toll, chance in tolls.items()), Fraction(0)),
            results.chance(tolls, attrgetter("defeated")) if has_minis else None,
        )
        for place, tolls in zip(best, tried[best], strict=True)
    ]
    orders = [
        Order(
            places,
            Fraction(worths[places][0]) if at_least or has_minis else None,
            Fraction(worths[places][1]),
        )
        for places in ranked
    ]
    return results.Result(
        **reported(
            first,
            **{name: results.distribution(ends, attrgetter(name)) for name in COUNTS},
            kill_chance=steps[-1].kill_chance,
            vehicle_damage=damage_chances(ends),
        ),
        order=best,
        orders=orders if every_order else [],
        steps=steps,
    )
