"""Where an attack by name stands while its abilities are played, and what their tests find there."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from enfilade._common.values import fold
from enfilade.cards.model import FACTIONS, RANKS, Keyword, Keywords, UnitCard, UpgradeCard, Weapon, has, total
from enfilade.reference.legion import abilities, cards
from enfilade.reference.legion.abilities import UNLIMITED, Ability, Amount, Clauses, Step, Test
from enfilade.reference.legion.pools.parties import Party
from enfilade.reference.legion.pools.situation import Situation

MOST_X, MOST_TOKENS = 40, 20
IN_A_POOL = ("form pool", "defend")
_TYPES = ("trooper", "vehicle", "droid", "clone", "creature", "emplacement", "wookiee", "ground", "repulsor")

# True, False, or None for what the question cannot tell.
Truth = bool | None


class Power(NamedTuple):
    """An ability, and whose it is."""

    side: str
    place: int  # of its card, among the unit's
    card: UnitCard | UpgradeCard
    ability: Ability

    def side_of(self, role: str) -> str:
        it = "defender" if self.ability.when == "defend" else "attacker"
        return {"self": self.side, "it": it}.get(role, role)


class Scene(NamedTuple):
    situation: Situation
    given: Mapping[str, int]
    parties: Mapping[str, Party]
    tokens: Mapping[tuple[str, str], int]
    lasting: tuple[tuple[str, Step, int], ...] = ()  # each with its subject and its amount
    exhausted: frozenset[tuple[str, int]] = frozenset()
    weapons: tuple[Weapon, ...] = ()  # in the pool, as they are printed

    @property
    def sides(self) -> list[str]:
        return [side for side, party in self.parties.items() if party.unit or side != "guardian"]

    def powers(self, moment: str) -> list[Power]:
        """The abilities that answer a moment, the attacker's first."""
        found = [
            Power(side, place, card, ability)
            for side, party in self.parties.items()
            if party.unit
            for place, card in enumerate(party.unit.all_cards)
            for ability in map(abilities.read, card.abilities)
            if ability.when == moment
        ]
        return [p for p in found if moment == "always" or p.ability.on or p.side == p.side_of("it")]

    def gaining(self, side: str, token: str, count: int) -> Scene:
        if (side, token) not in self.tokens:
            return self
        held, party = self.tokens[side, token], self.parties[side]
        most = {
            "shield": max(held, total(party.keywords, "shielded")),
            "suppression": held if party.is_vehicle or not party.courage else MOST_X,
        }.get(token, MOST_TOKENS)
        return self._replace(tokens={**self.tokens, (side, token): max(0, min(held + count, most))})

    def keywords(self, side: str, *, always: bool = True) -> Keywords:
        """A unit's keywords now. A lasting step that is no keyword counts as one, such as "add dice red"."""
        keywords = self.parties[side].keywords
        steps = [(step, x) for subject, step, x in (*self.lasting, *self._always(always)) if subject == side]
        for step, x in steps:
            name = step.words[0] if step.verb == "keyword" else " ".join((step.verb, *step.words))
            name = {"surge crit": "surge_to_crit"}.get(name, name)
            if x == UNLIMITED and name == "armor":
                keywords += (Keyword(name),)
            elif (x := min(x, MOST_X - total(keywords, name))) > 0:
                keywords += (Keyword(name, x),)
        lost = {name for step, _ in steps if step.verb == "lose keyword" for name in step.words}
        return tuple(keyword for keyword in keywords if keyword.name not in lost)

    def _always(self, wanted: bool) -> list[tuple[str, Step, int]]:
        return [
            (side, step, self.amount(step.amount, power) or 0)
            for power in (self.powers("always") if wanted else ())
            if self.is_ready(power)
            for passage in power.ability.passages
            for side in self.candidates(passage.subject, power)
            for (step,) in passage.steps
            if step.verb != "nothing"
        ]

    def is_ready(self, power: Power) -> bool:
        ability = power.ability
        if ability.spends:
            if self.tokens.get((power.side, ability.spends.words[0]), 0) < ability.spends.amount.number:
                return False
        elif ability.cost and (self.situation.exhausted or (power.side, power.place) in self.exhausted):
            return False
        conditions = [("it", ability.on or ()), *ability.conditions]
        return bool(self.candidates(ability.passages[0].subject, power)) and all(
            self._passes(clauses, power, power.side_of(role)) for role, clauses in conditions
        )

    def candidates(self, subject: abilities.Subject, power: Power) -> list[str]:
        if subject.kind in abilities.NAMED_SUBJECTS:
            return [power.side_of(subject.kind)]
        return [side for side in self.sides if self._passes(subject.clauses, power, side)]

    def amount(self, amount: Amount, power: Power) -> int | None:
        party = self.parties[power.side]
        counts = {"": 1} | {token: n for (side, token), n in self.tokens.items() if side == power.side}
        if power.side != "guardian":
            counts |= {"wound": party.wound_tokens, "lost mini": party.minis_lost}
        if amount.per not in counts:
            return None
        if not amount.per:
            return amount.number if amount.most is None else min(amount.number, amount.most)
        return min(amount.number * counts[amount.per], MOST_X if amount.most is None else amount.most)

    def is_engaged(self, side: str) -> bool:
        troopers = not self.parties["attacker"].is_vehicle and not self.parties["defender"].is_vehicle
        return (self.situation.melee and troopers) or (side == "attacker" and self.situation.engaged)

    def _passes(self, clauses: Clauses, power: Power, side: str) -> bool:
        """Whether they are known to pass."""
        for clause in clauses:
            truths = [self._test(test, power, side) for test in clause.tests]
            if not (all(truth is False for truth in truths) if clause.negated else any(truths)):
                return False
        return True

    def _test(self, test: Test, power: Power, side: str) -> Truth:
        party, situation, when = self.parties[side], self.situation, power.ability.when
        allied = (side == "attacker") == (power.side == "attacker")
        plain = {
            "unit": True,
            "units": True,
            "allied": allied,
            "enemy": not allied,
            "self": side == power.side,
            "other": side != power.side,
            "activated": side == "attacker" or None,
            "moved": side == "attacker" and situation.moved and when != "activation start",
            "melee": when in IN_A_POOL and situation.melee,
            "ranged": when in IN_A_POOL and situation.ranged,
            "weapon used": (when, power.side) == ("form pool", "attacker")
            and any(weapon in self.weapons for weapon in power.card.weapons),
            "action": False,
        }
        if side != "guardian":
            plain["wounded"] = party.wound_tokens > 0
            plain["hurt"] = party.wound_tokens + party.minis_lost > 0
            plain["engaged"] = self.is_engaged(side)
        match test.word:
            case "with" if test.value in abilities.TOKENS:
                return self.tokens[side, test.value] > 0 if (side, test.value) in self.tokens else None
            case "with":
                (name,) = abilities.keyword_names(*test.value.split(":", 1))
                return has(self.keywords(side, always=when != "always"), name) or (party.unit and False)
            case "suppressed" if side == "defender":
                more = total(self.keywords(side, always=when != "always"), "courage")
                courage = self.given.get("defender.courage", party.courage and party.courage + more)
                return not party.is_vehicle and 0 < courage <= self.tokens[side, "suppression"]
            case "within" | "in sight":
                return self._is_near(test, power, side)
            case word if word == "named" or fold(word) in (*RANKS, *FACTIONS, *_TYPES):
                return self._is(test, side)
        return plain.get(test.word)

    def _is(self, test: Test, side: str) -> Truth:
        party = self.parties[side]
        if not party.unit:
            told = side == "defender" and test.word in ("trooper", "vehicle")
            return party.type.endswith(test.word) if told else None
        card = party.unit.card
        if test.word == "named":
            return cards.is_called(card, test.value) or fold(card.affiliation) == fold(test.value)
        return fold(test.word) in (card.rank, card.faction, *card.type.split("_"))

    def _is_near(self, test: Test, power: Power, side: str) -> Truth:
        pair, band = {side, power.side}, self.situation.band
        if len(pair) == 1:
            return True
        if "attacker" not in pair:  # a guardian is close to the defender
            return test.value != "0" or None
        if "guardian" in pair or (self.situation.moved and power.ability.when == "activation start"):
            return None
        return test.word == "in sight" or (None if band is None else band <= int(test.value))
