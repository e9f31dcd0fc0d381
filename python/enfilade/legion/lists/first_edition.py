"""What marks a list as the first edition's. It is model-compiled, not read from the cards."""

# Some layouts give these with no heading, where they would pass for units.
FIRST_EDITION_BATTLE_CARDS = (
    *("Breakthrough", "Intercept the Transmissions", "Key Positions", "Recover the Supplies", "Payload"),
    *("Sabotage the Moisture Vaporators", "Bombing Run", "Hostage Exchange", "Advanced Positions"),
    *("Battle Lines", "Disarray", "Major Offensive", "The Long March", "Danger Close", "Hemmed In"),
    *("Roll Out", "Clear Conditions", "Hostile Environment", "Limited Visibility", "Minefield"),
    *("Rapid Reinforcements", "Fortified Positions", "Supply Drop", "War Weary"),
)

# At the head of a list, these would pass for its title.
RETIRED_UNITS = ("Emperor Palpatine", "Imperial Royal Guards", "Rebel Pathfinders")

# A first-edition list that leaves out a title does not mean one of these.
LATER_TITLES = (
    *("Wheel Bike Warlord", "Commander Skywalker", "Reluctant Hero", "Mounted Jedi General"),
    *("Padawan Commander", "Back in the Fold", "Head of Clan Saxon", "Geonosian Engineers"),
)
FIRST_EDITION_LIMITS = (500, 800)
