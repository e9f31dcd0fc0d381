"""Scenarios that several tests ask about."""

import copy

README = {
    "range": 3,
    "attacker": {"unit": "Stormtroopers + DLT-19", "aim": 1},
    "defender": {"unit": "Rebel Troopers", "cover": "heavy"},
}
WRONG = [
    None,
    True,
    False,
    -1,
    0,
    2.5,
    41,
    300,
    "",
    "-",
    " 2 ",
    "two",
    "it's",
    [],
    [1],
    {},
    {"constructor": 1},
]


def spoiled(scenario, paths):
    """The scenario with each wrong value in turn at each dotted path."""
    for path in paths:
        *tables, key = path.split(".")
        for value in WRONG:
            table = changed = copy.deepcopy(scenario)
            for name in tables:
                table = table.setdefault(name, {})
            table[key] = value
            yield changed
