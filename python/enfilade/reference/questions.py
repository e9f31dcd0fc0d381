"""The twins of `enfilade.odds`, `roll`, `throw` and `duel`. They take the same arguments."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from enfilade._common import limits, rule_sets, scenarios, values
from enfilade.errors import Error
from enfilade.legion.pools.options import check_range
from enfilade.legion.scenario import names_units
from enfilade.questions import load
from enfilade.reference.common.options import indices, objective
from enfilade.reference.common.results import Result
from enfilade.reference.common.sources import scripted
from enfilade.reference.common.tree import Deadline, drive
from enfilade.reference.helldorado import answers as helldorado
from enfilade.reference.legion import answers as legion
from enfilade.reference.legion import pools


def _loaded(attack: Any) -> Any:
    """As `enfilade.load`, except that the reference forms a pool from cards itself."""
    if isinstance(attack, pools.Formed) or hasattr(attack, "_odds"):
        return attack
    data = values.table(attack, "") if hasattr(attack, "items") else scenarios.read_file(attack)
    if rule_sets.read(data.get("rules", rule_sets.DEFAULT)) not in rule_sets.LEGION or not names_units(data):
        return load(data)
    check_range(data)
    return pools.form(data)


def _answers(
    attack: Any, play: str, at_least: int | None, timeout: float | None
) -> legion.Answers | helldorado.Answers:
    scenario = _loaded(attack)
    worth, deadline = objective(play, at_least), Deadline(timeout)
    if scenario.rules in rule_sets.HELL_DORADO:
        return helldorado.Answers(scenario)
    return legion.Answers(scenario, worth, deadline)


def odds(
    attack: Any, *, at_least: int | None = None, play: str = "best", timeout: float | None = None
) -> Result:
    """The exact odds of an attack or an exchange, in fractions."""
    return Result(**_answers(attack, play, at_least, timeout).odds())


def roll(
    attack: Any,
    n: int = 1,
    *,
    seed: int | None = None,
    threads: int | None = None,
    play: str = "best",
    start: int = 0,
    at_least: int | None = None,
    lanes: str | None = None,
    out: Any = None,
    timeout: float | None = None,
) -> Result:
    """`n` attacks or exchanges, with the dice that the core gets from the same seed.

    `threads` and `lanes` change only the core's speed, so here they are checked and no more.
    """
    from enfilade._common import arrays
    from enfilade._common.lanes import path_number

    values.threads(threads)
    path_number(lanes)
    answers, seed, places = _answers(attack, play, at_least, timeout), values.seed(seed), indices(n, start)
    damage = arrays.output(out, len(places))
    deadline = Deadline(timeout)
    outcomes: list[Any] = []
    for index in places:
        deadline.check()
        outcomes.append(drive(answers.play(), answers.seeded_dice(seed, index)))
    rolled = answers.rolls(outcomes)
    damage[:] = rolled[answers.main_result]
    return Result(**rolled | {answers.main_result: damage}, seed=seed)


def throw(
    attack: Any,
    *,
    seed: int | None = None,
    index: int = 0,
    faces: Iterable[Any] | None = None,
    play: str = "best",
    at_least: int | None = None,
    timeout: float | None = None,
) -> Result:
    """One attack or exchange: number `index` of a seed's run, or the one that a list of faces makes."""
    answers, index = (
        _answers(attack, play, at_least, timeout),
        values.whole(index, "index", 0, limits.LAST_INDEX),
    )
    outcome: Any
    if faces is None:
        outcome = drive(answers.play(), answers.seeded_dice(values.seed(seed), index))
    elif seed is None:
        outcome = scripted(answers.play(), faces)
    else:
        raise Error("give faces or a seed, not both", "faces")
    return Result(**answers.throw(outcome))
