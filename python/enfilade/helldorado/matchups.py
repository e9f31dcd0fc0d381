"""Every fighter of one company against every fighter of another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from enfilade._common import spreadsheets
from enfilade._common.long_calls import Deadline
from enfilade._common.provenance import provenance
from enfilade.errors import Error
from enfilade.helldorado import abilities, roster
from enfilade.helldorado.duels import duel
from enfilade.helldorado.exchange import read_exchange
from enfilade.helldorado.library import builtin, read_cards
from enfilade.helldorado.model import Profile
from enfilade.helldorado.rules import EXCHANGE_SWITCHES, NAME, Rules, read_rules


class Pairing(NamedTuple):
    """Two unhurt fighters, with no charge, support or cover. None is an attack that cannot be made.

    The damage and the kill are from one melee exchange. `duel_win` is from a fight to the death.
    """

    attacker: str
    defender: str
    damage_dealt: float | None
    damage_taken: float | None
    kill_chance: float | None
    duel_win: float | None
    shot_damage: float | None


@dataclass(frozen=True, repr=False)
class CompanyMatchup:
    """A pairing for each profile of the first company with each of the second."""

    title: str
    pairings: tuple[Pairing, ...]
    unmodelled: tuple[str, ...]
    provenance: dict[str, object]

    def rows(self) -> list[dict[str, Any]]:
        return [pairing._asdict() for pairing in self.pairings]

    def columns(self) -> dict[str, list[Any]]:
        """The table by column, as pandas and Polars take it."""
        return {key: [getattr(pairing, key) for pairing in self.pairings] for key in Pairing._fields}

    def to_csv(self) -> str:
        return spreadsheets.to_csv(self.rows(), Pairing._fields)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": self.rows(),
            "title": self.title,
            "unmodelled": list(self.unmodelled),
            "provenance": self.provenance,
        }

    def __repr__(self) -> str:
        return f"<CompanyMatchup {self.title}: {len(self.pairings)} pairings>"


def matchup(
    attackers: object,
    defenders: object,
    *,
    cards: object = None,
    rules: object = None,
    strict: bool = False,
    timeout: float | None = None,
) -> CompanyMatchup:
    """The exact odds of each pair of fighters from two companies, each a file or the same as a dict.

    `cards` adds profiles. `rules` is a rule file, in place of the first company's rules.
    """
    deadline = Deadline(timeout)
    first = roster.open_company(attackers)
    second = roster.open_company(defenders)
    changed = read_rules(first.data.rules, first.folder) if rules is None else read_rules(rules)
    changed.amend(first.data.amendments)
    ours, theirs = (_profiles(company, cards, changed) for company in (first, second))
    unmodelled = abilities.unmodelled((one.abilities for one in ours + theirs), changed.effects, strict)
    return CompanyMatchup(
        f"{first.data.name or 'First company'} against {second.data.name or 'second company'}",
        tuple(_pairing(one, other, changed, deadline) for one in ours for other in theirs),
        unmodelled,
        provenance(NAME, changed.only(EXCHANGE_SWITCHES), effects=changed.effects),
    )


def _profiles(company: roster.CompanyFile, cards: object, rules: Rules) -> list[Profile]:
    """Each of a company's profiles once, with the lemures that it may summon."""
    data, folder, source = company
    try:
        library = (
            builtin() | read_cards(data.cards, folder, rules.effects) | read_cards(cards, None, rules.effects)
        )
        profiles = [recruit.profile for recruit in roster.read_fighters(data.fighters, "", library)]
        if not profiles:
            raise Error("is empty", "fighters")
        profiles += [lemure for profile in profiles for lemure in roster.lemures_of(profile, library)]
    except Error as error:
        raise (error.within(source) if source else error) from None
    return list({profile.name: profile for profile in profiles}.values())


def _pairing(attacker: Profile, defender: Profile, rules: Rules, deadline: Deadline) -> Pairing:
    scenario = {
        "attacker": {"unit": attacker},
        "defender": {"unit": defender},
        "switches": rules.switches,
        "effects": rules.effects,
    }
    pairing = Pairing(attacker.name, defender.name, None, None, None, None, None)
    if attacker.tir:
        shot = read_exchange(scenario | {"shot": True})._odds("best", None, deadline.left())
        pairing = pairing._replace(shot_damage=shot.damage_to_defender.mean)
    if attacker.cbt is None:
        return pairing
    exchange = read_exchange(scenario)
    melee = exchange._odds("best", None, deadline.left())
    return pairing._replace(
        damage_dealt=melee.damage_to_defender.mean,
        damage_taken=melee.damage_to_attacker.mean,
        kill_chance=melee.defender_dies,
        duel_win=duel(exchange, timeout=deadline.left()).wins[0],
    )
