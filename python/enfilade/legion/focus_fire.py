"""Several attacks in a row on one unit."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from enfilade._common import values
from enfilade._core import legion_attack as _core
from enfilade.distribution import Distribution
from enfilade.legion.results import damage_chances
from enfilade.legion.scenario import Attack
from enfilade.legion.volleys import read_volleys

# The numbers in each of the core's rows.
_COUNTS = ("wounds", "minis_lost", "suppression", "wounds_back", "dodges_left", "shields_left")
_Ends = list[tuple[float, list[int]]]


class FocusStep(NamedTuple):
    """How things stand after one attack."""

    attacker: str
    mean_wounds: float
    kill_chance: float | None


class FocusOrder(NamedTuple):
    """What one order of the attackers is worth. `chance` is that of the result's `at_least` wounds."""

    order: tuple[int, ...]
    chance: float | None
    mean: float


@dataclass(frozen=True)
class FocusOdds:
    """The exact result of the whole sequence. docs/legion-attacks.md defines each part."""

    order: tuple[int, ...]
    wounds: Distribution
    kill_chance: float | None
    minis_lost: Distribution | None = field(repr=False)
    suppression: Distribution = field(repr=False)
    wounds_back: Distribution = field(repr=False)
    dodges_left: Distribution = field(repr=False)
    shields_left: Distribution = field(repr=False)
    vehicle_damage: dict[str, float] | None = field(repr=False)
    steps: list[FocusStep] = field(repr=False)
    orders: list[FocusOrder] = field(repr=False)
    attacks: list[Attack] = field(repr=False)
    attackers: list[str] = field(repr=False)
    play: str = field(repr=False)
    at_least: int | None = field(repr=False)

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for attack in self.attacks for name in attack.unmodelled))

    @property
    def provenance(self) -> dict[str, object]:
        return self.attacks[0]._provenance(self.play == "quick", self.at_least or 0)

    def to_dict(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in _COUNTS}
        return {
            **{name: None if count is None else count.to_dict() for name, count in counts.items()},
            "kill_chance": self.kill_chance,
            "vehicle_damage": self.vehicle_damage,
            "attackers": list(self.attackers),
            "order": list(self.order),
            "steps": [step._asdict() for step in self.steps],
            "orders": [tried._asdict() | {"order": list(tried.order)} for tried in self.orders],
            "scenarios": [attack.to_dict() for attack in self.attacks],
            "unmodelled": list(self.unmodelled),
            "provenance": self.provenance,
        }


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
) -> FocusOdds:
    """The exact result of several attacks in a row on one defender; with `order="best"`, in the best order.

    Give a file or a dict with `attackers`; or loaded attacks; or attackers and a defender, as names or
    tables, with the options of `enfilade.legion.attack`. Both sides play for the chance of a kill, or of
    `at_least` wounds in all.
    """
    best_order = values.word(order, "order", ("given", "best")) == "best"
    quick, wanted = values.play(play) == "quick", values.at_least(at_least) or 0
    timeout = values.timeout(timeout)
    names, volleys = read_volleys(attackers, defender, options, cards, strict)
    questions = [[attack._question for attack in volley] for volley in volleys]
    wanted, ranked, stages = _core.focus(questions, quick, wanted, best_order, timeout)

    first = volleys[0][0]
    orders = [FocusOrder(tuple(tried), chance if wanted else None, mean) for tried, chance, mean in ranked]
    played = orders[0].order if orders else tuple(range(len(volleys)))

    def kill_chance(ends: _Ends) -> float | None:
        return _damage(ends)["destroyed"] if first._has("minis_lost") else None

    counts: dict[str, Any] = {name: _distribution(stages[-1], i) for i, name in enumerate(_COUNTS)}
    return FocusOdds(
        order=played,
        **{name: count if first._has(name) else None for name, count in counts.items()},  # type: ignore[arg-type]
        kill_chance=kill_chance(stages[-1]),
        vehicle_damage=_damage(stages[-1]) if first._has("vehicle_damage") else None,
        steps=[
            FocusStep(names[i], _distribution(ends, 0).mean, kill_chance(ends))
            for i, ends in zip(played, stages, strict=True)
        ],
        orders=orders,
        attacks=[volley[0] for volley in volleys],
        attackers=names,
        play="quick" if quick else "best",
        at_least=wanted or None,
    )


def _distribution(ends: _Ends, which: int) -> Distribution:
    pmf = [0.0] * (1 + max(numbers[which] for _, numbers in ends))
    for chance, numbers in ends:
        pmf[numbers[which]] += chance
    return Distribution(pmf)


def _damage(ends: _Ends) -> dict[str, float]:
    return damage_chances(_distribution(ends, len(_COUNTS)).pmf)
