"""Random Legion scenarios, built around keywords that interact."""

import enfilade

RULES = ["legion-preview", "legion-2018", "legion-2026", "legion-2026"]
FLAG, FEW = [True], [1, 1, 2, 3]
A, D, G = "attacker.keywords.", "defender.keywords.", "guardian.keywords."

# Each theme lists the keys that meet in one part of the attack, with values at their boundaries.
THEMES = {
    "pool": {
        A + "spray": FLAG,
        A + "cumbersome": FLAG,
        A + "anti_materiel": FEW,
        A + "anti_personnel": FEW,
        A + "assault": FEW,
        A + "sniper_team": FLAG,
        A + "vaapad_mastery": FLAG,
        "attacker.wounds_taken": [1, 1, 3, 4],
        "defender.minis": [1, 2],
        "switches.cumbersome_downgrades": [False, True],
    },
    "rerolls": {
        "attacker.aim": [1, 2],
        "defender.observation": [1, 2],
        A + "advanced_targeting": [1],
        A + "precise": [1, 2],
        A + "duelist": FLAG,
        A + "overwhelm": FLAG,
        A + "lethal": [1, 2],
        A + "marksman": FLAG,
        "switches.rerolled_hits_suppress": FLAG,
    },
    "surges": {
        "attacker.surge_tokens": [1, 2],
        "attacker.aim": [1, 2],
        "attacker.dodge": [1, 2],
        A + "critical": [1, 2],
        A + "complete_the_mission": FLAG,
        A + "jedi_hunter": FLAG,
        A + "hold_the_line": FLAG,
        A + "marksman": FLAG,
        A + "jarkai_mastery": FLAG,
        A + "lethal": [1],
        A + "ram": [1],
        "defender.dodge": [1, 2],
    },
    "cover": {
        "defender.cover": ["light", "heavy"],
        "defender.suppression": [1, 2],
        "defender.courage": [1, 2, "-"],
        "defender.smoke": [1, 2],
        "defender.type": ["droid_trooper", "vehicle"],
        D + "cover": [1, 2],
        D + "low_profile": FLAG,
        D + "dug_in": FLAG,
        A + "sharpshooter": [1, 2],
        "switches.cover_is_rolled": [False, True],
        "switches.cover_needs_suppressed": [False, True],
        "switches.vehicles_take_cover": [False, True],
    },
    "no cover": {
        "defender.cover": ["light", "heavy"],
        D + "cover": [1],
        D + "unconcerned": FLAG,
        D + "immune_blast": FLAG,
        A + "blast": FLAG,
        A + "death_from_above": FLAG,
    },
    "dodges": {
        "defender.dodge": FEW,
        D + "outmaneuver": FLAG,
        D + "nimble": FLAG,
        D + "block": FLAG,
        D + "duelist": FLAG,
        D + "armor": [1],
        A + "pierce": [1],
        A + "ram": [1],
        A + "high_velocity": FLAG,
    },
    "armor": {
        D + "armor": [1, 2, "all"],
        D + "weak_point": [1],
        D + "shielded": [1, 2],
        "defender.shields": [0, 1, 2],
        "defender.backup": FLAG,
        A + "impact": [1, 2],
        A + "primitive": FLAG,
        A + "ram": [1, 2],
        A + "ion": [1, 2],
        "switches.ion_flips_shields": [False, True],
        "switches.ram_suppresses": [False, True],
    },
    "pierce": {
        A + "pierce": FEW,
        A + "lethal": [1, 2],
        A + "makashi_mastery": FLAG,
        A + "duelist": FLAG,
        "attacker.aim": [1],
        D + "immune_pierce": FLAG,
        D + "immune_melee_pierce": FLAG,
        D + "impervious": FLAG,
        "switches.makashi_beats_all": [False, True],
        "switches.impervious_adds_dice": [False, True],
        "switches.impervious_with_immunity": [False, True],
        "switches.impervious_counts_gained_pierce": [False],
    },
    "duels": {
        A + "makashi_mastery": FLAG,
        A + "duelist": FLAG,
        "attacker.aim": [1],
        D + "immune_pierce": FLAG,
        D + "immune_melee_pierce": FLAG,
        D + "duelist": FLAG,
        D + "djem_so_mastery": FLAG,
    },
    "guardian": {
        "guardian.surge": ["block"],
        "guardian.surge_tokens": [1, 2],
        "guardian.dodge": [0, 2],
        G + "deflect": FLAG,
        G + "shien_mastery": FLAG,
        G + "soresu_mastery": FLAG,
        G + "divine_influence": FLAG,
        G + "immune_pierce": FLAG,
        A + "pierce": FEW,
        "switches.guardian_keeps_defenses": [False, True],
    },
    "guardian's Soresu": {
        "guardian.surge_tokens": [1],
        G + "deflect": FLAG,
        "switches.masteries_need_dodge": [False],
    },
    "guarded": {
        "defender.shields": [1],
        "defender.backup": FLAG,
        D + "guardian": [1],
        G + "guardian": FEW,
        "switches.impervious_adds_dice": [True],
        D + "impervious": FLAG,
        A + "pierce": [1, 2],
        G + "divine_influence": FLAG,
        "switches.impervious_counts_spent_pierce": [False],
    },
    "masteries": {
        "defender.dodge": [1, 2],
        D + "deflect": FLAG,
        D + "shien_mastery": FLAG,
        D + "soresu_mastery": FLAG,
        D + "djem_so_mastery": FLAG,
        D + "ataru_mastery": FLAG,
        A + "immune_deflect": FLAG,
        "switches.masteries_need_dodge": [False, True],
    },
    "defense": {
        "defender.surge_tokens": [1, 2],
        "defender.suppression": [1, 2],
        "defender.wounds_taken": [1, 1, 2, 4],
        D + "uncanny_luck": [1, 2],
        D + "soresu_mastery": FLAG,
        D + "danger_sense": [1, 2],
        D + "vaapad_mastery": FLAG,
        D + "deflect": FLAG,
        "switches.soresu_subset": FLAG,
        "switches.danger_sense_in_melee": [False, True],
        "switches.extra_dice_without_hits": [False],
    },
    "defense surges": {
        "defender.surge_tokens": [1, 2],
        D + "hold_the_line": FLAG,
        D + "complete_the_mission": FLAG,
        D + "uncanny_luck": [1],
        A + "pierce": [1, 2],
    },
    "troopers": {
        "defender.type": ["trooper", "droid_trooper"],
        "defender.minis": FEW,
        "defender.health": [1, 2],
        "defender.last_health": [1, 2, 3],
        "defender.visible": [1, 2],
        "defender.wounds_taken": [1],
        A + "suppressive": FLAG,
        A + "poison": [1, 2],
        A + "ion": [1],
        A + "immobilize": [1, 2],
        "switches.droids_are_machines": [False, True],
    },
    "vehicles": {
        "defender.resilience": [1, 2, 3, "-"],
        "defender.health": [3, 4],
        "defender.wounds_taken": [1, 2],
        A + "ion": [1, 2],
        A + "poison": [1],
        A + "tow_cable": FLAG,
        "switches.tow_cable_immobilizes": [False, True],
        "switches.damage_at_resilience": [False, True],
        "switches.damage_is_rolled": [False, True],
    },
}
CARRIED = ["rerolls", "cover", "dodges", "armor", "defense", "troopers", "troopers", "vehicles"]
# What a theme needs before its other keys can matter.
GROUNDWORK = {
    "duels": {"melee": True, "overrun": False, A + "pierce": 2, "defender.dodge": 1},
    "guardian": {"melee": False, "overrun": False, "guardian.dodge": 1},
    "guardian's Soresu": {"melee": False, "guardian.dodge": 1, G + "soresu_mastery": True},
    "guarded": {"melee": False, "overrun": False, "guardian.dodge": 0},
}
EVERY_KEY = {key: options for theme in THEMES.values() for key, options in theme.items()}


def nested(keys):
    """A scenario from its dotted keys."""
    scenario = {}
    for key, value in keys.items():
        *tables, last = key.split(".")
        table = scenario
        for name in tables:
            table = table.setdefault(name, {})
        table[last] = value
    return scenario


def random_keys(random, themes, dice):
    keys = {
        "rules": random.choice(RULES),
        "attacker.surge": random.choice(["none", "none", "hit", "crit"]),
        "defender.defense": random.choice(["white", "red"] * 4 + ["none"]),
        "defender.surge": random.choice(["none", "none", "block"]),
    }
    if kind := random.choice([None] * 6 + ["melee"] * 3 + ["overrun"]):
        keys[kind] = True
    for _ in range(dice):
        colour = "attacker.dice." + random.choice(["red", "black", "white"])
        keys[colour] = keys.get(colour, 0) + 1
    keys |= GROUNDWORK.get(themes[0], {})
    for theme in themes:
        keys |= {key: random.choice(options) for key, options in THEMES[theme].items() if random.randrange(2)}
    for key in random.sample(sorted(EVERY_KEY), 2):
        keys[key] = random.choice(EVERY_KEY[key])
    if any(key.startswith("guardian.") for key in keys):
        keys[G + "guardian"] = random.choice([1, 2, 2, 3])
        keys["guardian.defense"] = random.choice(["white", "red"] * 4 + ["none"])
    return keys


def random_sequence(random, length, dice):
    """The keys of several attacks on one defender."""
    themes = [random.choice(CARRIED), *random.sample(sorted(THEMES), random.randint(1, 2))]
    first, *others = (random_keys(random, themes, random.randint(1, dice)) for _ in range(length))
    first.pop("switches.rerolled_hits_suppress", None)
    shared = {
        key: value for key, value in first.items() if key.startswith(("rules", "defender.", "switches."))
    }
    own = ("melee", "overrun", "attacker.", "guardian.")
    return [first, *(shared | {key: keys[key] for key in keys if key.startswith(own)} for keys in others)]


def loaded(keys):
    """The attack, or None if the keys contradict each other."""
    try:
        return enfilade.load(nested(keys))
    except enfilade.Error:
        return None


def small(attack):
    """Whether the reference can solve it in a moment."""
    values = attack.values
    rerolls = values["attacker.aim"] + values[A + "advanced_targeting"] + values["defender.observation"]
    extra_defense = values[D + "vaapad_mastery"] * min(values["defender.wounds_taken"], 3)
    return sum(attack.dice.values()) + max(0, rerolls - 1) + extra_defense <= 4
