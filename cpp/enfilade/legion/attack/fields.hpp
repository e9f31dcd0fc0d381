// The keyword table: every number that describes one attack. The Attack struct, validation, the scenario
// reader, batch columns, help and the docs' keyword list all derive from it.
//
// A row is ROW(member, path in a scenario, kind, help). A choice lists its words, in order, as its help.
#pragma once

// clang-format off
#define ENFILADE_ATTACK_FIELDS(ROW) \
  ROW(melee,               "melee",                                  flag,   "a melee attack") \
  ROW(overrun,             "overrun",                                flag,   "an attack that is neither melee nor ranged") \
  ROW(red,                 "attacker.dice.red",                      dice,   "red attack dice") \
  ROW(black,               "attacker.dice.black",                    dice,   "black attack dice") \
  ROW(white,               "attacker.dice.white",                    dice,   "white attack dice") \
  ROW(surge,               "attacker.surge",                         choice, "none hit crit") \
  ROW(aim,                 "attacker.aim",                           tokens, "aim tokens") \
  ROW(surge_tokens,        "attacker.surge_tokens",                  tokens, "surge tokens") \
  ROW(attacker_dodge,      "attacker.dodge",                         tokens, "dodge tokens, for Jar'Kai Mastery") \
  ROW(attacker_wounds,     "attacker.wounds_taken",                  count,  "wound tokens, for Vaapad Mastery") \
  ROW(advanced_targeting,  "attacker.keywords.advanced_targeting",   tokens, "gains X aims") \
  ROW(anti_materiel,       "attacker.keywords.anti_materiel",        count,  "upgrades X dice") \
  ROW(anti_personnel,      "attacker.keywords.anti_personnel",       count,  "upgrades X dice") \
  ROW(assault,             "attacker.keywords.assault",              count,  "upgrades X dice") \
  ROW(blast,               "attacker.keywords.blast",                flag,   "ignores cover") \
  ROW(attacker_mission,    "attacker.keywords.complete_the_mission", flag,   "gains Critical 2") \
  ROW(critical,            "attacker.keywords.critical",             count,  "up to X surges become crits") \
  ROW(cumbersome,          "attacker.keywords.cumbersome",           flag,   "2026: downgrades the dice") \
  ROW(death_from_above,    "attacker.keywords.death_from_above",     flag,   "ignores cover") \
  ROW(attacker_duelist,    "attacker.keywords.duelist",              flag,   "melee: an aim spent on a reroll gives Pierce 1") \
  ROW(high_velocity,       "attacker.keywords.high_velocity",        flag,   "no dodge may be spent, and Deflect is off") \
  ROW(attacker_holds,      "attacker.keywords.hold_the_line",        flag,   "surges become hits") \
  ROW(immobilize,          "attacker.keywords.immobilize",           count,  "a wounded defender gains X immobilize tokens") \
  ROW(immune_deflect,      "attacker.keywords.immune_deflect",       flag,   "takes no wounds from Deflect; classic: Deflect is off") \
  ROW(impact,              "attacker.keywords.impact",               count,  "against Armor, up to X hits become crits") \
  ROW(ion,                 "attacker.keywords.ion",                  count,  "a wounded vehicle gains X ion tokens; 2026: droids too, and X shields flip") \
  ROW(jarkai_mastery,      "attacker.keywords.jarkai_mastery",       flag,   "melee: dodges improve results as Marksman's aims do") \
  ROW(jedi_hunter,         "attacker.keywords.jedi_hunter",          flag,   "surges become crits") \
  ROW(lethal,              "attacker.keywords.lethal",               count,  "up to X unspent aims give Pierce 1 each") \
  ROW(makashi_mastery,     "attacker.keywords.makashi_mastery",      flag,   "melee: may give up 1 Pierce to switch off Immune: Pierce") \
  ROW(marksman,            "attacker.keywords.marksman",             flag,   "an unspent aim turns a blank to a hit, or a hit to a crit") \
  ROW(overwhelm,           "attacker.keywords.overwhelm",            flag,   "1 more suppression if an aim was spent on a reroll") \
  ROW(pierce,              "attacker.keywords.pierce",               count,  "cancels up to X blocks") \
  ROW(poison,              "attacker.keywords.poison",               count,  "a wounded trooper gains X poison tokens") \
  ROW(precise,             "attacker.keywords.precise",              count,  "each aim rerolls X more dice") \
  ROW(primitive,           "attacker.keywords.primitive",            flag,   "against Armor, all crits become hits after Impact") \
  ROW(ram,                 "attacker.keywords.ram",                  count,  "X dice become crits after cover and dodges") \
  ROW(sharpshooter,        "attacker.keywords.sharpshooter",         count,  "lowers cover by X") \
  ROW(sniper_team,         "attacker.keywords.sniper_team",          flag,   "upgrades the dice; a crit may then deal 1 wound in place of the pool") \
  ROW(spray,               "attacker.keywords.spray",                flag,   "multiplies the dice by the defending minis in sight") \
  ROW(suppressive,         "attacker.keywords.suppressive",          flag,   "1 more suppression") \
  ROW(tow_cable,           "attacker.keywords.tow_cable",            flag,   "2026: a wounded vehicle gains 1 immobilize token") \
  ROW(attacker_vaapad,     "attacker.keywords.vaapad_mastery",       flag,   "a white die for each wound token, up to 3") \
  ROW(type,                "defender.type",                          choice, "trooper droid_trooper vehicle") \
  ROW(defense,             "defender.defense",                       choice, "none white red") \
  ROW(defense_surge,       "defender.surge",                         choice, "none block") \
  ROW(terrain_cover,       "defender.cover",                         choice, "none light heavy") \
  ROW(dodge,               "defender.dodge",                         tokens, "dodge tokens") \
  ROW(defense_tokens,      "defender.surge_tokens",                  tokens, "surge tokens") \
  ROW(shields,             "defender.shields",                       tokens, "active shield tokens") \
  ROW(observation,         "defender.observation",                   tokens, "observation tokens, which the attacker spends") \
  ROW(smoke,               "defender.smoke",                         tokens, "smoke tokens that screen it") \
  ROW(backup,              "defender.backup",                        flag,   "an ally gives it Backup") \
  ROW(suppression,         "defender.suppression",                   count,  "suppression tokens") \
  ROW(courage,             "defender.courage",                       stat,   "courage; 1 unless given") \
  ROW(minis,               "defender.minis",                         count,  "minis in the unit") \
  ROW(health,              "defender.health",                        count,  "each mini's wound threshold") \
  ROW(last_health,         "defender.last_health",                   count,  "the threshold of the last mini to fall, if it differs") \
  ROW(visible,             "defender.visible",                       count,  "minis in sight; 0 is all of them") \
  ROW(resilience,          "defender.resilience",                    stat,   "a vehicle's resilience") \
  ROW(wounds_taken,        "defender.wounds_taken",                  count,  "wound tokens that it already has") \
  ROW(armor,               "defender.keywords.armor",                armor,  "cancels up to X hits") \
  ROW(ataru_mastery,       "defender.keywords.ataru_mastery",        flag,   "classic, ranged: with a dodge spent, a wound back for each surge") \
  ROW(block,               "defender.keywords.block",                flag,   "with a dodge spent, surges become blocks") \
  ROW(defender_mission,    "defender.keywords.complete_the_mission", flag,   "surges become blocks") \
  ROW(cover,               "defender.keywords.cover",                count,  "raises cover by X") \
  ROW(danger_sense,        "defender.keywords.danger_sense",         count,  "a defense die for each suppression token, up to X") \
  ROW(deflect,             "defender.keywords.deflect",              flag,   "surges become blocks and wound the attacker; classic: needs a dodge") \
  ROW(djem_so_mastery,     "defender.keywords.djem_so_mastery",      flag,   "2026, melee: a wound back if a blank is left; classic: acts on a dodge") \
  ROW(defender_duelist,    "defender.keywords.duelist",              flag,   "melee: with a dodge spent, Immune: Pierce") \
  ROW(dug_in,              "defender.keywords.dug_in",               flag,   "its cover dice are red") \
  ROW(defender_guardian,   "defender.keywords.guardian",             count,  "it can have neither a guardian nor Backup") \
  ROW(defender_holds,      "defender.keywords.hold_the_line",        flag,   "surges become blocks") \
  ROW(immune_blast,        "defender.keywords.immune_blast",         flag,   "Blast is off") \
  ROW(immune_melee_pierce, "defender.keywords.immune_melee_pierce",  flag,   "melee: Pierce is off") \
  ROW(immune_pierce,       "defender.keywords.immune_pierce",        flag,   "Pierce is off") \
  ROW(impervious,          "defender.keywords.impervious",           flag,   "2026: 1 less Pierce; classic: a defense die for each Pierce") \
  ROW(low_profile,         "defender.keywords.low_profile",          flag,   "2026: one cover die is a sure block; classic: light cover is heavy") \
  ROW(nimble,              "defender.keywords.nimble",               flag,   "regains 1 dodge after spending any") \
  ROW(outmaneuver,         "defender.keywords.outmaneuver",          flag,   "dodges may cancel crits") \
  ROW(shielded,            "defender.keywords.shielded",             tokens, "X shield tokens, unless `shields` says how many are active") \
  ROW(shien_mastery,       "defender.keywords.shien_mastery",        flag,   "Deflect wounds for each surge; no suppression from a shot that deals no wounds") \
  ROW(soresu_mastery,      "defender.keywords.soresu_mastery",       flag,   "2026, ranged: may reroll the defense dice; classic: as Deflect") \
  ROW(uncanny_luck,        "defender.keywords.uncanny_luck",         count,  "rerolls up to X defense dice") \
  ROW(unconcerned,         "defender.keywords.unconcerned",          flag,   "never has cover") \
  ROW(defender_vaapad,     "defender.keywords.vaapad_mastery",       flag,   "a white defense die for each wound token, up to 3") \
  ROW(weak_point,          "defender.keywords.weak_point",           count,  "the pool gains Impact X") \
  ROW(guardian_defense,    "guardian.defense",                       choice, "none white red") \
  ROW(guardian_surge,      "guardian.surge",                         choice, "none block") \
  ROW(guardian_tokens,     "guardian.surge_tokens",                  tokens, "surge tokens") \
  ROW(guardian_dodge,      "guardian.dodge",                         tokens, "dodge tokens, for Soresu Mastery") \
  ROW(guardian,            "guardian.keywords.guardian",             count,  "ranged: takes up to X hits, and rolls its own defense against them") \
  ROW(guardian_deflect,    "guardian.keywords.deflect",              flag,   "2026: as the defender's") \
  ROW(divine_influence,    "guardian.keywords.divine_influence",     flag,   "it may take crits too") \
  ROW(guardian_immune,     "guardian.keywords.immune_pierce",        flag,   "2026: its blocks cannot be pierced") \
  ROW(guardian_shien,      "guardian.keywords.shien_mastery",        flag,   "its Deflect wounds for each surge") \
  ROW(guardian_soresu,     "guardian.keywords.soresu_mastery",       flag,   "as the defender's, at the price of a dodge")
// clang-format on
