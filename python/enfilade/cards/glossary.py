"""Every keyword that Enfilade knows by name, sorted by whether it bears on one attack pool.

A card's printed effect is held as a keyword too, under the card's name or a plain description.
"""

from enfilade._common.values import fold


def _by_key(names: str) -> dict[str, str]:
    return {fold(name): name for name in map(str.strip, names.split(","))}


# These form a pool or change its result, and an attack from cards applies them.
IN_THE_POOL = _by_key("""
    Added Dice, Advanced Targeting, Anti-Materiel, Anti-Personnel, Armor, Arsenal, Assault, Ataru Mastery,
    Blast, Block, Complete the Mission, Counterpart, Cover, Critical, Cumbersome, Danger Sense,
    Death From Above, Deflect, Divine Influence, Djem So Mastery, Duck and Cover, Duelist, Dug In, Enrage,
    Eyes on the Prize, Fixed, Guardian, High Velocity, Hold the Line, Hunter, Immobilize, Immune: Blast,
    Immune: Deflect, Immune: Melee, Immune: Melee Pierce, Immune: Pierce, Immune: Range 1 Weapons, Impact,
    Impervious, Ion, Jar'Kai Mastery, Jedi Hunter, Leader, Lethal, Long Shot, Low Profile, Makashi Mastery,
    Marksman, My Mood Is Based on Profit, Nimble, Noncombatant, Outmaneuver, Overrun, Overwhelm, Pierce,
    Poison, Precise, Primitive, Ram, Saber Throw, Shared Assault, Sharpshooter, Shielded, Shien Mastery,
    Sidearm, Sniper Team, Soresu Mastery, Spray, Suppressive, Surge to Crit, Tenacity, Tow Cable,
    Uncanny Luck, Unconcerned, Vaapad Mastery, Versatile, Weak Point, Wheel Mode
""")

# These act before or after a pool, or on another unit. What they bring to it (tokens, cover, a second
# pool) is part of the question, so they cannot change its answer.
OUTSIDE_THE_POOL = _by_key("""
    Agile, AI, Aid, Allies of Convenience, Arm, Associate, Attack Run, Barrage, Battle Meditation, Beam,
    Bolster, Bounty, Cache, Calculate Odds, Charge, Claim, Climbing Vehicle, Command Vehicle,
    Commanding Presence, Comms Jammer, Compel, Coordinate, Cunning, Cycle, Dauntless, Defend, Demoralize,
    Detachment, Detonate, Direct, Disciplined, Disengage, Distract, Entourage, Equip, Esteemed Leader,
    Exemplar, Expert Climber, Field Commander, Fire Support, Flexible Response, Force Choke, Force Push,
    Force Reflexes, Full Pivot, Generator, Guidance, Gunslinger, Heavy Weapon Team, Hover, HQ Uplink, Hunted,
    I'm Part of the Squad Too, Immune: Enemy Effects, Improvised Orders, Incognito, Inconspicuous,
    Independent, Indomitable, Infiltrate, Inspire, Interrogate, Jedi Mind Trick, Jump, Juyo Mastery,
    Latent Power, Long-Range Comlink, Mandalorians Are Stronger Together, Master of the Force,
    Master Storyteller, Mechanized Infantry, Mercenary, Mobile, Observe, One Step Ahead, Override, Plodding,
    Prepared Position, Programmed, Pulling the Strings, Quick Thinking, Ready, Recharge, Reconfigure,
    Regenerate, Reinforcements, Relentless, Reliable, Repair, Reposition, Retinue, Ruthless, Scale, Scatter,
    Scout, Scouting Party, Secret Mission, Self-Destruct, Self-Preservation, Sentinel, Small, Smoke,
    Special Issue, Speeder, Spotter, Spur, Stationary, Steady, Strafe, Strategize, Swashbuckler, Tactical,
    Take Cover, Target, Teamwork, Tempted, This Is the Way, Transport, Treat, Unhindered, Unstoppable,
    Victory or Death, We Fight for Our Family, We're Not Regs, Weighed Down, Wound
""")

PRINTED = IN_THE_POOL | OUTSIDE_THE_POOL

OTHER_SPELLINGS = {
    "anti_material": "anti_materiel",
    "armour": "armor",
    "immune_range_1": "immune_range_1_weapons",
    "outmanoeuvre": "outmaneuver",
    "pull_the_strings": "pulling_the_strings",
}
