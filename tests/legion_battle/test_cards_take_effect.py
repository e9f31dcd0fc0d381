"""Each built-in keyword and upgrade changes how seeded games go. tests/legion_battle checks how."""

import pytest

from enfilade import cards, load_battle
from enfilade.cards import FieldedUnit, Keyword
from enfilade.play import play_games

pytestmark = pytest.mark.bulk

EDITIONS = ("legion-2018", "legion-2026")
TERRAIN = [
    {"at": [5, 10], "size": [4, 0.4], "height": 4, "cover": "heavy", "kind": "obstacle"},
    {"at": [17, 10], "size": [4, 0.4], "height": 9, "cover": "heavy", "kind": "obstacle"},
    {"at": [11, 10], "radius": 4, "height": 1, "cover": "light", "going": "difficult"},
]
# Between them, these give every keyword something to act on.
ALLIES = {
    "legion-2018": ["Stormtroopers", "General Veers"],
    "legion-2026": ["B1 Battle Droids", "Stormtroopers", "Darth Vader", "IG-100 MagnaGuard"],
}
ENEMIES = [
    "Luke Skywalker",
    "Rebel Troopers + Concussion Grenades",
    "Fleet Troopers + MPL-57 Barrage Trooper",
    "AT-RT",
]


def arena(rules, subject):
    """A small table on which the subject has company."""
    known = cards.builtin(rules)
    guard = known.unit("Stormtroopers")._replace(id="bodyguard", name="IG-100 MagnaGuard")
    own = [
        card._replace(id=f"own-{n}", name=f"Own {n}", aliases=(), only=None)
        for n, card in enumerate(subject.upgrades)
    ]
    unit = subject.card._replace(id="subject", name="Subject", aliases=())
    card_set = cards.CardSet([*known.cards, guard, unit, *own], edition=known.edition)
    sides = [
        {
            "units": [
                {"unit": "Subject", "upgrades": [card.name for card in own], "dodge": 1},
                *ALLIES[rules],
            ],
            "zones": {"y": [0, 9]},
        },
        {"units": ENEMIES, "zones": {"y": [11, 28]}},
    ]
    battle = {"rules": rules, "table": [28, 28], "terrain": TERRAIN, "sides": sides}
    return load_battle(battle, cards=card_set, strict=True)


def assert_games_differ(rules, subject, plainer):
    battles = arena(rules, subject), arena(rules, plainer)
    # Random players try everything. Heuristic ones fight far more often, which the subtler effects need.
    for players, games in (
        ("random", 10),
        ("random", 50),
        (("random", "heuristic"), 300),
        ("heuristic", 300),
        ("random", 500),
    ):
        first, second = (play_games(b, games, seed=1, players=players, threads=1) for b in battles)
        if (first["hash"] != second["hash"]).any() or (first["damage"] != second["damage"]).any():
            return
    pytest.fail("the games are the same without it")


def well_equipped(rules, card):
    unit = FieldedUnit(card)
    for slot in card.slots:
        fitting = [u for u in cards.builtin(rules).upgrades if u.slot == slot and not unit.misfit(u)]
        useful = [u for u in fitting if u not in unit.upgrades and (u.weapons or u.exhaust)]
        unit = FieldedUnit(card, (*unit.upgrades, *useful[:1]))
    return unit


def keywords_on(card):
    own = (*card.keywords, *getattr(card, "card_keywords", ()))
    return {keyword.name for keyword in (*own, *(k for weapon in card.weapons for k in weapon.keywords))}


def without(card, name):
    def kept(keywords):
        return tuple(keyword for keyword in keywords if keyword.name != name)

    changes = {
        field: kept(getattr(card, field)) for field in ("keywords", "card_keywords") if field in card._fields
    }
    return card._replace(
        weapons=tuple(w._replace(keywords=kept(w.keywords)) for w in card.weapons), **changes
    )


def carrier_of(rules, upgrade):
    fitting = [card for card in cards.builtin(rules).units if not FieldedUnit(card).misfit(upgrade)]
    card = min(fitting, key=lambda card: (bool(keywords_on(card) & keywords_on(upgrade)), -card.minis))
    return FieldedUnit(card, (upgrade,))


def keyword_carriers(rules):
    known = cards.builtin(rules)
    units = [well_equipped(rules, card) for card in known.units]
    units += [carrier_of(rules, upgrade) for upgrade in known.upgrades]
    found = {}
    for unit in units:
        for card in (unit.card, *unit.upgrades):
            found = dict.fromkeys(keywords_on(card), unit) | found
    return [pytest.param(rules, name, unit, id=f"{rules}-{name}") for name, unit in sorted(found.items())]


@pytest.mark.parametrize(("rules", "name", "unit"), [case for r in EDITIONS for case in keyword_carriers(r)])
def test_a_keyword_takes_effect(rules, name, unit):
    plainer = FieldedUnit(without(unit.card, name), tuple(without(card, name) for card in unit.upgrades))
    assert_games_differ(rules, unit, plainer)


@pytest.mark.parametrize(
    ("rules", "upgrade"),
    [pytest.param(r, card, id=f"{r}-{card.id}") for r in EDITIONS for card in cards.builtin(r).upgrades],
)
def test_an_upgrade_takes_effect(rules, upgrade):
    unit = carrier_of(rules, upgrade)
    # A heavy weapon must do more than add its mini.
    blank = upgrade._replace(
        weapons=(), keywords=(), effects=(), speed=0, minis=upgrade.minis * bool(upgrade.weapons)
    )
    assert_games_differ(rules, unit, FieldedUnit(unit.card, (blank,)))


def test_a_keyword_with_nothing_to_act_on_is_noticed():
    unit = FieldedUnit(cards.builtin("legion-2018").unit("Stormtroopers"))
    idle = unit.card._replace(keywords=(*unit.keywords, Keyword("master_of_the_force", 1)))
    with pytest.raises(pytest.fail.Exception):
        assert_games_differ("legion-2018", FieldedUnit(idle), unit)
