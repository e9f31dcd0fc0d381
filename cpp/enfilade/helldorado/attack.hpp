// One fighter's dice and damage against another. Exact odds, rolls, duels and the game all start here.
#pragma once

#include <algorithm>
#include <array>

#include "enfilade/dice/damage_table.hpp"
#include "enfilade/dice/successes.hpp"
#include "enfilade/helldorado/switches.hpp"

namespace enfilade::helldorado {

inline constexpr int max_dice = 5;
inline constexpr int max_damage = 200;  // in a table; with automatic damage it must fit a byte
inline constexpr int dash = -1;         // a CBT or TIR that no bonus can raise

using DamageTable = std::array<int, max_dice + 1>;  // by hits, from 0
using HitChances = std::array<double, max_dice + 1>;

// What abilities, orders and the zone of conflict add to a fighter's stats.
struct Changes {
  int cbt = 0;
  int tir = 0;
  int defense = 0;
  int pr = 0;
  int dpt = 0;

  constexpr Changes& operator+=(const Changes& more) {
    cbt += more.cbt;
    tir += more.tir;
    defense += more.defense;
    pr += more.pr;
    dpt += more.dpt;
    return *this;
  }
};

// A fighter as it stands for one attack.
struct Fighter {
  int cbt = 0;
  int tir = 0;
  int defense = 0;  // 0: not given
  int pr = 0;
  int life = 0;  // 0: not given
  int wounds_taken = 0;
  int wounded_at = 0;
  int vae_victis = 0;
  int cursed = 0;
  int support = 0;
  int charge = 0;
  int modifier = 0;
  int cover = 0;
  int master_at_arms = 0;
  int bloodthirsty = 0;
  int circular_strike = 0;
  int cursed_turns = 0;  // this and cmd matter only over several exchanges
  int cmd = 0;
  DamageTable damage{};
  Changes changes;

  [[nodiscard]] constexpr int life_left() const { return life - wounds_taken; }
  [[nodiscard]] constexpr bool wounded() const { return life > 0 && life_left() <= wounded_at; }
  [[nodiscard]] constexpr int protection() const { return std::max(0, pr + changes.pr); }
};

constexpr int vae_victis_cap(bool bloodthirsty, const Switches& rules) {
  return std::max(rules.vae_victis_cap, bloodthirsty ? rules.bloodthirsty_vae_victis_cap : 0);
}

constexpr int melee_pool(const Fighter& fighter, const Switches& rules) {
  if (fighter.cbt == dash) return 0;
  const int bonuses = fighter.vae_victis + std::min(fighter.support * rules.support_bonus, rules.support_cap);
  const int penalties = fighter.charge * rules.charge_penalty + (fighter.wounded() ? rules.wounded_cbt : 0);
  return std::max(0, fighter.cbt + fighter.changes.cbt + fighter.modifier + bonuses - penalties);
}

constexpr int shot_pool(const Fighter& fighter, const Switches& rules) {
  if (fighter.tir == dash) return 0;
  const int bonus = rules.vae_victis_melee_only ? 0 : fighter.vae_victis;
  const int penalty = fighter.wounded() ? rules.wounded_tir : 0;
  return std::max(0, fighter.tir + fighter.changes.tir + fighter.modifier + bonus - penalty);
}

constexpr int forced_rerolls(const Fighter& roller, const Fighter& target, bool shot, const Switches& rules) {
  const int cursed = shot && rules.cursed_melee_only ? 0 : roller.cursed;
  const int parried = shot && rules.master_at_arms_melee_only ? 0 : target.master_at_arms;
  return std::min(max_dice, cursed + parried);
}

// A default Attack is that of a fighter who does not strike back.
struct Attack {
  int pool = 0;
  dice::SuccessPool dice;
  int lowest_hit = 1;  // 7 if no face hits
  DamageTable table{};
  int protection = 0;
  int automatic = 0;
  bool circular = false;

  [[nodiscard]] constexpr int inflicted(int hits) const { return dice::look_up(table, hits); }
  [[nodiscard]] constexpr int past_protection(int hits) const {
    return std::max(0, inflicted(hits) - protection);
  }
  [[nodiscard]] constexpr int suffered(int hits) const { return past_protection(hits) + automatic; }

  [[nodiscard]] constexpr int suffered_by_bystander(int hits, int its_protection,
                                                    const Switches& rules) const {
    if (!circular) return 0;
    const int blow = rules.circular_strike_after_pr ? past_protection(hits) : inflicted(hits);
    return std::max(0, blow / rules.circular_strike_divisor - its_protection);
  }

  [[nodiscard]] constexpr HitChances hit_chances() const {
    return dice::success_chances<max_dice>(dice, (7 - lowest_hit) / 6.0);
  }

  // `next_face(stage)` supplies each die.
  constexpr int roll_hits(auto&& next_face) const {
    dice::SuccessRoll roll{dice};
    while (!roll.done()) roll.add(next_face(roll.stage()) >= lowest_hit);
    return roll.successes();
  }
};

constexpr Attack plan_attack(const Fighter& roller, const Fighter& target, bool shot, const Switches& rules) {
  Attack attack;
  attack.pool = shot ? shot_pool(roller, rules) : melee_pool(roller, rules);
  attack.dice = {static_cast<std::uint8_t>(std::min(attack.pool, max_dice)),
                 static_cast<std::uint8_t>(std::clamp(attack.pool - max_dice, 0, max_dice)),
                 static_cast<std::uint8_t>(forced_rerolls(roller, target, shot, rules)),
                 rules.forced_rerolls_last != 0};
  const int defense = target.defense + target.changes.defense;
  attack.lowest_hit = rules.natural_rolls ? std::clamp(defense, 2, 6) : std::clamp(defense, 1, 7);
  attack.table = roller.damage;
  const int cover = shot ? target.cover : 0;
  attack.protection =
      rules.cover_adds_to_pr ? target.protection() + cover : std::max(target.protection(), cover);
  attack.automatic = rules.automatic_damage ? std::max(0, attack.pool - 2 * max_dice) : 0;
  attack.circular = !shot && roller.circular_strike;
  return attack;
}

}  // namespace enfilade::helldorado
