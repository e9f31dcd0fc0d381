"""Step 2 of an attack: every set of weapons that a unit might sensibly put in its pool."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias, TypeVar

from enfilade._common import limits
from enfilade.cards.model import Dice, Range, UpgradeCard, Weapon, has
from enfilade.errors import Error
from enfilade.reference.legion.pools.situation import MELEE, Situation, Target
from enfilade.reference.legion.pools.units import Mini, Unit

SABER_THROW_RANGE = Range(1, 2)

Choice = TypeVar("Choice")
# Each weapon with the number of minis that add it.
Volley: TypeAlias = tuple[tuple[Weapon, int], ...]
# A user's choice: each weapon to use, and by how many minis, or None for as many as is best.
Picks: TypeAlias = Mapping[Weapon, int | None]


class Armoury(NamedTuple):
    """A unit's weapons as one attack finds them."""

    minis: Sequence[Mini]
    cards: Mapping[Weapon, UpgradeCard]  # the upgrade behind each weapon that has one
    arsenal: int


def armoury(unit: Unit, minis: Sequence[Mini], arsenal: int, situation: Situation) -> Armoury:
    cards = {weapon: card for card in unit.upgrades for weapon in card.weapons}
    throws = next((card for card in unit.upgrades if has(card.effects, "saber_throw")), None)
    armed = []
    for mini in minis:
        weapons = mini.weapons
        for card in unit.upgrades:
            if weapons and (card is mini.upgrade or not card.minis) and _is_sidearm(card, situation):
                weapons = card.weapons
        if throws:
            thrown = tuple(_thrown(weapon) for weapon in weapons if weapon.range and weapon.range.melee)
            cards |= dict.fromkeys(thrown, throws)
            weapons += thrown
        armed.append(mini._replace(weapons=tuple(dict.fromkeys(weapons))))
    return Armoury(armed, cards, arsenal)


def _is_sidearm(card: UpgradeCard, situation: Situation) -> bool:
    """Whether the card's mini may use no other weapon in this kind of attack."""
    kind = "ranged" if situation.ranged else "melee"
    stated = [
        option for keyword in card.card_keywords if keyword.name == "sidearm" for option in keyword.options
    ]
    if stated or situation.overrun:
        return kind in stated and not situation.overrun
    # A Sidearm that names no kind of attack covers those that its weapon can make.
    return any(
        has(card.card_keywords + weapon.keywords, "sidearm") and weapon.range and getattr(weapon.range, kind)
        for weapon in card.weapons
    )


def _thrown(weapon: Weapon) -> Weapon:
    """Saber Throw takes the best half of a melee weapon's dice, rounded up."""
    half = (sum(weapon.dice) + 1) // 2
    red = min(weapon.dice.red, half)
    black = min(weapon.dice.black, half - red)
    dice = Dice(red, black, half - red - black)
    return Weapon(f"Saber Throw: {weapon.name}", dice, SABER_THROW_RANGE, weapon.keywords)


def obstacle(weapon: Weapon, arms: Armoury, situation: Situation, target: Target, aims: int) -> str | None:
    """Why a weapon cannot join the pool, or None if it can."""
    keywords, reach, card = weapon.keywords, weapon.range, arms.cards.get(weapon)
    if situation.exhausted and card and (card.exhaust or card.expend):
        return "is exhausted"
    if has(keywords, "added_dice"):
        return None if situation.ranged else "adds only to a ranged pool"
    if reach is None or situation.overrun:
        return None if reach is None and situation.overrun else "is for another kind of attack"
    if not reach.reaches(situation.band or MELEE) and not (aims and needs_long_shot(weapon, situation)):
        more = ", and needs an aim for Long Shot" if needs_long_shot(weapon, situation) else ""
        return f"has range {reach}{more}"
    if situation.melee and target.immune_melee:
        return "cannot strike a unit with Immune: Melee"
    if target.immune_range_1 and reach.most == 1:
        return "cannot harm a unit with Immune: Range 1 Weapons"
    if any(keyword.name == "fixed" and situation.arc not in _arcs(keyword.options) for keyword in keywords):
        return "is fixed in another arc"
    if situation.moved and not situation.cumbersome_downgrades and has(keywords, "cumbersome"):
        return "is Cumbersome"
    if situation.engaged and situation.ranged and not has(keywords, "versatile"):
        return "cannot fire while engaged"
    return None


def _arcs(options: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("sides" if option == "side" else option for option in options) or ("front",)


def needs_long_shot(weapon: Weapon, situation: Situation) -> bool:
    most = weapon.range and weapon.range.most
    return bool(most and situation.band == most + 1 and has(weapon.keywords, "long_shot"))


def volleys(arms: Armoury, usable: Sequence[Weapon], situation: Situation, picks: Picks) -> list[Volley]:
    """Each way to fill the pool in which no mini holds back a weapon without a reason."""
    extras = [weapon for weapon in usable if has(weapon.keywords, "added_dice")]
    usable = [weapon for weapon in usable if weapon not in extras]
    found: dict[Volley, None] = {}
    for allowed in few(_restraints(arms, usable, situation)):
        for counts in _counts(arms, allowed, situation, picks):
            volley = tuple((weapon, count) for weapon, count in zip(allowed, counts, strict=True) if count)
            if any(has(weapon.keywords, "fixed") for weapon, _ in volley):
                volley += tuple((weapon, 1) for weapon in extras)
            used = dict(volley)
            if volley and all(
                weapon in used and count in (None, used[weapon]) for weapon, count in picks.items()
            ):
                found[volley] = None
    return few(found)


def _restraints(arms: Armoury, usable: list[Weapon], situation: Situation) -> Iterator[tuple[Weapon, ...]]:
    """The sets of weapons that a unit might keep to, since some keywords reward leaving others out."""
    thrown = [w for w in usable if w in arms.cards and has(arms.cards[w].effects, "saber_throw")]
    yield from ((weapon,) for weapon in thrown)
    usable = [weapon for weapon in usable if weapon not in thrown]
    sets = {tuple(usable): None}
    for card in {card.id: card for card in arms.cards.values() if card.two_sided}.values():
        faces = [set(card.weapons) - {face} for face in card.weapons]
        sets = dict.fromkeys(few(tuple(w for w in kept if w not in down) for kept in sets for down in faces))
    present = {keyword.name for weapon in usable for keyword in weapon.keywords}
    narrowings: dict[str, Callable[[Weapon], bool]] = {
        "high_velocity": lambda weapon: has(weapon.keywords, "high_velocity"),
        "sniper_team": lambda weapon: has(weapon.keywords, "sniper_team"),
        "primitive": lambda weapon: not has(weapon.keywords, "primitive"),
        "long_shot": lambda weapon: not needs_long_shot(weapon, situation),
    }
    for name, keeps in narrowings.items():
        if name in present:
            sets |= dict.fromkeys([tuple(filter(keeps, kept)) for kept in sets])
    yield from filter(None, sets)


def _counts(
    arms: Armoury, allowed: tuple[Weapon, ...], situation: Situation, picks: Picks
) -> Iterable[tuple[int, ...]]:
    """How many minis might add each of the allowed weapons."""
    limits = [_most_users(weapon, arms, situation) or picks.get(weapon) for weapon in allowed]
    states = [(0,) * len(allowed)]
    kinds = Counter(tuple(i for i, w in enumerate(allowed) if w in mini.weapons) for mini in arms.minis)
    for carried, minis in kinds.items():
        hands = few(_hands(carried, limits, arms.arsenal))
        if len(hands) == 1:
            states = [tuple(n + minis * (i in hands[0]) for i, n in enumerate(state)) for state in states]
            continue
        for _ in range(minis):
            grown = (
                tuple(n + (i in hand) for i, n in enumerate(state)) for state in states for hand in hands
            )
            states = few(s for s in grown if all(n <= (most or n) for n, most in zip(s, limits, strict=True)))
    return states


def _hands(carried: tuple[int, ...], limits: list[int | None], arsenal: int) -> Iterator[tuple[int, ...]]:
    """What one mini might add: any of the rationed weapons, and as many others as Arsenal allows."""
    rationed = [index for index in carried if limits[index]]
    free = [index for index in carried if not limits[index]]
    for size in range(min(arsenal, len(rationed)) + 1):
        for some in combinations(rationed, size):
            yield from (some + rest for rest in combinations(free, min(arsenal - size, len(free))))


def _most_users(weapon: Weapon, arms: Armoury, situation: Situation) -> int | None:
    is_grenade = weapon in arms.cards and arms.cards[weapon].slot == "grenades"
    return 1 if situation.overrun or (is_grenade and not situation.classic) else None


def few(choices: Iterable[Choice]) -> list[Choice]:
    """The distinct choices, refused if a house rule has made them too many to weigh."""
    distinct: dict[Choice, None] = {}
    for seen, choice in enumerate(choices):
        distinct[choice] = None
        if len(distinct) > limits.WEAPON_CHOICES or seen > 20 * limits.WEAPON_CHOICES:
            raise Error(
                f"can be combined in more than {limits.WEAPON_CHOICES} ways: name those to use", "weapons"
            )
    return list(distinct)
