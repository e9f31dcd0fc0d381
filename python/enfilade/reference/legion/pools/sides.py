"""From a scene and a pool to the numbers of an attack."""

from __future__ import annotations

from collections.abc import Iterator

from enfilade.cards import notation
from enfilade.cards.model import COLOURS, Dice, Keyword, Keywords, has, total
from enfilade.errors import Error
from enfilade.legion.keywords import FIELDS
from enfilade.reference.legion.pools.dice import ON_OWN_DICE, Pool
from enfilade.reference.legion.pools.parties import TOKEN_KEYS, unmet
from enfilade.reference.legion.pools.playing import Values
from enfilade.reference.legion.pools.scene import MOST_TOKENS, Scene
from enfilade.reference.legion.pools.tables import as_rows

_DICE = tuple(f"attacker.dice.{colour}" for colour in COLOURS)
_VEHICLE = FIELDS["defender.type"].words["vehicle"]


def attack_of(scene: Scene, pool: Pool | None) -> Values:
    """There is no pool if the attacker has no card."""
    situation, given, defender = scene.situation, scene.given, scene.parties["defender"]
    keywords = {side: scene.keywords(side) for side in scene.parties}
    formed = dict.fromkeys(FIELDS, 0) | {"melee": int(situation.melee), "overrun": int(situation.overrun)}
    formed |= _attacker(scene, pool, keywords["attacker"])
    formed |= _defender(scene, keywords["defender"]) | _guardian(scene, keywords["guardian"])

    taken_up = {"attacker.minis", "attacker.wounds_taken", "defender.wounds_taken", *(() if pool else _DICE)}
    taken_up |= {"defender.minis", "defender.health"} if defender.unit else set()
    attack = formed | {key: number for key, number in given.items() if key not in taken_up}
    attack["defender.keywords.shielded"] = 0
    attack |= _tokens(scene, keywords)
    if defender.unit:
        is_hero = defender.unit.card.rank in ("commander", "operative")
        if not is_hero or (situation.band or 0) <= 2 or has(keywords["defender"], "were_not_regs"):
            attack["defender.backup"] = 0
        if has(keywords["defender"], "duck_and_cover") and _gains_by_ducking(attack, scene):
            attack["defender.suppression"] += 1
    has_resilience = "defender.resilience" in given or (defender.unit and defender.is_vehicle)
    if has_resilience and attack["defender.type"] != _VEHICLE:
        raise Error("only a vehicle has a resilience", "defender.resilience")
    return _checked(_completed(attack))


def _word(key: str, word: str) -> Values:
    return {key: FIELDS[key].words[word]}


def _attacker(scene: Scene, pool: Pool | None, own: Keywords) -> Values:
    party = scene.parties["attacker"]
    pooled = [Keyword(name, x) for name, x in pool.keywords.items()] if pool else []
    keywords = tuple(_in_effect(scene, (*own, *pooled)))
    red, black, white = pool.dice if pool else Dice(*(scene.given.get(key, 0) for key in _DICE))
    if scene.situation.melee and party.wound_tokens + party.minis_lost:
        red += total(own, "tenacity")
    red, black, white = (
        count + total(own, f"add dice {colour}")
        for count, colour in zip((red, black, white), COLOURS, strict=True)
    )
    whites = min(total(own, "upgrade dice"), white)
    blacks = min(total(own, "upgrade dice") - whites, black)
    surge = party.unit.stats.surge if party.unit else "none"
    if has(keywords, "surge_to_crit"):
        surge = "crit"
    elif has(own, "surge hit") and surge == "none":
        surge = "hit"
    return {
        **dict(zip(_DICE, (red + blacks, black - blacks + whites, white - whites), strict=True)),
        **_word("attacker.surge", surge),
        "attacker.wounds_taken": party.wound_tokens,
        **as_rows(keywords, "attacker"),
    }


def _in_effect(scene: Scene, keywords: Keywords) -> Iterator[Keyword]:
    for keyword in keywords:
        if keyword.name == "advanced_targeting":
            kind = notation.keyword(keyword.of or "any", "keywords")
            if not keyword.of or scene.parties["defender"].type.endswith(kind.name):
                yield Keyword(keyword.name, kind.x or keyword.x)
        elif keyword.name == "jedi_hunter":
            yield from [keyword] * has(scene.keywords("defender"), "force_user")
        elif keyword.name == "hold_the_line":
            yield from [keyword] * scene.is_engaged("attacker")
        elif keyword.name == "sniper_team":
            yield from [keyword] * (not scene.situation.moved)
        elif keyword.name not in ON_OWN_DICE and not unmet(keyword, "attacker", scene.situation):
            yield keyword


def _defense(scene: Scene, side: str, keywords: Keywords) -> Values:
    unit = scene.parties[side].unit
    surge = "block" if has(keywords, "surge block") else unit.stats.defense_surge if unit else "none"
    return _word(f"{side}.defense", unit.card.defense if unit else "none") | _word(f"{side}.surge", surge)


def _defender(scene: Scene, keywords: Keywords) -> Values:
    party = scene.parties["defender"]
    in_effect = [
        keyword
        for keyword in keywords
        if not unmet(keyword, "defender", scene.situation)
        and (keyword.name != "hold_the_line" or scene.is_engaged("defender"))
    ]
    kind = "vehicle" if party.is_vehicle else "droid_trooper" if "droid" in party.type else "trooper"
    enraged = has(keywords, "enrage") and party.wound_tokens >= total(keywords, "enrage")
    courage = 0 if enraged or not party.courage else party.courage + total(keywords, "courage")
    rows = (
        as_rows(in_effect, "defender") | _word("defender.type", kind) | _defense(scene, "defender", keywords)
    )
    rows |= {"defender.courage": courage, "defender.wounds_taken": party.wound_tokens}
    if not party.unit:
        return rows
    if party.is_vehicle:
        rows |= {"defender.resilience": party.unit.card.resilience or 0, "defender.courage": 1}
    # An attack knows two thresholds, the last mini's and the others', so the last takes up any difference.
    healths = [mini.health for mini in party.minis]
    others = len(healths) - 1
    usual = healths[-1] if sum(healths) > healths[-1] * others else min(healths)
    last = sum(healths) - usual * others
    return rows | {"defender.minis": len(healths), "defender.health": usual, "defender.last_health": last}


def _guardian(scene: Scene, keywords: Keywords) -> Values:
    own = (keyword for keyword in keywords if keyword.name != "divine_influence")  # C-3PO lends it
    return as_rows(own, "guardian") | _defense(scene, "guardian", keywords)


def _tokens(scene: Scene, keywords: dict[str, Keywords]) -> Values:
    defender, held = scene.parties["defender"], dict(scene.tokens)
    if has(keywords["attacker"], "hunter") and defender.wound_tokens and not defender.is_vehicle:
        held["attacker", "aim"] = min(held["attacker", "aim"] + 1, MOST_TOKENS)
    return {
        key: 0 if has(keywords[side], f"forbid {token}") else held[side, token]
        for (side, token), key in TOKEN_KEYS.items()
    }


def _gains_by_ducking(attack: Values, scene: Scene) -> bool:
    """Whether one more suppression token gives cover, or a die from Danger Sense."""
    tokens, courage = attack["defender.suppression"], attack["defender.courage"]
    needed = courage if scene.situation.cover_needs_suppressed else 1
    may_duck = scene.situation.ranged and courage > 0 and not scene.parties["defender"].is_vehicle
    return may_duck and (tokens + 1 == needed or tokens < attack["defender.keywords.danger_sense"])


def _completed(attack: Values) -> Values:
    """With the defender's size where one key implies another."""
    minis, health, last = (attack[f"defender.{key}"] for key in ("minis", "health", "last_health"))
    if not (minis or health or last):
        return attack
    health = last if minis <= 1 and last else health or 1
    return attack | {
        "defender.minis": minis or 1,
        "defender.health": health,
        "defender.last_health": last or health,
    }


def _checked(attack: Values) -> Values:
    for key, number in attack.items():
        if number > FIELDS[key].most and number not in FIELDS[key].words.values():
            raise Error(f"must be between 0 and {FIELDS[key].most}, not {number}", key)
    minis, health = attack["defender.minis"], attack["defender.health"]
    if sum(attack[key] for key in _DICE) > FIELDS[_DICE[0]].most:
        raise Error("a pool holds at most 100 dice", "attacker.dice")
    if 0 < health <= attack["defender.wounds_taken"]:
        raise Error("must be less than its health", "defender.wounds_taken")
    if attack["defender.visible"] > minis:
        raise Error("cannot be more than its minis", "defender.visible")
    return attack
