// The switches by which the rule sets differ outside an attack.
#pragma once

#include <array>
#include <string_view>

namespace enfilade::legion::battle {

// A row is ROW(name, legion-preview, legion-2018, legion-2026, what it means when on).
// clang-format off
#define ENFILADE_GAME_SWITCHES(ROW) \
  ROW(units_start_in_reserve,     0, 0, 1, "units enter by a move from a table edge, in place of deploying before round 1") \
  ROW(orders_need_range,          1, 1, 0, "a command card's orders reach only range 3") \
  ROW(orders_are_compulsory,      0, 0, 1, "every order that can be issued must be") \
  ROW(passing,                    0, 0, 1, "the side with fewer units may pass") \
  ROW(ion_is_rolled,              0, 0, 1, "ion tokens roll for one lost action, in place of costing one each") \
  ROW(ai_replaces_damage_roll,    0, 0, 1, "a damaged vehicle with AI does not roll") \
  ROW(panic_flees,                1, 1, 0, "a panicked unit runs for the nearest edge, in place of freezing and not contesting") \
  ROW(keywords_at_activation_end, 0, 0, 1, "Inspire and Master of the Force act as the activation ends") \
  ROW(support_reaches_farther,    0, 0, 1, "Spotter and Take Cover reach range 2, and Take Cover any ally") \
  ROW(choke_spares_operatives,    0, 0, 1, "Force Choke spares operatives too, and wounds a unit in place of a chosen mini") \
  ROW(vehicles_stand_by,          0, 0, 1, "ground and hovering vehicles may stand by, and no attack action may follow a standby action") \
  ROW(standby_needs_sight,        0, 0, 1, "a standby reaction needs sight; a reading for the classic rules") \
  ROW(standby_targets_trigger,    0, 0, 1, "a standby attack may target only the unit that set it off") \
  ROW(withdrawal_takes_all,       1, 1, 0, "withdrawing takes every action") \
  ROW(free_turn,                  0, 0, 1, "a notched base may turn up to 90 degrees before it moves") \
  ROW(reverse_is_one_slower,      0, 0, 1, "reversing is at 1 less speed, in place of speed 1") \
  ROW(climbing_is_risky,          1, 1, 0, "house value: each mini that climbs rolls a white die, and a block is a wound") \
  ROW(displacement,               1, 1, 0, "vehicles displace troopers, and ground vehicles block the way") \
  ROW(immune_melee_bars_contact,  1, 1, 0, "no enemy may touch a unit with Immune: Melee") \
  ROW(compulsory_move_may_wait,   0, 0, 1, "the compulsory move may come after the actions; a reading for the classic rules") \
  ROW(compulsory_move_is_action,  0, 0, 1, "the compulsory move is a free move action") \
  ROW(crashes_wound,              1, 1, 0, "a compulsory move that falls short costs wounds") \
  ROW(leader_must_see,            0, 0, 1, "the attacking leader must see the defender") \
  ROW(one_grenade,                0, 0, 1, "only one mini may use a grenade in an attack") \
  ROW(cover_must_be_near,         0, 0, 1, "terrain shelters only minis within half a range of it") \
  ROW(any_heavy_cover_counts,     0, 0, 1, "one mini in heavy cover makes the cover heavy; a reading for the classic rules") \
  ROW(hidden_minis_are_safe,      1, 1, 0, "minis out of sight take no wounds, in place of only capping them") \
  ROW(guardians_are_suppressed,   0, 0, 1, "a guardian gains suppression, and cannot guard while suppressed") \
  ROW(backup,                     0, 0, 1, "corps troopers shield commanders and operatives from distant shots") \
  ROW(blue_wins_ties,             1, 1, 0, "blue wins a full tie") \
  ROW(cards_act_in_full,          1, 1, 1, "expending, minis' own profiles and the later keywords take effect; off in battles stored by 0.1.0") \
  ROW(sight_between_silhouettes,  0, 0, 1, "sight and cover are judged between whole silhouettes, in place of along the centre line") \
  ROW(printed_silhouettes,        0, 0, 1, "troopers are 1.7 inches tall, or 2.8 for creatures, emplacements and heavy troopers, in place of 1.5") \
  ROW(point_of_interest_hides_at_any_distance, 0, 0, 1, "a reading: a mini wholly behind a point of interest has cover, however far behind") \
  ROW(within_is_from_any_mini,    0, 0, 1, "within a range is from any mini, except for attacks and Force cards") \
  ROW(barricades_bar_troopers,    0, 0, 1, "no trooper ends a move on a barricade, which is no cover for a creature or a heavy trooper") \
  ROW(impassable_bars_climbing,   0, 0, 1, "impassable terrain cannot be climbed") \
  ROW(repulsors_are_slowed,       0, 0, 1, "difficult ground slows repulsors, and shortens a compulsory move") \
  ROW(any_mini_is_slowed,         0, 0, 1, "difficult ground slows a unit if any of its minis starts or ends in it") \
  ROW(notched_bases_slide,        0, 0, 1, "the whole of a notched base meets the terrain on its way") \
  ROW(free_turn_from_any_notch,   0, 0, 1, "a reading: the free turn also comes before a reverse or a strafe") \
  ROW(hover_may_strafe,           0, 0, 1, "a hovering tank may move sideways") \
  ROW(no_mini_is_crowded_out,     0, 0, 1, "a mini with no room in cohesion stands as near as it can, in place of being lost") \
  ROW(minis_pile_in,              0, 0, 1, "both units move their minis into contact as a melee begins") \
  ROW(minis_close_up,             0, 0, 1, "both do so again after losses, and a melee ends if no minis touch") \
  ROW(withdraw_is_a_standard_move, 0, 0, 1, "a reading: withdrawing and jumping set off Agile and Tactical") \
  ROW(speeder_enters_with_a_full_move, 0, 0, 1, "a reading: only a full move onto the table stands for the compulsory move") \
  ROW(scout_is_optional,          0, 0, 1, "a scout may enter at its own speed instead, and difficult ground does not slow its free move") \
  ROW(standby_comes_first,        0, 0, 1, "standby answers any enemy's move or attack, before all else that follows it") \
  ROW(guardian_follows_the_roll,  0, 0, 1, "guardians are chosen one after another once the hits are known, in place of one before the roll") \
  ROW(pools_may_mix,              0, 0, 1, "one attack may have both melee and ranged pools") \
  ROW(melee_needs_sight,          0, 0, 1, "sight and Fixed bind a melee pool too") \
  ROW(dead_order_token_may_pass,  0, 0, 1, "a reading: drawing a token that no unit can use allows a pass, which costs none") \
  ROW(danger_sense_keeps_tokens,  0, 0, 1, "Danger Sense X may keep up to X tokens whenever suppression is removed") \
  ROW(both_nominate_first,        0, 0, 1, "both sides nominate a commander before either issues orders") \
  ROW(priority_promotes_first,    0, 0, 1, "the side with priority promotes first") \
  ROW(scores_name_their_source,   1, 1, 1, "events say what a score or a victory is for, and which rule gave a token or an order") \
  ROW(bounties_may_stack,         0, 0, 1, "blue's hunters choose first, and a unit may have several bounty tokens") \
  ROW(large_troopers_move_freely, 0, 0, 1, "creature, emplacement and heavy troopers have their own rules for pivoting and withdrawing") \
  ROW(standby_allows_any_move,    0, 0, 1, "a standby reaction may also climb, jump or withdraw") \
  ROW(prepared_minis_stay_in_territory, 0, 0, 1, "every mini of a Prepared Position is at least partly in its side's territory") \
  ROW(any_move_may_deploy,        0, 0, 1, "a reading: a unit in reserve may enter by a move that an ability grants") \
  ROW(affiliations_limit_orders,  0, 0, 1, "a mercenary takes orders only from its own affiliation, or by Allies of Convenience")
// clang-format on

struct Rules {
#define ENFILADE_MEMBER(name, ...) bool name = false;
  ENFILADE_GAME_SWITCHES(ENFILADE_MEMBER)
#undef ENFILADE_MEMBER
};

struct RuleSwitch {
  std::string_view name;
  bool Rules::* member;
  std::array<int, 3> presets;
  std::string_view help;
};

inline constexpr std::array rule_switches{
#define ENFILADE_ROW(name, preview, classic, current, help) \
  RuleSwitch{#name, &Rules::name, {preview, classic, current}, help},
    ENFILADE_GAME_SWITCHES(ENFILADE_ROW)
#undef ENFILADE_ROW
};

}  // namespace enfilade::legion::battle
