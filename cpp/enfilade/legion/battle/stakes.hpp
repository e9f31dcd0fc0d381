// What the players take units and points of interest to be worth.
#pragma once

#include <cmath>

#include "enfilade/legion/battle/appraisal.hpp"
#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

constexpr float in_inches(Length length) { return static_cast<float>(length) / geometry::inch; }
constexpr float share(int part, int whole) {
  return static_cast<float>(part) / static_cast<float>(std::max(whole, 1));
}

inline float inches_between(Point a, Point b) {
  const auto across = static_cast<float>(a.x - b.x);
  const auto along = static_cast<float>(a.y - b.y);
  return std::sqrt(across * across + along * along) / geometry::inch;
}

// The range band of a gap in inches. Anything nearer than the first is in it.
constexpr int band_of(float gap) {
  return std::clamp(static_cast<int>(gap / in_inches(band_length)) + 1, 1, Appraisal::bands - 1);
}

// The share of its dice that a unit still throws.
inline float strength(const Position& at, int unit) {
  return share(at.minis_left(unit), at.profile(unit).minis);
}

// The share of its wounds that a unit can still take.
inline float health(const Position& at, int unit) {
  const Profile& profile = at.profile(unit);
  const int left = at.minis_left(unit) * profile.health - (profile.health > 1 ? at.wounds(unit) : 0);
  return std::clamp(share(left, profile.minis * profile.health), 0.01F, 1.0F);
}

// How a point of interest scores for one side.
struct Stake {
  float held = 0;           // victory points a round, if the side holds it
  float denied = 0;         // and those that the enemy then goes without
  bool by_majority = true;  // otherwise one unit is enough to hold it
};

inline Stake stake_in(const Position& at, const PointOfInterest& point, int side) {
  if (at.battle.mission.victory == Victory::research) return {.held = 1, .by_majority = false};
  if (at.battle.mission.victory != Victory::breakthrough) return {.held = static_cast<float>(point.worth)};
  const Base centre{at.table().outline(point.piece).centre};
  const bool own = std::ranges::any_of(at.zones(side), [&](const Box& zone) { return zone.holds(centre); });
  return own ? Stake{.denied = 2} : Stake{.held = 2, .denied = 1};
}

}  // namespace enfilade::legion::battle
