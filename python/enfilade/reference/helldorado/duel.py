"""Two fighters exchange blows until one falls, or until it is clear that neither will."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator
from fractions import Fraction
from typing import NamedTuple

from enfilade.reference.common.tree import Deadline, Wanted
from enfilade.reference.helldorado import exchange as exchanges
from enfilade.reference.helldorado.exchange import Exchange, Fighter, Outcome

FIRST_WINS, SECOND_WINS, BOTH_DIE, STALEMATE = range(4)
LONGEST_LISTED = 1000
NEGLIGIBLE = Fraction(1, 10**15)


class Standing(NamedTuple):
    """A duel before an exchange. The `number` stops rising once the duel is settled."""

    number: int
    first_life: int
    second_life: int


class Duel:
    def __init__(self, opening: Exchange, timeout: float | None) -> None:
        assert opening.attacker.life_left
        assert opening.defender.life_left
        self._opening = opening
        self.deadline = Deadline(timeout)
        self._start = Standing(1, opening.attacker.life_left, opening.defender.life_left)
        self._chances: dict[Standing, dict[Standing, Fraction]] = {}

    def ends(self) -> tuple[list[Fraction], Fraction | None]:
        """The chance of each of the four ends, and the mean length of the duels that end in a death."""
        ends, total_length = [Fraction(0)] * 4, Fraction(0)
        # For each standing: the chance of reaching it, and that chance times the mean exchanges on the way.
        reached = {self._start: (Fraction(1), Fraction(0))}
        while reached:
            # Nothing still to come can lead to the earliest standing with the most life.
            standing = min(reached, key=lambda s: (s.number, -s.first_life, -s.second_life))
            chance, length = reached.pop(standing)
            if (end := self._end(standing)) is not None:
                ends[end] += chance
                total_length += 0 if end == STALEMATE else length
                continue
            # An exchange that changes nothing is fought again, 1 / moves times on average.
            moves = 1 - self._following(standing).get(standing, Fraction(0))
            for after, share in self._following(standing).items():
                if after != standing:
                    old_chance, old_length = reached.get(after, (Fraction(0), Fraction(0)))
                    reached[after] = (
                        old_chance + chance * share / moves,
                        old_length + (length + chance / moves) * share / moves,
                    )
        deaths = 1 - ends[STALEMATE]
        return ends, total_length / deaths if deaths else None

    def lengths(self, deaths: Fraction) -> list[Fraction]:
        """The chance of each length among the `deaths`. The last entry holds every longer duel."""
        lengths, longer = [Fraction(0)], Fraction(1)
        standings = {self._start: 1 / deaths}
        while len(lengths) <= LONGEST_LISTED and longer >= NEGLIGIBLE:
            lengths.append(Fraction(0))
            going_on: dict[Standing, Fraction] = defaultdict(Fraction)
            for standing, chance in standings.items():
                for after, share in self._following(standing).items():
                    if (end := self._end(after)) is None:
                        going_on[after] += chance * share
                    elif end != STALEMATE:
                        lengths[-1] += chance * share
            standings, longer = going_on, longer - lengths[-1]
        lengths[-1] += longer
        return lengths

    def play(self) -> Generator[Wanted, int, tuple[int, int]]:
        """One duel, a die at a time. It returns how the duel ended and how many exchanges it took."""
        standing, fought = self._start, 0
        while (end := self._end(standing)) is None:
            outcome = yield from exchanges.play(self._exchange(standing))
            standing, fought = self._after(standing, outcome), fought + 1
        return end, fought

    def _bonus(self, fighter: Fighter, number: int) -> int:
        """The Vae Victis that a fighter buys for an exchange."""
        cmd, cost, bonus = fighter.cmd, self._opening.switches["vae_victis_cost"], 0
        for _ in range(number):
            bonus = min(fighter.vae_victis, cmd // cost)
            cmd -= bonus * cost
        return bonus

    def _settled(self, number: int) -> bool:
        return number >= 2 and not any(
            self._bonus(fighter, number) or number <= 2 * (fighter.cursed_turns or 0)
            for fighter in (self._opening.attacker, self._opening.defender)
        )

    def _exchange(self, standing: Standing) -> Exchange:
        def now(fighter: Fighter, life: int) -> Fighter:
            curse_over = fighter.cursed_turns is not None and standing.number > 2 * fighter.cursed_turns
            return fighter._replace(
                life_left=life,
                cursed=0 if curse_over else fighter.cursed,
                vae_victis=self._bonus(fighter, standing.number),
                charge=fighter.charge and standing.number == 1,
            )

        return self._opening._replace(
            attacker=now(self._opening.attacker, standing.first_life),
            defender=now(self._opening.defender, standing.second_life),
        )

    def _after(self, standing: Standing, outcome: Outcome) -> Standing:
        return Standing(
            standing.number if self._settled(standing.number) else standing.number + 1,
            max(0, standing.first_life - outcome.damage_to_attacker),
            max(0, standing.second_life - outcome.damage_to_defender),
        )

    def _following(self, standing: Standing) -> dict[Standing, Fraction]:
        """Where one more exchange can lead."""
        self.deadline.check()
        if standing not in self._chances:
            self._chances[standing] = defaultdict(Fraction)
            for outcome, chance in exchanges.outcomes(self._exchange(standing)).items():
                self._chances[standing][self._after(standing, outcome)] += chance
        return self._chances[standing]

    def _end(self, standing: Standing) -> int | None:
        if not standing.first_life:
            return SECOND_WINS if standing.second_life else BOTH_DIE
        if not standing.second_life:
            return FIRST_WINS
        return STALEMATE if list(self._following(standing)) == [standing] else None
