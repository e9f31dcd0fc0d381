"""One melee exchange, both ways at once, or one shot."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from enfilade.reference.common.tree import Die, End, Roll, Throw, Tree, Wanted

D6 = Die("d6", (1, 2, 3, 4, 5, 6))
MOST_DICE = 5  # also the most rerolls of either kind
GRANTS = {"enlightened": "fanatic", "bloodthirsty": "teleportation"}


class Fighter(NamedTuple):
    """A fighter with its effects applied. A `cbt` or `tir` of None is a dash."""

    cbt: int | None = 0
    tir: int | None = 0
    defense: int = 0
    pr: int = 0
    life_left: int | None = None
    wounded_at: int = 0
    damage: tuple[int, ...] = ()
    shot_damage: tuple[int, ...] = ()
    vae_victis: int = 0
    cursed: int = 0
    cursed_turns: int | None = None
    support: int = 0
    charge: bool = False
    modifier: int = 0
    cover: int = 0
    cmd: int = 0
    master_at_arms: int = 0
    circular_strike: bool = False
    side: str = "defender"  # whose ally a bystander is


class Exchange(NamedTuple):
    attacker: Fighter
    defender: Fighter
    switches: Mapping[str, int]
    shot: bool = False
    bystanders: tuple[Fighter, ...] = ()


class Outcome(NamedTuple):
    damage_to_defender: int
    damage_to_attacker: int
    attacker_hits: int
    defender_hits: int
    bystanders: tuple[int, ...]


def read(scenario: Mapping[str, Any]) -> Exchange:
    """The exchange that a complete, checked scenario describes."""
    effects = scenario.get("effects", {})
    return Exchange(
        _read_fighter(scenario["attacker"], effects),
        _read_fighter(scenario["defender"], effects),
        scenario["switches"],
        scenario["shot"],
        tuple(_read_fighter(bystander, effects) for bystander in scenario["bystanders"]),
    )


def _read_fighter(keys: Mapping[str, Any], effects: Mapping[str, Mapping[str, int]]) -> Fighter:
    abilities = keys["abilities"]
    active = {*abilities, *(GRANTS[name] for name in abilities if name in GRANTS)}

    def changed(stat: str) -> int:
        printed: int = keys[stat] or 0
        return printed + sum(effects.get(name, {}).get(stat, 0) for name in active)

    cursed, _, turns = str(keys["cursed"]).partition("/")
    return Fighter(
        cbt=None if keys["cbt"] == "-" else changed("cbt"),
        tir=None if keys["tir"] == "-" else changed("tir"),
        defense=changed("defense"),
        pr=max(0, changed("pr")),
        life_left=None if keys["life"] is None else keys["life"] - keys["wounds_taken"],
        wounded_at=keys["wounded_at"],
        damage=tuple(keys["damage"] or ()),
        shot_damage=tuple(keys["shot_damage"] or keys["damage"] or ()),
        vae_victis=keys["vae_victis"],
        cursed=int(cursed),
        cursed_turns=int(turns) if turns else None,
        support=keys["support"],
        charge=keys["charge"],
        modifier=keys["modifier"],
        cover=keys["cover"],
        cmd=keys["cmd"],
        master_at_arms=abilities.get("master_at_arms", 0),
        circular_strike=bool(abilities.get("circular_strike")),
        side=keys.get("side", "defender"),
    )


def pool(exchange: Exchange, fighter: Fighter) -> int:
    switches = exchange.switches
    wounded = fighter.life_left is not None and fighter.life_left <= fighter.wounded_at
    skill = fighter.tir if exchange.shot else fighter.cbt
    if skill is None:
        return 0
    total = skill + fighter.modifier
    if exchange.shot:
        total += 0 if switches["vae_victis_melee_only"] else fighter.vae_victis
        total -= switches["wounded_tir"] if wounded else 0
    else:
        total += fighter.vae_victis + min(
            fighter.support * switches["support_bonus"], switches["support_cap"]
        )
        total -= switches["charge_penalty"] if fighter.charge else 0
        total -= switches["wounded_cbt"] if wounded else 0
    return max(0, total)


class Strike(NamedTuple):
    """One fighter's dice. Its states are (throws made, hits of the first roll, hits now)."""

    pool: int
    hitting_faces: frozenset[int]
    forced: int
    forced_last: bool

    def step(self, state: tuple[int, int, int]) -> Throw[tuple[int, int, int]] | End[int]:
        thrown, first_hits, hits = state
        dice = min(self.pool, MOST_DICE)

        def count(roll: Roll) -> int:
            return sum(shown.face in self.hitting_faces for shown in roll)

        if thrown == 0:
            return Throw(0, (D6,) * dice, lambda roll: (1, count(roll), count(roll)))
        if thrown == 1:
            misses = min(dice - hits, self.pool - dice, MOST_DICE)
            return Throw(1, (D6,) * misses, lambda roll: (2, first_hits, hits + count(roll)))
        if thrown == 2:
            lifted = min(hits if self.forced_last else first_hits, self.forced, MOST_DICE)
            return Throw(2, (D6,) * lifted, lambda roll: (3, 0, hits - lifted + count(roll)))
        return End(hits)


def _strike(exchange: Exchange, fighter: Fighter, target: Fighter) -> Strike:
    switches = exchange.switches
    faces = {face for face in D6.sides if face >= target.defense}
    if switches["natural_rolls"]:
        faces = (faces | {6}) - {1}
    forced = 0 if exchange.shot and switches["cursed_melee_only"] else fighter.cursed
    forced += 0 if exchange.shot and switches["master_at_arms_melee_only"] else target.master_at_arms
    return Strike(pool(exchange, fighter), frozenset(faces), forced, bool(switches["forced_rerolls_last"]))


def _strikes(exchange: Exchange) -> tuple[Strike, Strike]:
    blow = _strike(exchange, exchange.attacker, exchange.defender)
    answer = _strike(exchange, exchange.defender, exchange.attacker)
    return blow, answer._replace(pool=0) if exchange.shot else answer


def _table(exchange: Exchange, fighter: Fighter) -> tuple[int, ...]:
    """The damage inflicted, before PR, for 0 to 5 hits."""
    return (0, *(fighter.shot_damage if exchange.shot else fighter.damage))


def _automatic(exchange: Exchange, strike: Strike) -> int:
    return max(0, strike.pool - 10) if exchange.switches["automatic_damage"] else 0


def most_inflicted(exchange: Exchange) -> tuple[int, int]:
    """How far the attacker's and the defender's damage is listed."""
    blow, answer = _strikes(exchange)
    return (
        max(_table(exchange, exchange.attacker)) + _automatic(exchange, blow),
        max(_table(exchange, exchange.defender)) + _automatic(exchange, answer),
    )


def _suffered(exchange: Exchange, fighter: Fighter, target: Fighter, strike: Strike, hits: int) -> int:
    protection = target.pr
    if exchange.shot:
        adds = exchange.switches["cover_adds_to_pr"]
        protection = target.pr + target.cover if adds else max(target.pr, target.cover)
    return max(0, _table(exchange, fighter)[hits] - protection) + _automatic(exchange, strike)


def _swept(exchange: Exchange, fighter: Fighter, target: Fighter, hits: int, bystander: Fighter) -> int:
    """What Circular Strike does to one of the target's allies."""
    if exchange.shot or not fighter.circular_strike:
        return 0
    entry = _table(exchange, fighter)[hits]
    if exchange.switches["circular_strike_after_pr"]:
        entry = max(0, entry - target.pr)
    return max(0, entry // exchange.switches["circular_strike_divisor"] - bystander.pr)


def _outcome(exchange: Exchange, attacker_hits: int, defender_hits: int) -> Outcome:
    attacker, defender = exchange.attacker, exchange.defender
    blow, answer = _strikes(exchange)
    return Outcome(
        _suffered(exchange, attacker, defender, blow, attacker_hits),
        _suffered(exchange, defender, attacker, answer, defender_hits),
        attacker_hits,
        defender_hits,
        tuple(
            _swept(exchange, attacker, defender, attacker_hits, bystander)
            if bystander.side == "defender"
            else _swept(exchange, defender, attacker, defender_hits, bystander)
            for bystander in exchange.bystanders
        ),
    )


def _tree(strike: Strike) -> Tree[tuple[int, int, int], int]:
    return Tree(strike.step)


@cache
def _hit_chances(strike: Strike) -> dict[int, Fraction]:
    return _tree(strike).results((0, 0, 0))


def outcomes(exchange: Exchange) -> dict[Outcome, Fraction]:
    """The chance of every outcome."""
    blow, answer = _strikes(exchange)
    return {
        _outcome(exchange, attacker_hits, defender_hits): first * second
        for attacker_hits, first in _hit_chances(blow).items()
        for defender_hits, second in _hit_chances(answer).items()
    }


def play(exchange: Exchange) -> Generator[Wanted, int, Outcome]:
    """One exchange: yields each die that it wants, is sent its face, and returns the outcome."""
    blow, answer = _strikes(exchange)
    attacker_hits = yield from _tree(blow).play((0, 0, 0))
    defender_hits = yield from _tree(answer).play((0, 0, 0))
    return _outcome(exchange, attacker_hits, defender_hits)
