"""What a list leaves unsaid: its battle force, which namesake it means, and upgrades that cost nothing.

Each possible reading is checked, and the one that agrees with the list's total and breaks the fewest rules
is taken. Every such guess is noted.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple, TypeAlias

from enfilade.cards.model import SIDES
from enfilade.errors import quoted
from enfilade.legion.army.army_list import ArmyList, Entry
from enfilade.legion.army.checking import ListCheck, check_list
from enfilade.legion.army.formats import BattleForce, battle_force, battle_forces
from enfilade.legion.lists.draft import Draft
from enfilade.legion.lists.lexicon import Lexicon
from enfilade.legion.lists.matching import OMITS_FREE, Matcher

# Past these, a guess is not worth the wait, and the list's problems stand.
LARGEST_ARMY = 30  # units
MOST_MIXES = 2000  # of namesakes
MOST_CHECKS = 40  # for one kind of guess
MOST_DISCOUNT = 20  # points, in one army

Build: TypeAlias = Callable[[Matcher, list[Entry]], ArmyList]


class Reading(NamedTuple):
    entries: list[Entry]  # one for each of the matcher's units
    verdict: ListCheck
    guesses: tuple[str, ...] = ()

    @property
    def faults(self) -> int:
        """The limit is not among them, since a check may be given another."""
        return sum(problem.rule != "points" for problem in self.verdict.problems)

    @property
    def adds_up(self) -> bool:
        return self.verdict.stated_points in (None, self.verdict.points)


def likeliest(draft: Draft, lexicon: Lexicon, build: Build) -> ArmyList:
    reading = _Guesser(Matcher(draft, lexicon), build).reading()
    plain = reading.verdict.army
    # An export names its battle force if it has one, but mercenaries are no army without one.
    has_none = draft.exported or draft.has_no_force
    is_open = not draft.battle_force and (not has_none or plain.faction not in SIDES)
    if is_open and plain.rules == "legion-2026" == f"legion-{plain.cards.edition}":
        reading = _in_a_force(reading, draft, lexicon, build) or reading
    army = reading.verdict.army
    notes = (*army.notes, *reading.guesses)
    if not reading.adds_up:
        notes += (
            f"the list says {army.stated_points} points, and these cards make it {reading.verdict.points}",
        )
    return replace(army, notes=tuple(dict.fromkeys(notes)))


def _in_a_force(plain: Reading, draft: Draft, lexicon: Lexicon, build: Build) -> Reading | None:
    """The list as a battle force, if its cards call for one or it is legal only as one."""
    if not plain.faults and plain.adds_up:
        return None
    called_for = _called_for(plain.verdict.army)
    readings = []
    for force in called_for or battle_forces().values():
        matcher = Matcher(replace(draft, battle_force=force.name), lexicon)
        if (draft.faction not in SIDES or draft.faction == force.faction) and matcher.has_room_in(force):
            readings.append(_Guesser(matcher, build).reading())
    best = min(readings, key=lambda reading: (reading.faults, not reading.adds_up), default=None)
    if best is None:
        return None
    if called_for:
        why = "which its cards call for"
    elif plain.faults and not best.faults:
        why = "since it is not legal without one"
    elif best.adds_up and not plain.adds_up and best.faults <= plain.faults:
        why = "which gives its total"
    else:
        return None
    tied = (one for one in readings if (one.faults, one.adds_up) == (best.faults, best.adds_up))
    name, *others = (one.verdict.army.battle_force for one in tied)
    also = f"; it fits {' and '.join(others)} as well" if others else ""
    return best._replace(guesses=(*best.guesses, f"read as the battle force {name}, {why}{also}"))


def _called_for(army: ArmyList) -> list[BattleForce]:
    """The forces that the army's own cards name, or for mercenaries alone, all of theirs."""
    units = [entry.unit.card for entry in army.entries if entry.unit]
    issued = [keyword.of for card in units for keyword in card.keywords if keyword.name == "special_issue"]
    forces = [battle_force(name) for name in (*issued, *(card.battle_force for card in army.commands))]
    if units and army.faction not in SIDES:
        forces += [force for force in battle_forces().values() if force.faction not in SIDES]
    return list({force.name: force for force in forces if force}.values())


class _Guesser:
    """Fills in one matcher's units."""

    def __init__(self, matcher: Matcher, build: Build) -> None:
        self.matcher = matcher
        self.build = build

    def reading(self) -> Reading:
        reading = self._checked([self.matcher.entry(unit) for unit in self.matcher.units])
        if len(reading.verdict.units) > LARGEST_ARMY:
            return reading
        return self._with_free_upgrades(self._by_total(reading))

    def _checked(self, entries: list[Entry], guesses: tuple[str, ...] = ()) -> Reading:
        return Reading(entries, check_list(self.build(self.matcher, entries)), guesses)

    def _by_total(self, unsure: Reading) -> Reading:
        """The reading with its shared names settled, if only one army has the list's total."""
        if unsure.verdict.stated_points is None or not any(entry.candidates for entry in unsure.entries):
            return unsure
        mixes = map(self._checked, islice(self._mixes(unsure), MOST_CHECKS))
        fitting = [reading for reading in mixes if reading.adds_up]
        fewest = min((reading.faults for reading in fitting), default=0)
        best = [reading for reading in fitting if reading.faults == fewest]
        armies = [Counter(unit.name for unit in reading.verdict.units) for reading in best]
        if not best or any(army != armies[0] for army in armies):
            return unsure
        guesses = (
            f"{entry.where}: read {quoted(entry.written)} as {entry.name}, by the list's total"
            for before, entry in zip(unsure.entries, best[0].entries, strict=True)
            if before.candidates
        )
        return best[0]._replace(guesses=tuple(guesses))

    def _mixes(self, unsure: Reading) -> Iterator[list[Entry]]:
        """Each choice of namesakes that costs the list's total, or a little more before its discounts."""
        units = self.matcher.units
        options = [
            [self.matcher.entry(unit, card) for card in entry.candidates] or [entry]
            for unit, entry in zip(units, unsure.entries, strict=True)
        ]
        for mix in islice(product(*options), MOST_MIXES):
            spent = sum((entry.points or 0) * unit.count for unit, entry in zip(units, mix, strict=True))
            if 0 <= spent - (unsure.verdict.stated_points or 0) <= MOST_DISCOUNT:
                yield list(mix)

    def _with_free_upgrades(self, reading: Reading) -> Reading:
        """The reading with any free upgrade that mends a fault, on the units whose lines may omit one."""
        trials = (
            (place, entry)
            for place, unit in enumerate(self.matcher.units)
            for entry in self.matcher.with_a_free_upgrade(unit, reading.entries[place])
        )
        for place, entry in islice(trials, MOST_CHECKS if reading.faults else 0):
            guess = f"{entry.where}: gave {entry.name} {entry.upgrades[-1]}, {OMITS_FREE}"
            entries = [*reading.entries[:place], entry, *reading.entries[place + 1 :]]
            tried = self._checked(entries, (*reading.guesses, guess))
            reading = tried if tried.faults < reading.faults else reading
        return reading
