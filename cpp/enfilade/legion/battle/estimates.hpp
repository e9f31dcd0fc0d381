// What the players take units to be worth, and their rough measures of the table.
#pragma once

#include <cmath>

#include "enfilade/legion/battle/appraisal.hpp"
#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

constexpr float in_inches(Length length) { return static_cast<float>(length) * (1.0F / geometry::inch); }
constexpr Length from_inches(float inches) { return static_cast<Length>(inches * geometry::inch); }
constexpr float share(int part, int whole) {
  return static_cast<float>(part) / static_cast<float>(std::max(whole, 1));
}

inline float inches_between(Point a, Point b) {
  const auto across = static_cast<float>(a.x - b.x);
  const auto along = static_cast<float>(a.y - b.y);
  return std::sqrt(across * across + along * along) * (1.0F / geometry::inch);
}

// The range band of a gap in inches. Anything nearer than the first is in it.
constexpr int band_of(float gap) {
  return std::clamp(static_cast<int>(gap * (1 / in_inches(band_length))) + 1, 1, Appraisal::bands - 1);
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

inline float price_of_wound(const Profile& unit) { return share(unit.points, unit.minis * unit.health); }

// Too little to matter except between equals, and the same from either edge.
inline float lean(const Position& at, int side, Point place) {
  const Point middle = at.table().edges().centre();
  const float offset = in_inches(place.x - middle.x) + 0.6F * in_inches(place.y - middle.y);
  return (side == at.state.blue ? 1e-4F : -1e-4F) * offset;
}

}  // namespace enfilade::legion::battle
