import pytest

import enfilade
from enfilade._common.values import fold
from enfilade.cards import CardSet, CommandCard, Keyword, UnitCard, UpgradeCard
from enfilade.cards.model import Restriction


def unit(name, faction, rank, points, *keywords, **more):
    keywords = tuple(Keyword(*word) if isinstance(word, tuple) else Keyword(word) for word in keywords)
    key = fold(f"{name} {more.get('title', '')} {faction}")
    return UnitCard(key, name, faction, rank, points, "red", keywords=keywords, **more)


def upgrade(name, slot, points, only=None, **more):
    return UpgradeCard(
        fold(f"{name} {slot}"), name, slot, points, only=only and Restriction("name", only), **more
    )


def command(name, pips, **more):
    return CommandCard(fold(name), name, pips, **more)


ROGUE = {"hired_by": ("empire",), "affiliation": "rogue"}
HEAVY = ("heavy_weapon",)

# Invented cards, for the rules that no built-in card has.
INVENTED = [
    unit("Darth Vader", "empire", "operative", 155, title="The Pupil", limit=1, slots=("force",) * 3),
    unit("Admiral Oss", "empire", "commander", 60, ("entourage", None, "Scout Troopers"), limit=1),
    unit("Envoy Tull", "empire", "commander", 50, "allies_of_convenience", limit=1),
    unit("Aide Pell", "empire", "commander", 30, ("associate", None, "Admiral Oss"), limit=1),
    unit("Agent Rin", "empire", "operative", 70, "field_commander", limit=1, slots=("gear",)),
    unit("Warden Kye", "empire", "operative", 70, limit=1, slots=("gear",), equip=("wardens_key_gear",)),
    unit("Imperial Officer", "empire", "commander", 55, slots=("command",)),
    unit("Mortar Crew", "empire", "corps", 40, ("detachment", None, "Snowtroopers")),
    unit("Imperial Probe Droid", "empire", "special_forces", 35, ("detachment", None, "special")),
    unit("Scout Troopers", "empire", "support", 22, "heavy_weapon_team", title="Strike Team", slots=HEAVY),
    unit("Imperial Death Troopers", "empire", "special_forces", 66, slots=HEAVY),
    unit("Shoretroopers", "empire", "corps", 46, slots=HEAVY),
    unit("Guards", "empire", "special_forces", 60, title="Red Watch", unique_title=True),
    unit("Walker", "empire", "heavy", 90, "programmed", slots=("programming",)),
    unit(
        "Stormtroopers",
        "empire",
        "corps",
        36,
        ("flexible_response", 2),
        ("special_issue", None, "Blizzard Force"),
        title="Heavy Response Unit",
        slots=HEAVY * 2,
    ),
    unit("AT-RT", "republic", "support", 60),
    unit("Thugs", "mercenary", "corps", 40, **ROGUE),
    unit("Tracker", "mercenary", "operative", 80, **ROGUE),
    unit("Smugglers", "mercenary", "corps", 40, hired_by=("rebel",)),
    unit("Hondo Ohnaka", "mercenary", "operative", 85, limit=1),
    unit("Weequay Pirates", "mercenary", "corps", 40),
    unit("WLO-5 Speeder Tank", "mercenary", "heavy", 100),
    unit("Mandalorian Leader", "mercenary", "commander", 90, affiliation="Mandalorians", slots=("clan",)),
    unit("Mandalorian Initiates", "mercenary", "corps", 56, affiliation="Mandalorians", slots=("personnel",)),
    upgrade("Imperial Officer", "personnel", 17, card_keywords=(Keyword("leader"),)),
    upgrade("Agent Rin", "heavy_weapon", 28, limit=1, adds_slots=HEAVY, card_keywords=(Keyword("leader"),)),
    upgrade("Warden's Key", "gear", 0, "Warden Kye"),
    upgrade("Radio Operator", "personnel", 10, adds_slots=("comms",)),
    upgrade("Marksman", "heavy_weapon", 20)._replace(only=Restriction("title", "Strike Team")),
    upgrade("Rebel Banner", "gear", 3, faction="rebel"),
    upgrade("Duck and Cover", "training", 2),
    upgrade("Tin Helper", "counterpart", 15, "Agent Rin", limit=1, adds_slots=("comms",)),
    upgrade("Mentor", "personnel", 30, limit=1),
    upgrade("Clan Wren", "clan", 0, affiliation="Clan Wren"),
    command("Kneel, Now", 1, faction="empire", commanders=("Darth Vader",)),
    command("Old Friends", 2, faction="empire", commanders=("Darth Vader", "Admiral Oss"), needs_all=True),
    command("Beep", 2, commanders=("Tin Helper",)),
    command("Hold Fast", 2, faction="empire"),
    command("Close In", 3, faction="empire"),
    command("Rise Up", 3, faction="rebel"),
    command("Whiteout", 3, faction="empire", battle_force="Blizzard Force"),
    command("Paid in Full", 3, only=Restriction("faction", "mercenary")),
]


@pytest.fixture(scope="session")
def cards():
    return CardSet([*enfilade.cards.builtin().cards, *INVENTED], source="test cards")
