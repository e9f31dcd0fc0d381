"""Every keyword that Enfilade knows by name, sorted by whether it bears on one attack pool.

A card's printed effect is held as a keyword too, under the card's name or a plain description.
"""

from enfilade._core import legion_cards

_ROWS = legion_cards.printed_keywords()

PRINTED = {key: name for key, name, _ in _ROWS}
# These form a pool or change its result, and an attack from cards applies them.
IN_THE_POOL = {key: name for key, name, in_pool in _ROWS if in_pool}
# These act before or after a pool, or on another unit. What they bring to it (tokens, cover, a second
# pool) is part of the question, so they cannot change its answer.
OUTSIDE_THE_POOL = {key: name for key, name, in_pool in _ROWS if not in_pool}

OTHER_SPELLINGS = {
    "anti_material": "anti_materiel",
    "armour": "armor",
    "immune_range_1": "immune_range_1_weapons",
    "outmanoeuvre": "outmaneuver",
    "pull_the_strings": "pulling_the_strings",
}
