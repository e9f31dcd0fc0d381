from pathlib import Path

from enfilade.legion import missions

EXAMPLES = Path(__file__).parents[2] / "examples"
LANTERNS, REAVERS = (str(EXAMPLES / "companies" / f"{name}.toml") for name in ("lanterns", "reavers"))
REBELS, EMPIRE = (str(EXAMPLES / "lists" / f"{name}.txt") for name in ("rebel", "empire"))
BATTLE = str(EXAMPLES / "helldorado-battle.toml")

ABBOT = {"name": "Abbot", "fighters": ["Lantern Abbot"]}
ESCORT = {"name": "Escort", "fighters": ["Lantern Abbot", "2 x Wick Bearer"]}
RAIDERS = {"name": "Raiders", "fighters": ["Tithe Reaver", "Chain Dancer", "2 x Gaff Hand"]}
PATROL = {
    "name": "Patrol",
    "format": "recon",
    "units": ["Darth Vader + Force Reflexes", "Stormtroopers + DLT-19 Stormtrooper", "Snowtroopers"],
}
CELL = {
    "name": "Cell",
    "format": "recon",
    "units": ["Luke Skywalker", "3 x Rebel Troopers", "Fleet Troopers"],
}
ONE_SETTING = {"missions": "Close the Pocket", "tables": missions.tables("recon")[0]}


def never_plays(state):
    raise AssertionError("a game was played")
