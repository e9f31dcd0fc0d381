"""Names that cards have had in the first edition or in list builders, which no card file records.

They are model-compiled, not read from the cards, so a list notes each name that is matched through them.
"""

from functools import cache

from enfilade._common.values import fold

# Each row names one card.
SAME_CARD = (
    # Units.
    ("B1 Battle Droids", "Battle Droids", "B1s"),
    ("B2 Super Battle Droids", "B2s"),
    ("1.4 FD Laser Cannon Team", "FD Turret"),
    ("Stormtrooper Riot Squad", "Riot Control Squad"),
    ("Lando Calrissian, Canny General", "Lando Calrissian, Smooth Operator"),
    ("Saber-Class Tank", "Saber Fighter Tank"),
    ("TX-225 GAVw Occupier Tank", "GAV Tank"),
    ("Persuader-Class Tank Droid", "Snail Tank"),
    ("Clone Trooper Infantry", "Phase I Clone Troopers", "Phase 1 Clone Troopers", "Phase I Clones"),
    ("AAT Battle Tank", "AAT Trade Federation Battle Tank"),
    ("Saber-Class Tank", "TX-130 Saber-class Fighter Tank", "TX-130 Saber Tank", "TX-130 Saber-class Tank"),
    ("TX-225 GAVw Occupier Tank", "TX-225 GAVw Occupier Combat Assault Tank", "TX-225 Combat Assault Tank"),
    ("Persuader-Class Tank Droid", "NR-N99 Persuader-class Tank Droid", "NR-N99 Tank Droid"),
    (
        "Persuader-Class Tank Droid, Prototype Tank Droid",
        "NR-N99 Persuader-class Tank Droid, Prototype Tank Droid",
    ),
    ("Mark II Medium Blaster Trooper", "Mk II Medium Blaster Trooper"),
    ("AT-RT (Republic)", "Republic AT-RT"),
    ("AT-RT (Rebel)", "Rebel AT-RT"),
    ("Imperial Officer", "Imperial Officer, Ruthless Commander"),
    ("Rebel Officer", "Rebel Officer, Resolute Commander"),
    ("Kalani", "Super Tactical Droid, Kalani"),
    ("Kraken, Super Tactical Droid", "Super Tactical Droid, Kraken"),
    ("C-3P0, Golden God", "C-3PO, Golden God"),
    # Heavy weapons and personnel.
    ("E-5C B1 Battle Droid", "E-5C B1 Trooper", "E-5C Trooper"),
    ("E-5s B1 Battle Droid", "E-5s B1 Trooper", "E-5s Trooper"),
    ("E-60R B1 Battle Droid", "E-60R B1 Trooper", "E-60R Trooper"),
    ("Radiation Cannon B1 Battle Droid", "Radiation Cannon B1 Trooper", "Radiation Cannon Trooper"),
    ("B2-ACM Battle Droid", "B2-ACM Trooper"),
    ("B2-HA Battle Droid", "B2-HA Trooper"),
    ("Z-6 Clone Trooper", "Z-6 Phase I Trooper", "Phase I Z-6 Trooper", "Z-6 Phase II Trooper"),
    ("DC-15 Clone Trooper", "DC-15 Phase I Trooper", "Phase I DC-15 Trooper"),
    ("DP-23 Clone Trooper", "DP-23 Phase I Trooper", "Phase I DP-23 Trooper"),
    ("RPS-6 Clone Trooper", "RPS-6 Phase I Trooper", "Phase I RPS-6 Trooper"),
    ("Mortar Clone Trooper", "Phase II Mortar Trooper"),
    ("Clone Trooper Infantry", "Phase I Clone Trooper"),
    ("Clone Captain", "Phase I Clone Captain"),
    ("Clone Specialist", "Phase I Clone Specialist"),
    ("CM-0/93 Trooper", "CM-O/93 Trooper"),
    ("R4 Astromech", "R4 Astromech Droid"),
    ("Echo, Clone Force 99", "Echo, The Bad Batch"),
    # Other upgrades.
    ("Unstable Astromech", "Unstable R5 Astromech"),
    ("Saxon's Jetpack Rockets", "Saxon's Z-3X Jetpack Rockets"),
    ("Din's Jetpack", "The Mando's Jetpack"),
    ("The Darksaber (Gideon)", "Moff Gideon The Darksaber"),
    ("88i Twin Light Blaster", "88 Twin Light Blaster Cannon", "88i Twin Light Blaster Cannon"),
    ("88i Twin Light Blaster", "88 Twin Light Blaster", "Twin Light Blaster Cannon"),
    ("DW-3 Grenade Launcher", "DW-3 Concussion Grenade Launcher"),
    ("Pintle-Mounted DLT-19", "DLT-19 Rifle Pintle"),
    ("Pintle-Mounted RT-97C", "RT-97C Rifle Pintle"),
    ("Mark II Medium Blaster", "Mk II Medium Blaster"),
    ("Twin Laser Turret", "TX-130 Twin Laser Turret"),
    ("Beam Turret", "TX-130 Beam Cannon Turret"),
    ("BX Deflector Shields", "Deflector Shields"),
    ("BX Vibroswords", "Vibroswords"),
    ("Fragmentation Grenades", "Frag Grenades", "Frags"),
    ("On the Hunt", "Hunter"),
    ("Offensive Stance", "Defensive Stance", "Offensive/Defensive Stance"),
    ("A280", "A280-CFE Config", "A280-CFE Sniper Config", "A280-CFE Pistol Config"),
    ("A280", "A280-CFE Pistol/Sniper Config", "A280-CFE Sniper/Pistol Config"),
    ("E-11D Focused Fire Configuration", "E-11D Config", "E-11D Grenade Launcher Config"),
    ("E-11D Focused Fire Configuration", "E-11D Focused Fire/Grenade Launcher Config"),
)


def other_names(name: str) -> list[str]:
    """What else the card of this name has been called."""
    return _by_name().get(_key(name), [])


def _key(name: str) -> str:
    return fold(name).replace("_", "")


@cache
def _by_name() -> dict[str, list[str]]:
    others: dict[str, list[str]] = {}
    for row in SAME_CARD:
        for name in row:
            others.setdefault(_key(name), []).extend(other for other in row if other != name)
    return others
