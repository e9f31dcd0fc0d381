// Every value that the sources leave open. The docs say which are readings and which are house rules.
#pragma once

#include <array>
#include <string_view>

namespace enfilade::helldorado {

// A yes-or-no switch is 0 or 1.
struct Switches {
  int automatic_damage = 0;
  int natural_rolls = 0;
  int forced_rerolls_last = 0;
  int cursed_melee_only = 0;
  int master_at_arms_melee_only = 1;
  int vae_victis_melee_only = 1;
  int vae_victis_cap = 2;
  int bloodthirsty_vae_victis_cap = 3;
  int vae_victis_cost = 1;
  int cover_adds_to_pr = 0;
  int circular_strike_divisor = 2;
  int circular_strike_after_pr = 0;
  int charge_penalty = 1;
  int wounded_cbt = 1;
  int wounded_tir = 0;
  int support_bonus = 1;
  int support_cap = 2;

  int turns = 4;
  int wipeout_ends = 1;
  int wipeout_loses = 0;
  int holder_picks_starter = 1;
  int dominance_by_points = 1;
  int orders_repeat = 0;
  int lemures_count_for_dominance = 0;
  int lemures_count_for_passing = 1;
  int lemures_act_at_once = 1;
  int lemures_return = 0;
  int summon_cost = 0;
  int spells_ignore_pr = 0;
  int curses_add_up = 0;
  int frightening_cost = 1;
  int frightening_permanent = 0;
  int bloodthirsty_teleports = 1;
  int bloodthirsty_adds_dpt = 1;
  int vae_victis_needs_officer = 1;
  int vae_victis_defending = 1;
  int disengage_attack = 1;
  int teleport_leaves_freely = 0;
  int walk_then_shoot = 0;
  int shoot_into_melee = 0;
  int wounded_dpt = 0;
  int difficult_divisor = 2;
  int move_through_allies = 1;
  int cover_reach = 1;
  int light_cover_pr = 2;
  int heavy_cover_pr = 4;
  int base_size = 30;
  int figure_height = 35;
};

// A named number in a struct, with its range. One whose `most` is 1 is true or false in files.
template <class Owner>
struct Setting {
  std::string_view name;
  int Owner::* member;
  int least;
  int most;
};

inline constexpr auto exchange_switches = std::to_array<Setting<Switches>>({
    {"automatic_damage", &Switches::automatic_damage, 0, 1},
    {"natural_rolls", &Switches::natural_rolls, 0, 1},
    {"forced_rerolls_last", &Switches::forced_rerolls_last, 0, 1},
    {"cursed_melee_only", &Switches::cursed_melee_only, 0, 1},
    {"master_at_arms_melee_only", &Switches::master_at_arms_melee_only, 0, 1},
    {"vae_victis_melee_only", &Switches::vae_victis_melee_only, 0, 1},
    {"vae_victis_cap", &Switches::vae_victis_cap, 0, 20},
    {"bloodthirsty_vae_victis_cap", &Switches::bloodthirsty_vae_victis_cap, 0, 20},
    {"vae_victis_cost", &Switches::vae_victis_cost, 1, 20},
    {"cover_adds_to_pr", &Switches::cover_adds_to_pr, 0, 1},
    {"circular_strike_divisor", &Switches::circular_strike_divisor, 1, 20},
    {"circular_strike_after_pr", &Switches::circular_strike_after_pr, 0, 1},
    {"charge_penalty", &Switches::charge_penalty, 0, 20},
    {"wounded_cbt", &Switches::wounded_cbt, 0, 20},
    {"wounded_tir", &Switches::wounded_tir, 0, 20},
    {"support_bonus", &Switches::support_bonus, 0, 20},
    {"support_cap", &Switches::support_cap, 0, 20},
});

inline constexpr auto battle_switches = std::to_array<Setting<Switches>>({
    {"turns", &Switches::turns, 1, 100},
    {"wipeout_ends", &Switches::wipeout_ends, 0, 1},
    {"wipeout_loses", &Switches::wipeout_loses, 0, 1},
    {"holder_picks_starter", &Switches::holder_picks_starter, 0, 1},
    {"dominance_by_points", &Switches::dominance_by_points, 0, 1},
    {"orders_repeat", &Switches::orders_repeat, 0, 1},
    {"lemures_count_for_dominance", &Switches::lemures_count_for_dominance, 0, 1},
    {"lemures_count_for_passing", &Switches::lemures_count_for_passing, 0, 1},
    {"lemures_act_at_once", &Switches::lemures_act_at_once, 0, 1},
    {"lemures_return", &Switches::lemures_return, 0, 1},
    {"summon_cost", &Switches::summon_cost, 0, 20},
    {"spells_ignore_pr", &Switches::spells_ignore_pr, 0, 1},
    {"curses_add_up", &Switches::curses_add_up, 0, 1},
    {"frightening_cost", &Switches::frightening_cost, 0, 20},
    {"frightening_permanent", &Switches::frightening_permanent, 0, 1},
    {"bloodthirsty_teleports", &Switches::bloodthirsty_teleports, 0, 1},
    {"bloodthirsty_adds_dpt", &Switches::bloodthirsty_adds_dpt, 0, 1},
    {"vae_victis_needs_officer", &Switches::vae_victis_needs_officer, 0, 1},
    {"vae_victis_defending", &Switches::vae_victis_defending, 0, 1},
    {"disengage_attack", &Switches::disengage_attack, 0, 1},
    {"teleport_leaves_freely", &Switches::teleport_leaves_freely, 0, 1},
    {"walk_then_shoot", &Switches::walk_then_shoot, 0, 1},
    {"shoot_into_melee", &Switches::shoot_into_melee, 0, 1},
    {"wounded_dpt", &Switches::wounded_dpt, 0, 20},
    {"difficult_divisor", &Switches::difficult_divisor, 1, 20},
    {"move_through_allies", &Switches::move_through_allies, 0, 1},
    {"cover_reach", &Switches::cover_reach, 0, 20},
    {"light_cover_pr", &Switches::light_cover_pr, 0, 20},
    {"heavy_cover_pr", &Switches::heavy_cover_pr, 0, 20},
    {"base_size", &Switches::base_size, 10, 200},
    {"figure_height", &Switches::figure_height, 1, 200},
});

}  // namespace enfilade::helldorado
