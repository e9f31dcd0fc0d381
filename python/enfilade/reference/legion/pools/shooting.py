"""The attacker's side of an attack by name, from its activation to the pools that it could form."""

from __future__ import annotations

from enfilade.cards.model import Keywords, Weapon, has, total
from enfilade.reference.legion.pools import dice, sides, weapons
from enfilade.reference.legion.pools.playing import Choice, Outlook, play
from enfilade.reference.legion.pools.scene import IN_A_POOL, Scene
from enfilade.reference.legion.pools.situation import MELEE, Target
from enfilade.reference.legion.pools.weapons import Armoury, Picks, Volley

# With no range given, an attacker takes the first of these at which it has a weapon.
USUAL_BANDS = (2, 1, 3, 4, 5, MELEE)
# A weapon keyword that the unit has belongs to each of its weapons.
_LENT = (*dice.ON_OWN_DICE, "long_shot", "versatile")


def at_usual_range(scene: Scene) -> Scene:
    if scene.situation.band is not None or not scene.parties["attacker"].unit:
        return scene
    tries = [scene._replace(situation=scene.situation._replace(band=band)) for band in USUAL_BANDS]
    keywords = scene.parties["attacker"].keywords
    reaching = (one for one in tries if any(w.range for w in usable(one, keywords, Target(), aims=0)))
    return next(reaching, tries[0])


def carried(scene: Scene) -> tuple[Armoury, list[Weapon]]:
    """The attacker's weapons as they are printed."""
    party = scene.parties["attacker"]
    assert party.unit
    arms = weapons.armoury(party.unit, party.minis, 1, scene.situation)
    return arms, list(dict.fromkeys(weapon for mini in arms.minis for weapon in mini.weapons))


def usable(scene: Scene, keywords: Keywords, target: Target, aims: int) -> list[Weapon]:
    arms = _armed(scene, keywords)
    return [
        weapon
        for weapon in carried(scene)[1]
        if not has(keywords, "forbid attacks")
        and not weapons.obstacle(_with(weapon, keywords), arms, scene.situation, target, aims)
    ]


def target_of(scene: Scene, keywords: Keywords) -> Target:
    defender = scene.parties["defender"]
    minis = len(defender.minis) or scene.given.get("defender.minis", 0)
    visible = scene.given.get("defender.visible") or minis or 1
    immunities = has(keywords, "immune_melee"), has(keywords, "immune_range_1_weapons")
    return Target(defender.is_vehicle, min(visible, minis or visible), *immunities)


def outlook_of(scene: Scene, picks: Picks) -> Outlook:
    return play(scene, ("activation start", "free action"), lambda after: _choose_weapons(after, picks))


def _with(weapon: Weapon, keywords: Keywords) -> Weapon:
    return weapon._replace(keywords=weapon.keywords + tuple(k for k in keywords if k.name in _LENT))


def _armed(scene: Scene, keywords: Keywords) -> Armoury:
    arms, _ = carried(scene)

    def lent(some: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        return tuple(_with(weapon, keywords) for weapon in some)

    return Armoury(
        [mini._replace(weapons=lent(mini.weapons)) for mini in arms.minis],
        {_with(w, keywords): card._replace(weapons=lent(card.weapons)) for w, card in arms.cards.items()},
        max(total(keywords, "arsenal"), 1),
    )


def _choose_weapons(scene: Scene, picks: Picks) -> Outlook:
    if not scene.parties["attacker"].unit:
        return play(scene, IN_A_POOL, lambda after: sides.attack_of(after, None))
    keywords, target = scene.keywords("attacker"), target_of(scene, scene.keywords("defender"))
    able = usable(scene, keywords, target, scene.tokens["attacker", "aim"])
    printed = {_with(weapon, keywords): weapon for weapon in able if not picks or weapon in picks}
    wanted = {_with(weapon, keywords): count for weapon, count in picks.items()}
    volleys = weapons.volleys(_armed(scene, keywords), list(printed), scene.situation, wanted)
    if not any(scene.powers(moment) for moment in ("always", *IN_A_POOL)):
        pools = dice.pools(volleys, scene.situation, target)
        paid = [(scene.gaining("attacker", "aim", -pool.aims_spent), pool) for pool in pools]
        return Choice("attacker", [sides.attack_of(*each) for each in paid]) if pools else None
    options = []
    for volley in volleys:  # an ability may reward a smaller one, so none is left out
        aims = any(weapons.needs_long_shot(weapon, scene.situation) for weapon, _ in volley)
        plain = tuple((printed[weapon], count) for weapon, count in volley)
        options.append(_fire(scene.gaining("attacker", "aim", -aims), plain))
    return Choice("attacker", options) if options else None


def _fire(scene: Scene, volley: Volley) -> Outlook:
    def choose_dice(after: Scene) -> Outlook:
        keywords = after.keywords("attacker")
        armed = tuple((_with(weapon, keywords), count) for weapon, count in volley)
        pools = dice.pools([armed], after.situation, target_of(after, ()))
        return Choice("attacker", [sides.attack_of(after, pool) for pool in pools])

    held = [weapon for mini in scene.parties["attacker"].minis for weapon in mini.weapons]
    names = {weapon.name.removeprefix("Saber Throw: ") for weapon, _ in volley}
    return play(scene._replace(weapons=tuple(w for w in held if w.name in names)), IN_A_POOL, choose_dice)
