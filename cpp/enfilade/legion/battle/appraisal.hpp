// Rough values of attacks, worked out once for a battle so that the heuristic player only looks them up.
#pragma once

#include <vector>

#include "enfilade/legion/battle/battle.hpp"

namespace enfilade::legion::battle {

class Appraisal {
 public:
  static constexpr int bands = 6;  // 0 is melee, and the last stands for any longer range

  explicit Appraisal(const Battle& battle);

  // The points that a whole unit expects to destroy with one attack.
  [[nodiscard]] float attack(int unit, int target, int band) const {
    return pair(unit, target).attack[std::min(band, bands - 1)];
  }
  [[nodiscard]] const std::array<float, bands>& attacks(int unit, int target) const {
    return pair(unit, target).attack;
  }
  // The wounds that a shot expects to get back, if the target is able to deflect it.
  [[nodiscard]] float backlash(int unit, int target, int band) const {
    return pair(unit, target).backlash[std::min(band, bands - 1)];
  }
  // The wounds that one copy of a weapon expects to deal.
  [[nodiscard]] float weapon(int unit, int target, int index) const {
    return pair(unit, target).weapon[index];
  }
  // The longest band at which the unit is nearly as good against the target as at its best.
  [[nodiscard]] int favourite_band(int unit, int target) const { return pair(unit, target).favourite_band; }
  // How far the unit can shoot.
  [[nodiscard]] Length reach(int unit) const { return reach_[unit]; }
  // Whether the unit keeps much of its power at the longest ranges.
  [[nodiscard]] bool is_sniper(int unit) const { return has(snipers_, unit); }
  // Whether its best gun fires only to the front.
  [[nodiscard]] bool has_fixed_guns(int unit) const { return has(fixed_, unit); }
  // Whether it does far more in melee than at range.
  [[nodiscard]] bool is_fighter(int unit) const { return has(fighters_, unit); }
  // Its place in its army, from 0 for the dearest. The order of a battle's lines has no bearing on it.
  [[nodiscard]] int seniority(int unit) const { return seniority_[unit]; }

 private:
  struct Pair {
    std::array<float, bands> attack{};
    std::array<float, bands> backlash{};
    std::array<float, max_weapons> weapon{};
    int favourite_band = 0;
  };

  [[nodiscard]] const Pair& pair(int unit, int target) const { return pairs_[unit * size_ + target]; }

  int size_;
  std::vector<Pair> pairs_;
  std::array<Length, max_units> reach_{};
  Set snipers_ = 0;
  Set fixed_ = 0;
  Set fighters_ = 0;
  std::array<std::uint8_t, max_units> seniority_{};
};

}  // namespace enfilade::legion::battle
