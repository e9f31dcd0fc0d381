// What a position is worth to a player who wants a chance first and a mean second.
#pragma once

#include <cmath>

namespace enfilade::dice {

struct Value {
  double chance = 0;
  double mean = 0;

  void add(const Value& other, double weight) {
    chance += other.chance * weight;
    mean += other.mean * weight;
  }
  Value operator-() const { return {-chance, -mean}; }
};

// Values this close are a tie: far above rounding error, far below the 1e-12 that answers are good to.
// It is relative for a chance, which may be tiny, and absolute for a mean.
inline constexpr double tolerance = 0x1p-44;

inline bool beats(const Value& a, const Value& b) {
  const double lead = a.chance - b.chance;
  return std::abs(lead) > tolerance * std::abs(a.chance) ? lead > 0 : a.mean - b.mean > tolerance;
}

}  // namespace enfilade::dice
