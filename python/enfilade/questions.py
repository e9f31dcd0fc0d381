"""Questions about one Legion attack or one Hell Dorado exchange."""

from __future__ import annotations

from enfilade._common import limits, rule_sets, scenarios, values
from enfilade.errors import Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, Protocol, TypeAlias

    from typing_extensions import TypeVar

    from enfilade._common.files import Path
    from enfilade.legion.advice import Advice

    Scenario: TypeAlias = Path | Mapping[str, Any]
    # A result has the type of its game. That is known for a loaded attack, but not for a file or a dict.
    Result = TypeVar("Result", covariant=True, default=Any)

    class Solvable(Protocol[Result]):
        @property
        def _odds(self) -> Callable[..., Result]: ...

    class Rollable(Protocol[Result]):
        @property
        def _roll(self) -> Callable[..., Result]: ...

    class Throwable(Protocol[Result]):
        @property
        def _throw(self) -> Callable[..., Result]: ...


def load(scenario: Any, *, cards: object = None, strict: bool = False) -> Any:
    """An attack or an exchange from a TOML or JSON file, or from the same as a dict.

    A file must name its `rules`; a dict is "legion-2026" unless it says otherwise. Units given by name are
    looked up in `cards` (for Hell Dorado, profiles), or else in the built-in cards. With `strict`, anything
    unmodelled is an Error.
    """
    strict = values.flag(strict, "strict")
    if hasattr(scenario, "_odds"):
        return scenario
    try:
        data = values.table(scenario, "") if hasattr(scenario, "items") else scenarios.read_file(scenario)
        return _read(data, cards, strict)
    except Error as error:
        from enfilade._common.file_kinds import explained

        raise explained(error, scenario, "attack") from None


def _read(data: dict[str, Any], cards: object, strict: bool) -> Any:
    data["rules"] = rule_sets.read(data.get("rules", rule_sets.DEFAULT))
    if data["rules"] in rule_sets.HELL_DORADO:
        from enfilade.helldorado.exchange import read_exchange

        return read_exchange(data, strict, cards)
    from enfilade.legion.reading import read_scenario

    if "range" in data:
        from enfilade.legion.pools.options import check_range

        check_range(data)
    return read_scenario(data, cards, strict)


def odds(
    attack: Solvable[Result] | Scenario,
    *,
    at_least: int | None = None,
    play: str = "best",
    timeout: float | None = None,
) -> Result:
    """The exact odds of an attack or an exchange, or of whatever `load` takes.

    For two Legion units by name, pass `enfilade.legion.attack("Stormtroopers", "Rebel Troopers")`.

    At `play="best"` the attacker plays for the mean wounds, or for the chance of `at_least` wounds and then
    the mean, and the defender plays against that. `play="quick"` follows table habits. Nothing is cached.
    """
    solve: Callable[..., Result] = getattr(attack, "_odds", None) or load(attack)._odds
    return solve(play, at_least, timeout)


def solve_again(attack: Any, play: str, at_least: int | None) -> Any:
    """What odds that version 0.1.0 pickled call as they load, so it keeps this name."""
    return odds(attack, play=play, at_least=at_least)


def roll(
    attack: Rollable[Result] | Scenario,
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
    """Roll `n` attacks or exchanges with real dice, as NumPy arrays with an entry for each.

    Entry i depends on `seed` and `start + i` alone, so `start` continues or shards a run, and `threads`
    (by default, all cores) and `lanes` (by default, the widest) change only the speed. `out` is an integer
    array to take the wounds, or the damage to the defender.
    """
    n, start = values.whole(n, "n", 0, limits.ROLLS), values.whole(start, "start", 0, limits.LAST_INDEX)
    seed, threads, timeout = values.seed(seed), values.threads(threads), values.timeout(timeout)
    rolls: Result = load(attack)._roll(n, seed, threads, play, start, lanes, out, timeout, at_least)
    return rolls


def throw(
    attack: Throwable[Result] | Scenario,
    *,
    seed: int | None = None,
    index: int = 0,
    faces: Any = None,
    play: str = "best",
    at_least: int | None = None,
    timeout: float | None = None,
) -> Result:
    """One attack or exchange, step by step: number `index` of a seed's run, or the one that `faces` make."""
    if seed is not None and faces is not None:
        raise Error("give faces or a seed, not both", "faces")
    index = values.whole(index, "index", 0, limits.LAST_INDEX)
    thrown: Result = load(attack)._throw(seed, index, faces, play, at_least, values.timeout(timeout))
    return thrown


def advise(
    attack: Solvable | Scenario, faces: Any, *, at_least: int | None = None, timeout: float | None = None
) -> Advice:
    """What to reroll or keep, given a Legion attack's dice as they fell, and what each other choice costs.

    `faces` is text such as "red: hit blank, white: 2 surges", a dict of lists by colour, or one face for each
    die in the order red, black, white. The attack holds the tokens that are still unspent.
    """
    advice: Advice = load(attack)._advise(faces, at_least, values.timeout(timeout))
    return advice
