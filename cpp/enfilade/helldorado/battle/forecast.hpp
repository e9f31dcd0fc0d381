// What attacks are likely to do, for the players.
#pragma once

#include <array>
#include <vector>

#include "enfilade/helldorado/battle/battle.hpp"

namespace enfilade::helldorado {

// One fighter's attack on another: the share of the target's full life that it takes, and its chance to kill.
struct Blow {
  float wounds = 0;
  float kill = 0;
};

// What sets an attack apart from one by fighters who stand as they do now.
struct Circumstances {
  bool shot = false;
  int bonus = 0;  // to the pool
  int cover = 0;
  int defense = 0;  // these two are added to the target's
  int protection = 0;
};

// Padded to whole vectors.
using ByHits = std::array<float, 8>;
static_assert(max_dice < ByHits{}.size());

class Forecast {
 public:
  // The points that a fresh fighter expects to take from another.
  struct Match {
    float melee = 0;
    float charge = 0;
    float shot = 0;  // or a spell
  };

  explicit Forecast(const Battle& battle);

  // Support is left to the caller, who knows where the attacker will stand.
  [[nodiscard]] Blow blow(const Battle& battle, const State& state, int roller, int target,
                          const Circumstances& how) const;
  [[nodiscard]] const Match& match(int unit, int target) const { return matches_[unit * size_ + target]; }
  // How far it can shoot or cast; 0 if it cannot.
  [[nodiscard]] Length range(int unit) const { return ranges_[unit]; }
  // Its lead in melee over all of the enemies that begin on the table.
  [[nodiscard]] float power(int unit) const { return powers_[unit]; }
  // Whether it does better at a distance.
  [[nodiscard]] bool keeps_away(int unit) const { return has(aloof_, unit); }

 private:
  int size_;
  std::vector<Match> matches_;
  std::array<Length, play::max_units> ranges_{};
  std::array<float, play::max_units> powers_{};
  std::vector<std::array<ByHits, 2>> damage_;  // in melee, and by shot
  Set aloof_ = 0;
};

}  // namespace enfilade::helldorado
