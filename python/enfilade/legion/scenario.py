"""One Legion attack, checked and ready for the core."""

from __future__ import annotations

from enfilade._common import limits, rule_sets, values
from enfilade._common.provenance import provenance
from enfilade._core import legion_attack as _core
from enfilade.errors import Error
from enfilade.legion import keywords
from enfilade.legion.keywords import FIELDS, read_goal
from enfilade.legion.results import AttackOdds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any

    from enfilade.legion.advice import Advice
    from enfilade.legion.rolls import AttackRolls
    from enfilade.legion.throws import AttackThrow

SIDES = ("attacker", "defender", "guardian")
_PICKLE_VERSION = 1
_ABOUT = ("title", "pool", "notes", "unmodelled", "cards")


def names_units(data: Mapping[str, Any]) -> bool:
    """Whether any side of a scenario is a card."""
    return any("unit" in values.table(data.get(side, {}), side) for side in SIDES)


class Attack:
    """One pool of dice against one unit. Get one from `enfilade.load` or `enfilade.legion.attack`.

    `pool` and `notes` say how it was formed from cards, and `unmodelled` names what it leaves out.
    """

    __slots__ = ("_about", "_question", "_rules", "_switches")

    def __init__(
        self,
        scenario: Mapping[str, Any],
        *,
        title: str = "",
        pool: Iterable[str] = (),
        notes: Iterable[str] = (),
        unmodelled: Iterable[str] = (),
        cards: str | None = None,
    ) -> None:
        data = values.table(scenario, "", argument="scenario")
        self._rules = rule_sets.read_legion(data.pop("rules", rule_sets.DEFAULT))
        self._switches = keywords.read_switches(self._rules, data.pop("switches", None))
        numbers, left_out = _read_numbers(data)
        self._question = _core.Question(numbers, bytes(self._switches.values()))
        self._about = (
            values.instance(title, str, "title"),
            _lines(pool, "pool"),
            _lines(notes, "notes"),
            (*_lines(unmodelled, "unmodelled"), *left_out),
            None if cards is None else values.instance(cards, str, "cards"),
        )

    @classmethod
    def _formed(
        cls,
        rules: str,
        switches: dict[str, bool],
        numbers: bytes,
        about: tuple[str, tuple[str, ...], tuple[str, ...], tuple[str, ...], str | None],
    ) -> Attack:
        """An attack that the core has formed, and so needs no reading."""
        attack = cls.__new__(cls)
        attack._rules, attack._switches, attack._about = rules, switches, about
        attack._question = _core.Question(numbers, bytes(switches.values()))
        return attack

    @property
    def rules(self) -> str:
        return self._rules

    @property
    def switches(self) -> dict[str, bool]:
        return dict(self._switches)

    @property
    def values(self) -> dict[str, int]:
        """The number that the core holds for every dotted key, defaults included."""
        return dict(zip(FIELDS, self._question.values(), strict=True))

    @property
    def dice(self) -> dict[str, int]:
        """The dice that are thrown, with any upgrades going to white dice first."""
        return dict(zip(_core.COLOURS, self._question.dice(), strict=True))

    @property
    def title(self) -> str:
        return self._about[0]

    @property
    def pool(self) -> tuple[str, ...]:
        return self._about[1]

    @property
    def notes(self) -> tuple[str, ...]:
        return self._about[2]

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return self._about[3]

    def to_dict(self) -> dict[str, Any]:
        """The scenario in dice and keywords, without its defaults. It loads as the same attack."""
        numbers = self.values
        defaults = {"defender.courage": 1, "defender.last_health": numbers["defender.health"]}
        scenario: dict[str, Any] = {"rules": self._rules, "attacker": {}, "defender": {}}
        for path, number in numbers.items():
            if number != defaults.get(path, 0):
                *tables, key = path.split(".")
                table = scenario
                for name in tables:
                    table = table.setdefault(name, {})
                table[key] = FIELDS[path].write(number)
        preset = keywords.read_switches(self._rules, None)
        if changed := {name: on for name, on in self._switches.items() if on != preset[name]}:
            scenario["switches"] = changed
        return scenario

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Attack) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Callable[..., Attack], tuple[Any, ...]]:
        about = dict(zip(_ABOUT, self._about, strict=True))
        return _unpickle, (_PICKLE_VERSION, self.to_dict(), about)

    def __repr__(self) -> str:
        from enfilade.legion.dice_text import pool_text

        what = ", ".join(filter(None, [self.title, pool_text(self.dice.items())]))
        return f"<Attack: {what} ({self._rules})>"

    def _identity(self) -> tuple[str, bytes, bytes]:
        return self._rules, self._question.values(), bytes(self._switches.values())

    def _has(self, result: str) -> bool:
        """Whether the scenario says enough for this result to mean something."""
        needs = {"minis_lost": "defender.minis", "vehicle_damage": "defender.resilience"}.get(result)
        return needs is None or self._question.values()[FIELDS[needs].index] > 0

    def _provenance(self, quick: bool, at_least: int, **facts: object) -> dict[str, object]:
        play = "quick" if quick else "best"
        return provenance(
            self._rules, self.switches, play=play, at_least=at_least or None, cards=self._about[4], **facts
        )

    def _report(self, made: dict[str, object]) -> dict[str, Any]:
        """What every result's `to_dict` ends with. `made` is its provenance."""
        return {
            "title": self.title,
            "pool": list(self.pool),
            "notes": list(self.notes),
            "unmodelled": list(self.unmodelled),
            "scenario": self.to_dict(),
            "provenance": made,
        }

    # The functions of enfilade.questions call these.

    def _odds(self, play: str, at_least: int | None, timeout: float | None = None) -> AttackOdds:
        usual = at_least is None and type(play) is str and play == "best"  # worth a tenth of a small solve
        quick, wanted = goal = (False, 0) if usual else read_goal(play, at_least)
        seconds = None if timeout is None else values.timeout(timeout)
        return AttackOdds(self, self._question.odds(quick, wanted, seconds), goal)

    def _roll(
        self,
        n: int,
        seed: int,
        threads: int,
        play: str,
        start: int,
        lanes: str | None,
        out: object,
        timeout: float | None,
        at_least: int | None,
    ) -> AttackRolls:
        from enfilade.legion.rolls import AttackRolls

        return AttackRolls(self, n, seed, start, read_goal(play, at_least), threads, lanes, out, timeout)

    def _throw(
        self,
        seed: int | None,
        index: int,
        faces: object,
        play: str,
        at_least: int | None,
        timeout: float | None,
    ) -> AttackThrow:
        from enfilade.legion.throws import throw

        return throw(self, seed, index, faces, read_goal(play, at_least), timeout)

    def _advise(self, faces: object, at_least: int | None, timeout: float | None) -> Advice:
        from enfilade.legion.advice import advise

        return advise(self, faces, read_goal("best", at_least)[1], timeout)


def read_keys(data: dict[str, Any]) -> tuple[dict[str, int], list[str]]:
    """The number for each row of the keyword table that is given, and the real keywords that have no row."""
    given: dict[str, int] = {}
    left_out = []
    for path, value in keywords.flatten(data):
        if path in given:
            raise Error("is given twice, under two names", path)
        if path in FIELDS:
            given[path] = FIELDS[path].read(value)
        elif _is_keyword_without_row(path):
            left_out.append(path.rpartition(".")[2])
        else:
            raise keywords.unknown_key(path)
    return given, left_out


def _read_numbers(data: dict[str, Any]) -> tuple[bytes, list[str]]:
    """The same as a byte for every row."""
    given, left_out = read_keys(data)
    for path in ("defender.minis", "defender.health"):
        if given.get(path) == 0:
            raise Error("must be at least 1, or left out", path)
    given.setdefault("defender.courage", 1)
    given.setdefault("defender.shields", given.pop("defender.keywords.shielded", 0))
    if "defender.resilience" in given:
        vehicle = FIELDS["defender.type"].words["vehicle"]
        if given.setdefault("defender.type", vehicle) != vehicle:
            raise Error("only a vehicle has a resilience", "defender.resilience")
    numbers = bytearray(len(FIELDS))
    for path, number in given.items():
        numbers[FIELDS[path].index] = number
    return bytes(numbers), left_out


def _is_keyword_without_row(path: str) -> bool:
    from enfilade.cards.glossary import PRINTED

    table, _, key = path.rpartition(".")
    has_row = any(known.endswith(f".keywords.{key}") for known in FIELDS)
    return table.endswith(".keywords") and key in PRINTED and not has_row


def _lines(given: Iterable[str], field: str) -> tuple[str, ...]:
    return tuple([values.instance(line, str, field) for line in values.listed(given, field, limits.NOTES)])


def _unpickle(version: int, scenario: dict[str, Any], about: dict[str, Any]) -> Attack:
    values.version(version, _PICKLE_VERSION, "attack")
    about = values.table(about, "about")
    values.only_keys(about, _ABOUT, "about")
    return Attack(scenario, **about)
