// Every keyword that Enfilade knows: ROW(key, printed name, roles). keywords.hpp explains the roles.
// Saved states hold these rows' numbers, so a new row goes at the end.
#pragma once

// clang-format off
#define ENFILADE_KEYWORDS(ROW) \
  ROW(added_dice,                         "Added Dice",                         in_pool | of_weapon | in_full | printed_only) \
  ROW(advanced_targeting,                 "Advanced Targeting",                 in_pool | of_unit | in_full | of_words) \
  ROW(agile,                              "Agile",                              of_unit) \
  ROW(ai,                                 "AI",                                 of_unit) \
  ROW(aid,                                "Aid",                                of_unit | in_full | of_words) \
  ROW(allies_of_convenience,              "Allies of Convenience",              of_unit | in_full) \
  ROW(anti_materiel,                      "Anti-Materiel",                      in_pool | of_weapon) \
  ROW(anti_personnel,                     "Anti-Personnel",                     in_pool | of_weapon) \
  ROW(arm,                                "Arm",                                0) \
  ROW(armor,                              "Armor",                              in_pool | of_unit) \
  ROW(arsenal,                            "Arsenal",                            in_pool | of_unit | picks_weapons) \
  ROW(assault,                            "Assault",                            in_pool | of_weapon) \
  ROW(associate,                          "Associate",                          of_army) \
  ROW(ataru_mastery,                      "Ataru Mastery",                      in_pool | of_unit | in_full) \
  ROW(attack_run,                         "Attack Run",                         of_unit | in_full) \
  ROW(barrage,                            "Barrage",                            of_unit | picks_weapons) \
  ROW(battle_meditation,                  "Battle Meditation",                  of_unit) \
  ROW(beam,                               "Beam",                               of_weapon | printed_only) \
  ROW(blast,                              "Blast",                              in_pool | of_weapon) \
  ROW(block,                              "Block",                              in_pool | of_unit) \
  ROW(bolster,                            "Bolster",                            of_unit | in_full) \
  ROW(bounty,                             "Bounty",                             of_unit) \
  ROW(cache,                              "Cache",                              of_unit | in_full) \
  ROW(calculate_odds,                     "Calculate Odds",                     of_unit | in_full) \
  ROW(charge,                             "Charge",                             of_unit) \
  ROW(claim,                              "Claim",                              0) \
  ROW(climbing_vehicle,                   "Climbing Vehicle",                   of_unit) \
  ROW(command_vehicle,                    "Command Vehicle",                    of_unit | in_full) \
  ROW(commanding_presence,                "Commanding Presence",                of_unit) \
  ROW(comms_jammer,                       "Comms Jammer",                       of_unit) \
  ROW(compel,                             "Compel",                             of_unit) \
  ROW(complete_the_mission,               "Complete the Mission",               in_pool | of_unit | in_full) \
  ROW(coordinate,                         "Coordinate",                         of_unit | printed_only) \
  ROW(counterpart,                        "Counterpart",                        in_pool | of_card | in_full) \
  ROW(cover,                              "Cover",                              in_pool | of_unit) \
  ROW(critical,                           "Critical",                           in_pool | of_weapon) \
  ROW(cumbersome,                         "Cumbersome",                         in_pool | of_weapon | handicap) \
  ROW(cunning,                            "Cunning",                            of_unit | in_full) \
  ROW(cycle,                              "Cycle",                              of_card) \
  ROW(danger_sense,                       "Danger Sense",                       in_pool | of_unit) \
  ROW(dauntless,                          "Dauntless",                          of_unit | in_full) \
  ROW(death_from_above,                   "Death From Above",                   in_pool | of_unit | in_full) \
  ROW(defend,                             "Defend",                             of_unit | in_full) \
  ROW(deflect,                            "Deflect",                            in_pool | of_unit) \
  ROW(demoralize,                         "Demoralize",                         of_unit | in_full) \
  ROW(detachment,                         "Detachment",                         of_army) \
  ROW(detonate,                           "Detonate",                           0) \
  ROW(direct,                             "Direct",                             of_unit | in_full | of_words) \
  ROW(disciplined,                        "Disciplined",                        of_unit | in_full) \
  ROW(disengage,                          "Disengage",                          of_unit | in_full) \
  ROW(distract,                           "Distract",                           of_unit | in_full) \
  ROW(divine_influence,                   "Divine Influence",                   in_pool | of_unit | in_full) \
  ROW(djem_so_mastery,                    "Djem So Mastery",                    in_pool | of_unit) \
  ROW(duck_and_cover,                     "Duck and Cover",                     in_pool | of_unit) \
  ROW(duelist,                            "Duelist",                            in_pool | of_unit) \
  ROW(dug_in,                             "Dug In",                             in_pool | of_unit | in_full) \
  ROW(enrage,                             "Enrage",                             in_pool | of_unit | in_full) \
  ROW(entourage,                          "Entourage",                          of_unit | printed_only) \
  ROW(equip,                              "Equip",                              of_army) \
  ROW(esteemed_leader,                    "Esteemed Leader",                    of_unit) \
  ROW(exemplar,                           "Exemplar",                           of_unit | in_full) \
  ROW(expert_climber,                     "Expert Climber",                     of_unit) \
  ROW(eyes_on_the_prize,                  "Eyes on the Prize",                  in_pool) \
  ROW(field_commander,                    "Field Commander",                    of_unit | in_full) \
  ROW(fire_support,                       "Fire Support",                       of_unit | in_full) \
  ROW(fixed,                              "Fixed",                              in_pool | of_weapon | printed_only) \
  ROW(flexible_response,                  "Flexible Response",                  of_army) \
  ROW(force_choke,                        "Force Choke",                        0) \
  ROW(force_push,                         "Force Push",                         0) \
  ROW(force_reflexes,                     "Force Reflexes",                     0) \
  ROW(full_pivot,                         "Full Pivot",                         of_unit) \
  ROW(generator,                          "Generator",                          of_unit | in_full) \
  ROW(guardian,                           "Guardian",                           in_pool | of_unit) \
  ROW(guidance,                           "Guidance",                           of_unit | in_full | of_words) \
  ROW(gunslinger,                         "Gunslinger",                         of_unit | picks_weapons) \
  ROW(heavy_weapon_team,                  "Heavy Weapon Team",                  of_army) \
  ROW(high_velocity,                      "High Velocity",                      in_pool | of_weapon) \
  ROW(hold_the_line,                      "Hold the Line",                      in_pool | of_unit | in_full) \
  ROW(hover,                              "Hover",                              of_unit | printed_only) \
  ROW(hq_uplink,                          "HQ Uplink",                          0) \
  ROW(hunted,                             "Hunted",                             of_unit | in_full) \
  ROW(hunter,                             "Hunter",                             in_pool | of_unit) \
  ROW(im_part_of_the_squad_too,           "I'm Part of the Squad Too",          of_unit | in_full) \
  ROW(immobilize,                         "Immobilize",                         in_pool | of_weapon) \
  ROW(immune_blast,                       "Immune: Blast",                      in_pool | of_unit) \
  ROW(immune_deflect,                     "Immune: Deflect",                    in_pool | of_weapon) \
  ROW(immune_enemy_effects,               "Immune: Enemy Effects",              of_unit | in_full) \
  ROW(immune_melee,                       "Immune: Melee",                      in_pool | of_unit | printed_only) \
  ROW(immune_melee_pierce,                "Immune: Melee Pierce",               in_pool | of_unit) \
  ROW(immune_pierce,                      "Immune: Pierce",                     in_pool | of_unit) \
  ROW(immune_range_1_weapons,             "Immune: Range 1 Weapons",            in_pool | of_unit | picks_weapons) \
  ROW(impact,                             "Impact",                             in_pool | of_weapon) \
  ROW(impervious,                         "Impervious",                         in_pool | of_unit) \
  ROW(improvised_orders,                  "Improvised Orders",                  0) \
  ROW(incognito,                          "Incognito",                          of_unit | in_full) \
  ROW(inconspicuous,                      "Inconspicuous",                      of_unit | in_full) \
  ROW(independent,                        "Independent",                        of_unit | in_full | of_words) \
  ROW(indomitable,                        "Indomitable",                        of_unit | in_full) \
  ROW(infiltrate,                         "Infiltrate",                         of_unit | in_full) \
  ROW(inspire,                            "Inspire",                            of_unit) \
  ROW(interrogate,                        "Interrogate",                        of_unit | in_full) \
  ROW(ion,                                "Ion",                                in_pool | of_weapon) \
  ROW(jarkai_mastery,                     "Jar'Kai Mastery",                    in_pool | of_unit | in_full) \
  ROW(jedi_hunter,                        "Jedi Hunter",                        in_pool | of_unit) \
  ROW(jedi_mind_trick,                    "Jedi Mind Trick",                    0) \
  ROW(jump,                               "Jump",                               of_unit) \
  ROW(juyo_mastery,                       "Juyo Mastery",                       of_unit | in_full) \
  ROW(latent_power,                       "Latent Power",                       of_unit | in_full) \
  ROW(leader,                             "Leader",                             in_pool | of_army) \
  ROW(lethal,                             "Lethal",                             in_pool | of_weapon) \
  ROW(long_range_comlink,                 "Long-Range Comlink",                 of_unit) \
  ROW(long_shot,                          "Long Shot",                          in_pool | of_weapon | printed_only) \
  ROW(low_profile,                        "Low Profile",                        in_pool | of_unit) \
  ROW(makashi_mastery,                    "Makashi Mastery",                    in_pool | of_unit) \
  ROW(mandalorians_are_stronger_together, "Mandalorians Are Stronger Together", of_unit | in_full) \
  ROW(marksman,                           "Marksman",                           in_pool | of_unit) \
  ROW(master_of_the_force,                "Master of the Force",                of_unit) \
  ROW(master_storyteller,                 "Master Storyteller",                 of_unit | in_full) \
  ROW(mechanized_infantry,                "Mechanized Infantry",                of_unit | in_full) \
  ROW(mercenary,                          "Mercenary",                          of_army) \
  ROW(mobile,                             "Mobile",                             of_unit | in_full) \
  ROW(my_mood_is_based_on_profit,         "My Mood Is Based on Profit",         in_pool | of_unit | in_full) \
  ROW(nimble,                             "Nimble",                             in_pool | of_unit) \
  ROW(noncombatant,                       "Noncombatant",                       in_pool | of_card | in_full) \
  ROW(observe,                            "Observe",                            of_unit | in_full) \
  ROW(one_step_ahead,                     "One Step Ahead",                     of_unit | in_full) \
  ROW(outmaneuver,                        "Outmaneuver",                        in_pool | of_unit) \
  ROW(override,                           "Override",                           of_unit | in_full) \
  ROW(overrun,                            "Overrun",                            in_pool | of_weapon | in_full | printed_only) \
  ROW(overwhelm,                          "Overwhelm",                          in_pool | of_weapon) \
  ROW(pierce,                             "Pierce",                             in_pool | of_weapon) \
  ROW(plodding,                           "Plodding",                           of_unit | in_full) \
  ROW(poison,                             "Poison",                             in_pool | of_weapon) \
  ROW(precise,                            "Precise",                            in_pool | of_unit) \
  ROW(prepared_position,                  "Prepared Position",                  of_unit) \
  ROW(primitive,                          "Primitive",                          in_pool | of_weapon) \
  ROW(programmed,                         "Programmed",                         of_army) \
  ROW(pulling_the_strings,                "Pulling the Strings",                of_unit | in_full | of_words) \
  ROW(quick_thinking,                     "Quick Thinking",                     of_unit | in_full) \
  ROW(ram,                                "Ram",                                in_pool | of_weapon | in_full) \
  ROW(ready,                              "Ready",                              of_unit) \
  ROW(recharge,                           "Recharge",                           of_unit | in_full) \
  ROW(reconfigure,                        "Reconfigure",                        of_card | in_full) \
  ROW(regenerate,                         "Regenerate",                         of_unit | in_full) \
  ROW(reinforcements,                     "Reinforcements",                     of_unit | in_full) \
  ROW(relentless,                         "Relentless",                         of_unit) \
  ROW(reliable,                           "Reliable",                           of_unit) \
  ROW(repair,                             "Repair",                             of_unit | in_full | of_words) \
  ROW(reposition,                         "Reposition",                         of_unit | in_full) \
  ROW(retinue,                            "Retinue",                            of_unit | in_full | of_words) \
  ROW(ruthless,                           "Ruthless",                           of_unit | in_full) \
  ROW(saber_throw,                        "Saber Throw",                        in_pool) \
  ROW(scale,                              "Scale",                              of_unit) \
  ROW(scatter,                            "Scatter",                            of_weapon | in_full) \
  ROW(scout,                              "Scout",                              of_unit) \
  ROW(scouting_party,                     "Scouting Party",                     of_unit | in_full) \
  ROW(secret_mission,                     "Secret Mission",                     of_unit | in_full) \
  ROW(self_destruct,                      "Self-Destruct",                      of_unit | in_full) \
  ROW(self_preservation,                  "Self-Preservation",                  of_unit | in_full) \
  ROW(sentinel,                           "Sentinel",                           of_unit) \
  ROW(shared_assault,                     "Shared Assault",                     in_pool | of_weapon) \
  ROW(sharpshooter,                       "Sharpshooter",                       in_pool | of_unit) \
  ROW(shielded,                           "Shielded",                           in_pool | of_unit | in_full | printed_only) \
  ROW(shien_mastery,                      "Shien Mastery",                      in_pool | of_unit) \
  ROW(sidearm,                            "Sidearm",                            in_pool | of_card | in_full) \
  ROW(small,                              "Small",                              of_card | in_full) \
  ROW(smoke,                              "Smoke",                              of_unit | in_full) \
  ROW(sniper_team,                        "Sniper Team",                        in_pool | of_weapon | in_full) \
  ROW(soresu_mastery,                     "Soresu Mastery",                     in_pool | of_unit) \
  ROW(special_issue,                      "Special Issue",                      of_army) \
  ROW(speeder,                            "Speeder",                            of_unit) \
  ROW(spotter,                            "Spotter",                            of_unit | printed_only) \
  ROW(spray,                              "Spray",                              in_pool | of_weapon) \
  ROW(spur,                               "Spur",                               of_unit | in_full) \
  ROW(stationary,                         "Stationary",                         of_unit | in_full) \
  ROW(steady,                             "Steady",                             of_unit) \
  ROW(strafe,                             "Strafe",                             of_unit | in_full) \
  ROW(strategize,                         "Strategize",                         of_unit | in_full) \
  ROW(suppressive,                        "Suppressive",                        in_pool | of_weapon) \
  ROW(surge_to_crit,                      "Surge to Crit",                      in_pool | of_weapon) \
  ROW(swashbuckler,                       "Swashbuckler",                       of_unit | in_full) \
  ROW(tactical,                           "Tactical",                           of_unit) \
  ROW(take_cover,                         "Take Cover",                         of_unit | printed_only) \
  ROW(target,                             "Target",                             of_unit | in_full) \
  ROW(teamwork,                           "Teamwork",                           of_unit | in_full | of_words) \
  ROW(tempted,                            "Tempted",                            of_unit | in_full) \
  ROW(tenacity,                           "Tenacity",                           in_pool | of_unit) \
  ROW(this_is_the_way,                    "This Is the Way",                    of_unit | in_full | of_words) \
  ROW(tow_cable,                          "Tow Cable",                          in_pool | of_weapon) \
  ROW(transport,                          "Transport",                          of_unit | in_full) \
  ROW(treat,                              "Treat",                              of_unit | in_full | of_words) \
  ROW(uncanny_luck,                       "Uncanny Luck",                       in_pool | of_unit) \
  ROW(unconcerned,                        "Unconcerned",                        in_pool | of_unit) \
  ROW(unhindered,                         "Unhindered",                         of_unit) \
  ROW(unstoppable,                        "Unstoppable",                        of_unit | in_full) \
  ROW(vaapad_mastery,                     "Vaapad Mastery",                     in_pool | of_unit | in_full) \
  ROW(versatile,                          "Versatile",                          in_pool | of_weapon | picks_weapons) \
  ROW(victory_or_death,                   "Victory or Death",                   of_unit | in_full) \
  ROW(we_fight_for_our_family,            "We Fight for Our Family",            of_unit | in_full) \
  ROW(weak_point,                         "Weak Point",                         in_pool | of_unit) \
  ROW(weighed_down,                       "Weighed Down",                       of_unit | in_full) \
  ROW(were_not_regs,                      "We're Not Regs",                     of_unit | in_full) \
  ROW(wheel_mode,                         "Wheel Mode",                         in_pool | of_unit | in_full) \
  ROW(wound,                              "Wound",                              of_unit | in_full) \
  ROW(ai_aim,                             "AI: Aim",                            of_unit | implied | handicap) \
  ROW(ai_attack,                          "AI: Attack",                         of_unit | implied | handicap) \
  ROW(ai_dodge,                           "AI: Dodge",                          of_unit | implied | handicap) \
  ROW(ai_move,                            "AI: Move",                           of_unit | implied | handicap) \
  ROW(hover_ground,                       "Hover: Ground",                      of_unit | implied | printed_only) \
  ROW(force_user,                         "Force User",                         of_unit | implied) \
  ROW(added_red,                          "more red dice",                      of_unit | unprinted) \
  ROW(added_black,                        "more black dice",                    of_unit | unprinted) \
  ROW(added_white,                        "more white dice",                    of_unit | unprinted) \
  ROW(upgraded_dice,                      "upgraded dice",                      of_unit | unprinted) \
  ROW(surge_to_hit,                       "attack surges as hits",              of_unit | unprinted) \
  ROW(surge_to_block,                     "defense surges as blocks",           of_unit | unprinted) \
  ROW(faster,                             "more speed",                         of_unit | unprinted) \
  ROW(slower,                             "less speed",                         of_unit | unprinted | handicap) \
  ROW(set_speed,                          "a speed of",                         of_unit | unprinted | highest) \
  ROW(braver,                             "more courage",                       of_unit | unprinted) \
  ROW(no_attacks,                         "no attacks",                         picks_weapons | rule | handicap) \
  ROW(no_moves,                           "no moves",                           rule | handicap) \
  ROW(no_aims,                            "no use of aim tokens",               of_unit | unprinted | handicap) \
  ROW(no_dodges,                          "no use of dodge tokens",             of_unit | unprinted | handicap) \
  ROW(no_surges,                          "no use of surge tokens",             of_unit | unprinted | handicap) \
  ROW(hover_air,                          "Hover: Air",                         of_unit | implied | in_full | printed_only) \
  ROW(downgraded_dice,                    "downgraded dice",                    of_unit | unprinted | handicap) \
  ROW(free_rerolls,                       "rerolled dice",                      of_unit | unprinted) \
  ROW(added_defense,                      "more defense dice",                  of_unit | unprinted) \
  ROW(added_white_defense,                "more white defense dice",            of_unit | unprinted) \
  ROW(upgraded_defense,                   "upgraded defense dice",              of_unit | unprinted) \
  ROW(downgraded_defense,                 "downgraded defense dice",            of_unit | unprinted | handicap) \
  ROW(card_weapon,                        "this card's weapon",                 of_unit | unprinted | picks_weapons) \
  ROW(no_courage,                         "no limit to its courage",            of_unit | unprinted) \
  ROW(keeps_aim,                          "aim tokens kept",                    of_unit | unprinted) \
  ROW(keeps_dodge,                        "dodge tokens kept",                  of_unit | unprinted) \
  ROW(keeps_surge,                        "surge tokens kept",                  of_unit | unprinted) \
  ROW(keeps_observation,                  "observation tokens kept",            of_unit | unprinted | handicap) \
  ROW(keeps_suppression,                  "suppression tokens kept",            of_unit | unprinted | handicap) \
  ROW(no_standby,                         "no use of standby tokens",           of_unit | unprinted | handicap) \
  ROW(backs_up,                           "Backup to give",                     of_unit | unprinted) \
  ROW(must_attack,                        "to look first",                      of_unit | unprinted | handicap) \
  ROW(also_coordinates,                   "Coordinate",                         of_unit | unprinted) \
  ROW(takes_orders,                       "a place in the orders",              of_unit | unprinted) \
  ROW(refuses_orders,                     "no place in the orders",             of_unit | unprinted | handicap) \
  ROW(borrows_one,                        "the loan of a token",                of_unit | unprinted) \
  ROW(borrows_all,                        "the loan of all tokens",             of_unit | unprinted) \
  ROW(no_attack_actions,                  "no attack actions",                  rule | handicap) \
  ROW(no_losing_suppression,              "no way to lose suppression",         rule | handicap) \
  ROW(no_rallying,                        "no rally",                           rule | handicap) \
  ROW(no_cover,                           "no cover",                           rule | handicap) \
  ROW(no_backup,                          "no Backup",                          rule | handicap) \
  ROW(no_ai,                              "no need to follow AI",               rule) \
  ROW(fearless,                           "no fear of suppression",             rule) \
  ROW(extra_attack,                       "one more attack action",             rule) \
  ROW(actions_twice,                      "two uses of each card action",       rule) \
  ROW(free_actions_twice,                 "two uses of each free action",       rule) \
  ROW(longer_range,                       "1 more range, to a limit of",        rule | highest | picks_weapons) \
  ROW(coordinate_farther,                 "Coordinate at range 2",              rule) \
  ROW(orders_reach,                       "orders with a range of",             rule | handicap | highest) \
  ROW(one_order,                          "only one order to issue",            rule | handicap) \
  ROW(fewer_pips,                         "1 pip fewer for its side",           rule) \
  ROW(slow_rally,                         "a rally of one token at most",       rule | handicap) \
  ROW(courage_farther,                    "courage to lend at range 4",         rule) \
  ROW(courage_nearer,                     "courage to lend only at range 2",    rule | handicap) \
  ROW(courage_for_affiliation,            "courage only for its affiliation",   rule | handicap) \
  ROW(guards_crits,                       "Guardian against crits",             rule) \
  ROW(guarded_anyway,                     "a right to a guardian",              rule) \
  ROW(backed_up_anyway,                   "a right to Backup",                  rule) \
  ROW(close_backup,                       "Backup at any range",                rule) \
  ROW(weak_aims,                          "aims that reroll 1 die fewer",       rule | handicap) \
  ROW(unshootable,                        "immunity to ranged attacks",         rule) \
  ROW(hidden,                             "immunity beyond range 2",            rule) \
  ROW(survives,                           "a last wound that waits",            rule) \
  ROW(shields_counterpart,                "a counterpart safe from wounds",     rule) \
  ROW(spares_force,                       "Force cards that only exhaust",      rule) \
  ROW(spares_gear,                        "one card that only exhausts",        rule) \
  ROW(spends_stock,                       "the tokens on this card",            rule) \
  ROW(downloads,                          "a token of this card, at a price",   rule) \
  ROW(first_or_last,                      "to activate first or last",          rule | handicap) \
  ROW(names_a_draw,                       "the choice of an enemy's draw",      rule) \
  ROW(no_shields,                         "no use of shields",                  rule | handicap) \
  ROW(no_leaving,                         "no move but a pivot",                rule | handicap) \
  ROW(no_transport,                       "no place in a transport",            rule | handicap) \
  ROW(fast_climb,                         "a climb at its own speed",           rule) \
  ROW(wide_cohesion,                      "cohesion at range 1",                rule) \
  ROW(held_back,                          "a late arrival, anywhere",           rule)
// clang-format on
